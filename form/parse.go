package form

import (
	"fmt"
	"io"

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
	optionCount int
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
		if !meanings(object, formFields)["questions"].Exists() {
			if isQuestion(object) {
				break
			}
			if isWrapper(object) {
				root = p.fields(object, wrapperFields)["wrapped"].value
				continue
			}
			if inArray || meanings(object, questionFields)["type"].Exists() {
				break
			}
		}
		given := p.fields(object, formFields)
		return Form{
			Title:       p.text(given["title"].value),
			Description: p.prose(given["description"].value, "- "),
			Questions:   p.questions(given["questions"].value),
			Extras:      p.givenExtras(given["extras"].value),
		}
	}
	return Form{Questions: p.questions(root)}
}

// isWrapper reports whether the object has a member, such as "arguments", that
// may hold the whole form.
func isWrapper(object value) bool {
	inner := meanings(object, wrapperFields)["wrapped"]
	return inner.IsObject() || inner.IsArray() || holdsJSON(inner)
}

// isQuestion reports whether the object is a bare question and not a form that
// lacks its questions. An object with only a title and a description could be
// either, and counts as a form.
func isQuestion(object value) bool {
	has := meanings(object, questionFields)
	_, titled := meanings(object, formFields)["title"]
	return has["prompt"].Exists() || has["options"].Exists() || has["label"].Exists() && !titled
}

func (p *parser) questions(list value) []Question {
	list.path = "questions"
	list, ok := p.unstring(list)
	if !ok {
		return nil
	}
	count := list.count(MaxQuestions)
	switch {
	case count == 0:
		p.refuse(list.path, "the form has no questions", "send at least one, as in "+exampleForm)
		return nil
	case count > MaxQuestions:
		p.refuse(list.path, fmt.Sprintf("there are more than the limit of %d questions", MaxQuestions), "ask in several forms")
		return nil
	}
	var read []*reading
	for item := range list.items() {
		read = append(read, p.question(item, len(read)+1))
	}
	p.settleIDs(read)
	for i, q := range read {
		q.ShowIf = p.condition(read[:i+1])
	}
	var questions []Question
	for _, q := range read {
		p.dropOwnOthers(q)
		questions = append(questions, q.Question)
	}
	return questions
}
