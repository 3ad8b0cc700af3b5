package pi_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/parley/parley/internal/decisions"

	. "github.com/parley/parley/internal/testkit"
)

func TestARedoStartsFromTheDigitsThatWereTyped(t *testing.T) {
	const typed = "9007199254740993.10"
	const source = `{"questions":[{"id":"seed","type":"number","prompt":"Which seed?","min":9007199254740993},
		{"id":"why","prompt":"Why that one?","required":false,"showIf":{"question":"seed"}}]}`
	st := NewStore(t)
	first := Keep(t, st, source)
	Answer(t, st, first.ID, typed)
	asking := ask(t, st, `{"ticket":"`+first.ID+`"}`, false)
	kept := asking.next("result").Get("details")
	asking.close()

	// Decoding every number as a float is what JavaScript does.
	rounded, err := json.Marshal(kept.Value())
	Must(t, err)
	Lacks(t, string(rounded), `"number":`+typed)
	redo := start(t, st, fmt.Sprintf(`{"op":"ask","protocol":1,"host":"test","directory":%q,"earlier":%s}`, st.Dir, rounded))
	Until(t, func() bool { return len(st.Waiting()) == 1 }, func() string { return "the redo" })
	request, err := st.Request(st.Waiting()[0].ID)
	Must(t, err)
	Equal(t, request.Form.Questions[0].Min, "9007199254740993")
	_, err = decisions.Finish(st, request, Submitted(t, request.Sheet()))
	Must(t, err)
	Contains(t, redo.next("result").Get("text").Str, "Number: "+typed)
	redo.close()
	found, _ := decisions.Search(st, decisions.Query{Current: true})
	Equal(t, len(found), 1)
}
