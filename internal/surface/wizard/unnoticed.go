package wizard

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface"
	"github.com/parley/parley/internal/tui/keys"
)

// A form that opens by itself may get keys that were meant for another program. It
// counts as unnoticed until a key picks or writes an answer, or moves the focus.

// DoubtFirstEnter makes the first Enter only say what Enter would do, unless a key before it shows that
// the person has noticed the form. It suits a form that has taken the keyboard from another program.
func (w *Wizard) DoubtFirstEnter() { w.unnoticed = true }

// GuardEnter ignores Enter until the keyboard has been quiet since the previous
// form closed, or another key has come. That Enter was meant for the previous form.
func (w *Wizard) GuardEnter(previousClosed time.Time) {
	guardedLonger := w.enterGuard.Covers(previousClosed) // That is so if the form opens on a rank.
	if !guardedLonger {
		w.guardEnter(previousClosed, surface.EnterIgnored)
	}
}

func (w *Wizard) guardEnter(from time.Time, notice string) {
	w.enterGuard.Start(from)
	w.enterNotice = notice
}

// ignoresEnter reports whether that guard drops an event.
func (w *Wizard) ignoresEnter(event keys.Event) bool {
	if !isEnter(event) || !w.enterGuard.Covers(event.At) {
		w.enterGuard = surface.Guard{}
		return false
	}
	w.enterGuard.Start(event.At)
	w.notice = w.enterNotice
	return true
}

// place is where the focus is.
type place struct {
	at    sheet.Position
	focus int
}

func (w *Wizard) place() place { return place{w.at, w.here().focus} }

// picksOrWrites reports whether an event that is about to be applied says which answer the person wants.
// Space in a radio does not, since it takes the row that Enter would take anyway.
func (w *Wizard) picksOrWrites(command config.Command, event keys.Event) bool {
	switch command {
	case config.GoToRow, config.Place, config.Recommended, config.TakeOrder, config.TakeEarlier:
		return true
	case config.Up, config.Down, config.First, config.Last:
		return w.holding
	case config.Tick, config.TickAll:
		return w.inCheckbox()
	}
	writes := strings.TrimSpace(event.Text) != "" || command == config.OpenEditor
	return event.Name == keys.Click || w.field != nil && writes && !w.typesSlashCommand(event)
}

// typesSlashCommand reports whether a key adds to a text such as "/clear", which may be meant for an agent.
func (w *Wizard) typesSlashCommand(event keys.Event) bool {
	return w.unnoticed && strings.HasPrefix(cmp.Or(w.field.editor.Text(), event.Text), "/")
}

// mayBeAReply is true for a letter that the settings have made a command. An "n" may be a no to another program, so it shows no notice of the form.
func (w *Wizard) mayBeAReply(event keys.Event) bool {
	return event.Text != "" && w.field == nil && w.filter == nil && slices.Contains(config.NewLetters(), event.Text)
}

// enterAnswers is false where Enter only closes something, or is part of a sentence.
func (w *Wizard) enterAnswers() bool {
	inNote := w.field != nil && w.field.slot.IsNote()
	return w.overlay == noOverlay && w.filter == nil && !inNote && !w.inProse() && !w.at.OnReview()
}
