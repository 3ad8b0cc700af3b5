package pi

import (
	"fmt"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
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
	Colour string `json:"colour"` // a colour of pi's theme
	Indent int    `json:"indent"`
}

var outcomes = map[answer.Status]echoLine{
	answer.Submitted: {Text: "Submitted", Colour: "success"},
	answer.Returned:  {Text: "Sent back", Colour: "warning"},
	answer.Cancelled: {Text: "Cancelled", Colour: "warning"},
}

func echoOf(f form.Form, result answer.Result, remark string) echo {
	var e echo
	whole := func(text, colour string, indent int) {
		if text != "" {
			e.Whole = append(e.Whole, echoLine{safe.Text(text), colour, indent})
		}
	}
	compact := func(text, colour string, indent int) {
		e.Compact = append(e.Compact, echoLine{safe.Brief(text, compactLength), colour, indent})
	}
	both := func(text, colour string, indent int) {
		whole(text, colour, indent)
		compact(text, colour, indent)
	}
	outcome := outcomes[result.Status]
	if result.Reason == answer.Aborted {
		outcome.Text = "Aborted"
	}
	both(strings.TrimSuffix(outcome.Text+": "+f.Title, ": "), outcome.Colour, 0)
	if remark != "" {
		both(remark, "muted", 0)
	}
	whole(f.Description, "muted", 0)
	for q := range f.Questions {
		question := &f.Questions[q]
		whole(fmt.Sprintf("%d. %s", q+1, question.Label), "toolTitle", 0)
		for _, block := range dialog.Describe(question) {
			whole(block, "text", 3)
		}
		for i := range question.Options {
			whole(fmt.Sprintf("%d) %s", i+1, dialog.OptionLabel(&question.Options[i])), "muted", 3)
		}
		if q >= len(result.Answers) {
			continue
		}
		compact(fmt.Sprintf("%d. %s", q+1, question.Prompt), "text", 0)
		for _, item := range sheet.Summary(result.Answers[q]) {
			if item.Aside {
				both(item.String(), "muted", 5)
			} else {
				both("> "+item.String(), "accent", 3)
			}
		}
	}
	if result.Note != "" {
		both("Note on the form: "+result.Note, "accent", 0)
	}
	return e
}
