package dialog

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/sheet"
)

// Describe is all that a form says in one question, as plain paragraphs: all
// but the options' labels and descriptions, which belong to their rows.
func Describe(q *form.Question) []string {
	blocks := labelled(nil, "Context: ", q.Context)
	blocks = append(blocks, q.Prompt)
	blocks = labelled(blocks, "Explanation: ", q.Body)
	blocks = labelled(blocks, "Recommendation: ", q.Recommendation)
	blocks = labelled(blocks, "Caveats: ", q.Caveats)
	for i, o := range q.Options {
		more := labelled(labelled(labelled(nil, "", o.Details), "Preview:\n", o.Preview), "Presenter note: ", o.Note)
		blocks = labelled(blocks, fmt.Sprintf("About option %d, %s:\n", i+1, o.Label), strings.Join(more, "\n"))
	}
	return blocks
}

// OptionLabel is an option with its mark and description.
func OptionLabel(o *form.Option) string {
	label := o.Label
	if o.Recommended {
		label += " (recommended)"
	}
	return strings.Join(labelled([]string{label}, "", o.Description), " - ")
}

// OfferText is an earlier answer with its notes, date and agent.
func OfferText(offer *sheet.Offer) string { return offer.Heading() + ":\n" + indented(offer.Items()) }

func labelled(blocks []string, label, text string) []string {
	if text == "" {
		return blocks
	}
	return append(blocks, label+text)
}

func (d *session) questionText(q int) string {
	question := d.sheet.Question(q)
	heading := fmt.Sprintf("Question %d of %d", q+1, d.sheet.Len())
	if question.Label != fmt.Sprintf("Q%d", q+1) {
		heading += ": " + question.Label
	}
	if d.sheet.Several(q) {
		heading += " (choose any)"
	}
	if d.sheet.CanSkip(q) {
		heading += " (optional)"
	}
	blocks := labelled(nil, "", d.sheet.Form.Title)
	if q == 0 {
		blocks = labelled(blocks, "", d.sheet.Form.Description)
	}
	blocks = append(append(blocks, heading), Describe(question)...)
	if offer := d.sheet.Offer(q); offer != nil {
		blocks = append(blocks, OfferText(offer))
	}
	return strings.Join(labelled(blocks, "Your note: ", d.sheet.Entry(q).Note), "\n\n")
}

func (d *session) choiceRows(q int) []Row {
	var rows []Row
	add := func(key, label string, chosen bool) {
		switch ticks := d.sheet.Several(q) && !d.opts.Multiselect; {
		case ticks && chosen:
			label = "[x] " + label
		case ticks:
			label = "[ ] " + label
		case chosen && d.sheet.Source(q) == answer.FromDefault:
			label += " [default]"
		case chosen:
			label += " [chosen]"
		}
		rows = append(rows, Row{key, label})
	}
	entry := d.sheet.Entry(q)
	for i := range d.sheet.Question(q).Options {
		label := labelled([]string{OptionLabel(&d.sheet.Question(q).Options[i])}, "your note: ", entry.OptionNotes[i])
		add(strconv.Itoa(i+1), strings.Join(label, "; "), d.sheet.Picked(q, i))
	}
	if d.sheet.HasOther(q) {
		add(keyOther, strings.TrimSpace("Other... "+entry.Other), d.sheet.OtherChosen(q))
	}
	if d.sheet.HasNone(q) {
		add(keyNone, "None of these", d.sheet.NoneChosen(q))
	}
	return rows
}

func (d *session) reviewText() string {
	blocks := append(labelled(nil, "", d.sheet.Form.Title), "Review")
	for q := range d.sheet.Len() {
		blocks = append(blocks, fmt.Sprintf("Question %d: %s\n%s", q+1, d.sheet.Question(q).Prompt, indented(d.sheet.Review(q))))
	}
	return strings.Join(labelled(blocks, "Note on the form: ", d.sheet.Note()), "\n\n")
}

func indented(items []sheet.Item) string {
	var lines []string
	for _, item := range items {
		lines = append(lines, "  "+strings.ReplaceAll(item.String(), "\n", "\n  "))
	}
	return strings.Join(lines, "\n")
}
