package sheet

import (
	"slices"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/text/safe"
)

// Refusal is why an action was not taken, as a sentence for the person.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// The refusals.
const (
	ErrRequired    Refusal = "This question needs an answer."
	ErrNothingSet  Refusal = "Nothing is chosen yet."
	ErrOtherBlank  Refusal = "Write your answer first."
	ErrNoMessage   Refusal = "Write a message to send the form back."
	ErrTooLong     Refusal = "That would pass the limit of 1 MiB. Your text is as it was."
	ErrNotOffered  Refusal = "This question does not offer that."
	ErrNoneToTake  Refusal = "No open question has a recommended option."
	ErrChanged     Refusal = "The answers were changed somewhere else. Look them over, then try again."
	ErrStillNeeded Refusal = "A required question is still open."
)

// edit returns a question's entry for a change that undoes a skip.
func (s *Sheet) edit(q int) *Entry {
	s.revision++
	e := &s.entries[q]
	if e.Skipped {
		// What the skip set aside showed as unticked, so it must not come back unseen.
		e.Skipped, e.Picked, e.OtherOn, e.None = false, nil, false, false
	}
	return e
}

func (s *Sheet) hasOption(q, option int) bool {
	return option >= 0 && option < len(s.Question(q).Options)
}

// Pick chooses an option of a radio, or toggles one of a checkbox.
func (s *Sheet) Pick(q, option int) error {
	if !s.hasOption(q, option) {
		return ErrNotOffered
	}
	e := s.edit(q)
	e.Source, e.None = answer.FromUser, false
	at, ticked := slices.BinarySearch(e.Picked, option)
	switch {
	case !s.Several(q):
		e.Picked, e.OtherOn = []int{option}, false
	case ticked:
		e.Picked = slices.Delete(slices.Clone(e.Picked), at, at+1)
	default:
		e.Picked = slices.Insert(slices.Clone(e.Picked), at, option)
	}
	return nil
}

// PickOther is Pick for the Other row, which must have text.
func (s *Sheet) PickOther(q int) error {
	if !s.HasOther(q) {
		return ErrNotOffered
	}
	if blank(s.entries[q].Other) {
		return ErrOtherBlank
	}
	e := s.edit(q)
	e.OtherOn, e.None = !e.OtherOn || !s.Several(q), false
	return nil
}

// PickNone toggles "None of these", which unticks everything else.
func (s *Sheet) PickNone(q int) error {
	if !s.HasNone(q) {
		return ErrNotOffered
	}
	chosen := s.NoneChosen(q)
	e := s.edit(q)
	e.None, e.Picked, e.OtherOn, e.Source = !chosen, nil, false, answer.FromUser
	return nil
}

// PickOnly replaces a checkbox's ticks, and says whether Other's text counts.
func (s *Sheet) PickOnly(q int, options []int, other bool) error {
	picked := slices.Compact(slices.Sorted(slices.Values(options)))
	if !s.fits(q, Entry{Picked: picked, OtherOn: other}) {
		return ErrNotOffered
	}
	e := s.edit(q)
	e.Picked, e.OtherOn, e.None, e.Source = picked, other, false, answer.FromUser
	return nil
}

// Skip passes an optional question. Written text and notes are kept.
func (s *Sheet) Skip(q int) error {
	if !s.CanSkip(q) {
		return ErrRequired
	}
	s.revision++
	s.entries[q].Skipped = true
	return nil
}

// Commit confirms a question's answer as the person's own. A blank optional
// text becomes a skip.
func (s *Sheet) Commit(q int) error {
	written := s.IsText(q) && !blank(s.entries[q].Text)
	switch {
	case written || s.State(q) == answer.Answered:
		s.edit(q).Source = answer.FromUser
		return nil
	case s.IsText(q):
		return s.Skip(q)
	}
	return ErrNothingSet
}

// AcceptRecommended answers each open question with its recommended options,
// and counts them. A radio with several marks stays open.
func (s *Sheet) AcceptRecommended() (int, error) {
	count := 0
	for q := range s.entries {
		marked := s.Recommended(q)
		if s.State(q) == answer.Unanswered && (len(marked) == 1 || len(marked) > 1 && s.Several(q)) {
			e := s.edit(q)
			e.Picked, e.Source = marked, answer.FromRecommended
			count++
		}
	}
	if count == 0 {
		return 0, ErrNoneToTake
	}
	return count, nil
}

// Kind is a kind of written text.
type Kind string

// The kinds of written text.
const (
	TextAnswer   Kind = "text"
	OtherAnswer  Kind = "other"
	QuestionNote Kind = "note"
	OptionNote   Kind = "optionNote"
	FormNote     Kind = "formNote"
)

// Slot is one place where the person can write.
type Slot struct {
	Kind     Kind
	Question int // unused for FormNote
	Option   int // for OptionNote
}

// Read returns the text in a slot.
func (s *Sheet) Read(slot Slot) string {
	switch e := &s.entries[slot.Question]; slot.Kind {
	case TextAnswer:
		return e.Text
	case OtherAnswer:
		return e.Other
	case QuestionNote:
		return e.Note
	case OptionNote:
		return e.OptionNotes[slot.Option]
	}
	return s.note
}

// Write replaces the text in a slot. Writing in Other chooses it; erasing it
// gives a radio its earlier choice back.
func (s *Sheet) Write(slot Slot, text string) error {
	q := slot.Question
	if text = safe.Newlines(text); len(text) > form.MaxAnswerBytes {
		return ErrTooLong
	}
	switch {
	case slot.Kind == TextAnswer && s.IsText(q):
		if text != s.entries[q].Text {
			e := s.edit(q)
			e.Text, e.Source = text, answer.FromUser
		}
	case slot.Kind == OtherAnswer && s.HasOther(q):
		if blank(text) {
			s.entries[q].Other, s.entries[q].OtherOn = text, false
		} else {
			e := s.edit(q)
			e.Other, e.OtherOn, e.None = text, true, false
		}
	case slot.Kind == QuestionNote:
		s.entries[q].Note = text
	case slot.Kind == OptionNote && s.hasOption(q, slot.Option):
		s.entries[q].OptionNotes = withNote(s.entries[q].OptionNotes, slot.Option, text)
	case slot.Kind == FormNote:
		s.note = text
	default:
		return ErrNotOffered
	}
	s.revision++
	return nil
}
