package answer

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/text/safe"
	"github.com/parley/parley/internal/text/typed"
)

// Line is one line of an answer as a person reads it. Its text is as it was
// written, so it may hold line breaks and control characters.
type Line struct {
	Label string `json:"label,omitempty"` // Label says what Text is. It is empty for the answer itself.
	Text  string `json:"text"`
	Aside bool   `json:"aside,omitempty"` // Aside marks a note or a remark, as opposed to an answer.
}

// String puts the label before the text.
func (l Line) String() string {
	if l.Label == "" {
		return l.Text
	}
	return l.Label + ": " + l.Text
}

// Summary lists the answer and its notes for the person who gave it, as the
// review does. It is never empty.
func (a Answer) Summary() []Line {
	var lines []Line
	for _, p := range a.parts() {
		if p.forPerson.Text != "" {
			lines = append(lines, p.forPerson)
		}
	}
	return lines
}

// String is the answer's part of [Result.Text]: its id and prompt, then one
// indented item a line.
func (a Answer) String() string {
	var out strings.Builder
	id := safe.Line(a.ID)
	if a.GivenID != "" {
		id += `, sent as "` + safe.Line(a.GivenID) + `"`
	}
	fmt.Fprintf(&out, "[%s] %s\n", id, safe.Continued(a.Prompt, itemIndent))
	for _, p := range a.parts() {
		indent := itemIndent
		if p.underChoice {
			indent += "  "
		}
		writeItem(&out, indent, p.forModel.Label, p.forModel.Text)
	}
	return out.String()
}

const itemIndent = "   "

// part is one thing that an answer says, in the words for each of its two
// readers. A reader whose line has no text is not told that part.
type part struct {
	forPerson   Line
	forModel    Line
	underChoice bool
}

// parts is the one place where an answer is put into words.
func (a Answer) parts() []part {
	parts := []part{a.statusPart()}
	for _, c := range a.Selected {
		parts = append(parts,
			part{forPerson: Line{Text: c.Label}, forModel: c.line("Selected")},
			notePart("Presenter note", "Presenter note", c.PresenterNote),
			notePart("Your note", "Response note", c.ResponseNote),
		)
	}
	for index, c := range a.Ranked {
		parts = append(parts,
			part{forPerson: Line{Text: fmt.Sprintf("%d. %s", index+1, c.Label)}, forModel: c.line(fmt.Sprintf("Rank %d", index+1))},
			notePart("Presenter note", "Presenter note", c.PresenterNote),
			notePart("Your note", "Response note", c.ResponseNote),
		)
	}
	amount := strings.TrimSpace(string(a.Number) + " " + a.Unit)
	other := Line{Label: "Other", Text: a.Other}
	parts = append(parts,
		part{forPerson: other, forModel: other},
		part{forPerson: Line{Text: a.Text}, forModel: Line{Label: "Text", Text: a.Text}},
		part{forPerson: Line{Text: amount}, forModel: Line{Label: "Number", Text: amount}},
		part{forPerson: Line{Text: typed.InWords(a.Date)}, forModel: Line{Label: "Date", Text: a.Date}},
		a.sourcePart(),
	)
	for _, attached := range a.Attachments {
		parts = append(parts, attached.parts()...)
	}
	for _, c := range a.NotChosen {
		parts = append(parts,
			part{forModel: c.line("Not chosen")},
			part{forModel: Line{Label: "Presenter note", Text: c.PresenterNote}, underChoice: true},
			notePart("Note on "+c.Label+" (not chosen)", "Response note", c.ResponseNote),
		)
	}
	note := Line{Label: "Note", Text: a.Note, Aside: true}
	return append(parts, part{forPerson: note, forModel: note})
}

// statusPart speaks for an answer that has nothing else to show.
func (a Answer) statusPart() part {
	switch {
	case a.Status == Skipped:
		return part{
			forPerson: Line{Text: "Skipped", Aside: true},
			forModel:  Line{Label: "Skipped", Text: "passed on purpose, with no answer."},
		}
	case a.Status == Hidden:
		return part{
			forPerson: Line{Text: "Not asked", Aside: true},
			forModel:  Line{Label: "Hidden", Text: "not asked, because its showIf did not hold."},
		}
	case a.Status != Answered:
		return part{
			forPerson: Line{Text: "Not answered", Aside: true},
			forModel:  Line{Label: "Unanswered", Text: "no answer was given."},
		}
	case a.Type == form.Text:
		// It may hold only an attachment.
	case len(a.Selected)+len(a.Ranked) == 0 && a.Other == "" && a.Text == "" && a.Number == "" && a.Date == "":
		return part{
			forPerson: Line{Text: "None of these"},
			forModel:  Line{Label: "None of these", Text: "the answer is that no option applies."},
		}
	}
	return part{}
}

// sourcePart names every source but the person's own choice.
func (a Answer) sourcePart() part {
	var forPerson, forModel string
	switch a.Source {
	case FromDefault:
		forPerson = "(default, left as filled in)"
		forModel = "default (filled in by the form and left as it was; not an active choice)"
	case FromRecommended:
		forPerson = "(accepted recommendation)"
		forModel = "recommended (taken by accepting all recommendations at once)"
	case FromScript:
		forPerson = "(given by a script)"
		forModel = "script (given by a program, not by a person)"
	}
	return part{forPerson: Line{Text: forPerson, Aside: true}, forModel: Line{Label: "Source", Text: forModel}}
}

func notePart(personLabel, modelLabel, text string) part {
	return part{
		forPerson:   Line{Label: personLabel, Text: text, Aside: true},
		forModel:    Line{Label: modelLabel, Text: text},
		underChoice: true,
	}
}

// parts give the path a line of its own, so that no name can pass for one.
func (a Attachment) parts() []part {
	size := typed.Size(a.Bytes)
	path := cmp.Or(a.Path, "none, because no copy is kept")
	return []part{
		{
			forPerson: Line{Label: "Attached", Text: fmt.Sprintf("%s (%s)", safe.Line(a.Name), size)},
			forModel:  Line{Label: "Attachment", Text: fmt.Sprintf("%s (%s, %s)", safe.Line(a.Name), a.MediaType, size)},
		},
		{forModel: Line{Label: "Path", Text: path}, underChoice: true},
	}
}

// line names a choice for a model, which needs its value too.
func (c Choice) line(label string) Line {
	return Line{Label: label, Text: fmt.Sprintf("%s (value: %s)", safe.Line(c.Label), c.Value)}
}
