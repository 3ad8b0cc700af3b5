// Package sheet holds a form while it is answered, and every rule about
// choosing, skipping, notes and submitting. Surfaces only call it.
//
// Questions and options are named by index. An error from an action is a
// sentence for the person, and the action has changed nothing.
package sheet

import (
	"slices"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/text/safe"
)

// Sheet is one form being answered. It is not safe for concurrent use.
type Sheet struct {
	ID       string
	Form     form.Form
	Warnings []form.Warning

	entries  []Entry
	note     string
	initial  Draft
	offers   map[int]*Offer
	revision int
}

// New starts a sheet with the defaults of a parsed form filled in.
func New(id string, f form.Form, warnings []form.Warning) *Sheet {
	s := &Sheet{ID: id, Form: f, Warnings: warnings, entries: make([]Entry, len(f.Questions)), offers: map[int]*Offer{}}
	for q, question := range f.Questions {
		if len(question.Default) == 0 {
			continue
		}
		s.entries[q] = Entry{Source: answer.FromDefault, Picked: s.optionsWithValues(q, question.Default)}
		if question.Type == form.Text {
			s.entries[q].Text = safe.Newlines(question.Default[0])
		}
	}
	s.initial = s.Draft()
	return s
}

func (s *Sheet) optionsWithValues(q int, values []string) []int {
	wanted := make(map[string]bool, len(values))
	for _, value := range values {
		wanted[value] = true
	}
	return s.optionsWhere(q, func(o *form.Option) bool { return wanted[o.Value] })
}

func (s *Sheet) optionsWhere(q int, match func(*form.Option) bool) []int {
	var found []int
	options := s.Question(q).Options
	for i := range options {
		if match(&options[i]) {
			found = append(found, i)
		}
	}
	return found
}

// Len is the number of questions.
func (s *Sheet) Len() int { return len(s.entries) }

// Question is for reading only.
func (s *Sheet) Question(q int) *form.Question { return &s.Form.Questions[q] }

// Entry is what was entered for a question, whether or not it counts.
func (s *Sheet) Entry(q int) Entry { return s.entries[q] }

// Note is the note on the whole form.
func (s *Sheet) Note() string { return s.note }

// Revision is 0 for the form as it arrived, and grows with every change.
func (s *Sheet) Revision() int { return s.revision }

// IsText reports whether the answer is written rather than chosen.
func (s *Sheet) IsText(q int) bool { return s.Question(q).Type == form.Text }

// Several reports whether more than one option can be chosen.
func (s *Sheet) Several(q int) bool { return s.Question(q).Type == form.Checkbox }

// HasOther reports whether the question has an Other row.
func (s *Sheet) HasOther(q int) bool { return s.Question(q).AllowOther }

// HasNone reports whether the question has a "None of these" row.
func (s *Sheet) HasNone(q int) bool { return s.Several(q) && s.CanSkip(q) }

// CanSkip reports whether the question is optional.
func (s *Sheet) CanSkip(q int) bool { return !s.Question(q).Required }

// Recommended lists the options that are marked.
func (s *Sheet) Recommended(q int) []int {
	return s.optionsWhere(q, func(o *form.Option) bool { return o.Recommended })
}

// Picks lists the options that count as chosen.
func (s *Sheet) Picks(q int) []int {
	if s.entries[q].Skipped || s.OtherChosen(q) && !s.Several(q) {
		return nil
	}
	return s.entries[q].Picked
}

// Picked reports whether an option counts as chosen.
func (s *Sheet) Picked(q, option int) bool {
	_, found := slices.BinarySearch(s.Picks(q), option)
	return found
}

// OtherChosen reports whether the Other text counts as an answer.
func (s *Sheet) OtherChosen(q int) bool {
	e := &s.entries[q]
	return e.OtherOn && !e.Skipped && !blank(e.Other)
}

// NoneChosen reports whether "None of these" is the answer.
func (s *Sheet) NoneChosen(q int) bool {
	return s.entries[q].None && !s.entries[q].Skipped && !s.OtherChosen(q)
}

// State says whether a question is settled.
func (s *Sheet) State(q int) answer.State {
	switch e := &s.entries[q]; {
	case e.Skipped:
		return answer.Skipped
	case len(e.Picked) > 0, e.None, s.OtherChosen(q), !blank(e.Text):
		return answer.Answered
	}
	return answer.Unanswered
}

// Source says where a question's answer came from; it is empty without one.
func (s *Sheet) Source(q int) answer.Source {
	switch source := s.entries[q].Source; {
	case s.State(q) != answer.Answered:
		return ""
	case source == "", s.OtherChosen(q) && source != answer.FromScript:
		return answer.FromUser
	default:
		return source
	}
}

// Unsent is written text that is kept but is not part of the answer, because
// the question was skipped or Other is not chosen. A review must show it.
func (s *Sheet) Unsent(q int) string {
	switch e := &s.entries[q]; {
	case e.Skipped && !blank(e.Text) && e.Source != answer.FromDefault:
		return e.Text
	case !blank(e.Other) && !s.OtherChosen(q):
		return e.Other
	}
	return ""
}

// EndsOnCommit reports whether settling the question may submit the form
// without a review: it is the only one, and no text would be left behind or sent unseen.
func (s *Sheet) EndsOnCommit() bool { return s.Len() == 1 && s.Unsent(0) == "" && blank(s.note) }

// Missing reports whether a question stands in the way of submitting.
func (s *Sheet) Missing(q int) bool { return !s.CanSkip(q) && s.State(q) != answer.Answered }

// FirstMissing is the first question that stands in the way, or -1.
func (s *Sheet) FirstMissing() int {
	for q := range s.entries {
		if s.Missing(q) {
			return q
		}
	}
	return -1
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }
