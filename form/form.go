// Package form defines a questionnaire and reads one from JSON.
//
// [Parse] and [Read] take the spellings of the well-known agents' question
// tools, mend what has one clear meaning and refuse the rest.
package form

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/parley/parley/internal/text/safe"
)

// Limits on a form and its answers.
const (
	MaxBytes       = 16 << 20 // MaxBytes bounds the input.
	MaxDepth       = 64       // MaxDepth bounds the nesting of JSON.
	MaxQuestions   = 500      // MaxQuestions holds for one form.
	MaxOptions     = 100_000  // MaxOptions counts over all the questions of a form.
	MaxAnswerBytes = 1 << 20  // MaxAnswerBytes holds for each written answer or note.
)

// Type is the kind of answer a question takes.
type Type string

// The question types.
const (
	Radio    Type = "radio"    // Radio takes one choice.
	Checkbox Type = "checkbox" // Checkbox takes any number of choices.
	Text     Type = "text"     // Text takes free text.
	Rank     Type = "rank"     // Rank takes an order of all its options.
	Number   Type = "number"   // Number takes one number.
	Date     Type = "date"     // Date takes one calendar day.
)

// Form is a set of questions that are answered together.
type Form struct {
	Title       string     `json:"title,omitempty"`
	Description string     `json:"description,omitempty"` // Description is Markdown.
	Questions   []Question `json:"questions"`
	Extras      []Extra    `json:"extras,omitempty"`
	Copies      []Copy     `json:"copies,omitempty"` // Copies are those of the images in Description.
}

// Extra is text that came in a field which parley does not know. The person can ask to see it.
type Extra struct {
	Name string `json:"name"` // Name says which field it was.
	Text string `json:"text"`
}

// Condition makes a question a follow-up. It holds while an earlier question
// is asked and has one of some options chosen.
type Condition struct {
	Question string   `json:"question"`     // Question is the earlier one's id.
	Is       []string `json:"is,omitempty"` // Is holds option values. Without it, any answer will do.
}

// Question is one page of a form. Prompt, Body, Context, Recommendation and
// Caveats are Markdown.
//
// AllowOther and Required default to true in JSON that leaves them out; in a
// Go literal they are false unless set.
type Question struct {
	ID             string   `json:"id"`
	GivenID        string   `json:"givenId,omitempty"` // GivenID is the id as sent, if Parse changed it.
	Type           Type     `json:"type"`
	Label          string   `json:"label"` // Label is a short name for the question's tab.
	Prompt         string   `json:"prompt"`
	Body           string   `json:"body,omitempty"`
	Context        string   `json:"context,omitempty"`
	Recommendation string   `json:"recommendation,omitempty"`
	Caveats        string   `json:"caveats,omitempty"`
	Options        []Option `json:"options,omitempty"`
	AllowOther     bool     `json:"allowOther"`
	Required       bool     `json:"required"`
	Placeholder    string   `json:"placeholder,omitempty"`
	// Default is what is filled in at the start: option values, or one text, number or date.
	// For a rank it is the order at the start, which is no answer until the person moves or commits it.
	// In JSON it is an array for a checkbox or a rank, and a string otherwise.
	Default []string `json:"default,omitempty"`
	// RecommendedOrder holds every value of a rank, in the order that the form recommends.
	RecommendedOrder []string `json:"recommended,omitempty"`

	// Min and Max bound a number, or the ticks of a checkbox, where Other counts as one. "" is no bound.
	Min     json.Number `json:"min,omitempty"`
	Max     json.Number `json:"max,omitempty"`
	Integer bool        `json:"integer,omitempty"` // Integer makes a number a whole one.
	Unit    string      `json:"unit,omitempty"`    // Unit is what a number counts.

	ShowIf *Condition `json:"showIf,omitempty"` // ShowIf is nil for a question that is always asked.
	Extras []Extra    `json:"extras,omitempty"`

	// Files are the paths of local pictures and text files to show, relative to the asker's directory.
	Files []string `json:"files,omitempty"`
	// Copies are those of Files, of the options' files, and of the local images in the question's Markdown.
	Copies []Copy `json:"copies,omitempty"`
}

// Option is one choice of a radio, checkbox or rank question.
type Option struct {
	Value       string `json:"value"` // Value is what the result carries. It is unique in its question.
	Label       string `json:"label"`
	Description string `json:"description,omitempty"` // Description is Markdown, shown in the list.
	Details     string `json:"details,omitempty"`     // Details is Markdown, shown for the focused option.
	Preview     string `json:"preview,omitempty"`     // Preview is code or a mock-up, shown with its spacing.
	Note        string `json:"note,omitempty"`        // Note is the presenter note, which returns with the answer.
	Recommended bool   `json:"recommended,omitempty"` // Recommended is only a mark, and selects nothing.
	File        string `json:"file,omitempty"`        // File is the path of a local picture or text file, shown like Preview.
}

// plainQuestion has the fields of a Question without its JSON methods, which
// would otherwise call themselves.
type plainQuestion Question

// wireQuestion is a Question as JSON. It replaces the two fields whose shape
// depends on the question's type.
type wireQuestion struct {
	plainQuestion
	AllowOther *bool `json:"allowOther,omitempty"`
	Default    any   `json:"default,omitempty"`
}

// MarshalJSON writes the question in its first-class spelling.
func (q Question) MarshalJSON() ([]byte, error) {
	wire := wireQuestion{plainQuestion: plainQuestion(q)}
	if !slices.Contains([]Type{Text, Rank, Number, Date}, q.Type) {
		wire.AllowOther = &q.AllowOther
	}
	if len(q.Default) == 1 && q.Type != Checkbox && q.Type != Rank {
		wire.Default = q.Default[0]
	} else if len(q.Default) > 0 {
		wire.Default = q.Default
	}
	return safe.JSON(wire, "")
}

// UnmarshalJSON reads what MarshalJSON wrote. It checks and fills in nothing:
// use [Parse] for input.
func (q *Question) UnmarshalJSON(data []byte) error {
	var wire wireQuestion
	if err := json.Unmarshal(data, &wire); err != nil {
		return err
	}
	*q = Question(wire.plainQuestion)
	q.AllowOther = wire.AllowOther != nil && *wire.AllowOther
	switch given := wire.Default.(type) {
	case nil:
	case []any:
		for _, value := range given {
			q.Default = append(q.Default, fmt.Sprint(value))
		}
	default:
		q.Default = []string{fmt.Sprint(given)}
	}
	return nil
}
