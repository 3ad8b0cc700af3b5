package flat

import (
	"fmt"
	"slices"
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
	// unaskedEntry is a blank that a host can pick.
	unaskedEntry = "No answer, as this question does not apply"
	noEntry      = "No"
	yesEntry     = "Yes"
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
	// listsRows has the ranks whose options stand whole under their fields.
	listsRows map[int]bool
}

func newFields(style Style) fields {
	return fields{style, map[string]*jsonschema.Schema{}, map[int]bool{}}
}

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

// addQuestions reports false if one of them has too many options for a dialog.
func (f fields) addQuestions(s *sheet.Sheet, questions []int) bool {
	for _, q := range questions {
		page := s.Page(q)
		if hasTooManyOptions(page) {
			return false
		}
		f.addQuestion(s, page, conditionOf(s, q, questions))
	}
	return true
}

// conditionOf says when a follow-up applies. It is "" unless the answer that decides this is in the same dialog.
func conditionOf(s *sheet.Sheet, q int, asked []int) string {
	parent, rows, isFollowUp := s.Opener(q)
	if !isFollowUp || !slices.Contains(asked, parent) {
		return ""
	}
	page := s.Page(parent)
	var labels []string
	for _, row := range rows {
		labels = append(labels, safe.Brief(markdown.PlainLabel(page.Choices.Row(row).Label), typedRunes))
	}
	switch {
	case labels == nil:
		return fmt.Sprintf("Only if %d is answered.", page.Number)
	case page.Choices.Several:
		return fmt.Sprintf("Only if %d includes %s.", page.Number, strings.Join(labels, " or "))
	}
	return fmt.Sprintf("Only if %d is %s.", page.Number, strings.Join(labels, " or "))
}

// addQuestion takes the question's [conditionOf].
func (f fields) addQuestion(s *sheet.Sheet, page sheet.Page, condition string) {
	field := f.add(answerKey(page.Question), title(page))
	var entries []entry
	if isRadio(page) {
		entries = radioEntries(page)
	}
	if isRadio(page) && condition != "" && entries[0].value != keepEntry {
		// A host may have no way to pass a list without picking from it.
		entries = slices.Insert(entries, 0, fixedEntry(unaskedEntry))
	}
	field.Description = f.hint(s, page, condition, len(entries))
	switch {
	case page.Input != nil, page.IsRank(), f.typesTicks(page):
		// These are texts that parley reads. A host would round a number, and refuse a date as people type it.
	case isRadio(page) && f.style == Plain:
		for _, listed := range entries {
			field.Enum = append(field.Enum, listed.value)
		}
	case isRadio(page):
		field.OneOf = titled(entries)
	default:
		field.Type = "array"
		field.Items = &jsonschema.Schema{AnyOf: titled(rowEntries(page.Choices))}
	}
	if page.Offer != nil && !isRadio(page) {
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
	if page.State == answer.Answered || awaitsOther(page) {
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

// hint says in one line how a field is answered, after what its title has no room for. entries counts those of a radio's list.
func (f fields) hint(s *sheet.Sheet, page sheet.Page, condition string, entries int) string {
	sentences := []string{f.restOfTitle(page) + dialog.Mark(page)}
	if attached := namesOf(dialog.AttachedLabel, page.Attachments); attached != "" {
		sentences = append(sentences, attached)
	}
	if condition != "" {
		sentences = append(sentences, condition)
	}
	switch {
	case awaitsOther(page):
		sentences = append(sentences, "Blank keeps: "+safe.Brief(tickedLabels(page.Choices), quotedRunes)+".")
	case page.State == answer.Answered:
		inOneLine := strings.NewReplacer("\n(", " (", "\n", "; ").Replace(filledIn(s, page))
		sentences = append(sentences, "Blank keeps: "+safe.Brief(inOneLine, quotedRunes)+".")
	case page.CanSkip && (page.Input != nil || page.IsRank() || problemOf(s, page) != ""):
		sentences = append(sentences, "Blank skips it.")
	case page.CanSkip:
		sentences = append(sentences, "Optional.")
	case condition == "":
		sentences = append(sentences, "Required.")
	}
	sentences = append(sentences, f.howToAnswer(page, entries)...)
	if page.Choices == nil && page.Placeholder != "" {
		sentences = append(sentences, "Hint: "+page.Placeholder)
	}
	if f.style == Clipped {
		sentences = append(sentences, shownNames(page))
	}
	return safe.Line(strings.TrimSpace(strings.Join(sentences, " ")))
}

func (f fields) howToAnswer(page sheet.Page, entries int) []string {
	switch {
	case page.Value() != nil && page.Input.Value.Example != "":
		return []string{"Type " + page.Input.Value.Wanted + ", like " + page.Input.Value.Example + "."}
	case page.Value() != nil:
		return []string{"Type " + page.Input.Value.Wanted + "."}
	case page.Input != nil:
		return nil
	case page.IsRank():
		return []string{dialog.NamesOf(page.Choices).HowToOrder()}
	}
	var sentences []string
	if limits := page.Choices.Limits; limits != (sheet.TickLimits{}) {
		sentences = append(sentences, "Choose "+limits.String()+".")
	}
	switch {
	case f.typesTicks(page) && sentences != nil:
		sentences = append(sentences, fmt.Sprintf("Type their numbers (1 to %d), with spaces between.", page.Choices.Len()))
	case f.typesTicks(page):
		sentences = append(sentences, howToTick(page.Choices))
	case f.style == Stepped && entries > digitRows:
		sentences = append(sentences, "Choose with the arrows: a digit picks its row at once, so 12 picks row 1.")
	}
	return sentences
}

// howToTick gives an example that names only options.
func howToTick(choices *sheet.Choices) string {
	example := "1"
	if options := len(choices.Options); options > 1 {
		example = fmt.Sprintf("1 %d", min(options, 3))
	}
	if choices.Len() == 1 {
		return "Type 1 to tick it."
	}
	return fmt.Sprintf("Type the numbers (1 to %d) of all that apply, as in %s.", choices.Len(), example)
}
