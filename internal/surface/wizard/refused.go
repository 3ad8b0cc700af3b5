package wizard

import (
	"fmt"
	"strings"

	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface"
	"github.com/parley/parley/internal/tui/keys"
)

// Keys that follow a refused Enter at once were meant for the next question. Added to the
// refused answer they could make it valid, so they do nothing until the keyboard has rested.

const (
	ignoredAfterRefusal = "Keys after that Enter were ignored. Pause, then correct the answer."
	typedAfterRefusal   = `You went on to type "%s", which is in no answer.`
)

func isCommit(op sheet.Op) bool {
	return op == sheet.Enter || op == sheet.EnterField || op == sheet.Submit
}

// stayToCorrect follows an Enter on a wrong value or a wrong number of ticks.
// It leaves Other, where the digit that would tick an option is taken as text.
func (w *Wizard) stayToCorrect() {
	w.refusal.Start(w.glance.now)
	w.selectValue()
	if w.onOtherRow() {
		w.field = nil
		w.focus(len(w.page().Choices.Options) - 1)
		w.notice = "Your text in Other is kept."
	}
}

// followsRefusal reports whether an event is dropped for that reason, and then notes what it typed.
func (w *Wizard) followsRefusal(event keys.Event) bool {
	if w.refusal == (surface.Guard{}) {
		return false
	}
	command := config.Lookup(event.Name, config.Anywhere, config.InField)
	// Someone who starts by erasing has seen the refusal.
	mends := erases(event) && strings.TrimSpace(w.ignored) == ""
	if mends || command == config.CancelNow || isMouse(event) || !w.refusal.Covers(event.At) {
		w.keepStray(w.ignored)
		w.ignored = ""
		w.refusal = surface.Guard{}
		return false
	}
	w.refusal.Start(event.At)
	w.noteIgnored(event)
	if typed := strings.TrimSpace(w.ignored); typed != "" {
		w.notice = fmt.Sprintf(typedAfterRefusal, w.endOf(typed))
	} else if command != config.Enter {
		w.notice = ignoredAfterRefusal
	}
	return true
}

func erases(event keys.Event) bool {
	switch config.Lookup(event.Name, config.Editing) {
	case config.DeleteLeft, config.DeleteRight, config.CutToSpace, config.CutWordLeft, config.CutToStart:
		return true
	}
	return false
}
