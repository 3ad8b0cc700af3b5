package answer

import (
	"fmt"
	"strings"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/text/safe"
)

// maxTextWarnings keeps the warnings a footnote to the answers.
const maxTextWarnings = 5

var sourceWords = map[Source]string{
	FromDefault:     "default (filled in by the form and left as it was; not an active choice)",
	FromRecommended: "recommended (taken by accepting all recommendations at once)",
	FromScript:      "script (given by a program, not by a person)",
}

// Text is the result for a model or a transcript. Control characters are
// spelled out, and every further line of a written text starts with "|", so
// that it cannot pass for another answer.
func (r Result) Text() string {
	var out strings.Builder
	out.WriteString(r.headline() + "\n")
	if r.Note != "" {
		label := "Note on the form"
		if r.Status == Returned {
			label = "Their message"
		}
		writeItem(&out, "", label, r.Note)
	}
	for i, a := range r.Answers {
		fmt.Fprintf(&out, "\n%d. %s", i+1, a.String())
	}
	for i, w := range r.Warnings {
		if i == 0 {
			out.WriteString("\nWarnings about the form as sent:\n")
		}
		if i == maxTextWarnings {
			out.WriteString("- and more\n")
			break
		}
		fmt.Fprintf(&out, "- %s\n", safe.Line(strings.TrimPrefix(w.Path+": "+w.Message, ": ")))
	}
	for _, notice := range r.Notices {
		out.WriteString("\n" + safe.Text(notice) + "\n")
	}
	return out.String()
}

func (r Result) headline() string {
	name := "the form"
	if r.Title != "" {
		name += ` "` + safe.Line(r.Title) + `"`
	}
	switch {
	case r.Status == Submitted && r.Via == ViaScript:
		return "A script, not the user, submitted " + name + "."
	case r.Status == Submitted:
		return "The user submitted " + name + "."
	case r.Status == Returned:
		return "The user sent back " + name + " without submitting it. Read their message first; the answers below are not final."
	case r.Status == Cancelled && r.Reason == ByUser:
		return "The user cancelled " + name + ". There are no answers; do not assume any."
	case r.Status == Cancelled:
		return "Asking " + name + " was aborted, not by the user's choice. There are no answers; do not assume any."
	}
	return "Nothing is answered yet in " + name + " (id " + safe.Line(r.ID) + "). Do not assume any answer."
}

// String is the answer's part of [Result.Text]: its id and prompt, then one
// indented item a line.
func (a Answer) String() string {
	const indent = "   "
	var out strings.Builder
	id := safe.Line(a.ID)
	if a.GivenID != "" {
		id += `, sent as "` + safe.Line(a.GivenID) + `"`
	}
	fmt.Fprintf(&out, "[%s] %s\n", id, continued(a.Prompt, indent))
	switch {
	case a.Status == Skipped:
		out.WriteString(indent + "Skipped: passed on purpose, with no answer.\n")
	case a.Status != Answered:
		out.WriteString(indent + "Unanswered: no answer was given.\n")
	case a.Type == form.Text:
		writeItem(&out, indent, "Text", a.Text)
	case len(a.Selected) == 0 && a.Other == "":
		out.WriteString(indent + "None of these: the answer is that no option applies.\n")
	}
	writeChoices(&out, indent, "Selected", a.Selected)
	writeItem(&out, indent, "Other", a.Other)
	writeItem(&out, indent, "Source", sourceWords[a.Source])
	writeChoices(&out, indent, "Not chosen", a.NotChosen)
	writeItem(&out, indent, "Note", a.Note)
	return out.String()
}

func writeChoices(out *strings.Builder, indent, label string, choices []Choice) {
	for _, c := range choices {
		fmt.Fprintf(out, "%s%s: %s (value: %s)\n", indent, label, safe.Line(c.Label), continued(c.Value, indent+"  "))
		writeItem(out, indent+"  ", "Presenter note", c.PresenterNote)
		writeItem(out, indent+"  ", "Response note", c.ResponseNote)
	}
}

func writeItem(out *strings.Builder, indent, label, text string) {
	if text != "" {
		fmt.Fprintf(out, "%s%s: %s\n", indent, label, continued(text, indent+"  "))
	}
}

func continued(text, indent string) string {
	return strings.ReplaceAll(safe.Text(text), "\n", "\n"+indent+"| ")
}
