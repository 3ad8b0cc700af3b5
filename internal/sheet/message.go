package sheet

import (
	"fmt"

	"github.com/parley/parley/answer"
)

// This file sends a form back. A result has room for one text on the whole form, so a
// message about a question goes alone: the note on the form and any other message stay in the draft.

func (s *Sheet) sendBack(action Action) (Step, error) {
	slot := action.Slot.Home()
	if slot.Kind != Message {
		slot = Slot{Kind: FormNote}
	}
	switch {
	case !s.Has(slot):
		return Step{}, ErrNotOffered
	case blank(s.Read(slot)):
		return Step{}, ErrNoMessage
	}
	result := s.withAnswers(answer.Returned, action.Via)
	result.Note = s.Read(slot)
	if slot.About {
		result.About = s.Form.Questions[slot.Question].ID
	}
	return ending(result), nil
}

// messageSlotOf is where the note of a result of this form was written.
func (s *Sheet) messageSlotOf(result answer.Result) Slot {
	if q := s.questionWithID(result.About); q >= 0 {
		return MessageAbout(q)
	}
	return Slot{Kind: FormNote}
}

// WithoutMessageOf leaves out the message with which a result was sent back, so that it is not sent again.
func (s *Sheet) WithoutMessageOf(result answer.Result) Draft {
	draft := s.Draft()
	switch slot := s.messageSlotOf(result); {
	case result.Status != answer.Returned, draft.read(slot) != result.Note:
	case slot.About:
		draft.Entries[slot.Question].Message = ""
	default:
		draft.Note = ""
	}
	return draft
}

// NoteLabel says to the person what the note of a result of this form is.
func (s *Sheet) NoteLabel(result answer.Result) string {
	switch slot := s.messageSlotOf(result); {
	case slot.About:
		return MessageLabel + " about " + nameIn(result, slot.Question)
	case result.Status == answer.Returned:
		return MessageLabel
	}
	return FormNoteLabel
}

// nameIn names a question by the number that it had when the form ended.
func nameIn(result answer.Result, q int) string {
	number := q + 1
	if q < len(result.Answers) {
		number = Numbers(result.Answers)[q]
	}
	if number == 0 {
		return hiddenName(result.Answers[q].Prompt)
	}
	return fmt.Sprintf("question %d", number)
}
