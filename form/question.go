package form

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

const (
	typeHint   = `use "radio", "checkbox", "text", "rank", "number" or "date"`
	secretHint = "answers are stored and go to a model; ask the person to put the secret in a file or an environment variable"
)

// reading is a question with what is needed to finish it once all the questions are read.
type reading struct {
	Question
	sentID      string
	showIf      value
	refused     bool // A refused question may lack its options.
	match       *matcher
	optionsPath string
	ownOthers   []Option
}

// question reads the question with the given number, counted from 1. Its id stays as
// sent until settleIDs has seen them all.
func (p *parser) question(v value, number int) *reading {
	q := &reading{Question: Question{Type: Text, Label: fmt.Sprintf("Q%d", number)}}
	v, ok := p.unstring(v.single())
	if !ok {
		return q
	}
	v = v.single()
	if v.Type == gjson.String && !v.absent() {
		q.Prompt = v.Str
		return q
	}
	if !v.IsObject() {
		p.refuse(v.path, "is not a question", `give an object with a "prompt", such as {"prompt": "What worries you?"}`)
		return q
	}
	given := p.fields(v, questionFields)
	q.ID = p.text(given["id"].value)
	q.sentID = q.ID
	q.showIf = given["showIf"].value
	q.Extras = p.givenExtras(given["extras"].value)
	q.GivenID = p.text(given["givenId"].value)
	p.wording(&q.Question, v, given)
	if p.flag(given["isSecret"].value, false) {
		p.refuse(given["isSecret"].path, "parley does not ask for a secret", secretHint)
	}
	problemsBefore := p.problemCount()
	p.answers(q, v, given)
	q.refused = p.problemCount() > problemsBefore
	return q
}

// wording reads the question's texts, and whether it is required.
func (p *parser) wording(q *Question, v value, given fields) {
	problemsBefore := p.problemCount()
	label := p.text(given["label"].value)
	q.Prompt = p.prose(given["prompt"].value, "")
	// A question is required by default only if it spells its text as "prompt".
	requiredByDefault := q.Prompt != "" && given["prompt"].rank == 0
	q.Required = p.flag(given["required"].value, requiredByDefault)
	if label != "" {
		q.Label = label
	}
	if q.Prompt == "" {
		q.Prompt = label
	}
	if q.Prompt == "" && problemsBefore == p.problemCount() {
		p.refuse(v.child("prompt"), "the question has no text", `put the question in "prompt"`)
	}
	if len(strings.Fields(label)) >= 4 && saysNothing(q.Prompt) {
		p.warn(given["label"].path, `the label holds the question and the prompt says nothing; put the question in "prompt" and a word or two in "label"`)
	}
	q.Body = p.prose(given["body"].value, "- ")
	q.Context = p.prose(given["context"].value, "- ")
	q.Recommendation = p.prose(given["recommendation"].value, "- ")
	q.Caveats = p.prose(given["caveats"].value, "- ")
	q.Placeholder = p.text(given["placeholder"].value)
}

// saysNothing reports whether a prompt is only a stock phrase such as "Choose one".
func saysNothing(prompt string) bool {
	return slices.Contains(emptyPrompts, strings.ToLower(strings.Trim(prompt, " \n.:?!")))
}

// answers reads the question's type and all that depends on it.
func (p *parser) answers(q *reading, v value, given fields) {
	list, opened := p.unstring(given["options"].single())
	hasOptions := !opened || list.count(0) > 0
	kind := p.kind(given, hasOptions)
	if hasOptions && slices.Contains([]string{"number", "integer", "date"}, kind) {
		p.warn(given["type"].path, "the options given make this a radio question")
		kind = "radio"
	}
	switch kind {
	case "":
		// The type was refused. The options are read only to report their problems too.
		p.options(list)
		return
	case "integer":
		q.Type = Number
		q.Integer = true
	case "yesno":
		q.Type = Radio
	default:
		q.Type = Type(kind)
	}
	if q.Type != Number {
		p.ignoreLimits(&q.Question, given, "integer", "unit")
	}
	if q.Type != Number && q.Type != Checkbox {
		p.ignoreLimits(&q.Question, given, "min", "max")
	}
	if q.Type == Text || q.Type == Number || q.Type == Date {
		p.writtenAnswer(&q.Question, given, hasOptions)
		return
	}
	q.AllowOther = p.flag(given["allowOther"].value, true) && q.Type != Rank
	q.optionsPath = list.path
	switch {
	case hasOptions:
		if kind == "yesno" {
			p.warn(given["type"].path, "the options given stand in place of yes and no")
		}
		q.Options = p.options(list)
		q.setOwnOthersAside()
		p.settleValues(q.Options, list.path)
	case kind == "yesno":
		q.Options = []Option{{Value: "yes", Label: "Yes"}, {Value: "no", Label: "No"}}
	default:
		p.refuse(v.child("options"), "a "+string(q.Type)+" question has no options", `add "options": ["First", "Second"], or use "type": "text"`)
		return
	}
	q.match = &matcher{options: q.Options, yesNo: kind == "yesno"}
	if q.Type == Rank {
		q.RecommendedOrder = p.order(given["recommended"].value, q.match, true)
		q.Default = p.order(given["default"].value, q.match, false)
		return
	}
	p.markRecommended(&q.Question, given["recommended"].value, q.match, v.child("options"))
	p.defaults(&q.Question, given["default"].value, q.match)
	if q.Type == Checkbox {
		rows := len(q.Options)
		// A form that did not ask for Other cannot have meant to force a written answer.
		if q.AllowOther && (given["allowOther"].Exists() || len(q.ownOthers) > 0) {
			rows++
		}
		p.tickLimits(&q.Question, given, rows)
	}
}

// kind returns the name of a type, or "yesno" or "integer". It returns "" if it refuses the type.
func (p *parser) kind(given fields, hasOptions bool) string {
	name := p.text(given["type"].value)
	path := given["type"].path
	several := p.flag(given["multiSelect"].value, false)
	spelling, known := typeNames.find(name)
	kind := spelling.meaning
	switch {
	case name == "" && !hasOptions:
		if several {
			p.warn(given["multiSelect"].path, "ignored: with no options this is a text question")
		}
		return "text"
	case name == "" || kind == "choice":
		if several {
			return "checkbox"
		}
		return "radio"
	case !known:
		p.refuse(path, quoted(name)+" is not a question type", typeHint)
	case kind == "password":
		p.refuse(path, "parley does not ask for a secret", secretHint)
	case kind == "image":
		p.refuse(path, "type "+quoted(name)+" is not supported", typeHint+`; put what is only to be read in "context" or the form's "description"`)
	default:
		if given["multiSelect"].Exists() && several != (kind == "checkbox") {
			p.warn(given["multiSelect"].path, "ignored, because the type is %s", quoted(name))
		}
		return kind
	}
	return ""
}
