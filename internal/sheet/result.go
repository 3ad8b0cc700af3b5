package sheet

import (
	"crypto/rand"
	"maps"
	"slices"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
)

// IDLength is the length of a form's id.
const IDLength = 8

// NewID returns a random id for a form.
func NewID() string { return strings.ToLower(rand.Text()[:IDLength]) }

// Submit gives the result, unless a required question is open.
func (s *Sheet) Submit(via answer.Via) (answer.Result, error) {
	if s.FirstMissing() >= 0 {
		return answer.Result{}, ErrStillNeeded
	}
	return s.withAnswers(answer.Submitted, via), nil
}

// Return sends the form back with its note as the message.
func (s *Sheet) Return(via answer.Via) (answer.Result, error) {
	if blank(s.note) {
		return answer.Result{}, ErrNoMessage
	}
	return s.withAnswers(answer.Returned, via), nil
}

// Cancel gives a result without answers. The sheet keeps what was entered.
func (s *Sheet) Cancel(via answer.Via, reason answer.Reason) answer.Result {
	result := s.Pending()
	result.Status, result.Via, result.Reason = answer.Cancelled, via, reason
	return result
}

// Pending is the result of a form that has not ended.
func (s *Sheet) Pending() answer.Result {
	return answer.Result{
		Version: answer.Version, ID: s.ID, Status: answer.Pending, Title: s.Form.Title,
		Answers: []answer.Answer{}, Warnings: append([]form.Warning{}, s.Warnings...),
	}
}

func (s *Sheet) withAnswers(status answer.Status, via answer.Via) answer.Result {
	result := s.Pending()
	result.Status, result.Via, result.Note = status, via, unlessBlank(s.note)
	for q := range s.entries {
		result.Answers = append(result.Answers, s.Answer(q))
	}
	return result
}

// Answer is what the result would hold for a question now.
func (s *Sheet) Answer(q int) answer.Answer {
	question, e := s.Question(q), &s.entries[q]
	a := answer.Answer{
		ID: question.ID, GivenID: question.GivenID, Label: question.Label, Prompt: question.Prompt, Type: question.Type,
		Status: s.State(q), Source: s.Source(q), Note: unlessBlank(e.Note),
	}
	for _, option := range slices.Sorted(maps.Keys(e.OptionNotes)) {
		if !s.Picked(q, option) && !blank(e.OptionNotes[option]) {
			a.NotChosen = append(a.NotChosen, s.choice(q, option))
		}
	}
	switch {
	case a.Status != answer.Answered:
	case s.IsText(q):
		a.Text = e.Text
	default:
		a.Selected = []answer.Choice{}
		for _, option := range s.Picks(q) {
			a.Selected = append(a.Selected, s.choice(q, option))
		}
		if s.OtherChosen(q) {
			a.Other = e.Other
		}
	}
	return a
}

func (s *Sheet) choice(q, option int) answer.Choice {
	o := &s.Question(q).Options[option]
	return answer.Choice{
		Index: option + 1, Value: o.Value, Label: o.Label,
		PresenterNote: o.Note, ResponseNote: unlessBlank(s.entries[q].OptionNotes[option]),
	}
}

func unlessBlank(text string) string {
	if blank(text) {
		return ""
	}
	return text
}
