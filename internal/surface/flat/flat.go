// Package flat asks a whole form in one dialog of simple fields, as an MCP
// host's elicitation does. What a reply opens or gets wrong is asked in a further dialog.
//
// A question has one field, whose title is the question, and the message holds
// what there is to read. The keys sort in form order, because some hosts sort
// fields by key. No field has a default, which would come back looking like a choice.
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
)

const (
	maxFields = 200
	// A radio's list can be scrolled, but a checkbox's or a rank's has to be read through.
	maxRadioOptions    = 500
	maxCheckboxOptions = 200

	// These keys sort after those of every question.
	formNoteKey = "remark"
	dropNoteKey = "without_note"
)

var formNote = sheet.Slot{Kind: sheet.FormNote}

func answerKey(q int) string { return fmt.Sprintf("q%03d", q+1) }
func offerKey(q int) string  { return answerKey(q) + "_earlier" }
func otherKey(q int) string  { return answerKey(q) + "_other" }

// Style is how a host draws a dialog.
type Style int

// The styles.
const (
	// Plain is for a host of which nothing is known. It gets only the oldest kinds of field.
	Plain Style = iota
	// Clipped shows four lines of the message, and one line of each other text.
	Clipped
	// Stepped shows one field at a time under the whole message, and cannot scroll. It takes no list of ticks.
	Stepped
)

// Screen is where a dialog is shown.
type Screen struct {
	Style Style
	// ReadAll tells how to read the whole form, for when the dialog may not show it all.
	ReadAll string
	// Refusal says why the person's last reply did not end the form. It is "" if that is not known.
	Refusal string
}

// Dialog is what a host shows.
type Dialog struct {
	Message string
	Schema  *jsonschema.Schema
}

// Draw makes the dialog for a sheet. It reports false for a form that is too large for one.
func Draw(s *sheet.Sheet, screen Screen) (Dialog, bool) {
	all := newFields(screen.Style)
	if !all.addQuestions(s, s.Visible()) {
		return Dialog{}, false
	}
	all.add(formNoteKey, "A note on the form (optional)").Description = howToSendBack
	if s.Read(formNote) != "" {
		all.addSwitch(dropNoteKey, "Leave out your earlier note on the form?")
	}
	if len(all.byKey) > maxFields {
		return Dialog{}, false
	}
	introduction := s.Form.Title + "\n" + s.Form.Description + "\n" + dialog.IntroFilesText(s)
	heading := cmp.Or(strings.TrimSpace(introduction), "Please answer these questions.")
	return all.dialog(arrange(s, s.Visible(), opening{stateOf(s, screen.Refusal), heading}, screen, all)), true
}

func hasTooManyOptions(page sheet.Page) bool {
	switch {
	case page.Choices == nil:
		return false
	case page.Choices.Several, page.IsRank():
		return len(page.Choices.Options) > maxCheckboxOptions
	}
	return len(page.Choices.Options) > maxRadioOptions
}

func isRadio(page sheet.Page) bool {
	return page.Choices != nil && !page.Choices.Several && !page.IsRank()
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

// stillOpen names the first question that stands in the way of a submit. It is nil if there is none.
func stillOpen(s *sheet.Sheet) error {
	for _, q := range s.Visible() {
		switch page := s.Page(q); {
		case awaitsOther(page):
			return sheet.Refusal(fmt.Sprintf("Question %d still needs your text for Other.", page.Number))
		case page.Missing:
			return sheet.Refusal(fmt.Sprintf("Question %d still needs an answer.", page.Number))
		}
	}
	return nil
}

func awaitsOther(page sheet.Page) bool { return page.Choices != nil && page.Choices.AwaitsOther() }

// hasOwnTicks reports whether a checkbox has options that the person ticked, as opposed to a default.
func hasOwnTicks(page sheet.Page) bool {
	chosen := page.Choices.Chosen()
	hasTicks := len(chosen) > 0 && chosen[0] < len(page.Choices.Options)
	return page.Choices.Several && hasTicks && isOwn(page)
}

// isOwn reports whether the person entered what a question holds. Ticks that pass a limit are no answer, and so have no source.
func isOwn(page sheet.Page) bool { return page.Source == answer.FromUser || page.Problem != "" }

// chosenOther is the Other text if that is part of the answer, and else "".
func chosenOther(choices *sheet.Choices) string {
	index, offered := choices.Find(sheet.OtherRow)
	if !offered || !choices.Row(index).Chosen {
		return ""
	}
	return choices.Row(index).Written
}
