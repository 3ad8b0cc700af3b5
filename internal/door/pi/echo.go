package pi

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/broker"
	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface/dialog"
	"github.com/parley/parley/internal/text/safe"
)

// compactLength bounds a text in the compact echo, in characters.
const compactLength = 200

// echo is the form and its answers for the chat. It is saved with the session,
// because pi renders old results without asking parley.
type echo struct {
	Compact []echoLine `json:"compact"`
	Whole   []echoLine `json:"whole"`
}

type echoLine struct {
	Text   string `json:"text"`
	Colour string `json:"colour"` // Colour names a colour of pi's theme.
	Indent int    `json:"indent"`
}

func (e *echo) addToWhole(text, colour string, indent int) {
	if text != "" {
		e.Whole = append(e.Whole, echoLine{safe.Text(text), colour, indent})
	}
}

func (e *echo) addToCompact(text, colour string, indent int) {
	if text != "" {
		e.Compact = append(e.Compact, echoLine{safe.Brief(text, compactLength), colour, indent})
	}
}

func (e *echo) addToBoth(text, colour string, indent int) {
	e.addToWhole(text, colour, indent)
	e.addToCompact(text, colour, indent)
}

func echoOf(f form.Form, delivery broker.Delivery) echo {
	result := delivery.Result
	colour := "warning"
	if result.Status == answer.Submitted {
		colour = "success"
	}
	var e echo
	e.addToBoth(strings.TrimSuffix(sheet.Outcome(result)+": "+f.Title, ": "), colour, 0)
	e.addToBoth(delivery.Remark, "muted", 0)
	if delivery.Superseded {
		e.addToBoth("You have amended these answers since, and the model is told so.", "warning", 0)
	}
	e.addToWhole(f.Description, "muted", 0)
	ended := sheet.New(result.ID, f, nil)
	ended.Fill(withAnyPaths(result)) // This numbers the questions as the person saw them. A cancelled form has no answers, and stays blank.
	for q := range f.Questions {
		page := ended.Page(q)
		if page.State == answer.Hidden {
			e.addHidden(page, len(result.Answers) > 0)
			continue
		}
		e.addQuestion(page)
		if q < len(result.Answers) {
			e.addAnswer(page, result.Answers[q])
		}
	}
	if result.Note != "" {
		e.addToBoth(ended.NoteLabel(result)+": "+result.Note, "accent", 0)
	}
	e.addUnsent(delivery.Unsent)
	return e
}

// withAnyPaths keeps a sheet from dropping an attachment that was not stored, which may be all of an answer.
func withAnyPaths(result answer.Result) answer.Result {
	return files.Edited(result, func(attached answer.Attachment) (answer.Attachment, bool) {
		attached.Path = cmp.Or(attached.Path, "unstored")
		return attached, true
	})
}

// addUnsent cuts nothing, also in the compact echo.
func (e *echo) addUnsent(unsent broker.Unsent) {
	if unsent.Empty() {
		return
	}
	lines := []echoLine{{sheet.UnsentTitle, "warning", 0}}
	for _, text := range unsent.Texts {
		lines = append(lines, echoLine{text.Label, "muted", 0}, echoLine{safe.Text(text.Text), "text", 3})
	}
	lines = append(lines, echoLine{unsent.Where, "muted", 0})
	e.Compact = append(e.Compact, lines...)
	e.Whole = append(e.Whole, lines...)
}

// addHidden gives a follow-up no number. Without the answers, nobody can tell whether it was asked.
func (e *echo) addHidden(page sheet.Page, hasAnswers bool) {
	label := "Follow-up: "
	if hasAnswers {
		label = "Not asked: "
	}
	e.addToWhole(label+page.Prompt, "muted", 0)
}

func (e *echo) addQuestion(page sheet.Page) {
	e.addToWhole(fmt.Sprintf("%d. %s", page.Number, page.Label), "toolTitle", 0)
	for _, paragraph := range dialog.Describe(page) {
		e.addToWhole(paragraph, "text", 3)
	}
	if page.Extras != nil {
		e.addToWhole(dialog.ExtrasText(page), "muted", 3)
	}
	if page.Choices == nil {
		return
	}
	for i, option := range page.Choices.Options {
		e.addToWhole(fmt.Sprintf("%d) %s", i+1, dialog.OptionLabel(option)), "muted", 3)
	}
}

func (e *echo) addAnswer(page sheet.Page, a answer.Answer) {
	e.addToCompact(fmt.Sprintf("%d. %s", page.Number, page.Prompt), "text", 0)
	for _, line := range a.Summary() {
		if line.Aside {
			e.addToBoth(line.String(), "muted", 5)
		} else {
			e.addToBoth("> "+line.String(), "accent", 3)
		}
	}
}
