package sheet

import (
	"crypto/rand"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
)

// IDLength is the length of a form's id.
const IDLength = 8

// NewID returns a random id for a form.
func NewID() string { return strings.ToLower(rand.Text()[:IDLength]) }

// Pending is the result of a form that has not ended.
func (s *Sheet) Pending() answer.Result {
	return answer.Result{
		Version:  answer.Version,
		ID:       s.ID,
		Status:   answer.Pending,
		Title:    s.Form.Title,
		Answers:  []answer.Answer{},
		Warnings: append([]form.Warning{}, s.Warnings...),
	}
}

// Aborted is the result of a form that a program or a signal ended.
func (s *Sheet) Aborted() answer.Result { return s.cancelled("", answer.Aborted) }

// Cancelled is the result of the person's [Cancel] on a surface. A program's is an abort.
func (s *Sheet) Cancelled(via answer.Via) answer.Result {
	if s.Scripted {
		return s.cancelled(via, answer.Aborted)
	}
	return s.cancelled(via, answer.ByUser)
}

func (s *Sheet) cancelled(via answer.Via, reason answer.Reason) answer.Result {
	result := s.Pending()
	result.Status = answer.Cancelled
	result.Via = via
	result.Reason = reason
	return result
}

func (s *Sheet) withAnswers(status answer.Status, via answer.Via) answer.Result {
	result := s.Pending()
	result.Status = status
	result.Via = via
	result.Scripted = s.Scripted
	result.Note = unlessBlank(s.note)
	for q := range s.entries {
		result.Answers = append(result.Answers, s.answer(q))
	}
	return result
}

// answer is what the result would hold for a question now.
func (s *Sheet) answer(q int) answer.Answer {
	question := &s.Form.Questions[q]
	a := answer.Answer{
		ID:      question.ID,
		GivenID: question.GivenID,
		Label:   question.Label,
		Prompt:  question.Prompt,
		Type:    question.Type,
		Status:  s.state(q),
		Source:  s.source(q),
	}
	if a.Status != answer.Hidden {
		a.Note = unlessBlank(s.entries[q].Note)
		a.Attachments = s.reported(s.entries[q].Attachments)
		s.kinds[q].fill(&a, s.entries[q])
	}
	return a
}

// SoFar is a pending result that holds what a submit would send now.
func (s *Sheet) SoFar() answer.Result { return s.withAnswers(answer.Pending, "") }

func unlessBlank(text string) string {
	if blank(text) {
		return ""
	}
	return text
}
