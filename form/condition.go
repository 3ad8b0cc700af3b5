package form

import (
	"regexp"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/internal/text/lazy"
)

const conditionHint = `write {"question": "db", "is": ["pg"]}, with the id of an earlier question and values of its options`

const oneCondition = "a question takes one condition"

const chainHint = "chain follow-ups, each on the one before it; " + conditionHint

// conditionMeanings are the fields of a question that together make its condition.
var conditionMeanings = []string{"showIf", "hideIf", "showIfValue"}

// sentCondition is a condition whose names have not been looked up.
type sentCondition struct {
	question     string
	questionPath string
	names        []string
	namesPath    string
	negated      bool
	isBareID     bool   // It came as a string that only names the question.
	emptyPath    string // This is where values were sent empty.
}

// condition reads a question's showIf or hideIf. One that came under a guessed name, such
// as "when", may be prose or code, so it is ignored and not refused if it cannot be read.
func (p *parser) condition(q *reading, earlier []*reading) *Condition {
	given := q.showIf
	hides := q.hideIf.Exists() && !given.Exists()
	if hides {
		given = q.hideIf
	} else if q.hideIf.Exists() {
		p.ignore(q.hideIf, "ignored, because %s is given too", given.path)
	}
	sent, problem := readCondition(opened(given.single()).single(), earlier)
	p.addValueBeside(sent, q.showIfValue)
	var condition *Condition
	switch {
	case problem != nil || sent == nil:
	case hides:
		condition = p.opposite(*sent, given.path, earlier)
	default:
		// A question that "depends on" another may only come after it.
		if foldName(given.name) != "dependson" {
			p.readAsYesOrNo(sent, earlier)
		}
		if len(sent.names) > 0 || !given.guessed {
			condition, problem = p.lookUp(*sent, earlier)
		}
	}
	switch {
	case given.guessed && condition == nil:
		p.ignore(given, "ignored, so the question is always asked; for a follow-up, use showIf")
	case problem != nil:
		p.refuse(problem.Path, problem.Message, problem.Hint)
	case condition != nil && len(sent.names) == 0 && sent.emptyPath != "":
		p.warn(sent.emptyPath, "is empty, so any answer to %s opens the question; name the options that should", quoted(condition.Question))
	}
	return condition
}

// addValueBeside completes a condition that was sent in two fields, as in "showIf": "db", "equals": "pg".
func (p *parser) addValueBeside(sent *sentCondition, beside field) {
	switch {
	case !beside.Exists():
	case sent == nil || len(sent.names) > 0:
		p.ignore(beside, `ignored; put the values in the "is" of a showIf`)
	default:
		sent.setNames(beside.value)
	}
}

var (
	saysYes = lazy.Pattern(`(?i)^(yes|true)\b`)
	saysNo  = lazy.Pattern(`(?i)^(no|false)\b`)
)

// readAsYesOrNo makes "ok" mean yes and "!ok" mean no, if ok is a yes-or-no question.
func (p *parser) readAsYesOrNo(sent *sentCondition, earlier []*reading) {
	parent := findQuestion(earlier, sent.question)
	if !sent.isBareID || len(sent.names) > 0 || parent == nil || parent.Type != Radio {
		return
	}
	says := func(word *regexp.Regexp) int {
		return slices.IndexFunc(parent.Options, func(o Option) bool { return word.MatchString(o.Value) || word.MatchString(o.Label) })
	}
	yes, no := says(saysYes()), says(saysNo())
	switch {
	case len(parent.Options) == 2 && yes >= 0 && no >= 0 && yes != no:
		meant := yes
		if sent.negated {
			meant = no
		}
		sent.names = []string{parent.Options[meant].Value}
		sent.negated = false
	case parent.isYesNo || yes >= 0 && no >= 0:
		p.warn(sent.questionPath, `names no option of %s, and it is not clear which means yes; give "question" and "is"`, quoted(parent.ID))
	}
}

// opposite turns a hideIf into the condition on which the question is asked, or returns nil if there is none.
func (p *parser) opposite(sent sentCondition, path string, earlier []*reading) *Condition {
	sent.negated = !sent.negated
	parent := findQuestion(earlier, sent.question)
	// A question that is hidden has no answer, and would hide this one against the form's will.
	if parent == nil || sent.negated && parent.ShowIf != nil {
		return nil
	}
	p.readAsYesOrNo(&sent, earlier)
	condition, _ := p.lookUp(sent, earlier)
	if condition != nil {
		p.warn(path, "was read as the opposite showIf, so the question is not asked while %s has no answer", quoted(parent.ID))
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
		return conditionText(v, earlier)
	case v.IsArray():
		return nil, &Problem{v.path, oneCondition, chainHint}
	}
	return nil, &Problem{v.path, "is not a condition", conditionHint}
}

// conditionObject refuses any member that it does not know, since the rest alone would mean something else.
func conditionObject(v value, earlier []*reading) (*sentCondition, *Problem) {
	sent := &sentCondition{questionPath: v.child("question")}
	var members []field
	for member := range v.members() {
		isEmpty := member.absent() || member.emptyContainer()
		switch {
		case !isEmpty:
			members = append(members, member)
		case member.Type == gjson.Null:
		case conditionFields.meaning(member.name) == "is":
			sent.emptyPath = member.path
		case conditionFields.meaning(member.name) == "" && findQuestion(earlier, member.name) != nil:
			members = append(members, member)
		}
	}
	if len(members) == 0 {
		return nil, nil
	}
	// In {"db": "pg"} the name is the question's id.
	if only := members[0]; len(members) == 1 && foldName(only.name) != "question" {
		if findQuestion(earlier, only.name) != nil || conditionFields.meaning(only.name) == "" && isScalars(only.value) {
			sent.question = only.name
			sent.questionPath = only.path
			return sent, sent.checkAndSetNames(only.value)
		}
	}
	seen := map[string]bool{}
	for _, member := range members {
		meaning := conditionFields.meaning(member.name)
		operator := operatorNames.meaning(member.Str)
		switch {
		case meaning == "" && findQuestion(earlier, member.name) != nil:
			return nil, &Problem{member.path, oneCondition, chainHint}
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
			if problem := sent.checkAndSetNames(member.value); problem != nil {
				return nil, problem
			}
		}
		seen[meaning] = true
	}
	return sent, nil
}

func (c *sentCondition) checkAndSetNames(names value) *Problem {
	for item := range names.items() {
		if item.Type == gjson.JSON {
			return &Problem{names.path, "is not a list of values", conditionHint}
		}
	}
	c.setNames(names)
	return nil
}

func (c *sentCondition) setNames(names value) {
	c.namesPath = names.path
	for item := range names.items() {
		if !item.absent() {
			c.names = append(c.names, item.spelled())
		}
	}
	if len(c.names) == 0 {
		c.emptyPath = names.path
	}
}
