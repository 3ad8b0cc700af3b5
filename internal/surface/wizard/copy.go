package wizard

import (
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/text/safe"
)

// The wizard takes the mouse, so the terminal's own way to select text does not work.

// CopyRequest returns, once, the text that the person wants on the clipboard.
func (w *Wizard) CopyRequest() (text string, wanted bool) {
	text = w.copied
	w.copied = ""
	return text, text != ""
}

func (w *Wizard) copyPage() {
	if w.browsing.link != "" {
		w.copied = w.browsing.link
		w.notice = "Copied the link: " + w.browsing.link
		return
	}
	var parts []string
	what := "the review"
	if w.at.OnReview() {
		parts = w.reviewParts()
	} else {
		parts, what = w.questionParts()
	}
	// A control character would act wherever the text is pasted.
	w.copied = safe.Text(strings.Join(parts, "\n\n"))
	w.notice = "Copied " + what + "."
}

func (w *Wizard) questionParts() (parts []string, what string) {
	for _, block := range w.page().Blocks {
		parts = append(parts, answer.Line{Label: block.Label, Text: block.Text}.String())
	}
	parts = append(parts, w.fileParts(w.page().Files)...)
	if w.here().showsExtras {
		parts = append(parts, sheet.Joined(w.page().Extras))
	}
	if w.page().Choices == nil || w.focusedRow().Role != sheet.OptionRow {
		return parts, "the question"
	}
	option := w.focusedRow().Option
	for _, text := range []string{option.Label, option.Description, option.Details, option.Preview} {
		if text != "" {
			parts = append(parts, text)
		}
	}
	return append(parts, w.fileParts(w.page().Choices.Files(w.here().focus))...), "the question and this option"
}

// fileParts give each file's name and path, and the content of a text file that is on screen or near it.
func (w *Wizard) fileParts(shown []sheet.File) []string {
	var parts []string
	for _, file := range shown {
		parts = append(parts, file.Line("File").String())
		if text := w.shelf.find(file.ID).text; text != "" {
			parts = append(parts, text)
		}
	}
	return parts
}

func (w *Wizard) reviewParts() []string {
	var parts []string
	for _, q := range w.sheet.Visible() {
		parts = append(parts, w.sheet.Page(q).Prompt+"\n"+sheet.Joined(w.reviewLines(q)))
	}
	if lines := w.formNoteLines(); lines != nil {
		parts = append(parts, sheet.Joined(lines))
	}
	return parts
}
