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

type parser struct {
	report
	optionCount int
}

// form finds the form in whatever wraps it or stands for it.
func (p *parser) form(root value) Form {
	for range MaxDepth {
		var ok bool
		if root, ok = p.unstring(root); !ok {
			return Form{}
		}
		listed := root.IsArray()
		object := value{Result: root.single().Result}
		if listed && holdsJSON(object) {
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
			if inner := meanings(object, wrapperFields)["wrapped"]; inner.IsObject() || inner.IsArray() || holdsJSON(inner) {
				root = p.fields(object, wrapperFields)["wrapped"].value
				continue
			}
			if listed || meanings(object, questionFields)["type"].Exists() {
				break
			}
		}
		given := p.fields(object, formFields)
		return Form{
			Title:       p.text(given["title"].value),
			Description: p.prose(given["description"].value, "- "),
			Questions:   p.questions(given["questions"].value),
		}
	}
	return Form{Questions: p.questions(root)}
}

// isQuestion tells a bare question from a form that lacks its questions: a
// title and a description alone could be either, and count as the form.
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
	switch count := list.count(MaxQuestions); {
	case count == 0:
		p.refuse(list.path, "the form has no questions", "send at least one, as in "+exampleForm)
		return nil
	case count > MaxQuestions:
		p.refuse(list.path, fmt.Sprintf("there are more than the limit of %d questions", MaxQuestions), "ask in several forms")
		return nil
	}
	var questions []Question
	for item := range list.items() {
		questions = append(questions, p.question(item, len(questions)+1))
	}
	p.settleIDs(questions)
	return questions
}
