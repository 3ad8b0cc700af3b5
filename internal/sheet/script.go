package sheet

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/text/safe"
)

// Script submits a fresh sheet with answers given as JSON: for each question's
// id a value, an array of values, a text, or null to skip. A value that is no
// option's is the Other answer. The error lists every problem.
func (s *Sheet) Script(answers []byte) (answer.Result, error) {
	given := gjson.ParseBytes(answers)
	if !gjson.ValidBytes(answers) || !given.IsObject() {
		return answer.Result{}, errors.New("the answers are not a JSON object")
	}
	var problems []error
	named := map[int]bool{}
	for id, value := range given.ForEach {
		q := slices.IndexFunc(s.Form.Questions, func(q form.Question) bool { return q.ID == id.Str })
		if q < 0 {
			q = slices.IndexFunc(s.Form.Questions, func(q form.Question) bool { return q.GivenID != "" && q.GivenID == id.Str })
		}
		err := errors.New("no question has this id")
		if named[q] {
			err = errors.New("is answered twice")
		} else if q >= 0 {
			named[q], err = true, s.script(q, value)
		}
		if err != nil {
			problems = append(problems, fmt.Errorf("%s: %w", safe.Brief(id.Str, 80), err))
		}
	}
	for q := range s.entries {
		if s.Missing(q) && !named[q] {
			problems = append(problems, fmt.Errorf("%s: %w", s.Question(q).ID, ErrRequired))
		}
	}
	if problems != nil {
		return answer.Result{}, errors.Join(problems...)
	}
	return s.Submit(answer.ViaScript)
}

func (s *Sheet) script(q int, given gjson.Result) error {
	var values []string
	for _, item := range given.Array() {
		if item.Type == gjson.JSON {
			return errors.New("give a string or an array of strings")
		}
		if item.Type != gjson.String {
			item.Str = item.Raw
		}
		values = append(values, item.Str)
	}
	s.entries[q] = Entry{}
	var err error
	switch {
	case len(values) == 0 && given.IsArray() && s.HasNone(q):
		err = s.PickNone(q)
	case blank(strings.Join(values, "")):
		return s.Skip(q)
	case len(values) > 1 && !s.Several(q):
		return errors.New("takes one answer")
	case s.IsText(q):
		err = s.Write(Slot{Kind: TextAnswer, Question: q}, values[0])
	default:
		err = s.scriptChoice(q, values)
	}
	s.entries[q].Source = answer.FromScript
	return err
}

func (s *Sheet) scriptChoice(q int, values []string) error {
	picked, others := s.optionsWithValues(q, values), map[string]bool{}
	for _, value := range values {
		others[value] = true
	}
	for _, option := range picked {
		delete(others, s.Question(q).Options[option].Value)
	}
	if err := s.PickOnly(q, picked, false); err != nil {
		return err
	}
	for other := range others {
		if !s.HasOther(q) || len(others) > 1 {
			return fmt.Errorf("%q is no option's value", safe.Brief(other, 60))
		}
		return s.Write(Slot{Kind: OtherAnswer, Question: q}, other)
	}
	return nil
}
