//go:build unix

package tests

import (
	"strings"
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

func TestAPasteThatIsUnderWayAsTheFormClosesNeverReachesTheShell(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	w.Write("form.json", sayForm)
	s := w.OnScreen(100, 40, w.Command("/bin/sh", "-c", `parley ask form.json; echo done >&2; read line; echo "shell got [$line]" >&2`))
	// This is more than a terminal hands over in one read.
	pasted := "the first line\n" + strings.Repeat("echo and another line\n", 5000) + "the last line"
	s.Shows("Say?").Send("seen").Shows("seen").Send(Enter, Paste(pasted))
	s.Shows("done").Send(Enter).Shows("shell got []")
	Contains(t, w.Run(0, "", "show", "--unsent"), "the first line", "the last line")
}

func TestASentenceThatRunsOnIntoTheInboxIsKeptWithItsForm(t *testing.T) {
	t.Parallel()
	for name, sentence := range map[string]string{"moves": "just one more thing", "quits": "quick thought", "cancels": "xylophone is the name"} {
		t.Run("its first letter "+name, func(t *testing.T) {
			t.Parallel()
			w := NewWorld(t)
			id := w.Post(sayForm)
			w.Post(textForm)
			inbox := w.Open("inbox").Shows("Say?", "Naming").Send(Enter).Shows("esc leave").KeepQuiet()
			inbox.Send("seen").Shows("seen").Send(Enter, sentence).Shows("only kept as its unsent text", "1 waiting")
			Until(t, func() bool { return strings.Contains(w.Stored("unsent"), sentence) }, inbox.Text)
			inbox.Send(CtrlC).Exits(0)
			Contains(t, w.Run(0, "", "show", id), sentence)
			Lacks(t, w.Run(0, "", "wait", id), sentence)
		})
	}
}

func TestTheLetterThatQuitsStillQuitsAfterAFormHasClosed(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	w.Post(sayForm)
	inbox := w.Open("inbox").Shows("Say?").Send(Enter).Shows("esc leave").KeepQuiet()
	inbox.Send("seen").Shows("seen").Send(Enter, "q").Exits(0)
	Equal(t, w.Stored("unsent"), "")
}

func TestAWordNeitherQuitsTheInboxNorCancelsAForm(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	w.Post(sayForm)
	for _, word := range []string{"quick fix", "xylophone", "xml"} {
		w.Open("inbox").Shows("1 waiting").Send(word, Enter).Shows("Typing does nothing here", "1 waiting").Send(CtrlC).Exits(0)
	}
	w.Inbox(1)
}

func TestFormsCanBeCancelledFromTheListInOneGo(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	w.Post(sayForm)
	w.Post(textForm)
	w.Open("inbox").Shows("2 waiting").Send("xyxyq").Exits(0)
	w.Inbox(0)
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
