package sheet

import (
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/text/safe"
)

// SlotKind is a kind of written text.
type SlotKind string

// The kinds of written text.
const (
	TextAnswer   SlotKind = "text"
	OtherAnswer  SlotKind = "other"
	QuestionNote SlotKind = "note"
	OptionNote   SlotKind = "optionNote"
	FormNote     SlotKind = "formNote"
	// Message is the same text as FormNote, written in order to send the form back.
	Message SlotKind = "message"
)

// Slot is one place where the person can write.
type Slot struct {
	Kind     SlotKind `json:"kind"`
	Question int      `json:"question"` // Question is 0 for FormNote and Message.
	Option   int      `json:"option"`   // Option is 0 for all but OptionNote.
}

// IsNote reports whether the slot holds a note, so that Enter only closes its field.
func (slot Slot) IsNote() bool {
	return slot.Kind == QuestionNote || slot.Kind == OptionNote || slot.Kind == FormNote
}

// Home is the slot under which a slot's text is kept. Only Message has another than itself.
func (slot Slot) Home() Slot {
	if slot.Kind == Message {
		return Slot{Kind: FormNote}
	}
	return slot
}

// Read returns the text in a slot.
func (s *Sheet) Read(slot Slot) string {
	entry := &s.entries[slot.Question]
	switch slot.Kind {
	case TextAnswer:
		return entry.Text
	case OtherAnswer:
		return entry.Other
	case QuestionNote:
		return entry.Note
	case OptionNote:
		return entry.OptionNotes[slot.Option]
	}
	return s.note
}

// Caption names the field of a slot. It may hold an option's label, with its Markdown.
func (s *Sheet) Caption(slot Slot) string {
	switch slot.Kind {
	case TextAnswer:
		return "Your answer"
	case OtherAnswer:
		return "Your own answer"
	case QuestionNote:
		return "Your note on this question"
	case OptionNote:
		return "Your note on " + s.Form.Questions[slot.Question].Options[slot.Option].Label
	case Message:
		return "Your message, to go back with the form"
	}
	return "Your note on the form"
}

func (s *Sheet) write(action Action) (err error) {
	action.Text, err = checkedText(action.Text)
	q := action.Slot.Question
	switch {
	case err != nil:
		return err
	case action.Slot.Home().Kind == FormNote:
		s.note = action.Text
		s.revision++
	case !s.hasQuestion(q):
		return ErrNotOffered
	case action.Slot.Kind == QuestionNote:
		entry := s.entries[q]
		entry.Note = action.Text
		s.setEntry(q, entry)
	default:
		_, err = s.change(q, action)
	}
	return err
}

// checkedText gives written text the line ends that a result has, and refuses it past the limit.
func checkedText(text string) (string, error) {
	text = safe.Newlines(text)
	if len(text) > form.MaxAnswerBytes {
		return "", ErrTooLong
	}
	return text, nil
}
