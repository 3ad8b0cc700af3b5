package form

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// This file finds the question and the options that a condition names.

// maxNegatedOptions keeps a form small in which a condition such as "db != pg" lists all the other options.
const maxNegatedOptions = 100

// findQuestion returns the nearest question that has the name as its id, had it when it was sent, or has it as its label or prompt.
// It returns an info only if no question has the name.
func findQuestion(earlier []*reading, name string) *reading {
	cleanName := cleanID(name)
	tests := []func(*reading) bool{
		func(q *reading) bool { return q.sentID == name },
		func(q *reading) bool { return q.ID == name },
		func(q *reading) bool { return q.ID == cleanName },
		func(q *reading) bool { return strings.EqualFold(q.Label, name) || q.Prompt == name },
	}
	for _, isNamed := range tests {
		for _, q := range slices.Backward(earlier) {
			if name != "" && !q.isInfo && isNamed(q) {
				return q
			}
		}
	}
	for _, q := range earlier {
		if q.isInfo && cleanName == cmp.Or(cleanID(q.sentID), fmt.Sprintf("q%d", q.number)) {
			return q
		}
	}
	return nil
}

func (p *parser) lookUp(sent sentCondition, earlier []*reading) (*Condition, *Problem) {
	parent := findQuestion(earlier, sent.question)
	switch {
	case parent == nil:
		return nil, &Problem{sent.questionPath, quoted(sent.question) + " is not the id of an earlier question", conditionHint}
	case parent.isInfo:
		return nil, &Problem{sent.questionPath, quoted(sent.question) + " is only text to read, and takes no answer", "name a question that is answered, by its id"}
	case sent.negated && (parent.Type != Radio || len(sent.names) == 0):
		return nil, &Problem{sent.questionPath, "a condition cannot hold on what is not chosen", conditionHint}
	case sent.negated && len(parent.Options) > maxNegatedOptions:
		return nil, &Problem{sent.questionPath, quoted(parent.ID) + " has too many options for a condition on all but some", conditionHint}
	case len(sent.names) == 0 || parent.refused:
		return &Condition{Question: parent.ID}, nil
	case parent.Type != Radio && parent.Type != Checkbox:
		message := quoted(parent.ID) + " is a " + string(parent.Type) + " question, in which no option is chosen"
		return nil, &Problem{sent.namesPath, message, `leave "is" out, and any answer will do`}
	}
	values, problem := p.conditionValues(parent, sent)
	if problem != nil {
		return nil, problem
	}
	return &Condition{Question: parent.ID, Is: values}, nil
}

// conditionValues returns the values of the parent's options for which the condition holds.
func (p *parser) conditionValues(parent *reading, sent sentCondition) ([]string, *Problem) {
	var values []string
	named := map[int]bool{}
	parent.match.yesNo = true
	for _, name := range sent.names {
		found := parent.match.find(name)
		if found == noMatch && p.restoreOwnOther(parent, name) {
			found = parent.match.find(name)
		}
		switch {
		case found == severalMatches:
			return nil, &Problem{sent.namesPath, quoted(name) + " matches several options of " + quoted(parent.ID), "use the option's value"}
		case found == noMatch:
			return nil, &Problem{sent.namesPath, quoted(name) + " is not an option of " + quoted(parent.ID), optionsHint(parent, name)}
		case !named[found]:
			named[found] = true
			values = append(values, parent.Options[found].Value)
		}
	}
	if !sent.negated {
		return values, nil
	}
	values = nil
	for i, o := range parent.Options {
		if !named[i] {
			values = append(values, o.Value)
		}
	}
	if len(values) == 0 {
		return nil, &Problem{sent.namesPath, "rules out every option of " + quoted(parent.ID), conditionHint}
	}
	if parent.AllowOther {
		p.warn(sent.namesPath, "was read as any of the remaining options; an answer in Other does not open the question")
	}
	return values, nil
}

func optionsHint(parent *reading, name string) string {
	if parent.AllowOther && isOtherLabel(name) {
		return `the built-in Other row takes its own written answer; to follow it up, add an option "Other"`
	}
	const listed = 8
	var values []string
	for _, o := range parent.Options[:min(len(parent.Options), listed)] {
		values = append(values, quoted(o.Value))
	}
	if len(parent.Options) > listed {
		values = append(values, "...")
	}
	return "use one of its values: " + strings.Join(values, ", ")
}
