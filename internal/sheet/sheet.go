// Package sheet holds a form while it is answered, with every rule about
// choosing, skipping, moving on and submitting.
//
// A surface draws a [Page] and sends each thing that the person does to
// [Sheet.Do]. It never asks for a question's type. Questions and rows are named
// by their index, counted from 0.
package sheet

import (
	"image"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
)

// Sheet is one form being answered. It is not safe for concurrent use.
type Sheet struct {
	ID       string
	Form     form.Form
	Warnings []form.Warning
	// AlwaysReview makes even a form of one question stop at the review.
	AlwaysReview bool
	// StartsAtReview is for a surface that takes up a form again, having held its ending back.
	StartsAtReview bool
	// Scripted says that the actions come from a program, so that none of them counts as the person's.
	Scripted bool
	// Folder is the directory of the form's files and attachments, or "" if they are only in memory.
	Folder string
	// IsInMemory, if set, reports whether a copy is missing from Folder because the disk would not take it.
	IsInMemory func(id string) bool
	// PictureSizes has the width and height of attachments by id, which a result lacks. It is set before [Sheet.Fill].
	PictureSizes map[string]image.Point

	copies   []map[string][]form.Copy // For each question, this has the files of each option.
	lost     map[int][]answer.Line    // These name, by question, the earlier attachments whose copies are gone.
	kinds    []kind
	branches []branch
	visible  []int
	entries  []Entry
	note     string
	spares   []Spare
	initial  Draft
	offers   map[int]*Offer
	round    Round
	revision int
}

// New starts a sheet with the form's defaults filled in. The form must have
// passed form.Parse or [CanAsk].
func New(id string, f form.Form, warnings []form.Warning) *Sheet {
	s := &Sheet{ID: id, Form: f, Warnings: warnings, offers: map[int]*Offer{}}
	for q := range f.Questions {
		question := &f.Questions[q]
		rules := kinds[question.Type](question)
		s.kinds = append(s.kinds, rules)
		s.copies = append(s.copies, copiesByOption(question))
		s.entries = append(s.entries, rules.initial())
	}
	s.branches = branchesOf(f)
	s.updateVisible()
	s.initial = s.Draft()
	return s
}

// Visible lists the questions that are being asked, in order. It follows the answers, and always has the first
// question. The caller must not change it.
func (s *Sheet) Visible() []int { return s.visible }

// Revision is 0 for the form as it arrived, and grows with every change.
func (s *Sheet) Revision() int { return s.revision }

// Missing lists the questions that stand in the way of a submit: a required one
// that is still open, and any that holds something which it does not allow.
func (s *Sheet) Missing() []int {
	var missing []int
	for _, q := range s.visible {
		if s.isMissing(q) {
			missing = append(missing, q)
		}
	}
	return missing
}

func (s *Sheet) isMissing(q int) bool {
	return s.state(q) == answer.Unanswered && (s.Form.Questions[q].Required || s.blocks(q))
}

// blocks reports whether the person has entered something that the question does not allow.
func (s *Sheet) blocks(q int) bool {
	return s.problem(q) != nil && s.entries[q].Source != answer.FromDefault
}

// problem says why what a question holds is no answer. It is nil for a skipped one.
func (s *Sheet) problem(q int) error {
	if s.entries[q].Skipped {
		return nil
	}
	return s.kinds[q].problem(s.entries[q])
}

func (s *Sheet) hasQuestion(q int) bool { return q >= 0 && q < len(s.entries) }

func (s *Sheet) state(q int) answer.State {
	switch {
	case !s.Shows(q):
		return answer.Hidden
	case s.entries[q].Skipped:
		return answer.Skipped
	case s.kinds[q].answered(s.entries[q]) && s.problem(q) == nil:
		return answer.Answered
	}
	return answer.Unanswered
}

// source says where a question's answer came from. It is empty without an answer.
func (s *Sheet) source(q int) answer.Source {
	entry := s.entries[q]
	switch {
	case s.state(q) != answer.Answered:
		return ""
	case entry.Source == "", entry.otherChosen() && entry.Source != answer.FromScript:
		return answer.FromUser
	}
	return entry.Source
}

// credit notes who is behind an answer that an action has touched. A program's
// answer can reach the person in a draft, and is theirs once they change it.
func (s *Sheet) credit(entry *Entry, before Entry) {
	switch {
	case s.Scripted:
		entry.Source = answer.FromScript
	case entry.Source == answer.FromScript && !entry.sameAnswer(before):
		entry.Source = answer.FromUser
	}
}

// setEntry is how every action changes a question.
func (s *Sheet) setEntry(q int, entry Entry) {
	s.entries[q] = entry
	s.revision++
	if s.branches[q].followUps != nil {
		s.updateVisible()
	}
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }
