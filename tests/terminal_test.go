//go:build unix

package tests

import (
	"reflect"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/term"
	"github.com/charmbracelet/x/vt"
	"github.com/google/jsonschema-go/jsonschema"

	"github.com/parley/parley/answer"
	. "github.com/parley/parley/internal/testkit"
)

func checkSchema(t *testing.T, schema, document string) {
	t.Helper()
	resolved, err := new(Decode[jsonschema.Schema](t, schema)).Resolve(nil)
	Must(t, err)
	Must(t, resolved.Validate(Decode[any](t, document)))
}

func TestDemo(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	s := w.Open("demo").Shows("Which broker", "Recommendation", "❯ 1 ○ Kafka")
	s.Send(Down).Shows("js.Publish").Send("nJetStream on", Enter, Enter).Shows("How long")
	s.Send(Tab, "13", Enter, Enter, "3", Enter, "2027-3-4", Enter, Tab).Shows("[Review]", "Skipped", "default, left as filled in").Send(Enter)
	Contains(t, s.Result(0).Text(), "Selected: NATS (value: nats)\n     Response note: JetStream on", "Source: default", "value: failover", "Skipped")
	Contains(t, s.Result(0).Text(), "Rank 3: Low latency", "Date: 2027-03-04", "Number: 4 GB")
	checkSchema(t, w.Run(0, "", "schema", "--result"), s.Out.String())
	checked := w.Run(0, "", "check", w.Write("form.json", radioForm))
	checkSchema(t, w.Run(0, "", "schema"), checked[len("{\n  \"form\":"):strings.LastIndex(checked, ",")])
}

func TestPipedFormAndExactText(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	w.Write("form.json", textForm)
	s := w.OnScreen(80, 24, w.Command("/bin/sh", "-c", "cat form.json | parley ask")).Shows("What name?")
	s.Send("日本").Shows("日本")
	Until(t, func() (placed bool) {
		s.Inspect(func(e *vt.Emulator) { placed = e.CursorPosition().X == 7 && !e.CursorHidden() })
		return placed
	}, func() string { return "the cursor after the text" })
	s.Send(Paste("1\r\n\t2\r\x1b[31m"), "\x1b[13;2u", "👩‍👩‍👧 ", Enter)
	if got := s.Result(0).Answers[0].Text; got != "日本1\n\t2\n\x1b[31m\n👩‍👩‍👧 " {
		t.Errorf("got %q", got)
	}
}

func TestSendBack(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	s := w.Open("ask", "--format", "text", w.Write("form.json", radioForm)).Shows("Ship it?").Send(Tab, "bWhich build?", Enter)
	Contains(t, s.Exits(5), "sent back", "Their message: Which build?", "Unanswered")
	Lacks(t, w.Open("ask", "form.json").Shows("Ship it?").Send(Enter).Exits(0), "Which build?")
}

func waitRestored(t *testing.T, s *Screen, cooked *term.State) {
	t.Helper()
	Until(t, func() (restored bool) {
		s.Inspect(func(e *vt.Emulator) { restored = !e.IsAltScreen() && !e.CursorHidden() })
		state, err := term.GetState(s.TTY.Fd())
		return restored && err == nil && reflect.DeepEqual(state, cooked)
	}, func() string { return "a restored terminal" })
}

func cookedState(t *testing.T, w *World) *term.State {
	state, err := term.GetState(w.OnScreen(80, 24, w.Command("/bin/cat")).TTY.Fd())
	Must(t, err)
	return state
}

func TestTerminalIsRestored(t *testing.T) {
	t.Parallel()
	signal := func(sig syscall.Signal) func(*Screen) {
		return func(s *Screen) { Must(s.T, s.Cmd.Process.Signal(sig)) }
	}
	for name, c := range map[string]struct {
		end    func(*Screen)
		code   int
		reason answer.Reason
	}{
		"submit":  {func(s *Screen) { s.Send(Enter) }, 0, ""},
		"esc":     {func(s *Screen) { s.Send("\x1b") }, 130, answer.ByUser},
		"ctrl+c":  {func(s *Screen) { s.Send(CtrlC) }, 130, answer.ByUser},
		"SIGTERM": {signal(syscall.SIGTERM), 130, answer.Aborted},
		"SIGHUP":  {signal(syscall.SIGHUP), 130, answer.Aborted},
	} {
		t.Run(name, func(t *testing.T) {
			w := NewWorld(t)
			s := w.Open("ask", w.Write("form.json", radioForm)).Shows("Ship it?")
			c.end(s)
			result := s.Result(c.code)
			if result.Reason != c.reason || (len(result.Answers) == 0) != (c.code != 0) {
				t.Errorf("%+v", result)
			}
			waitRestored(t, s, cookedState(t, w))
			Contains(t, s.Raw.String(), "\x1b[?2004l", "\x1b[?1000l", "\x1b[<u")
		})
	}
}

func TestSuspendAndResume(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	w.Write("form.json", textForm)
	s := w.OnScreen(80, 24, w.Command("/bin/sh", "-mc", "parley ask form.json; echo stopped >&2; read line; fg >/dev/null"))
	s.Shows("What name?").Send("Ada", "\x1a").Shows("stopped")
	waitRestored(t, s, cookedState(t, w))
	s.Send(Enter).Shows("What name?", "Ada").Send("!", Enter)
	Contains(t, s.Exits(0), `"text": "Ada!"`)
}

func TestExternalEditor(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	form := w.Write("form.json", textForm)
	w.Write("my editor", "#!/bin/sh\necho editing; read line; printf ' %s\\n' \"$1\" \"$line\" >> \"$2\"")
	s := w.With("EDITOR=false", "VISUAL='./my editor' arg").Open("ask", form)
	s.Shows("What name?").Send("Ada\x07").Shows("editing").Send("typed\r").Shows("typed", "What name?").Send(Enter)
	if got := s.Result(0).Answers[0].Text; got != "Ada arg\n typed" {
		t.Errorf("got %q", got)
	}
	s = w.With("EDITOR=false").Open("ask", form).Shows("What name?").Send("kept\x07").Shows("failed").Send(Enter)
	Contains(t, s.Exits(0), `"text": "kept"`)
}

func TestResizeAndMouse(t *testing.T) {
	t.Parallel()
	s := NewWorld(t).Open("demo").Shows("Which broker")
	s.Resize(120, 40)
	Until(t, func() bool { return regexp.MustCompile(`Kafka +│ Note: Needs`).MatchString(s.Text()) }, s.Text)
	s.Resize(40, 10)
	s.Shows("pgdn more", "❯ 1 ○ Kafka").Send(strings.Repeat("\x1b[<65;5;3M", 9)).Shows("Recommendation")
}

func TestPlainLooks(t *testing.T) {
	t.Parallel()
	s := NewWorld(t).With("LANG=C", "NO_COLOR=1").Open("demo").Shows("> 1 ( ) Kafka").Send(" ").Shows("(*) Kafka", "+ 1 Broker")
	if found := regexp.MustCompile(`[^\x00-\x7f]|;3\dm`).FindString(s.Raw.String()); found != "" {
		t.Errorf("drew %q", found)
	}
}

func TestLatin1Locale(t *testing.T) {
	t.Parallel()
	w := NewWorld(t).With("LANG=fr_FR.ISO-8859-1")
	s := w.Open("ask", w.Write("form.json", `"Nom du café?"`)).Shows("Nom du caf").Send("th\xe9", Enter)
	Contains(t, s.Exits(0), `"text": "thé"`)
	Contains(t, s.Raw.String(), "caf\xe9?")
}

func TestFormTextNeverDrivesTheTerminal(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	form := strings.ReplaceAll(`{"title":"X","description":"X","questions":[{"id":"X","label":"X","prompt":"X","context":"X","X":1,
		"options":[{"label":"X","description":"X","details":"X","preview":"X","note":"X"}]}]}`, "X", `a\u001b]0;b\u0007\u009b\u202e`)
	s := w.Open("ask", "--format", "text", "--review", w.Write("form.json", form)).Shows("Note: a^[]0;b^G").Send(Enter).Shows("Submit").Send(Enter)
	Lacks(t, s.Exits(0)+s.Raw.String(), "\x1b]0", "\a", "\u009b", "\u202e")
}

func TestADoubledEnterDoesNotAnswerTheNextForm(t *testing.T) {
	t.Parallel()
	for _, ui := range []string{"terminal", "plain"} {
		w := NewWorld(t)
		w.Write("a.json", radioForm)
		w.Write("b.json", `{"prompt":"What name?","default":"Ada"}`)
		s := w.OnScreen(80, 40, w.Command("/bin/sh", "-c", "for form in a b; do parley ask $form.json --ui "+ui+"; done"))
		s.Shows("Ship it?").Send("2", Enter).Shows("What name?")
		// A clock that is set back keeps the first form's end recent for as long as the test takes.
		w.Advance(-time.Minute)
		s.Send(Enter).Shows("Enter was ignored").Send("Grace", Enter)
		Contains(t, s.Exits(0), `"value": "no"`, "Grace")
	}
}
