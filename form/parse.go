package form

import (
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/internal/text/safe"
)

// Parse reads a form and fills in every default. Parsing the JSON of a parsed
// form gives the same form. The warnings are never nil on success; a refusal
// is an [*Error].
func Parse(data []byte) (Form, []Warning, error) {
	if len(data) > MaxBytes {
		return Form{}, nil, refusal("input", fmt.Sprintf("it is larger than the limit of %d MiB", MaxBytes>>20),
			"shorten the text, or ask in several forms")
	}
	text, refused := strictJSON(data)
	if refused != nil {
		return Form{}, nil, refused
	}
	p := &parser{}
	parsed := p.form(value{Result: parseJSON(text)})
	if p.problemCount() > 0 {
		return Form{}, nil, &p.refused
	}
	return parsed, p.allWarnings(), nil
}

// Check is [Parse] for a form that was built in Go.
func Check(f Form) (Form, []Warning, error) {
	data, err := safe.JSON(f, "")
	if err != nil {
		return Form{}, nil, err
	}
	return Parse(data)
}

// Read is [Parse] for a stream. It stops reading once past [MaxBytes].
func Read(r io.Reader) (Form, []Warning, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return Form{}, nil, err
	}
	return Parse(data)
}

// parser holds the state of one call of Parse. Its methods report a problem and
// carry on, so that one refusal can list everything that is wrong.
type parser struct {
	report
	keeper
	optionCount   int
	repeatedBytes int // This counts the parts of a schema that are used more than once.
}

// form reads the form at root. The form may be wrapped in an object, in an array
// of one or in a string of JSON, and a bare question or a list of questions may
// stand for it. Each turn of the loop removes one wrapping.
func (p *parser) form(root value) Form {
	for range MaxDepth {
		var ok bool
		root, ok = p.unstring(root)
		if !ok {
			return Form{}
		}
		inArray := root.IsArray()
		object := value{Result: root.single().Result}
		if inArray && holdsJSON(object) {
			root.Result = object.Result
			continue
		}
		if !object.IsObject() {
			break
		}
		if p.refuseURLMode(object) {
			return Form{}
		}
		if !holdsQuestions(object) {
			if isQuestion(object) {
				break
			}
			if isWrapper(object) {
				root = p.unwrap(object)
				continue
			}
			if inArray || questionFields.has(object, "type") {
				break
			}
		}
		return p.formObject(object)
	}
	root.path = "questions"
	questions := p.questions(p.listEntries(root, fromQuestions))
	return Form{Questions: questions, Extras: p.extras}
}

// holdsQuestions reports whether the object has a list of questions, in any of its shapes.
func holdsQuestions(object value) bool {
	return formFields.has(object, "questions") || holdsFields(object) || isBareSchema(object) && !formFields.has(object, "options")
}

// holdsFields reports whether the object asks for some fields, or for a schema's properties.
// A question with a type or options of its own may only be asking about them.
func holdsFields(object value) bool {
	schema := formFields.in(object, "requestedSchema")
	switch {
	case foldName(schema.name) == "requestedschema":
		return true
	case isTypeName(questionFields.in(object, "type").value):
		return false
	}
	return formFields.has(object, "fields") || schema.Exists() && !formFields.has(object, "options")
}

// isWrapper reports whether the object has a member, such as "arguments", that
// may hold the whole form.
func isWrapper(object value) bool {
	for member := range object.members() {
		spelling, _ := wrapperFields.find(member.name)
		mayBeForm := member.IsObject() || member.IsArray() || holdsJSON(member.value)
		if spelling.meaning == "wrapped" && mayBeForm && spelling.takes(member.value) {
			return true
		}
	}
	return false
}

func (p *parser) unwrap(object value) (inner value) {
	kept := p.extrasOf(func() { inner = p.fields(object.members(), wrapperFields)["wrapped"].value })
	for _, extra := range kept {
		if envelopeFields.meaning(extra.Name) == "" {
			p.extras = append(p.extras, extra)
		}
	}
	return inner
}

// isQuestion reports whether the object is a bare question and not a form that
// lacks its questions. An object with only a title and a description could be
// either, and counts as a form.
func isQuestion(object value) bool {
	titled := false
	for member := range object.members() {
		titled = titled || foldName(member.name) == "title" && member.Type != gjson.Null
	}
	return questionFields.has(object, "prompt", "options") || questionFields.has(object, "label") && !titled
}

func (p *parser) formObject(object value) Form {
	p.refuseSecret(object.members())
	given := p.fields(formMembers(object), formFields)
	p.keepGiven(given["extras"])
	f := Form{
		Title:       p.text(given["title"].value),
		Description: paragraphs(p.passages(given["description"].all()), p.content(given["content"])),
	}
	source := p.questionSource(given)
	var entries []entry
	switch source {
	case "requestedSchema":
		entries = p.schemaForm(&f, opened(given[source].value))
	case "fields":
		entries = p.listEntries(given[source].value, fromFields)
	default:
		entries = p.listEntries(value{given[source].Result, "questions"}, fromQuestions)
	}
	p.handDownOptions(given, entries)
	f.Questions = p.questions(entries)
	readings := p.extrasOf(func() { p.noticeEscapes("description", "description", f.Description) })
	f.Extras = p.extras
	if !given["extras"].Exists() {
		f.Extras = append(f.Extras, readings...)
	}
	return f
}

// formMembers yields a form's members. If the form is itself a schema, that part of it becomes one member.
func formMembers(object value) iter.Seq[field] {
	if formFields.has(object, "questions") || !isBareSchema(object) {
		return object.members()
	}
	var members []field
	var keywords []string
	for member := range object.members() {
		if slices.Contains(schemaKeywords, member.name) {
			keywords = append(keywords, asJSON(member.name)+":"+member.Raw)
		} else {
			members = append(members, member)
		}
	}
	return slices.Values(append(members, madeField("schema", "{"+strings.Join(keywords, ",")+"}", "")))
}

// questionSource returns the meaning of the member that holds the questions. Any second one is ignored.
func (p *parser) questionSource(given fields) string {
	source := ""
	for _, meaning := range []string{"questions", "requestedSchema", "fields"} {
		switch {
		case !given[meaning].Exists():
		case source == "":
			source = meaning
		default:
			p.ignore(given[meaning], "ignored, because %s is given too", given[source].path)
		}
	}
	return source
}

// handDownOptions gives options that stand beside the questions to the only question, if that has none.
func (p *parser) handDownOptions(given fields, entries []entry) {
	takesThem := len(entries) == 1 && entries[0].origin == fromQuestions && given["options"].Exists()
	if takesThem {
		own := questionFields.in(entries[0].value, "options")
		takesThem = own.count(0) == 0
	}
	for _, meaning := range []string{"options", "multiSelect"} {
		if given[meaning].Exists() && takesThem {
			entries[0].inherit(meaning, given[meaning])
		} else if given[meaning].Exists() {
			p.ignore(given[meaning], "ignored: it belongs in a question")
		}
	}
}
