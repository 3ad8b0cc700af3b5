//go:build unix

package tests

import (
	"strings"
	"testing"

	"github.com/parley/parley/answer"
	. "github.com/parley/parley/internal/testkit"
)

func TestPlainDemo(t *testing.T) {
	replies := []string{
		"9", "1 2", "", "repeat", "other", "Pulsar", // three bad replies, then Other
		"back", "2", "note", "1", "short", "2", // back to change it; a note on an option
		"1, 3 other", "soak", "/lines", "one", "", "two", ".", // ticks; several lines
		"5", "skip", "5", "write", "/repeat", "kept", "note", "all good", "1", // from the review
	}
	p := NewWorld(t).Start(strings.Join(replies, "\n"), "demo", "--ui", "plain")
	result := p.Result(0)
	Contains(t, string(result.Via)+result.Text(), "plain", "Note on the form: all good", "value: nats", "Not chosen: 7 days", "value: failover)\n   Other: soak", "Text: kept")
	Contains(t, p.Err.String(), `"9" is not in the list`, "Only one", "Nothing was typed", "2. NATS (recommended) - Small", "js.Publish",
		"Presenter note: Needs a new cluster.", "Caveats: Events", "[default]", "Written but not sent: Pulsar", "  one\n  \n  two", "Skipped")
	Lacks(t, p.Err.String(), "\x1b")
}

func TestPlainEndOfInput(t *testing.T) {
	w := NewWorld(t)
	out := w.Run(3, "", "demo", "--ui", "plain")
	if out != "" {
		t.Errorf("printed %s", out)
	}
	w.Run(130, "2\n", "demo", "--ui", "plain")
	again := w.Start("2\n", "demo", "--ui", "plain")
	again.Exits(130)
	Contains(t, again.Err.String(), "draft is restored", "[chosen]")
}

func TestPlainIsChosenByTheEnvironment(t *testing.T) {
	for _, variable := range []string{"TERM=dumb", "ACCESSIBLE=1"} {
		w := NewWorld(t).With(variable)
		w.Write("form.json", radioForm)
		s := w.OnScreen(80, 24, w.Command("/bin/sh", "-c", "cat form.json | parley ask")).Shows("1. yes").Send("2\r")
		Contains(t, s.Exits(0), `"value": "no"`)
		Lacks(t, s.Raw.String(), "\x1b")
		cancelled := w.Open("ask", "form.json").Shows("1. yes").Send(CtrlC).Result(130)
		if cancelled.Reason != answer.ByUser {
			t.Error("Ctrl+C is the person's cancel")
		}
	}
}

func TestPlainInbox(t *testing.T) {
	w := NewWorld(t).With("ACCESSIBLE=1")
	inbox := w.Open("inbox").Shows("0 waiting")
	asker := w.Start(textForm, "ask")
	inbox.Shows("New: 1. Naming (billing-api, shell").Send("1\r").Shows("What name?").Send("Ada\r").Shows("Submitted: Naming")
	Contains(t, asker.Exits(0), `"text": "Ada"`)
	id := w.Post(radioForm)
	inbox.Shows("1. Shipping").Send("1\r").Shows("Ship it?")
	w.Run(0, yes, "answer", id)
	inbox.Shows("submitted by a script").Send("quit\r").Exits(0)
	Lacks(t, inbox.Raw.String(), "\x1b")
}

func TestPlainSeesChangesFromElsewhereBeforeSubmitting(t *testing.T) {
	w := NewWorld(t)
	s := w.Open("ask", "--ui", "plain", "--review", w.Write("form.json", textForm)).Shows("What name?").Send("Ada\r").Shows("1. Submit")
	w.Drafted("Ada")
	inbox := w.Open("inbox").Shows("Naming").Send(Enter).Shows("│ Ada")
	w.KeepQuiet()
	inbox.Send(" L")
	w.Drafted("Ada L")
	Contains(t, s.Send("1\r").Shows("changed somewhere else").Send("1\r").Exits(0), `"text": "Ada L"`)
}

func TestPlainLinesSurviveTheEndOfInput(t *testing.T) {
	w := NewWorld(t)
	form := w.Write("form.json", textForm)
	w.Run(130, "/lines\none\ntwo\n", "ask", form, "--ui", "plain")
	s := w.Open("ask", form, "--ui", "plain").Shows("keep: one two").Send("/lines\rthree\r\x04")
	Contains(t, s.Exits(0), `"text": "three"`)
}
