package form

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

const (
	typeHint   = `use "radio", "checkbox" or "text"`
	secretHint = "answers are stored and go to a model; ask the person to put the secret in a file or an environment variable"
)

// question reads the question with the given number, counted from 1. Its id stays as
// sent until settleIDs has seen them all.
func (p *parser) question(v value, number int) Question {
	q := Question{Type: Text, Label: fmt.Sprintf("Q%d", number)}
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
	q.GivenID = p.text(given["givenId"].value)
	p.wording(&q, v, given)
	if p.flag(given["isSecret"].value, false) {
		p.refuse(given["isSecret"].path, "parley does not ask for a secret", secretHint)
	}
	p.answers(&q, v, given)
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

// answers reads the question's type, its options, its default and which options
// are recommended.
func (p *parser) answers(q *Question, v value, given fields) {
	list, opened := p.unstring(given["options"].single())
	hasOptions := !opened || list.count(0) > 0
	kind := p.kind(given, hasOptions)
	switch kind {
	case "":
		// The type was refused. The options are read only to report their problems too.
		p.options(list)
		return
	case "text":
		p.textAnswer(q, given, hasOptions)
		return
	case "checkbox":
		q.Type = Checkbox
	default:
		q.Type = Radio
	}
	q.AllowOther = p.flag(given["allowOther"].value, true)
	switch {
	case hasOptions:
		if kind == "yesno" {
			p.warn(given["type"].path, "the options given stand in place of yes and no")
		}
		q.Options = p.options(list)
		p.dropImitationsOfOther(q, list.path)
		p.settleValues(q.Options, list.path)
	case kind == "yesno":
		q.Options = []Option{{Value: "yes", Label: "Yes"}, {Value: "no", Label: "No"}}
	default:
		p.refuse(v.child("options"), "a "+string(q.Type)+" question has no options", `add "options": ["First", "Second"], or use "type": "text"`)
		return
	}
	match := &matcher{options: q.Options, yesNo: kind == "yesno"}
	p.markRecommended(q, given["recommended"].value, match, v.child("options"))
	p.defaults(q, given["default"].value, match)
}

// kind returns "radio", "checkbox", "text" or "yesno". It returns "" if it refuses the type.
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

func (p *parser) textAnswer(q *Question, given fields, hasOptions bool) {
	if hasOptions {
		p.warn(given["options"].path, "dropped: a text question has no options")
	}
	if given["recommended"].Exists() {
		p.warn(given["recommended"].path, `ignored: a text question has no options; use "recommendation" or "default"`)
	}
	text := p.prose(given["default"].value, "")
	if len(text) > MaxAnswerBytes {
		p.refuse(given["default"].path, fmt.Sprintf("is longer than the limit of %d MiB for an answer", MaxAnswerBytes>>20), "shorten it")
	}
	if text != "" {
		q.Default = []string{text}
	}
}
