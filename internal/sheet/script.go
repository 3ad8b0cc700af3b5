package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/text/safe"
)

var errOneAnswer = errors.New("takes one answer")

// Script submits a fresh sheet with answers given as JSON: for each question's
// id a value, an array of values, a text, or null to skip. A value that is no
// option's is the Other answer. An answer to a question that turns out hidden is not sent.
// The error lists every problem.
func (s *Sheet) Script(answers []byte) (answer.Result, error) {
	given := gjson.ParseBytes(answers)
	if !gjson.ValidBytes(answers) || !given.IsObject() {
		return answer.Result{}, errors.New("the answers are not a JSON object")
	}
	s.Scripted = true
	var problems []error
	named := map[int]bool{}
	blanks := map[int]bool{}
	for id, value := range given.ForEach {
		var err error
		switch q := s.questionWithID(id.Str); {
		case q < 0:
			err = errors.New("no question has this id")
		case named[q]:
			err = errors.New("is answered twice")
		default:
			named[q] = true
			err = s.script(q, value)
			blanks[q] = errors.Is(err, ErrRequired)
		}
		if err != nil && !errors.Is(err, ErrRequired) {
			problems = append(problems, fmt.Errorf("%s: %w", safe.Brief(id.Str, 80), err))
		}
	}
	// Only now is it known which questions are asked.
	for _, q := range s.visible {
		if blanks[q] || !named[q] && s.isMissing(q) {
			problems = append(problems, fmt.Errorf("%s: %w", s.Form.Questions[q].ID, ErrRequired))
		}
	}
	if problems != nil {
		return answer.Result{}, errors.Join(problems...)
	}
	return s.withAnswers(answer.Submitted, answer.ViaScript), nil
}

// questionWithID also finds a question by its id as sent. It returns -1 for none.
func (s *Sheet) questionWithID(id string) int {
	if q := slices.IndexFunc(s.Form.Questions, func(q form.Question) bool { return q.ID == id }); q >= 0 {
		return q
	}
	return slices.IndexFunc(s.Form.Questions, func(q form.Question) bool { return q.GivenID != "" && q.GivenID == id })
}

func (s *Sheet) script(q int, given gjson.Result) error {
	var values []string
	for _, item := range given.Array() {
		switch item.Type {
		case gjson.JSON:
			return errors.New("give a string or an array of strings")
		case gjson.String:
			values = append(values, item.Str)
		case gjson.Number:
			values = append(values, s.numberAsTyped(q, item.Raw))
		default:
			values = append(values, item.Raw)
		}
	}
	entry, err := s.kinds[q].script(values, given.IsArray())
	if errors.Is(err, errBlank) {
		return s.skip(q)
	}
	entry.Source = answer.FromScript
	s.setEntry(q, entry)
	return cmp.Or(err, s.problem(q))
}

// numberAsTyped spells a JSON number so that it has one reading. In JSON, 1.000 can only be 1.
func (s *Sheet) numberAsTyped(q int, raw string) string {
	if s.Form.Questions[q].Integer {
		return strings.TrimSuffix(raw, ".000")
	}
	return raw
}

// HiddenAnswers lists the ids of the hidden questions that a script has answered in vain.
func (s *Sheet) HiddenAnswers() []string {
	var ids []string
	for q, entry := range s.entries {
		if !s.Shows(q) && entry.Source == answer.FromScript {
			ids = append(ids, s.Form.Questions[q].ID)
		}
	}
	return ids
}
