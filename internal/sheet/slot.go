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
	// Message is written in order to send the form back. Each question has one of its own,
	// whose slot is [MessageAbout]. The one on the review is the same text as FormNote.
	Message SlotKind = "message"
	// Loose and Afterwards are no fields, so their text can only be kept as unsent. It was
	// typed while no field had the keyboard, or just after the form had closed.
	Loose      SlotKind = "loose"
	Afterwards SlotKind = "afterwards"
	// Attached is no field either. It stands for an attachment, whose name is the text.
	Attached SlotKind = "attached"
)

// Slot is one place where the person can write.
type Slot struct {
	Kind     SlotKind `json:"kind"`
	Question int      `json:"question"` // Question is 0 for a text on the whole form.
	Option   int      `json:"option"`   // Option is 0 for all but OptionNote.
	// About makes a Message that of Question. It is no kind of its own, because an
	// older release takes a stored text of an unknown kind for damage.
	About bool `json:"about,omitempty"`
	// Refused marks a spare of a QuestionNote that was typed as the answer to a list, which has no field to hold it.
	Refused bool `json:"refused,omitempty"`
	// File is the id of the copy, for Attached.
	File string `json:"file,omitempty"`
}

// MessageAbout is the slot of the message with which a form is sent back from a question.
func MessageAbout(q int) Slot { return Slot{Kind: Message, Question: q, About: true} }

// IsNote reports whether the slot holds a note, so that Enter only closes its field.
func (slot Slot) IsNote() bool {
	return slot.Kind == QuestionNote || slot.Kind == OptionNote || slot.Kind == FormNote
}

// IsField is false for the kinds that no form has a field for.
func (slot Slot) IsField() bool {
	return slot.Kind != Loose && slot.Kind != Afterwards && slot.Kind != Attached
}

// OnQuestion reports whether the slot belongs to a question, as opposed to the whole form.
func (slot Slot) OnQuestion() bool {
	if slot.Kind == Message {
		return slot.About
	}
	return slot.Kind != FormNote && slot.IsField()
}

// Home is the slot under which a slot's text is kept, without the numbers that its kind does not use.
func (slot Slot) Home() Slot {
	switch {
	case slot.Kind == Message && slot.About:
		return MessageAbout(slot.Question)
	case slot.Kind == Message:
		return Slot{Kind: FormNote}
	case !slot.OnQuestion():
		return Slot{Kind: slot.Kind}
	case slot.Kind != OptionNote:
		slot.Option = 0
	}
	slot.About = false
	slot.File = ""
	return slot
}

// Has reports whether the form has a field for a slot.
func (s *Sheet) Has(slot Slot) bool {
	switch {
	case !slot.OnQuestion():
		return slot.IsField()
	case !s.hasQuestion(slot.Question):
		return false
	}
	_, err := s.kinds[slot.Question].apply(&Entry{}, Action{Op: Write, Slot: slot})
	return err == nil || slot.Kind == QuestionNote || slot.Kind == Message
}

// Read returns the text in a slot.
func (s *Sheet) Read(slot Slot) string { return s.view().read(slot) }

func (d Draft) read(slot Slot) string {
	switch slot.Home().Kind {
	case Message:
		return d.Entries[slot.Question].Message
	case TextAnswer:
		return d.Entries[slot.Question].Text
	case OtherAnswer:
		return d.Entries[slot.Question].Other
	case QuestionNote:
		return d.Entries[slot.Question].Note
	case OptionNote:
		return d.Entries[slot.Question].OptionNotes[slot.Option]
	}
	return d.Note
}

// Caption names the field of a slot. It may hold an option's label, with its Markdown.
func (s *Sheet) Caption(slot Slot) string {
	switch slot.Kind {
	case TextAnswer:
		return "Your answer"
	case OtherAnswer:
		return "Your own answer"
	case QuestionNote:
		if slot.Refused {
			return "Typed, but not accepted"
		}
		return "Your note on this question"
	case OptionNote:
		return "Your note on " + s.Form.Questions[slot.Question].Options[slot.Option].Label
	case Message:
		if slot.About {
			return "Your message about this question, to go back with the form"
		}
		return "Your message, to go back with the form"
	case Loose:
		return "Typed outside a field"
	case Afterwards:
		return "Typed after the form had closed"
	case Attached:
		return "Your attachment"
	}
	return "Your note on the form"
}

func (s *Sheet) write(action Action) (err error) {
	action.Text, err = checkedText(action.Text)
	switch {
	case err != nil:
		return err
	case !s.Has(action.Slot):
		return ErrNotOffered
	}
	return s.writeOver(action)
}

// put replaces the text of a field that the form has.
func (s *Sheet) put(w Writing) (err error) {
	switch w.Kind {
	case FormNote:
		s.note = w.Text
		s.revision++
	case QuestionNote:
		entry := s.entries[w.Question]
		entry.Note = w.Text
		s.setEntry(w.Question, entry)
	case Message:
		entry := s.entries[w.Question]
		entry.Message = w.Text
		s.setEntry(w.Question, entry)
	default:
		_, err = s.change(w.Question, Action{Op: Write, Slot: w.Slot, Text: w.Text})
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
