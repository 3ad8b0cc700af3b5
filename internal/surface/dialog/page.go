package dialog

import (
	"fmt"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/sheet"
)

// This file draws a page as plain text.

// paragraphs gathers pieces of text.
type paragraphs []string

// add puts a label before a text. It adds nothing for an empty text.
func (p *paragraphs) add(label, text string) {
	if text != "" {
		*p = append(*p, label+text)
	}
}

// Describe is all that a form says in one question, as plain paragraphs. It
// leaves out the options' labels and descriptions, which belong to their rows.
func Describe(page sheet.Page) []string {
	var text paragraphs
	for _, block := range page.Blocks {
		text.add("", answer.Line{Label: page.LabelOf(block), Text: block.Text}.String())
	}
	text.add("", FilesText(ShownLabel, page.Files))
	if page.Choices == nil {
		return text
	}
	for i, option := range page.Choices.Options {
		var more paragraphs
		more.add("", option.Details)
		more.add("Preview:\n", option.Preview)
		more.add("", FilesText(ShownLabel, page.Choices.Files(i)))
		more.add("Presenter note: ", option.Note)
		text.add(fmt.Sprintf("About option %d, %s:\n", i+1, option.Label), strings.Join(more, "\n"))
	}
	return text
}

// Heading says which question a page is, with its label if that says more.
func Heading(page sheet.Page) string {
	if page.HasOwnLabel() {
		return page.Heading + ": " + page.Label + Mark(page)
	}
	return page.Heading + Mark(page)
}

// Mark follows the name of a question that is new or changed. It is "" for any other.
func Mark(page sheet.Page) string {
	if page.Mark == "" {
		return ""
	}
	return " (" + page.Mark + ")"
}

// OptionLabel is an option with its mark and description.
func OptionLabel(option form.Option) string {
	label := option.Label
	if option.Recommended {
		label += " (recommended)"
	}
	if option.Description != "" {
		label += " - " + option.Description
	}
	return label
}

// OfferText is an earlier answer with its notes, date and agent.
func OfferText(offer *sheet.Offer) string { return offer.Heading() + ":\n" + Indented(offer.Lines()) }

func (d *session) questionText(page sheet.Page) string {
	heading := Heading(page)
	for _, remark := range page.Remarks() {
		heading += " (" + remark + ")"
	}
	var text paragraphs
	text.add("", d.sheet.Form.Title)
	if page.Introduces {
		text.add("", d.sheet.Form.Description)
		text.add("", FilesText(ShownLabel, page.IntroFiles))
	}
	text.add("", heading)
	text.add("", sheet.Joined(page.Recap))
	text = append(text, Describe(page)...)
	text.add("", d.extrasText(page))
	if page.Offer != nil {
		text.add("", OfferText(page.Offer))
	}
	if !d.opts.FileCommands {
		text.add("", FilesText(AttachedLabel, page.Attachments))
	}
	text.add("Your note: ", page.Note)
	text.add(sheet.LeftMessageLabel+": ", page.Message)
	text.add("", sheet.Joined(d.sheet.SpareLines(page.Question)))
	if page.State == answer.Skipped {
		text.add("", sheet.SkippedRemark)
	}
	return strings.Join(text, "\n\n")
}

func (d *session) extrasText(page sheet.Page) string {
	switch {
	case page.Extras == nil:
		return ""
	case d.showsExtras[page.Question]:
		return ExtrasText(page)
	case page.Input != nil && !d.offersCommandsFirst(page):
		return page.ExtrasRemark() + " Reply /" + keyMore + " to read it."
	}
	return page.ExtrasRemark() + ` Choose "` + moreLabel + `" to read it.`
}

// ExtrasText is the remark on a page's extras, with all of them under it.
func ExtrasText(page sheet.Page) string { return page.ExtrasRemark() + "\n" + Indented(page.Extras) }

func (d *session) choiceRows(page sheet.Page) []Row {
	var rows []Row
	showsBoxes := page.Choices.Several && !d.opts.Multiselect
	for index := range page.Choices.Len() {
		row := page.Choices.Row(index)
		label := OptionLabel(row.Option)
		if advice := page.Choices.Advice(index); advice != "" {
			label += " (" + advice + ")"
		}
		if row.Changed {
			label += " (" + sheet.ChangedMark + ")"
		}
		switch {
		case row.OpensField:
			label = strings.TrimSpace(label + "... " + row.Written)
		case row.Written != "":
			label += "; your note: " + row.Written
		}
		switch {
		case showsBoxes && row.Chosen:
			label = "[x] " + label
		case showsBoxes:
			label = "[ ] " + label
		case row.Chosen && page.Source == answer.FromDefault:
			label += " [default]"
		case row.Chosen:
			label += " [chosen]"
		}
		rows = append(rows, Row{Key: rowKey(row, index), Label: label, Name: row.Label})
	}
	return rows
}

// Indented puts the lines of an answer under a heading.
func Indented(lines []answer.Line) string {
	return "  " + strings.ReplaceAll(sheet.Joined(lines), "\n", "\n  ")
}
