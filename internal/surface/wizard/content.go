package wizard

import (
	"strconv"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/tui/screen"
)

// questionText is all that is read before answering, and the prompt's row in it.
func (w *Wizard) questionText(width int) (rows []screen.Line, promptRow int) {
	width = min(width, maxProseWidth)
	rows = w.remember(memoKey{pane: textPane}, func() []screen.Line {
		opening, closing := w.introduction(width)
		blocks := append(opening, recapRows(w.page().Recap, width))
		promptAt := 0
		for _, block := range w.page().Blocks {
			if block.Label == sheet.PromptBlock {
				promptAt = len(blocks)
				blocks = append(blocks, w.prompt(width))
			} else {
				blocks = append(blocks, w.labelled(block, width))
			}
		}
		blocks = append(blocks, w.longPlaceholder(width), w.offer(width))
		blocks = append(blocks, w.spareBlocks(width)...)
		blocks = append(blocks, closing...)
		blocks = append(blocks, w.extras(width))
		room := w.height - headerAndFooterRows - min(w.answerRows(width), w.height/2+2)
		spaced := w.spaces(blocks, room)
		all := paragraphs(spaced, blocks...)
		w.promptRow = len(all) - len(paragraphs(spaced, blocks[promptAt:]...))
		return all
	})
	return rows, w.promptRow
}

// answerRows is about how many rows stand below a question's text.
func (w *Wizard) answerRows(width int) int {
	choices := w.page().Choices
	switch {
	case choices == nil:
		return textAnswerRows
	case w.width >= wideWidth:
		return max(2*choices.Len(), w.detailsEstimate(width/2))
	}
	return 2*choices.Len() + w.detailsEstimate(width)
}

// introduction is the form's description on the first page, and whatever the header and the tab bar had to cut.
// On a low screen the question needs the first rows, so what was cut closes the text.
func (w *Wizard) introduction(width int) (opening, closing [][]screen.Line) {
	page := w.page()
	var title, description, label []screen.Line
	if page.Introduces {
		description = markdown.Lines(w.sheet.Form.Description, width, w.glyphs)
		if whole := screen.Text(w.title, screen.Bold); !whole.Fits(w.titleRoom()) {
			title = screen.Wrap(whole, width)
		}
	}
	if whole := markdown.Label(page.Label, screen.Bold); !whole.Fits(w.tabLabelRoom()) && page.Label != page.Prompt {
		label = screen.Wrap(whole, width)
	}
	if w.roomy() {
		return [][]screen.Line{title, description, label}, nil
	}
	named := func(name string, rows []screen.Line) []screen.Line {
		if rows == nil {
			return nil
		}
		return append([]screen.Line{screen.Text(name, screen.Blue|screen.Bold)}, rows...)
	}
	return [][]screen.Line{description}, [][]screen.Line{named("Topic", label), named("Form", title)}
}

// spaces reports whether blocks get a blank row between them: not where that
// alone would make them scroll.
func (w *Wizard) spaces(blocks [][]screen.Line, room int) bool {
	return w.roomy() && (len(paragraphs(true, blocks...)) <= room || len(paragraphs(false, blocks...)) > w.height)
}

func paragraphs(spaced bool, blocks ...[]screen.Line) []screen.Line {
	var rows []screen.Line
	for _, block := range blocks {
		if len(rows) > 0 && len(block) > 0 && spaced {
			rows = append(rows, nil)
		}
		rows = append(rows, block...)
	}
	return rows
}

func (w *Wizard) prompt(width int) []screen.Line {
	number := screen.Text(strconv.Itoa(w.page().Number)+". ", screen.Accent|screen.Bold)
	if w.onHiddenPage() {
		number = nil // Its number has gone to the next question.
	}
	width -= number.Width()
	rows := markdown.Lines(w.page().Prompt, width, w.glyphs)
	if len(rows) <= maxBoldPromptRows {
		for i := range rows {
			rows[i] = rows[i].Styled(screen.Bold)
		}
	}
	rows = withMark(rows, w.page().Mark, width)
	if remarks := w.page().Remarks(); remarks != nil {
		rows = appendRemark(rows, screen.Text("("+strings.Join(remarks, ", ")+")", screen.Dim), width)
	}
	return screen.Indent(rows, number, screen.Spaces(number.Width()))
}

// appendRemark puts a remark at the end of the last row, or else wraps it below.
func appendRemark(rows []screen.Line, remark screen.Line, width int) []screen.Line {
	if joined := screen.Join(rows[len(rows)-1], screen.Spaces(2), remark); joined.Fits(width) {
		rows[len(rows)-1] = joined
		return rows
	}
	return append(rows, screen.Wrap(remark, width)...)
}

func (w *Wizard) labelled(block sheet.Block, width int) []screen.Line {
	colour := screen.Blue
	switch block.Label {
	case sheet.RecommendationBlock:
		colour = screen.Green
	case sheet.CaveatsBlock:
		colour = screen.Yellow
	}
	if w.page().HasChanged(block) {
		colour = changeStyle
	}
	return underHeading(screen.Text(w.page().LabelOf(block), colour|screen.Bold), markdown.Lines(block.Text, width-2, w.glyphs), width)
}

// underHeading puts one short row beside its heading, and anything longer below.
func underHeading(heading screen.Line, rows []screen.Line, width int) []screen.Line {
	if len(rows) == 0 {
		return nil
	}
	if beside := screen.Join(heading, screen.Spaces(2), rows[0]); len(rows) == 1 && beside.Fits(width) {
		return []screen.Line{beside}
	}
	return append(screen.Wrap(heading, width), screen.Indent(rows, screen.Spaces(2), screen.Spaces(2))...)
}

func (w *Wizard) offer(width int) []screen.Line {
	offer := w.page().Offer
	if offer == nil {
		return nil
	}
	var rows []screen.Line
	for _, line := range offer.Lines() {
		rows = append(rows, lineRows(line, width-2)...)
	}
	return underHeading(screen.Text(offer.Heading(), screen.Magenta|screen.Bold), rows, width)
}

// longPlaceholder repeats a placeholder that one row of the field cannot hold.
func (w *Wizard) longPlaceholder(width int) []screen.Line {
	if rows := screen.WrapText(w.page().Placeholder, screen.Plain, width-2); len(rows) > 1 {
		return underHeading(screen.Text("Hint", screen.Blue|screen.Bold), rows, width)
	}
	return nil
}

// remarks are single rows below a question's answer.
func (w *Wizard) remarks() []screen.Line {
	rows := w.extrasReminder()
	if w.page().State == answer.Skipped {
		rows = append(rows, screen.Text(sheet.SkippedRemark, screen.Dim))
	}
	if note := w.page().Note; note != "" && (w.field == nil || w.field.slot.Kind != sheet.QuestionNote) {
		rows = append(rows, w.startOf("Your note ("+config.Key(config.OnQuestion, config.Note)+")", note))
	}
	if message := w.page().Message; message != "" && !w.inMessage() {
		rows = append(rows, w.startOf("Your message, not sent ("+config.Key(config.OnPage, config.SendBack)+")", message))
	}
	return rows
}

// startOf is as much of a text as one row shows.
func (w *Wizard) startOf(label, text string) screen.Line {
	// One row needs no more than this, at up to four bytes a column.
	start := text[:min(len(text), 4*w.width+4)]
	return screen.Join(screen.Text(label+": ", screen.Dim), screen.Text(start, screen.Italic))
}
