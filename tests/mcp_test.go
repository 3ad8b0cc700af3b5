package tests

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	. "github.com/parley/parley/internal/testkit"
)

const yes = `{"ship":"yes"}`

var shortSlices = []string{"--ui", "inbox", "--wait", "1ms"}

func inEachEra(t *testing.T, test func(t *testing.T, w *World, protocol string)) {
	for _, protocol := range []string{OldProtocol, NewProtocol} {
		t.Run(protocol, func(t *testing.T) {
			t.Parallel()
			test(t, NewWorld(t), protocol)
		})
	}
}

func idIn(t *testing.T, text string) string {
	t.Helper()
	Contains(t, text, "ticket=")
	_, id := Ticket(text)
	return id
}

func TestToolDefinitionIsFlat(t *testing.T) {
	t.Parallel()
	listed, err := NewWorld(t).Agent(OldProtocol, nil).Session.ListTools(t.Context(), nil)
	Must(t, err)
	tool := listed.Tools[len(listed.Tools)-1]
	schema, _ := json.Marshal(tool.InputSchema)
	Equal(t, tool.Name, "questionnaire")
	Equal(t, tool.Annotations.ReadOnlyHint, true)
	Lacks(t, string(schema), "$ref", "Of\"", `"type":[`, `"enum"`, `"required":[`)
	Contains(t, string(schema), `"ticket"`, `"wait"`, `"withdraw"`, `"preview"`)
}

func TestSlicesTicketsAndANewServer(t *testing.T) {
	t.Parallel()
	inEachEra(t, func(t *testing.T, w *World, protocol string) {
		agent := w.Agent(protocol, nil, shortSlices...)
		Contains(t, agent.Ask(`{"questions":[{"type":"slider"}]}`), "ERROR", "questions[0].type", "hint:")
		Contains(t, agent.Ask(`{"ticket":"abcdefgh.1"}`), "ERROR", "no such form")
		first := agent.Ask(radioForm)
		ticket, id := Ticket(first)
		Contains(t, first, "Nothing is answered yet", "Do not assume")
		Contains(t, agent.Ask(`{"answers":{"ship":"yes"},"questions":[],`+ticket[1:]), "ticket="+id+".2")
		Contains(t, agent.Ask(`{"questions":"[{\"prompt\":",`+ticket[1:]), "ERROR", "cut short")
		agent.Stop()

		agent = w.Agent(protocol, nil, "--ui", "inbox")
		waiting := agent.Call(t.Context(), "questionnaire", ticket)
		Until(t, func() bool { return strings.Contains(agent.Progress.String(), "parley inbox") }, agent.Progress.String)
		w.Run(0, yes, "answer", id)
		Contains(t, <-waiting, "Selected: yes")
	})
}

func TestCancelAndEOFOnlyDetach(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	agent := w.Agent(OldProtocol, nil, "--ui", "inbox")
	ctx, cancel := context.WithCancel(t.Context())
	agent.Call(ctx, "questionnaire", radioForm)
	id := w.Inbox(1)[0].ID
	cancel()
	Until(t, func() bool { return !w.Inbox(1)[0].CallerWaiting }, func() string { return "the caller to leave" })

	raw := w.Command(Binary, "mcp", "--ui", "inbox")
	in, _ := raw.StdinPipe()
	server := Launch(t, raw)
	_, _ = in.Write([]byte(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2024-11-05","capabilities":{},"clientInfo":{"name":"test-agent","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"questionnaire","arguments":` + radioForm + "}}\n"))
	Until(t, func() bool { return w.Inbox(1)[0].CallerWaiting }, func() string { return "the retry to join" })
	Must(t, in.Close())
	for line := range strings.Lines(server.Exits(0)) {
		Contains(t, line, `{"jsonrpc":"2.0"`)
	}
	w.Run(0, yes, "answer", id)
	Contains(t, agent.Ask(radioForm), "Selected: yes")
}

func TestWhatCountsAsARetry(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	agent := w.Agent(NewProtocol, nil, shortSlices...)
	id := idIn(t, agent.Ask(radioForm))
	retried := idIn(t, agent.Ask(radioForm))
	if retried != id {
		t.Error("a retry did not join its form")
	}
	second := w.Agent(NewProtocol, nil, shortSlices...)
	others := []string{second.Ask(radioForm), w.In("other").Agent(NewProtocol, nil, shortSlices...).Ask(radioForm)}
	agent.Meta = mcp.Meta{"threadId": "another"}
	others = append(others, agent.Ask(radioForm))
	agent.Meta = nil
	for _, text := range others {
		if idIn(t, text) == id {
			t.Error("another asker joined the form")
		}
	}
	w.Run(0, yes, "answer", id)
	Contains(t, second.Ask(radioForm), "Nothing is answered yet")
	Contains(t, agent.Ask(radioForm), "Selected: yes")
	Contains(t, agent.Ask(radioForm), "Nothing is answered yet")
	Contains(t, agent.Ask(`{"ticket":"`+id+`.1"}`), "Selected: yes")
	Contains(t, agent.Ask(`{"ticket":"`+id+`.1",`+textForm[1:]), "Nothing is answered yet")
}

func TestAnOldAnswerIsOfferedAndNotTaken(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	first := w.Start(radioForm, "ask", "--ui", "inbox")
	id := w.Inbox(1)[0].ID
	first.Kill()
	inbox := w.Open("inbox").Shows("Shipping").Send(Enter).Shows("Ship it?").KeepQuiet().Send(Enter).Shows("Submitted")
	w.Advance(25 * 24 * time.Hour)
	w.Run(4, radioForm, "ask", "--wait", "0")
	inbox.Shows("1 waiting").Send(Enter).Shows("Your earlier answer")
	Contains(t, w.Run(0, "", "wait", id, "--format", "text"), "25 days ago", "Selected: yes")
}

func TestAnUncollectedAnswerIsMentionedOnce(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	id := w.Post(textForm)
	w.Run(0, `{"name":"Ada"}`, "answer", id)
	Lacks(t, w.In("other").Agent(OldProtocol, nil, shortSlices...).Ask(radioForm), id)
	agent := w.Agent(OldProtocol, nil, shortSlices...)
	text := agent.Ask(radioForm)
	Contains(t, text, `"Naming"`, "ticket="+id+".1")
	Lacks(t, text, "Ada")
	Lacks(t, agent.Ask(radioForm), id)
}

func TestNowhereToShow(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	text := w.Agent(NewProtocol, nil).Ask(radioForm)
	Contains(t, text, "ERROR", "not seen", "is kept", "`parley inbox`", "ticket="+w.Inbox(1)[0].ID)
}

func TestElicitation(t *testing.T) {
	t.Parallel()
	const form = `{"questions":[{"prompt":"One?","context":"CONTEXT","options":["a","b"],"default":"a"},
		{"prompt":"Any?","type":"checkbox","options":["c","d"]},{"prompt":"Why?"}]}`
	inEachEra(t, func(t *testing.T, w *World, protocol string) {
		var reply func() (*mcp.ElicitResult, error)
		var shown []byte
		agent := w.Agent(protocol, &mcp.ClientOptions{ElicitationHandler: func(_ context.Context, r *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			shown, _ = json.Marshal(r.Params)
			return reply()
		}})
		ask := func(arguments, action string, content map[string]any) string {
			reply = func() (*mcp.ElicitResult, error) { return &mcp.ElicitResult{Action: action, Content: content}, nil }
			return agent.Ask(arguments)
		}
		Contains(t, ask(form, "decline", nil), "ERROR", "not seen")
		Contains(t, ask(form, "accept", map[string]any{"q002_001": false}), "ERROR", "not seen")
		Contains(t, string(shown), "CONTEXT")
		Lacks(t, string(shown), `"array"`, `"default":`)

		partial := ask(form, "accept", map[string]any{"q002_002": true, "q002_other": "e", "q001_remark": "fine"})
		Contains(t, partial, "Nothing is answered yet", "not complete")
		ticket, _ := Ticket(partial)
		Contains(t, ask(ticket, "accept", map[string]any{"q003": "because"}),
			"value: a)\n   Source: default", "Note: fine", "value: d)\n   Other: e", "Text: because")
		Contains(t, string(shown), "Question 3 still needs")
		Contains(t, ask(`{"prompt":"DB?","options":["pg"]}`, "accept", map[string]any{"q001": "1. pg", "q001_other": "v16"}), "Selected: pg", "Note: v16")

		reply = func() (*mcp.ElicitResult, error) {
			w.Advance(1600 * time.Millisecond)
			return &mcp.ElicitResult{Action: "cancel"}, nil
		}
		Contains(t, agent.Ask(radioForm), "The user cancelled")
		if protocol == OldProtocol {
			reply = func() (*mcp.ElicitResult, error) { return nil, errors.New("no dialog") }
			Contains(t, agent.Ask(textForm), "ERROR", "not seen", "ticket=")
		}
	})
}
