package mcp_test

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/parley/parley/internal/broker"
	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/door/mcp"
	"github.com/parley/parley/internal/store"

	. "github.com/parley/parley/internal/testkit"
)

const nameForm = `{"title":"Naming","questions":[{"id":"name","prompt":"What name?"}]}`

// wire is the server's output. It fails for the reply to the tool call if it is broken.
type wire struct {
	broken  bool
	replies chan string
}

func (w wire) Write(line []byte) (int, error) {
	if !strings.Contains(string(line), `"id":2`) {
		return len(line), nil
	}
	w.replies <- string(line)
	if w.broken {
		return 0, io.ErrClosedPipe
	}
	return len(line), nil
}

// callOnce runs a server for one call of the tool, and returns the reply that it tried to write.
func callOnce(t *testing.T, st *store.Store, arguments string, broken bool) string {
	forms, err := broker.New(broker.Options{StateDir: st.Dir})
	Must(t, err)
	defer forms.Close()
	requests, in := io.Pipe()
	out := wire{broken, make(chan string, 1)}
	served := make(chan struct{})
	go func() {
		defer close(served)
		_ = mcp.Serve(t.Context(), requests, out, mcp.Options{Broker: forms, UI: place.Inbox, Slice: new(time.Duration), WorkingDirectory: func() string { return st.Dir }})
	}()
	_, err = fmt.Fprintf(in, `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"questionnaire","arguments":%s}}
`, arguments)
	Must(t, err)
	reply := <-out.replies
	Must(t, in.Close())
	<-served
	return reply
}

func TestAReplyThatCannotBeWrittenUsesNothingUp(t *testing.T) {
	st := NewStore(t)
	id := Keep(t, st, nameForm).ID
	Answer(t, st, id, "Ada")
	Amend(t, st, id, "Grace")
	Contains(t, callOnce(t, st, `{"question":"Next?"}`, true), "changed their answers", "never collected")
	Contains(t, callOnce(t, st, `{"question":"Next?"}`, false), "changed their answers", "never collected")
	Lacks(t, callOnce(t, st, `{"question":"Next?"}`, false), "changed their answers", "never collected")
}

func TestATicketGivesItsAnswerOnlyWithoutNewQuestions(t *testing.T) {
	st := NewStore(t)
	id := Keep(t, st, nameForm).ID
	Answer(t, st, id, "Ada")
	with := func(members string) string { return callOnce(t, st, `{"ticket":"`+id+`.1",`+members+`}`, false) }
	for _, harmless := range []string{`"questions":[]`, `"questions":"[]"`, `"questions":null,"title":"Naming"`, `"timeout":5,"wait":true,"x":""`, `"timeout":"30","wait":"60s","x":[null,{"a":1},""]`,
		nameForm[1 : len(nameForm)-1]} {
		Contains(t, with(harmless), "Text: Ada")
	}
	for _, misspelt := range []string{`"qestions":[{"prompt":"New?"}]`, `"qestions":"New?"`, `"qestions":"[\"New?\"]"`,
		`"qestions":{"prompt":"New?"}`, `"questions":[],"qestions":["New?"]`} {
		reply := with(misspelt)
		Contains(t, reply, `"isError":true`, "qestions", "send only the ticket")
		Lacks(t, reply, "Ada")
	}
	Contains(t, with(`"question":"New?"`), "Nothing is answered yet")
}
