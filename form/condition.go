package form

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

const conditionHint = `write {"question": "db", "is": ["pg"]}, with the id of an earlier question and values of its options`

// maxNegatedOptions keeps a form small in which a condition such as "db != pg" lists all the other options.
const maxNegatedOptions = 100

// sentCondition is a condition whose names have not been looked up.
type sentCondition struct {
	question     string
	questionPath string
	names        []string
	namesPath    string
	negated      bool
}

// condition reads a showIf. One that came under a guessed name, such as "when",
// may be prose or code, so it is ignored and not refused if it cannot be read.
func (p *parser) condition(showIf field, earlier []*reading) *Condition {
	sent, problem := readCondition(opened(showIf.single()).single(), earlier)
	var condition *Condition
	if problem == nil && sent != nil && (len(sent.names) > 0 || !showIf.guessed) {
		condition, problem = p.lookUp(*sent, earlier)
	}
	switch {
	case showIf.guessed && condition == nil:
		p.ignore(showIf, "ignored, so the question is always asked; for a follow-up, use showIf")
	case problem != nil:
		p.refuse(problem.Path, problem.Message, problem.Hint)
	}
	return condition
}

// readCondition returns nothing at all for a condition that is empty or always holds.
func readCondition(v value, earlier []*reading) (*sentCondition, *Problem) {
	always, _ := asFlag(v)
	switch {
	case v.absent() || v.emptyContainer() || always:
		return nil, nil
	case v.IsObject():
		return conditionObject(v, earlier)
	case v.Type == gjson.String:
		return conditionText(v, earlier), nil
	case v.IsArray():
		return nil, &Problem{v.path, "a question takes one condition", "chain follow-ups, each on the one before it; " + conditionHint}
	}
	return nil, &Problem{v.path, "is not a condition", conditionHint}
}

// conditionObject refuses any member that it does not know, since the rest alone would mean something else.
func conditionObject(v value, earlier []*reading) (*sentCondition, *Problem) {
	members := slices.DeleteFunc(slices.Collect(v.members()), func(m field) bool { return m.absent() || m.emptyContainer() })
	if len(members) == 0 {
		return nil, nil
	}
	sent := &sentCondition{questionPath: v.child("question")}
	// In {"db": "pg"} the name is the question's id.
	if only := members[0]; len(members) == 1 && foldName(only.name) != "question" && findQuestion(earlier, only.name) != nil {
		sent.question = only.name
		return sent, sent.setNames(only.value)
	}
	seen := map[string]bool{}
	for _, member := range members {
		meaning := conditionFields.meaning(member.name)
		operator := operatorNames.meaning(member.Str)
		switch {
		case meaning == "" || seen[meaning] || meaning == "operator" && operator == "":
			return nil, &Problem{member.path, "is no part of a condition that parley can follow", conditionHint}
		case meaning == "question":
			sent.question = member.single().spelled()
		case meaning == "operator":
			sent.negated = sent.negated != (operator == "isNot")
		default:
			sent.negated = sent.negated != (meaning == "isNot")
			seen["is"] = true
			seen["isNot"] = true
			if problem := sent.setNames(member.value); problem != nil {
				return nil, problem
			}
		}
		seen[meaning] = true
	}
	return sent, nil
}

func (c *sentCondition) setNames(names value) *Problem {
	c.namesPath = names.path
	for item := range names.items() {
		if item.Type == gjson.JSON {
			return &Problem{names.path, "is not a list of values", conditionHint}
		}
		if !item.absent() {
			c.names = append(c.names, item.spelled())
		}
	}
	return nil
}

var comparisonText = pattern(`(?s)^([^<>!~]+?)\s*(!==?|===?|=|<>|:|\s(?:is not|not in|is|in|equals|includes|contains)\s)\s*(.+)$`)

// conditionText reads an id, or a comparison such as "db == 'pg'" or "db in [pg, mysql]".
func conditionText(v value, earlier []*reading) *sentCondition {
	text := strings.TrimSpace(v.Str)
	sent := &sentCondition{question: text, questionPath: v.path, namesPath: v.path}
	parts := comparisonText().FindStringSubmatch(text)
	if parts == nil || slices.ContainsFunc(earlier, func(q *reading) bool { return q.sentID == text }) {
		// Cleaning the id would make "!db" the same as "db".
		sent.negated = strings.HasPrefix(text, "!")
		return sent
	}
	sent.question = strings.TrimPrefix(strings.Trim(parts[1], "${} "), "answers.")
	sent.negated = operatorNames.meaning(parts[2]) == "isNot"
	names := []string{parts[3]}
	if strings.HasPrefix(parts[3], "[") && strings.HasSuffix(parts[3], "]") {
		names = strings.Split(strings.Trim(parts[3], "[]"), ",")
	}
	for _, name := range names {
		sent.names = append(sent.names, strings.Trim(name, ` '"`))
	}
	return sent
}

// findQuestion returns the nearest question that has the name as its id, had it when it was sent, or has it as its label or prompt.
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
			if name != "" && isNamed(q) {
				return q
			}
		}
	}
	return nil
}

func (p *parser) lookUp(sent sentCondition, earlier []*reading) (*Condition, *Problem) {
	parent := findQuestion(earlier, sent.question)
	switch {
	case parent == nil:
		return nil, &Problem{sent.questionPath, quoted(sent.question) + " is not the id of an earlier question", conditionHint}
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
