package wizard

import (
	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/screen"
)

func (w *Wizard) focus(row int) {
	here := w.here()
	if w.at.OnReview() {
		row = w.nearestShown(row)
	}
	if row != here.focus {
		w.holding = false
		here.focus = row
		here.tops[detailsPane] = screen.Position{}
	}
}

// focusAnswer puts the focus on what is chosen, so that Enter confirms it. In a rank that is the first place.
func (w *Wizard) focusAnswer() {
	switch choices := w.page().Choices; {
	case w.inRank():
		w.focus(choices.Order[0])
	case choices != nil && len(choices.Chosen()) > 0:
		w.focus(choices.Chosen()[0])
	}
}

func (w *Wizard) focusedRow() sheet.Row { return w.page().Choices.Row(w.here().focus) }

func (w *Wizard) questionCommand(command config.Command, event keys.Event) {
	switch {
	case command == config.Note:
		w.openField(sheet.Slot{Kind: sheet.QuestionNote, Question: w.at.Page})
	case command == config.Skip:
		w.do(sheet.Action{Op: sheet.Skip, KeepOpen: true})
	case w.inRank():
		w.rankCommand(command, event)
	case w.page().Choices != nil:
		w.listCommand(command, event)
	case command == config.Enter, command == config.Tick:
		w.openField(w.page().Input.Slot)
	case command == config.OpenEditor:
		w.openField(w.page().Input.Slot)
		w.fieldCommand(command, event)
	}
}

func (w *Wizard) listCommand(command config.Command, event keys.Event) {
	choices := w.page().Choices
	switch command {
	case config.Tick:
		// In "1 3" the Space only parts two numbers, and must not untick the first.
		if !w.digitsTick() || !w.spelling(event.At) {
			w.tickFocused()
		}
	case config.TickAll:
		w.tickAll(nil)
	case config.Enter:
		w.do(sheet.Action{Op: sheet.Enter, Row: w.here().focus})
	case config.GoToRow:
		w.goToNumberedRow(event)
	case config.Filter:
		w.openFilter(event.Text)
	case config.Recommended:
		row, err := choices.NextRecommended(w.here().focus)
		w.focus(row)
		w.showRefusal(err)
	case config.OptionNote:
		w.openOptionNote()
	default:
		w.focusItem(moved(command, w.focusedItem(), choices.Len()))
	}
}

func (w *Wizard) tickFocused() {
	w.do(sheet.Action{Op: sheet.Tick, Row: w.here().focus, On: !w.focusedRow().Chosen})
}

func (w *Wizard) openOptionNote() {
	if slot := w.focusedRow().Slot; slot.IsNote() {
		w.openField(slot)
	} else {
		w.showRefusal(sheet.ErrNoRowNote)
	}
}

// takeOffer fills the earlier answer in. Committing it is still the person's step.
func (w *Wizard) takeOffer() {
	taken := w.do(sheet.Action{Op: sheet.TakeOffer})
	if taken {
		w.noteChange()
		w.goTo(w.at)
		w.focusAnswer()
	}
}

func (w *Wizard) acceptRecommended() {
	if w.onHiddenPage() {
		return
	}
	w.do(sheet.Action{Op: sheet.AcceptRecommended})
	for q := range w.views {
		// A question that is opened again starts with the focus on what was accepted.
		if q != sheet.ReviewPage && w.sheet.Page(q).Source == answer.FromRecommended {
			delete(w.views, q)
		}
	}
}
