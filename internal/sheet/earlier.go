package sheet

import (
	"fmt"
	"strconv"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
)

// Offer is an earlier answer to the same question. It is only shown, until the person takes it.
type Offer struct {
	Answer answer.Answer // Answer has the indexes of this question's options.
	Asked  []answer.Line // Asked says how the question was put then, where that differs.
	When   time.Time
	Agent  string
	// Fits, if set, reports whether the earlier answer to a follow-up goes with the answers that lead to it now.
	Fits func(answerTo func(q int) answer.Answer) bool
}

// Heading says when the answer was given, and to whom.
func (o *Offer) Heading() string {
	return fmt.Sprintf("Your earlier answer (%s, %s)", o.When.Local().Format(time.DateOnly), o.Agent)
}

// Key tells this offer from any that takes its place.
func (o *Offer) Key() string { return strconv.FormatInt(o.When.UnixNano(), 36) }

// Lines lists the answer with its notes.
func (o *Offer) Lines() []answer.Line { return append(summary(o.Answer), o.Asked...) }

// SetOffer keeps an offer, if the question could take it. Attachments stay with the form that they were given in.
func (s *Sheet) SetOffer(q int, offer Offer) {
	offer.Answer.Attachments = nil
	entry := s.entryOf(q, offer.Answer)
	wasOnlyAttachments := offer.Answer.Type == form.Text && blank(offer.Answer.Text)
	if !wasOnlyAttachments && s.fits(q, entry) && s.kinds[q].problem(entry) == nil {
		s.offers[q] = &offer
	}
}

// offer is nil if a question has no earlier answer that fits.
func (s *Sheet) offer(q int) *Offer {
	offer := s.offers[q]
	if offer != nil && offer.Fits != nil && !offer.Fits(s.answer) {
		return nil
	}
	return offer
}

// withOffer is a question's entry once the person has taken the earlier answer.
// Its notes come along wherever the person has written none. seen is the key of
// the offer that they saw, or "" if that can only be this one.
func (s *Sheet) withOffer(q int, seen string) (Entry, error) {
	switch {
	case s.offer(q) == nil:
		return Entry{}, ErrNoOffer
	case seen != "" && seen != s.offers[q].Key():
		return Entry{}, ErrOfferChanged
	}
	now := s.entries[q]
	taken := s.entryOf(q, s.offers[q].Answer)
	replaces := func(written, offered string) bool { return !blank(written) && offered != "" && written != offered }
	if replaces(now.Other, taken.Other) || replaces(now.Text, taken.Text) && now.Source != answer.FromDefault {
		return Entry{}, ErrWouldReplace
	}
	taken.Source = answer.FromUser
	taken.Message = now.Message
	taken.Attachments = now.Attachments
	if taken.Other == "" {
		taken.Other = now.Other
	}
	if !blank(now.Note) {
		taken.Note = now.Note
	}
	for option, note := range now.OptionNotes {
		taken.OptionNotes = withNote(taken.OptionNotes, option, note)
	}
	return taken, nil
}

// Fill enters an earlier result of the same form, so that it can be changed.
// It reports false, and changes nothing, if the result does not fit.
func (s *Sheet) Fill(earlier answer.Result) bool {
	if len(earlier.Answers) != len(s.entries) {
		return false
	}
	draft := s.draftOf(earlier)
	if !s.Restore(draft) {
		return false
	}
	s.initial = draft
	s.noteLost(earlier)
	s.revision = 0
	return true
}

// draftOf needs a result with one answer for each question.
func (s *Sheet) draftOf(result answer.Result) Draft {
	draft := Draft{Note: result.Note}
	for q, a := range result.Answers {
		draft.Entries = append(draft.Entries, s.entryOf(q, a))
	}
	if slot := s.messageSlotOf(result); slot.About {
		draft.Entries[slot.Question].Message = result.Note
		draft.Note = ""
	}
	return draft
}

func (s *Sheet) entryOf(q int, a answer.Answer) Entry {
	if a.Status == answer.Hidden {
		return s.kinds[q].initial()
	}
	entry := s.kinds[q].restore(a)
	entry.Skipped = a.Status == answer.Skipped
	entry.Source = a.Source
	entry.Note = a.Note
	entry.Attachments = s.restored(a.Attachments)
	return entry
}
