// Package flat asks a whole form in one dialog of simple fields, as an MCP
// host's elicitation does.
//
// Some hosts take no arrays and sort fields by key, so a checkbox is a boolean
// for each option and the keys sort in form order. No field has a default,
// which would come back looking like a choice.
package flat

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/surface/dialog"
	"github.com/parley/parley/internal/text/safe"
)

const (
	maxFields      = 200
	maxEnumOptions = 500
	// dropNoteKey sorts after the keys of every question.
	dropNoteKey = "without_note"
	quotedRunes = 200
)

var formNote = sheet.Slot{Kind: sheet.FormNote}

func answerKey(q int) string       { return fmt.Sprintf("q%03d", q+1) }
func tickKey(q, option int) string { return fmt.Sprintf("%s_%03d", answerKey(q), option+1) }
func offerKey(q int) string        { return answerKey(q) + "_earlier" }
func noneKey(q int) string         { return answerKey(q) + "_none" }
func otherKey(q int) string        { return answerKey(q) + "_other" }
func noteKey(q int) string         { return answerKey(q) + "_remark" }

func optionLabels(choices *sheet.Choices) []string {
	var labels []string
	for i, option := range choices.Options {
		labels = append(labels, safe.Line(fmt.Sprintf("%d. %s", i+1, dialog.OptionLabel(option))))
	}
	return labels
}

// Dialog is what a host shows.
type Dialog struct {
	Message string
	Schema  *jsonschema.Schema
}

// Draw makes the dialog for a sheet. It reports false for a form that is too large for one.
func Draw(s *sheet.Sheet) (Dialog, bool) {
	all := fields{}
	for _, q := range s.Visible() {
		page := s.Page(q)
		if len(all) > maxFields || page.Choices != nil && len(page.Choices.Options) > maxEnumOptions {
			return Dialog{}, false
		}
		all.addQuestion(page, describe(page, s.Review(q), s.SpareLines(q)))
	}
	message := cmp.Or(strings.TrimSpace(s.Form.Title+"\n\n"+s.Form.Description), "Please answer these questions.")
	if note := s.Read(formNote); note != "" {
		message += "\n\nYour note on the form goes with these answers: " + note
		all.add(dropNoteKey, "boolean", "Leave out your note on the form").Description = safe.Text(note)
	}
	if s.Touched() {
		next := cmp.Or[error](stillOpen(s), sheet.Refusal("Please look it over."))
		message = fmt.Sprintf("What you entered is kept. %v\n\n%s", next, message)
	}
	return Dialog{Message: safe.Text(message), Schema: &jsonschema.Schema{Type: "object", Properties: all}}, true
}

// Stamp names all that a dialog shows of a sheet besides the form: what is entered, and the earlier answers.
func Stamp(s *sheet.Sheet) string {
	entered, _ := json.Marshal(s.Draft())
	parts := []string{string(entered)}
	for _, q := range s.Visible() {
		if offer := s.Page(q).Offer; offer != nil {
			parts = append(parts, offer.Key())
		}
	}
	return store.Key(parts...)
}

// stillOpen names the first required question that has no answer. It is nil if there is none.
func stillOpen(s *sheet.Sheet) error {
	missing := s.Missing()
	if len(missing) == 0 {
		return nil
	}
	return sheet.Refusal(fmt.Sprintf("Question %d still needs an answer.", s.Page(missing[0]).Number))
}

type fields map[string]*jsonschema.Schema

func (f fields) add(key, kind, title string) *jsonschema.Schema {
	f[key] = &jsonschema.Schema{Type: kind, Title: safe.Line(title)}
	return f[key]
}

// addQuestion puts the description on the question's first field.
func (f fields) addQuestion(page sheet.Page, description string) {
	q := page.Question
	name := fmt.Sprintf("%d. %s", page.Number, page.Label)
	if page.Choices != nil {
		f.addChoices(page, name).Description = description
	} else {
		f.add(answerKey(q), "string", name).Description = description
	}
	if page.Offer != nil {
		f.add(offerKey(q), "boolean", name+": take your earlier answer").Description = safe.Text(dialog.OfferText(page.Offer))
	}
	note := f.add(noteKey(q), "string", name+": a note (optional)")
	if page.Note != "" {
		note.Description = safe.Text("Leave blank to keep: " + page.Note)
	}
}

// addChoices returns the first field that it added.
func (f fields) addChoices(page sheet.Page, name string) *jsonschema.Schema {
	q := page.Question
	_, hasNone := page.Choices.Find(sheet.NoneRow)
	_, hasOther := page.Choices.Find(sheet.OtherRow)
	// In a required checkbox, this field is how the person gives up their ticks for Other alone.
	if hasNone || hasOther && hasOwnTicks(page) {
		f.add(noneKey(q), "boolean", name+": none of these")
	}
	if hasOther {
		f.add(otherKey(q), "string", name+": other, in your own words")
	}
	labels := optionLabels(page.Choices)
	if page.Choices.Several {
		for i, label := range labels {
			f.add(tickKey(q, i), "boolean", name+": "+label)
		}
		return f[tickKey(q, 0)]
	}
	field := f.add(answerKey(q), "string", name)
	for _, label := range labels {
		field.Enum = append(field.Enum, label)
	}
	return field
}

func describe(page sheet.Page, review, spares []answer.Line) string {
	lines := dialog.Describe(page)
	switch {
	case page.State == answer.Answered:
		lines = append(lines, "Leave blank to keep:")
		for _, line := range review {
			lines = append(lines, line.String())
		}
	case page.CanSkip:
		lines = append(lines, "(optional)")
	default:
		lines = append(lines, "(required)")
	}
	if page.State != answer.Answered {
		// The first line only says that there is no answer. The others are notes, which are sent all the same.
		for _, line := range review[1:] {
			lines = append(lines, line.String())
		}
	}
	for _, spare := range spares {
		lines = append(lines, spare.Label+": "+safe.Brief(spare.Text, quotedRunes))
	}
	if page.Choices != nil {
		lines = append(lines, howToChange(page)...)
	}
	return safe.Text(strings.Join(lines, "\n"))
}

// howToChange says what a new reply does to the choices that are already there.
func howToChange(page sheet.Page) []string {
	_, hasNone := page.Choices.Find(sheet.NoneRow)
	_, hasOther := page.Choices.Find(sheet.OtherRow)
	holdsOther := chosenOther(page.Choices) != ""
	var lines []string
	switch {
	case !page.Choices.Several && holdsOther:
		lines = append(lines, "If you choose an option, Other becomes the note.")
	case hasOwnTicks(page) && hasOther:
		lines = append(lines, `New ticks replace these ticks. Other is added to them, unless you tick "none of these".`)
	case hasOwnTicks(page):
		lines = append(lines, "New ticks replace these ticks.")
	case holdsOther:
		lines = append(lines, "Ticks are added to Other.")
	}
	if holdsOther && hasNone {
		lines = append(lines, `With only "none of these", Other becomes the note.`)
	}
	return lines
}

// hasOwnTicks reports whether a checkbox has options that the person ticked, as opposed to a default.
func hasOwnTicks(page sheet.Page) bool {
	chosen := page.Choices.Chosen()
	hasTicks := len(chosen) > 0 && chosen[0] < len(page.Choices.Options)
	return page.Choices.Several && hasTicks && page.Source == answer.FromUser
}

// chosenOther is the Other text if that is part of the answer, and else "".
func chosenOther(choices *sheet.Choices) string {
	index, offered := choices.Find(sheet.OtherRow)
	if !offered || !choices.Row(index).Chosen {
		return ""
	}
	return choices.Row(index).Written
}
