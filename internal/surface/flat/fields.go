package flat

import (
	"fmt"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface/dialog"
	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/text/safe"
)

// These entries of a list are no option. An option's entry starts with its number, and so is none of them.
const (
	keepEntry  = "Keep the answer that is filled in"
	offerEntry = "Take your earlier answer"
	otherEntry = "Other (you write it next)"
	noneEntry  = "None of these"
	skipEntry  = "Skip this question"
	noEntry    = "No"
	yesEntry   = "Yes"
)

// titleRunes keeps a prompt of several paragraphs out of a title. The message has it whole.
const titleRunes = 160

// digitRows is how many rows of a list can be named by one digit.
const digitRows = 9

// entry is one line of a list.
type entry struct {
	value string // The host sends this back. A Plain host shows it too.
	title string
}

func fixedEntry(text string) entry { return entry{text, text} }

// rowEntries has an entry for each row of a question's choices, in their order.
func rowEntries(choices *sheet.Choices) []entry {
	var entries []entry
	for index := range choices.Len() {
		switch row := choices.Row(index); row.Role {
		case sheet.OtherRow:
			entries = append(entries, fixedEntry(otherEntry))
		case sheet.NoneRow:
			entries = append(entries, fixedEntry(noneEntry))
		default:
			label := safe.Line(dialog.OptionLabel(row.Option))
			entries = append(entries, entry{value: fmt.Sprintf("%d. %s", index+1, label), title: label})
		}
	}
	return entries
}

func title(page sheet.Page) string {
	return fmt.Sprintf("%d. %s", page.Number, safe.Brief(markdown.Plain(page.Prompt), titleRunes))
}

// fields are the fields of one dialog.
type fields struct {
	style Style
	byKey map[string]*jsonschema.Schema
}

func newFields(style Style) fields { return fields{style, map[string]*jsonschema.Schema{}} }

func (f fields) dialog(message string) Dialog {
	return Dialog{Message: safe.Text(message), Schema: &jsonschema.Schema{Type: "object", Properties: f.byKey}}
}

// add makes a field for a text.
func (f fields) add(key, title string) *jsonschema.Schema {
	f.byKey[key] = &jsonschema.Schema{Type: "string", Title: safe.Line(title)}
	return f.byKey[key]
}

// addSwitch is no boolean, because a host may start one of those on true.
func (f fields) addSwitch(key, title string) {
	f.add(key, title).Enum = []any{noEntry, yesEntry}
}

// addQuestion takes the lines of the answer that is filled in, if there is one.
func (f fields) addQuestion(page sheet.Page, filledIn []answer.Line) {
	field := f.add(answerKey(page.Question), title(page))
	field.Description = f.hint(page, filledIn)
	isRadio := page.Choices != nil && !page.Choices.Several
	switch {
	case isRadio && f.style == Plain:
		for _, listed := range radioEntries(page) {
			field.Enum = append(field.Enum, listed.value)
		}
	case isRadio:
		field.OneOf = titled(radioEntries(page))
	case page.Choices != nil && !f.typesTicks(page):
		field.Type = "array"
		field.Items = &jsonschema.Schema{AnyOf: titled(rowEntries(page.Choices))}
	}
	if page.Offer != nil && !isRadio {
		f.addSwitch(offerKey(page.Question), fmt.Sprintf("%d. %s?", page.Number, offerEntry))
	}
}

// typesTicks reports whether a question is a checkbox that is answered by typing its rows' numbers.
func (f fields) typesTicks(page sheet.Page) bool {
	return page.Choices != nil && page.Choices.Several && f.style != Clipped
}

// radioEntries starts with the entry that changes nothing, because a host may take the first for a bare Enter.
func radioEntries(page sheet.Page) []entry {
	var entries []entry
	if page.State == answer.Answered {
		entries = append(entries, fixedEntry(keepEntry))
	}
	entries = append(entries, rowEntries(page.Choices)...)
	if page.Offer != nil {
		entries = append(entries, fixedEntry(offerEntry))
	}
	if page.CanSkip {
		entries = append(entries, fixedEntry(skipEntry))
	}
	return entries
}

func titled(entries []entry) []*jsonschema.Schema {
	var schemas []*jsonschema.Schema
	for _, listed := range entries {
		schemas = append(schemas, &jsonschema.Schema{Const: new(any(listed.value)), Title: listed.title})
	}
	return schemas
}

// hint says in one line how a field is answered, after what its title has no room for.
func (f fields) hint(page sheet.Page, filledIn []answer.Line) string {
	sentences := []string{f.restOfTitle(page) + dialog.Mark(page)}
	switch {
	case page.State == answer.Answered:
		inOneLine := strings.NewReplacer("\n(", " (", "\n", "; ").Replace(sheet.Joined(filledIn))
		sentences = append(sentences, "Blank keeps: "+safe.Brief(inOneLine, quotedRunes)+".")
	case page.CanSkip:
		sentences = append(sentences, "Optional.")
	default:
		sentences = append(sentences, "Required.")
	}
	if f.typesTicks(page) {
		sentences = append(sentences, fmt.Sprintf("Type the numbers (1 to %d) of all that apply, as in 1 3.", page.Choices.Len()))
	} else if f.style == Stepped && page.Choices != nil && len(radioEntries(page)) > digitRows {
		sentences = append(sentences, "Choose with the arrows: a digit picks its row at once, so 12 picks row 1.")
	}
	if page.Choices == nil && page.Placeholder != "" {
		sentences = append(sentences, "Hint: "+page.Placeholder)
	}
	return safe.Line(strings.TrimSpace(strings.Join(sentences, " ")))
}
