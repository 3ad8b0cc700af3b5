package decisions_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/decisions"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"

	. "github.com/parley/parley/internal/testkit"
)

// answersFor lists the written answers that stand for a query, newest first.
func answersFor(st *store.Store, words string) string {
	found, _ := decisions.Search(st, decisions.Query{Words: words, Current: true})
	var texts []string
	for _, d := range found {
		texts = append(texts, d.Answer.Text)
	}
	return strings.Join(texts, " ")
}

func TestAFinishThatWasCutShortIsCompletedOnce(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	first := Keep(t, st, ownerForm)
	Answer(t, st, first.ID, "Ada")
	amendment, err := decisions.Amendment(st, first.ID)
	Must(t, err)
	filled := KeepRequest(t, st, amendment).Sheet()
	Write(t, filled, "Grace")
	_, err = st.Finish(amendment, Submitted(t, filled), func(store.Request, answer.Result, bool) error { return os.ErrClosed })
	Must(t, err)
	Equal(t, answersFor(st, "billing"), "Grace")

	// The process may also die after all but the removal of its marker.
	Must(t, os.MkdirAll(st.Path("finishing"), 0o700))
	Must(t, os.WriteFile(st.Path("finishing", amendment.ID), nil, 0o600))
	Equal(t, answersFor(st, "billing"), "Grace")
	Equal(t, offered(t, st), "Grace")
}

// longForm is a form of 500 questions and its result, which has a note of 100 KB.
func longForm(t testing.TB, st *store.Store) (store.Request, answer.Result) {
	var questions []string
	for q := range 500 {
		questions = append(questions, fmt.Sprintf(`{"prompt":"Name of part %d?","default":"part%d."}`, q, q))
	}
	request := Keep(t, st, `{"title":"Inventory","questions":[`+strings.Join(questions, ",")+`]}`)
	filled := request.Sheet()
	_, err := filled.Do(sheet.Action{Op: sheet.Write, Slot: sheet.Slot{Kind: sheet.FormNote}, Text: strings.Repeat("long note ", 10_000)})
	Must(t, err)
	return request, Submitted(t, filled)
}

func TestAFormsNoteIsIndexedOnceAndCountsForEachAnswer(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	request, result := longForm(t, st)
	_, err := decisions.Finish(st, request, result)
	Must(t, err)
	Answer(t, st, Keep(t, st, ownerForm).ID, "part7.")
	if size := len(st.Shelf(request.Key()).SearchIndex().Read()); size > 200_000 {
		t.Errorf("the index has %d bytes", size)
	}
	Equal(t, answersFor(st, "inventory NOTE part7."), "part7.")
	Equal(t, answersFor(st, "part7."), "part7. part7.")
	Equal(t, answersFor(st, "owner note"), "")
}

func BenchmarkRecordingALongForm(b *testing.B) {
	for b.Loop() {
		b.StopTimer()
		st := NewStore(b)
		request, result := longForm(b, st)
		b.StartTimer()
		_, err := decisions.Finish(st, request, result)
		Must(b, err)
	}
}
