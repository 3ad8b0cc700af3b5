package sheet

import (
	"fmt"
	"time"

	"github.com/parley/parley/answer"
)

// The refusals of TakeOffer.
const (
	ErrNoOffer      Refusal = "This question has no earlier answer."
	ErrWouldReplace Refusal = "That would replace what you wrote. Clear it first."
)

// Offer is an earlier answer to the same question. It is only shown, until the person takes it.
type Offer struct {
	Answer answer.Answer // with the indexes of this question's options
	Asked  []Item        // how the question was put then, where that differs
	When   time.Time
	Agent  string
}

// Heading says when the answer was given, and to whom.
func (o *Offer) Heading() string {
	return fmt.Sprintf("Your earlier answer (%s, %s)", o.When.Local().Format(time.DateOnly), o.Agent)
}

// Items lists the answer with its notes.
func (o *Offer) Items() []Item {
	return append(Summary(o.Answer), o.Asked...)
}

// SetOffer keeps an offer, if the question could take it.
func (s *Sheet) SetOffer(q int, offer Offer) {
	if s.fits(q, entryOf(offer.Answer)) {
		s.offers[q] = &offer
	}
}

// Offer is a question's earlier answer, or nil.
func (s *Sheet) Offer(q int) *Offer { return s.offers[q] }

// TakeOffer makes the earlier answer the person's own. Its notes come along
// wherever the person has written none.
func (s *Sheet) TakeOffer(q int) error {
	if s.offers[q] == nil {
		return ErrNoOffer
	}
	taken, now := entryOf(s.offers[q].Answer), s.entries[q]
	replaces := func(written, offered string) bool { return !blank(written) && offered != "" && written != offered }
	if replaces(now.Other, taken.Other) || replaces(now.Text, taken.Text) && now.Source != answer.FromDefault {
		return ErrWouldReplace
	}
	if taken.Source = answer.FromUser; taken.Other == "" {
		taken.Other = now.Other
	}
	if !blank(now.Note) {
		taken.Note = now.Note
	}
	for option, note := range now.OptionNotes {
		taken.OptionNotes = withNote(taken.OptionNotes, option, note)
	}
	*s.edit(q) = taken
	return nil
}
