package sheet

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/parley/parley/answer"
)

func (s *Sheet) acceptRecommended() (Step, error) {
	accepted := 0
	var defaultsKept []string
	// An accepted answer can open a later question, so each is looked at when its turn comes.
	for q := range s.entries {
		if s.defaultsAgainstAdvice(q) {
			defaultsKept = append(defaultsKept, strconv.Itoa(s.number(q)))
		}
		if s.state(q) != answer.Unanswered || s.blocks(q) {
			continue
		}
		if _, err := s.change(q, Action{Op: AcceptRecommended}); err == nil {
			accepted++
		}
	}
	step := Step{To: &Position{Page: ReviewPage}}
	switch {
	case accepted == 0 && defaultsKept == nil:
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
	return step, nil
}

// defaultsAgainstAdvice reports whether a question holds its default, and recommends something else.
func (s *Sheet) defaultsAgainstAdvice(q int) bool {
	advised := s.entries[q]
	_, err := s.kinds[q].apply(&advised, Action{Op: AcceptRecommended})
	advised.Source = answer.FromDefault
	return err == nil && s.source(q) == answer.FromDefault && !advised.sameAnswer(s.entries[q])
}
