//go:build unix

package tests

import (
	"testing"
	"time"

	. "github.com/parley/parley/internal/testkit"
)

const sayForm = `{"prompt":"Say?"}`

func TestTextTypedBeforeTheFirstFrameIsQuotedAndKept(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	form := w.Write("form.json", sayForm)
	// The shell takes the first line, and leaves the rest waiting for parley.
	s := w.OnScreen(120, 24, w.Command("/bin/sh", "-c", `read -r line; exec parley ask "$0"`, form))
	s.Send("go\nan early line\nand more").Shows("Say?", `"an early line and more" was typed while the form was not on screen`)
	Equal(t, s.Send("seen", Enter).Result(0).Answers[0].Text, "seen")
	Contains(t, w.Stored("unsent"), `an early line\nand more`)
}

func TestTextThatComesWithAKeyThatGivesUpTheTerminalIsKept(t *testing.T) {
	t.Parallel()
	for name, key := range map[string]string{"the editor": "\x07", "suspend": "\x1a", "the submit": Enter} {
		t.Run(name, func(t *testing.T) {
			w := NewWorld(t).With("EDITOR=true")
			s := w.Open("ask", w.Write("form.json", sayForm)).Shows("Say?").Send("seen").Shows("seen")
			s.Send(key, "hasty words")
			if key != Enter {
				s.Shows(`"hasty words" was typed`).Send(Enter)
			}
			Equal(t, s.Result(0).Answers[0].Text, "seen")
			Contains(t, w.Stored("unsent"), "hasty words")
		})
	}
}

func TestASentenceThatRunsOnIntoTheInboxIsKeptWithItsForm(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ sentence, shown string }{
		"the list refuses it":    {"just one more thing", "only kept as its unsent text"},
		"its first letter quits": {"quick thought on that", ""},
	} {
		t.Run(name, func(t *testing.T) {
			w := NewWorld(t)
			id := w.Post(sayForm)
			inbox := w.Open("inbox").Shows("Say?").Send(Enter).Shows("esc leave").KeepQuiet()
			inbox.Send("seen").Shows("seen").Send(Enter, c.sentence)
			if c.shown != "" {
				inbox.Shows(c.shown).Send(CtrlC)
			}
			inbox.Exits(0)
			Contains(t, w.Run(0, "", "show", id), c.sentence)
			Lacks(t, w.Run(0, "", "wait", id), c.sentence)
		})
	}
}

func TestTheInboxKeepsNeitherMovesNorWhatIsTypedMuchLater(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	w.Post(sayForm)
	inbox := w.Open("inbox").Shows("Say?").Send(Enter).Shows("esc leave").KeepQuiet()
	inbox.Send("seen").Shows("seen").Send(Enter, "jjkk").Shows("No form is waiting")
	w.Advance(time.Minute)
	inbox.Send("meant for another window").Shows("Typing does nothing here").Send(CtrlC).Exits(0)
	Equal(t, w.Stored("unsent"), "")
}
