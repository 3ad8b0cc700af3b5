package sheet

import "slices"

// ReviewPage is the page after the last question.
const ReviewPage = -1

// Position is where a person is in a form. The surface keeps it, because two
// surfaces can be at different places in one draft.
type Position struct {
	Page int `json:"page"` // Page is a question or ReviewPage.
	// FromReview says that the question was opened from the review, so that going on leads back there.
	FromReview bool `json:"fromReview"`
}

// OnReview reports whether the position is the review.
func (p Position) OnReview() bool { return p.Page == ReviewPage }

// Start is where a form opens.
func (s *Sheet) Start() Position {
	if s.StartsAtReview {
		return Position{Page: ReviewPage}
	}
	return Position{Page: s.opening()}
}

// Pages lists every page in order, the review last.
func (s *Sheet) Pages() []int { return append(slices.Clone(s.visible), ReviewPage) }

// Turn is the page some pages further on, or back. It goes round at both ends.
func (s *Sheet) Turn(at Position, by int) Position {
	review := len(s.visible)
	index := review
	if !at.OnReview() {
		index = s.number(at.Page) - 1
	}
	if !s.Shows(at.Page) && by > 0 {
		by-- // A hidden question has the number of the page after it.
	}
	pageCount := len(s.visible) + 1
	index = (index + by + pageCount) % pageCount
	if index == review {
		return Position{Page: ReviewPage}
	}
	return Position{Page: s.visible[index]}
}

// Next is where the person goes when they are done with a question. The way back to the review leads through its open follow-ups.
func (s *Sheet) Next(at Position) Position {
	if !at.FromReview {
		return s.Turn(at, 1)
	}
	if q := s.openFollowUp(at.Page); q != none {
		return Position{Page: q, FromReview: true}
	}
	return Position{Page: ReviewPage}
}

// Previous is where the person came from. The first question has no such place.
func (s *Sheet) Previous(at Position) (previous Position, exists bool) {
	if at.FromReview {
		return Position{Page: ReviewPage}, true
	}
	return s.Turn(at, -1), at.Page != s.visible[0]
}

// NeedsReview reports whether even a form of one question stops at the review. A script's replies count on no further page.
func (s *Sheet) NeedsReview() bool { return s.AlwaysReview || s.Revised() && !s.Scripted }

// SubmitsOnCommit reports whether settling the question ends the form without a
// review. It does if the form has no other question, not even a hidden one, and no text would be left
// behind or sent unseen.
func (s *Sheet) SubmitsOnCommit(at Position) bool {
	if len(s.entries) > 1 || s.NeedsReview() || at.FromReview {
		return false
	}
	q := s.visible[0]
	return blank(s.note) && s.Clashes() == 0 && s.unsentLines(q) == nil
}
