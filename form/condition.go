package form

import (
	"slices"
	"strings"
)

const conditionHint = `write {"question": "db", "is": ["pg"]}, with the id of an earlier question and values of its options`

// condition reads the showIf of the last of these questions, whose ids are settled.
func (p *parser) condition(questions []*reading) *Condition {
	v := questions[len(questions)-1].showIf.single()
	if v.absent() {
		return nil
	}
	if !v.IsObject() {
		p.refuse(v.path, "is not a condition", conditionHint)
		return nil
	}
	given := p.fields(v, conditionFields)
	if len(given) == 0 {
		return nil
	}
	name := p.text(given["question"].value)
	parent := findQuestion(questions[:len(questions)-1], name)
	if parent == nil {
		p.refuse(v.child("question"), quoted(name)+" is not the id of an earlier question", conditionHint)
		return nil
	}
	return &Condition{Question: parent.ID, Is: p.conditionValues(parent, given["is"].value)}
}

// findQuestion returns the nearest question that has the name as its id, or had it when it was sent.
func findQuestion(earlier []*reading, name string) *reading {
	cleanName := cleanID(name)
	tests := []func(*reading) bool{
		func(q *reading) bool { return q.sentID == name },
		func(q *reading) bool { return q.ID == name },
		func(q *reading) bool { return q.ID == cleanName },
	}
	for _, isNamed := range tests {
		for _, q := range slices.Backward(earlier) {
			if name != "" && isNamed(q) {
				return q
			}
		}
	}
	return nil
}

// conditionValues returns the values of the parent's options that are named, in the order of the names.
func (p *parser) conditionValues(parent *reading, names value) []string {
	if names.absent() || parent.refused {
		return nil
	}
	if parent.Type != Radio && parent.Type != Checkbox {
		p.refuse(names.path, quoted(parent.ID)+" is a "+string(parent.Type)+" question, in which no option is chosen",
			`leave "is" out, and any answer will do`)
		return nil
	}
	var values []string
	seen := map[int]bool{}
	for item := range names.items() {
		name := p.text(item)
		found := parent.match.find(name)
		if found == noMatch && p.restoreOwnOther(parent, name) {
			found = parent.match.find(name)
		}
		switch {
		case found == severalMatches:
			p.refuse(names.path, quoted(name)+" matches several options of "+quoted(parent.ID), "use the option's value")
		case found == noMatch:
			p.refuse(names.path, quoted(name)+" is not an option of "+quoted(parent.ID), optionsHint(parent, name))
		case !seen[found]:
			seen[found] = true
			values = append(values, parent.Options[found].Value)
		}
	}
	return values
}

func optionsHint(parent *reading, name string) string {
	if parent.AllowOther && imitatesOther(Option{Value: name, Label: name}) {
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
