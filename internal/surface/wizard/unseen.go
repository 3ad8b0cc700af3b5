package wizard

import (
	"slices"

	"github.com/parley/parley/internal/sheet"
)

// A form of one question submits without its review. That must not send a tick or
// a text which came from somewhere else and is out of view, nor a tick that the filter guessed.

func (w *Wizard) mayHideSome() bool {
	return w.enteredElsewhere && !w.at.OnReview() && w.sheet.SubmitsOnCommit(w.at) && w.page().Choices != nil
}

// mustBeReviewed lays the page out anew, since keys may have come since it was drawn.
func (w *Wizard) mustBeReviewed() bool {
	if w.tickedGuess && !w.at.OnReview() && w.sheet.SubmitsOnCommit(w.at) {
		return true
	}
	if !w.mayHideSome() {
		return false
	}
	w.arrange()
	return w.hidesSome
}

// hides reports whether a layout leaves out some of what a commit would send.
func (w *Wizard) hides(l *layout) bool {
	if !w.mayHideSome() {
		return false
	}
	list := &l.panes[listPane]
	var whole []int // These rows are on screen to their end, where a row's text stands.
	for _, at := range list.window.At {
		if at == list.list.End(at.Item) {
			whole = append(whole, w.rowOf(at.Item))
		}
	}
	isHidden := func(row int) bool { return !slices.Contains(whole, row) }
	choices := w.page().Choices
	if choices.Several && slices.ContainsFunc(choices.Chosen(), isHidden) {
		return true
	}
	return slices.ContainsFunc(w.sheet.Written(), func(text sheet.Writing) bool {
		other, _ := choices.Find(sheet.OtherRow)
		wasOpenedHere := w.editors[text.Slot] != nil && w.editors[text.Slot].Text() == text.Text
		return !wasOpenedHere && (text.Kind == sheet.OptionNote && isHidden(text.Option) || text.Kind == sheet.OtherAnswer && isHidden(other))
	})
}
