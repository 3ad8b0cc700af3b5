//go:build unix

package tests

import (
	"strings"
	"testing"

	"github.com/parley/parley/answer"
	. "github.com/parley/parley/internal/testkit"
)

func TestPlainDemo(t *testing.T) {
	t.Parallel()
	replies := []string{
		"9", "1 2", "", "repeat", "other", "Pulsar", // three bad replies, then Other
		"back", "2", "note", "1", "short", "2", // back to change it; a note on an option
		"1, 3 other", "soak", "/lines", "one", "", "two", ".", // ticks; several lines
		"2 1 3", "4 March 2027", "1,5", // an order, a date, and the follow-up's number
		"5", "skip", "5", "write", "/repeat", "kept", "note", "all good", "1", // from the review
	}
	p := NewWorld(t).Start(strings.Join(replies, "\n"), "demo", "--ui", "plain")
	result := p.Result(0)
	Contains(t, string(result.Via)+result.Text(), "plain", "Note on the form: all good", "value: nats", "Not chosen: 7 days", "value: failover)\n   Other: soak", "Text: kept", "Number: 1.5 GB")
	Contains(t, p.Err.String(), `"9" is not in the list`, "Only one", "Nothing was typed", "2. NATS (recommended) - Small", "js.Publish",
		"Presenter note: Needs a new cluster.", "Caveats: Events", "[default]", "Written but not sent: Pulsar", "  one\n  \n  two", "Skipped")
	Lacks(t, p.Err.String(), "\x1b")
}

func TestPlainEndOfInput(t *testing.T) {
	t.Parallel()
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
	t.Parallel()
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
	t.Parallel()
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
	t.Parallel()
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
	t.Parallel()
	w := NewWorld(t)
	form := w.Write("form.json", textForm)
	w.Run(130, "/lines\none\ntwo\n", "ask", form, "--ui", "plain")
	s := w.Open("ask", form, "--ui", "plain").Shows("keep: one two").Send("/lines\rthree\r\x04")
	Contains(t, s.Exits(0), `"text": "three"`)
}

func TestRepliesFromAPipeAreAScripts(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	form := w.Write("form.json", radioForm)
	byScript := func(result answer.Result) {
		t.Helper()
		Equal(t, result.Answers[0].Source, answer.FromScript)
		Contains(t, result.Text(), "A script, not the user, submitted")
	}
	byScript(w.Start("1\n", "ask", form, "--ui", "plain").Result(0))
	byScript(w.Start("other\nlater\n", "ask", form, "--ui", "plain").Result(0))
	id := w.Post(radioForm)
	w.Run(0, "1\n2\n", "inbox", "--ui", "plain")
	byScript(w.Start("", "wait", id).Result(0))
	Equal(t, w.Stored("decisions"), "")

	decided := w.Open("ask", form, "--ui", "plain").Send("1\r").Result(0)
	Equal(t, decided.Answers[0].Source, answer.FromUser)
	byScript(w.Start("2\nsubmit\n", "amend", decided.ID, "--ui", "plain").Result(0))
	Equal(t, w.Start("", "wait", decided.ID).Result(0).Notices == nil, true)
	Lacks(t, w.Run(0, "", "decisions", "--json"), `"no"`)
}

func TestAScriptsDraftNeverBecomesThePersonsAnswer(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	form := w.Write("form.json", `[{"prompt":"A?","options":["ant","bee"]},{"prompt":"B?"}]`)
	for _, replies := range []string{"2\n", "2\nwasp\ncancel\n"} {
		Equal(t, w.Start(replies, "ask", form, "--ui", "plain").Result(130).Reason, answer.Aborted)
	}
	answers := w.Open("ask", form).Shows("A?").Send(Tab, "s", Tab).Shows("given by a script").Send(Enter).Result(0).Answers
	Equal(t, answers[0].Source, answer.FromScript)
	Equal(t, answers[1].Source, answer.FromUser)
}

func TestAPasteInPlainModeSubmitsNothingAndNeverReachesTheShell(t *testing.T) {
	t.Parallel()
	const twoQuestions = `[{"prompt":"Ship it?","options":["yes","no"]},{"prompt":"Why?"}]`
	for _, c := range []struct{ form, typed, kept string }{
		{twoQuestions, "2\rfirst line\rsecond line\r1\rthe last line\r", "second line\n1\nthe last line"},
		{twoQuestions, "2\rfirst line\r1\rthe last line\r", "the last line"},
		{textForm, "first line\ran unfinished line", "an unfinished line"},
	} {
		w := NewWorld(t)
		w.Write("form.json", c.form)
		s := w.OnScreen(100, 60, w.Command("/bin/sh", "-c", `parley ask form.json --ui plain; echo done >&2; read line; echo "shell got [$line]" >&2`))
		s.Shows("> ").Send(c.typed).Shows("as in a paste", "1. Submit")
		id := w.Inbox(1)[0].ID
		s.Send("1\r").Shows("done").Send(Enter).Shows("shell got []")
		Contains(t, s.Exits(0), `"text": "first line"`)
		Contains(t, w.Run(0, "", "show", id), c.kept)
	}
}
