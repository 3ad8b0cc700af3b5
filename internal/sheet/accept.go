package sheet

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/parley/parley/answer"
)

func (s *Sheet) acceptRecommended() (Step, error) {
	accepted := 0
	var defaultsKept, pastLimits []string
	// An accepted answer can open a later question, so each is looked at when its turn comes.
	for q := range s.entries {
		if s.defaultsAgainstAdvice(q) {
			defaultsKept = append(defaultsKept, strconv.Itoa(s.number(q)))
		}
		if s.state(q) != answer.Unanswered || s.blocks(q) {
			continue
		}
		switch _, err := s.change(q, Action{Op: AcceptRecommended}); {
		case err == nil:
			accepted++
		case !errors.Is(err, ErrNotOffered):
			pastLimits = append(pastLimits, strconv.Itoa(s.number(q)))
		}
	}
	step := Step{To: &Position{Page: ReviewPage}}
	switch {
	case accepted == 0 && defaultsKept == nil && pastLimits == nil:
		return step, ErrNoneToAccept
	case accepted == 0:
		step.Notice = "Nothing was accepted."
	case len(s.visible) == 1:
		step.Notice = "Accepted the recommendation."
	default:
		step.Notice = fmt.Sprintf("Accepted the recommendation for %d of %d questions.", accepted, len(s.visible))
	}
	switch numbers := strings.Join(defaultsKept, ", "); {
	case len(defaultsKept) == 1:
		step.Notice += " Question " + numbers + " keeps its default, which is not what is recommended."
	case len(defaultsKept) > 1:
		step.Notice += " Questions " + numbers + " keep their defaults, which are not what is recommended."
	}
	for _, number := range pastLimits {
		step.Notice += " Question " + number + " stays open, because its recommendation is too few or too many ticks."
	}
	return step, nil
}

// defaultsAgainstAdvice reports whether a question holds its default, and recommends something else.
func (s *Sheet) defaultsAgainstAdvice(q int) bool {
	advised := s.entries[q]
	_, err := s.kinds[q].apply(&advised, Action{Op: AcceptRecommended})
	advised.Source = answer.FromDefault
	return err == nil && s.source(q) == answer.FromDefault && !advised.sameAnswer(s.entries[q])
}
