package sheet

import (
	"errors"
	"fmt"
	"slices"

	"github.com/parley/parley/answer"
)

// Do applies an action and says what comes next. An error is a [Refusal] to
// show. The action has then changed nothing, but its step still has to be
// followed, since it may lead to the question that stood in the way.
func (s *Sheet) Do(action Action) (Step, error) {
	switch action.Op {
	case Write:
		return Step{}, s.write(action)
	case Swap:
		return s.swap(Writing{action.Slot.Home(), action.Text})
	case SetAside:
		if !s.Has(action.Slot) {
			return Step{}, ErrNotOffered
		}
		s.setAside(Spare{Writing{action.Slot.Home(), action.Text}, true})
		return Step{}, nil
	case Attach:
		return s.attach(action.At.Page, action.File)
	case Detach:
		return s.detach(action.At.Page, action.File.ID)
	case EnterField:
		return s.enterField(action)
	case AcceptRecommended:
		return s.acceptRecommended()
	case Submit:
		return s.submit(action.Via)
	case SendBack:
		return s.sendBack(action)
	case Cancel:
		return ending(s.Cancelled(action.Via)), nil
	case Later:
		return ending(s.Pending()), nil
	}
	return s.doOnQuestion(action)
}

func ending(result answer.Result) Step { return Step{Result: &result} }

func (s *Sheet) doOnQuestion(action Action) (Step, error) {
	q := action.At.Page
	if !s.hasQuestion(q) {
		return Step{}, ErrNotOffered
	}
	if !s.Shows(q) {
		return Step{To: new(s.Nearest(action.At))}, ErrHidden
	}
	next, err := s.change(q, action)
	switch {
	case err != nil:
		return Step{}, err
	case next == askForOther:
		return Step{Open: &Slot{Kind: OtherAnswer, Question: q}}, nil
	case next == stay:
		return Step{}, nil
	case s.SubmitsOnCommit(action.At) && !action.KeepOpen:
		return s.submit(action.Via)
	}
	return Step{To: new(s.Next(action.At)), Notice: s.readingNotice(q)}, nil
}

// change applies an action to a copy of a question's entry, and keeps the copy
// only if the action is taken.
func (s *Sheet) change(q int, action Action) (next effect, err error) {
	entry := s.entries[q]
	switch {
	case action.Op == Keep && s.state(q) == answer.Answered:
		return settle, nil
	case action.Op == Keep && s.blocks(q):
		return stay, s.problem(q)
	case action.Op == Keep, action.Op == Skip:
		err = errBlank
	case action.Op == TakeOffer:
		entry, err = s.withOffer(q, action.Offer)
	case action.Op == Revert:
		return stay, s.revert(q, action)
	default:
		next, err = s.kinds[q].apply(&entry, action)
	}
	if errors.Is(err, errBlank) {
		return settle, s.skip(q)
	}
	if err == nil && (next == settle || action.Op == AcceptRecommended) {
		err = s.kinds[q].problem(entry)
	}
	if err != nil {
		return next, err
	}
	if !action.Slot.IsNote() {
		s.credit(&entry, s.entries[q])
	}
	if s.isUndone(q, action) {
		entry.Source = s.initial.Entries[q].Source
	}
	s.setEntry(q, entry)
	return next, nil
}

// isUndone reports whether an action writes a number or a date back to what came with the form. That is no choice until it is committed.
func (s *Sheet) isUndone(q int, action Action) bool {
	given := s.initial.Entries[q].Text
	isValue := action.Op == Write && s.readerOf(action.Slot) != nil
	return isValue && given != "" && action.Text == given && s.entries[q].Text != given
}

func (s *Sheet) skip(q int) error {
	if s.Form.Questions[q].Required {
		return ErrRequired
	}
	entry := s.entries[q]
	entry.Skipped = true
	s.setEntry(q, entry)
	return nil
}

func (s *Sheet) revert(q int, action Action) error {
	entry := s.entries[q]
	entry.clearChoice()
	entry.Skipped = false
	if err := s.chooseAgain(q, &entry, action.Rows); err != nil {
		return err
	}
	entry.Skipped = action.Skipped
	entry.Source = action.Source
	if !s.fits(q, entry) {
		return ErrNotOffered
	}
	s.setEntry(q, entry)
	return nil
}

// chooseAgain takes rows as [Choices.Chosen] gave them.
func (s *Sheet) chooseAgain(q int, entry *Entry, rows []int) error {
	if _, isRank := s.kinds[q].(rank); isRank {
		entry.Picked = slices.Clone(rows)
		return nil
	}
	for _, row := range rows {
		if _, err := s.kinds[q].apply(entry, Action{Op: Tick, Row: row, On: true}); err != nil {
			return err
		}
	}
	return nil
}

func (s *Sheet) enterField(action Action) (Step, error) {
	switch {
	case action.Slot.Kind == Message:
		return s.sendBack(action)
	case action.Slot.IsNote():
		return Step{}, nil
	}
	return s.doOnQuestion(action)
}

func (s *Sheet) submit(via answer.Via) (Step, error) {
	missing := s.Missing()
	if len(missing) == 0 {
		return ending(s.withAnswers(answer.Submitted, via)), nil
	}
	return Step{To: &Position{Page: missing[0], FromReview: true}}, s.whyMissing(missing[0])
}

func (s *Sheet) whyMissing(q int) Refusal {
	if s.blocks(q) {
		return Refusal(fmt.Sprintf("Question %d: %s", s.number(q), s.problem(q)))
	}
	return Refusal(fmt.Sprintf("Question %d is required. Answer it to submit.", s.number(q)))
}

// SendsAnswers reports whether the step ends the form with answers. A surface
// must not follow such a step if the draft has changed since the person last
// saw it. It shows [ErrChanged] instead.
func (step Step) SendsAnswers() bool { return step.Result != nil && len(step.Result.Answers) > 0 }
