package sheet

import (
	"fmt"
	"slices"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/text/safe"
)

// This file says which questions are asked. A hidden question keeps its entry, so that its answer comes back with it.

// branch is how a question stands to the others.
type branch struct {
	parent    int   // This is the question that its showIf names, or none.
	openers   []int // One of these options of the parent must be chosen. With nil, any answer will do.
	followUps []int
}

// branchesOf takes a showIf that names no earlier question as absent. A checked form has none such.
func branchesOf(f form.Form) []branch {
	branches := make([]branch, len(f.Questions))
	earlier := make(map[string]int, len(f.Questions))
	for q, question := range f.Questions {
		branches[q].parent = none
		if question.ShowIf != nil {
			if parent, found := earlier[question.ShowIf.Question]; found {
				branches[q].parent = parent
				branches[q].openers = openersOf(&f.Questions[parent], question.ShowIf.Is)
				branches[parent].followUps = append(branches[parent].followUps, q)
			}
		}
		earlier[question.ID] = q
	}
	return branches
}

func openersOf(parent *form.Question, values []string) []int {
	if len(values) == 0 {
		return nil
	}
	opens := setOf(values)
	return list{question: parent}.optionsWhere(func(o *form.Option) bool { return opens[o.Value] })
}

// updateVisible makes a new list, because a surface may still hold the old one.
func (s *Sheet) updateVisible() {
	s.visible = make([]int, 0, len(s.entries))
	for q := range s.entries {
		if s.isOpened(s.branches[q]) {
			s.visible = append(s.visible, q)
		}
	}
}

// isOpened needs the earlier questions to be in s.visible.
func (s *Sheet) isOpened(b branch) bool {
	switch {
	case b.parent == none:
		return true
	case s.state(b.parent) != answer.Answered:
		return false
	case b.openers == nil:
		return true
	}
	parent, hasRows := s.kinds[b.parent].(interface{ chosen(Entry, int) bool })
	return hasRows && slices.ContainsFunc(b.openers, func(option int) bool { return parent.chosen(s.entries[b.parent], option) })
}

// Shows reports whether a page is there now. The review always is.
func (s *Sheet) Shows(page int) bool {
	_, found := slices.BinarySearch(s.visible, page)
	return found || page == ReviewPage
}

// Opener is the question on which a follow-up depends, and the rows of which one must be chosen there. With nil
// for rows any answer will do. It is for a surface that has to foresee which questions are asked.
func (s *Sheet) Opener(q int) (parent int, rows []int, isFollowUp bool) {
	b := s.branches[q]
	return b.parent, b.openers, b.parent != none
}

// Unfolded is the sheet as it would be if every question were asked, so it tells what the hidden ones hold.
// It is only for reading, until the sheet changes.
func (s *Sheet) Unfolded() *Sheet {
	unfolded := *s
	unfolded.visible = make([]int, len(s.entries))
	for q := range s.entries {
		unfolded.visible[q] = q
	}
	return &unfolded
}

// Nearest is a position itself, or for a hidden question the one whose answer hides it.
// A question can be hidden under a person by an answer that is given on another surface.
func (s *Sheet) Nearest(at Position) Position {
	for s.hasQuestion(at.Page) && !s.Shows(at.Page) {
		at.Page = s.branches[at.Page].parent
	}
	return at
}

// keepsNumber reports whether a question has the same number whatever the answers are.
func (s *Sheet) keepsNumber(q int) bool {
	return !slices.ContainsFunc(s.branches[:q+1], func(b branch) bool { return b.parent != none })
}

// rootOf is the question at the start of a chain of follow-ups.
func (s *Sheet) rootOf(q int) int {
	for s.branches[q].parent != none {
		q = s.branches[q].parent
	}
	return q
}

// openFollowUp is the next question without an answer that has the same root as a question, or none.
func (s *Sheet) openFollowUp(after int) int {
	if !s.hasQuestion(after) {
		return none
	}
	root := s.rootOf(after)
	for _, q := range s.visible {
		if q > after && s.state(q) == answer.Unanswered && s.rootOf(q) == root {
			return q
		}
	}
	return none
}

// hiddenLines lists the text in the hidden follow-ups of a question, through the whole chain. A submit leaves it behind.
func (s *Sheet) hiddenLines(parent int) []answer.Line {
	var lines []answer.Line
	for _, q := range s.branches[parent].followUps {
		if s.Shows(q) {
			continue
		}
		written := slices.Concat(s.entries[q].fields(q), s.Spares(q))
		label := "Written in " + hiddenName(s.Form.Questions[q].Prompt) + " (not sent)"
		for _, w := range Without(written, s.kinds[q].initial().fields(q)) {
			lines = append(lines, answer.Line{Label: label, Text: w.Text, Aside: true})
		}
		for _, attached := range s.entries[q].Attachments {
			label := "Attached to " + hiddenName(s.Form.Questions[q].Prompt) + " (not sent)"
			lines = append(lines, answer.Line{Label: label, Text: attached.Name, Aside: true})
		}
		lines = append(lines, s.hiddenLines(q)...)
	}
	return lines
}

// hiddenName names a question that has no number.
func hiddenName(prompt string) string {
	return fmt.Sprintf(`the hidden "%s"`, safe.Brief(markdown.Plain(prompt), headingRunes))
}
