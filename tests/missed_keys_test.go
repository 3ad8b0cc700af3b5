//go:build unix

package tests

import (
	"testing"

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
