package wizard

import (
	"slices"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface"
)

// A form of one question submits without its review. That must not send a tick or
// a text which came from somewhere else and is out of view, nor a tick that the filter guessed,
// nor an order, a reading or an attachment that the person has had no time to see.

// glance tells whether the person can have seen what their last keys made of the answer.
type glance struct {
	now        time.Time // This is when the latest key came.
	changedAt  time.Time
	attachedAt time.Time // This is when the newest attachment came.
	drawn      bool      // A frame has been drawn since the change.
}

// noteChange is called when a key changes an order, or a text that may be read as a value.
func (w *Wizard) noteChange() {
	w.glance.changedAt = w.glance.now
	w.glance.drawn = false
}

// isTypedAhead goes by the time too, because on a slow link a frame that was drawn has not yet arrived.
func (w *Wizard) isTypedAhead() bool {
	needsLook := w.page().IsInterpreted() || w.inRank() && w.page().State == answer.Answered
	return w.justAttached() || w.hasUndrawnPicture() || needsLook && (!w.glance.drawn || w.glance.now.Sub(w.glance.changedAt) < surface.QuietTime)
}

// lookFirst is why the review that such an answer has led to takes no doubled Enter.
const lookFirst = "That Enter was ignored. Look your answer over, then submit."

// wouldSubmitUnseen reports whether a commit would end the form with an answer that was typed ahead.
func (w *Wizard) wouldSubmitUnseen() bool {
	return !w.at.OnReview() && w.sheet.SubmitsOnCommit(w.at) && w.isTypedAhead()
}

func (w *Wizard) mayHideSome() bool {
	return w.enteredElsewhere && !w.at.OnReview() && w.sheet.SubmitsOnCommit(w.at) && w.page().Choices != nil
}

// mustBeReviewed lays the page out anew, since keys may have come since it was drawn.
func (w *Wizard) mustBeReviewed() bool {
	if !w.at.OnReview() && w.sheet.SubmitsOnCommit(w.at) && (w.mayBeUnmeant || w.isTypedAhead()) {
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
	if (choices.Several || w.inRank()) && slices.ContainsFunc(choices.Chosen(), isHidden) {
		return true
	}
	return slices.ContainsFunc(w.sheet.Written(), func(text sheet.Writing) bool {
		other, _ := choices.Find(sheet.OtherRow)
		wasOpenedHere := w.editors[text.Slot] != nil && w.editors[text.Slot].Text() == text.Text
		return !wasOpenedHere && (text.Kind == sheet.OptionNote && isHidden(text.Option) || text.Kind == sheet.OtherAnswer && isHidden(other))
	})
}

// hasUndrawnPicture reports whether the question has a picture from the clipboard that was never on screen. It may be an old one.
func (w *Wizard) hasUndrawnPicture() bool {
	isUndrawn := func(file sheet.File) bool { return slices.Contains(w.undrawn, file.ID) }
	return !w.at.OnReview() && slices.ContainsFunc(w.page().Attachments, isUndrawn)
}

func undrawnNotice() string {
	return "You have not seen the pasted picture. " + config.Name(config.Key(config.Anywhere, config.Attachments)) + " on its question opens it."
}

// notePicturesInView is called for each frame.
func (w *Wizard) notePicturesInView(l *layout) {
	if len(w.undrawn) == 0 || w.overlay == helpOverlay || w.noticeCoversPage() || w.at.OnReview() {
		return
	}
	key := memoKey{pane: textPane}
	if w.overlay == attachmentsOverlay {
		key = attachmentsKey
	}
	text := &l.panes[textPane]
	top := text.window.Top.Row
	for _, s := range w.spots[key] {
		isStrip := s.cut.isTall && key != attachmentsKey // Its thumbnail is too narrow to be recognised.
		if !isStrip && w.shelf.ready[s.cut].pixels != nil && s.end-s.cut.rows < top+text.height && s.end > top {
			w.undrawn = slices.DeleteFunc(w.undrawn, func(id string) bool { return id == s.file.ID })
		}
	}
}
