//go:build unix

package tests

import (
	"context"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/parley/parley/answer"

	. "github.com/parley/parley/internal/testkit"
)

func TestMisspeltQuestionsBesideATicketGetNoOldAnswer(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	agent := w.Agent(NewProtocol, nil, shortSlices...)
	ticket, id := Ticket(agent.Ask(radioForm))
	w.Run(0, yes, "answer", id)
	refused := agent.Ask(`{"qestions":[{"prompt":"Delete it all?","options":["yes","no"]}],` + ticket[1:])
	Contains(t, refused, "ERROR", `"qestions"`)
	Lacks(t, refused, "Selected")
	Contains(t, agent.Ask(ticket), "Selected: yes")
}

func TestAServerWithoutAStoreNamesNoInbox(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	Lacks(t, w.Agent(NewProtocol, nil, "--no-store").Ask(radioForm), "parley inbox", "parley web", "is kept")
	Contains(t, w.Agent(NewProtocol, nil, "--no-store", "--ui", "inbox").Ask(radioForm), "ERROR", "needs the store")

	browser := w.With("BROWSER="+w.Write("browser", "#!/bin/sh\n"), "PARLEY_NO_STORE=1").Agent(NewProtocol, nil, "--wait", "1ms")
	text := browser.Ask(radioForm)
	ticket, _ := Ticket(text)
	text += browser.Ask(ticket)
	Equal(t, strings.Count(text, "The form is waiting in the browser."), 2)
	Lacks(t, text+browser.Progress.String(), "inbox")
	Equal(t, w.Stored(), "")
}

func TestAFailedStdoutUsesUpNoNotice(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	w.Open("amend", decide(w, "Ada")).Shows("Postgres").Send("2", Enter, Tab, Tab, Enter).Exits(0)
	form := w.Write("form.json", radioForm)
	Launch(t, w.Command("/bin/sh", "-c", `parley ask "$0" --ui inbox --wait 0 >/dev/full`, form)).Exits(1)
	Contains(t, w.Run(4, "", "ask", form, "--ui", "inbox", "--wait", "0"), "changed their answers", "SQLite")
	Lacks(t, w.Run(4, "", "ask", form, "--ui", "inbox", "--wait", "0"), "changed their answers")
}

func TestOtherOutlastsASecondRoundOfAHostsDialog(t *testing.T) {
	t.Parallel()
	inEachEra(t, func(t *testing.T, w *World, protocol string) {
		rounds := make(chan map[string]any, 2)
		rounds <- map[string]any{"q001_other": "wasp"}
		rounds <- map[string]any{"q001_002": true, "q002": "because"}
		agent := w.Agent(protocol, &mcp.ClientOptions{ElicitationHandler: func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			return &mcp.ElicitResult{Action: "accept", Content: <-rounds}, nil
		}})
		ticket, _ := Ticket(agent.Ask(`{"questions":[{"prompt":"Any?","type":"checkbox","options":["ant","bee"]},{"prompt":"Why?"}]}`))
		Contains(t, agent.Ask(ticket), "value: bee)\n   Other: wasp")
	})
}

func TestPlainModeKeepsEveryDefaultAsADefault(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	form := w.Write("form.json", `[{"prompt":"Name?","default":"Ada"},{"prompt":"Any?","type":"checkbox","options":["a","b"],"default":["b"]}]`)
	for _, a := range w.Start("\nkeep\nsubmit\n", "ask", form, "--ui", "plain").Result(0).Answers {
		Equal(t, a.Source, answer.FromDefault)
	}
}

func TestAnUnknownQuestionTypeIsNeverAsked(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	id := w.Post(radioForm)
	later := strings.Replace(w.Stored("requests"), `"type":"radio"`, `"type":"slider"`, 1)
	Must(t, os.WriteFile(w.State("requests", id+".jsonl"), []byte(later), 0o600))
	Lacks(t, w.Open("inbox").Shows("Shipping").Send(Enter).Shows("newer parley").Text(), "Ship it?")
	answering := w.Start(yes, "answer", id)
	answering.Exits(1)
	Contains(t, answering.Err.String(), "newer parley")
	Contains(t, w.Agent(NewProtocol, nil, shortSlices...).Ask(`{"ticket":"`+id+`.1"}`), "ERROR", "newer parley")
	Equal(t, w.Stored("requests"), later)
}

func TestAReplyToAWithdrawnFormStaysInItsDraft(t *testing.T) {
	t.Parallel()
	inEachEra(t, func(t *testing.T, w *World, protocol string) {
		withdrawn := make(chan struct{})
		shown := make(chan struct{})
		agent := w.Agent(protocol, &mcp.ClientOptions{ElicitationHandler: func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			close(shown)
			<-withdrawn
			return &mcp.ElicitResult{Action: "accept", Content: map[string]any{"q001": "my own words"}}, nil
		}})
		reply := agent.Call(t.Context(), "questionnaire", textForm)
		<-shown
		w.Run(0, "", "cancel", w.Inbox(1)[0].ID)
		close(withdrawn)
		text := <-reply
		Contains(t, text, "aborted")
		Lacks(t, text, "my own words")
		Contains(t, w.Stored("drafts"), "my own words")
	})
}

func TestAStoppedInboxIsNotWhereAFormIs(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	inbox := w.Open("inbox").Shows("0 waiting")
	agent := w.Agent(NewProtocol, nil, "--wait", "1ms")
	waiting := agent.Ask(textForm)
	Contains(t, waiting, "The form is waiting in `parley inbox`.")
	ticket, _ := Ticket(waiting)
	becomes := func(want string) {
		Until(t, func() bool { return strings.Contains(agent.Ask(ticket), want) }, func() string { return want + " in: " + agent.Ask(ticket) })
	}
	Must(t, inbox.Cmd.Process.Signal(syscall.SIGSTOP))
	becomes("the form was not seen")
	Must(t, inbox.Cmd.Process.Signal(syscall.SIGCONT))
	becomes("The form is waiting in `parley inbox`.")
	inbox.Shows("1 waiting")
	Until(t, func() bool { return strings.Contains(w.Stored("locks"), "inbox") }, func() string { return "the inbox to mark the form" })
	inbox.Send("q").Exits(0)
	becomes("waiting in `parley inbox`, which is not open now")
}

func TestASentenceInTheInboxCancelsNothing(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	w.Post(textForm)
	inbox := w.Open("inbox").Shows("1 waiting").Send("a proxy, quickly", Enter).Shows("Typing does nothing here")
	inbox.Send(Esc, Enter).Shows("What name?")
	w.Inbox(1)
}
