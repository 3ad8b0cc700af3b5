package wizard

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/tui/screen"
)

// memoKey names rows that were rendered for this page and size.
type memoKey struct {
	pane            paneID
	row             int
	focused, picked bool
	text            string
}

func (w *Wizard) remember(key memoKey, render func() []screen.Line) []screen.Line {
	rows, known := w.memo[key]
	if !known {
		if len(w.memo) >= maxRemembered {
			for old := range w.memo {
				if old.pane != textPane {
					delete(w.memo, old)
				}
			}
		}
		rows = render()
		w.memo[key] = rows
	}
	return rows
}

// questionText is all that is read before answering, and the prompt's row in it.
func (w *Wizard) questionText(width int) (rows []screen.Line, promptRow int) {
	width = min(width, maxProseWidth)
	rows = w.remember(memoKey{pane: textPane}, func() []screen.Line {
		q := w.sheet.Question(w.page)
		after := [][]screen.Line{
			w.prompt(width),
			w.labelled("Explanation", screen.Blue, q.Body, width),
			w.labelled("Recommendation", screen.Green, q.Recommendation, width),
			w.labelled("Caveats", screen.Yellow, q.Caveats, width),
			w.longPlaceholder(width),
			w.offer(width),
		}
		blocks := append(w.beforePrompt(width), after...)
		spaced := w.spaces(blocks, w.height-headerAndFooterRows-min(w.answerRows(width), w.height/2+2))
		all := paragraphs(spaced, blocks...)
		w.promptRow = len(all) - len(paragraphs(spaced, after...))
		return all
	})
	return rows, w.promptRow
}

// answerRows is about how many rows stand below a question's text.
func (w *Wizard) answerRows(width int) int {
	if w.sheet.IsText(w.page) {
		return textAnswerRows
	}
	if w.width >= wideWidth {
		return max(2*w.rowCount(), w.detailsEstimate(width/2))
	}
	return 2*w.rowCount() + w.detailsEstimate(width)
}

// beforePrompt also holds whatever the header and the tab bar had to cut.
func (w *Wizard) beforePrompt(width int) [][]screen.Line {
	q := w.sheet.Question(w.page)
	var title, description, label []screen.Line
	if w.page == 0 {
		description = markdown.Lines(w.sheet.Form.Description, width, w.glyphs)
		if whole := screen.Text(w.sheet.Form.Title, screen.Bold); !whole.Fits(w.titleRoom()) {
			title = screen.Wrap(whole, width)
		}
	}
	if whole := markdown.Label(q.Label, screen.Bold); !whole.Fits(w.tabLabelRoom()) && q.Label != q.Prompt {
		label = screen.Wrap(whole, width)
	}
	return [][]screen.Line{title, description, label, w.labelled("Context", screen.Blue, q.Context, width)}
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
	number := screen.Text(strconv.Itoa(w.page+1)+". ", screen.Accent|screen.Bold)
	width -= number.Width()
	rows := markdown.Lines(w.sheet.Question(w.page).Prompt, width, w.glyphs)
	if len(rows) <= maxBoldPromptRows {
		for i := range rows {
			rows[i] = rows[i].Styled(screen.Bold)
		}
	}
	var remarks []string
	if w.sheet.Several(w.page) {
		remarks = append(remarks, "choose any")
	}
	if w.sheet.CanSkip(w.page) {
		remarks = append(remarks, "optional")
	}
	if remarks != nil {
		rows = appendRemark(rows, screen.Text("("+strings.Join(remarks, ", ")+")", screen.Dim), width)
	}
	return screen.Indent(rows, number, screen.Spaces(number.Width()))
}

// appendRemark puts a short remark at the end of the last row, or else below it.
func appendRemark(rows []screen.Line, remark screen.Line, width int) []screen.Line {
	if joined := screen.Join(rows[len(rows)-1], screen.Spaces(2), remark); joined.Fits(width) {
		rows[len(rows)-1] = joined
		return rows
	}
	return append(rows, remark)
}

func (w *Wizard) labelled(label string, colour screen.Style, text string, width int) []screen.Line {
	return underHeading(screen.Text(label, colour|screen.Bold), markdown.Lines(text, width-2, w.glyphs), width)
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
	offer := w.sheet.Offer(w.page)
	if offer == nil {
		return nil
	}
	var rows []screen.Line
	for _, item := range offer.Items() {
		rows = append(rows, itemRows(item, width-2)...)
	}
	return underHeading(screen.Text(offer.Heading(), screen.Magenta|screen.Bold), rows, width)
}

// longPlaceholder repeats a placeholder that one row of the field cannot hold.
func (w *Wizard) longPlaceholder(width int) []screen.Line {
	if rows := screen.WrapText(w.sheet.Question(w.page).Placeholder, screen.Plain, width-2); len(rows) > 1 {
		return underHeading(screen.Text("Hint", screen.Blue|screen.Bold), rows, width)
	}
	return nil
}

func (w *Wizard) optionList(width int) screen.List {
	return screen.List{Count: w.itemCount(), Item: func(item int) []screen.Line {
		row := w.rowOf(item)
		key := memoKey{pane: listPane, row: row, focused: row == w.here().focus}
		slot := sheet.Slot{Kind: sheet.OptionNote, Question: w.page, Option: row}
		switch {
		case w.isOption(row):
			key.picked = w.sheet.Picked(w.page, row)
		case w.isOther(row):
			key.picked, slot = w.sheet.OtherChosen(w.page), sheet.Slot{Kind: sheet.OtherAnswer, Question: w.page}
		default:
			key.picked = w.sheet.NoneChosen(w.page)
		}
		if w.field == nil || w.field.slot != slot {
			key.text = w.sheet.Read(slot)
		}
		return w.remember(key, func() []screen.Line { return w.optionRows(key, width) })
	}}
}

func (w *Wizard) optionLead(key memoKey) screen.Line {
	marks := [2]string{w.glyphs.RadioOff, w.glyphs.RadioOn}
	if w.sheet.Several(w.page) {
		marks = [2]string{w.glyphs.BoxOff, w.glyphs.BoxOn}
	}
	mark := screen.Text(marks[0]+" ", screen.Plain)
	if key.picked {
		mark = screen.Text(marks[1]+" ", screen.Green|screen.Bold)
	}
	number := fmt.Sprintf("%*d ", len(strconv.Itoa(w.rowCount())), key.row+1)
	return screen.Join(w.focusMark(key.focused), screen.Text(number, screen.Dim), mark)
}

func (w *Wizard) optionRows(key memoKey, width int) []screen.Line {
	lead, style := w.optionLead(key), screen.Plain
	if width = min(width, maxProseWidth) - lead.Width(); key.focused {
		style = screen.Accent | screen.Bold
	}
	o, written := form.Option{Label: "None of these"}, sheet.Item{Text: key.text, Aside: true}
	if w.isOption(key.row) {
		o, written.Label = w.sheet.Question(w.page).Options[key.row], "Your note"
	} else if w.isOther(key.row) {
		o.Label = "Other" + w.glyphs.Ellipsis
	}
	rows := screen.Wrap(markdown.Label(o.Label, style), width)
	if o.Recommended {
		rows = appendRemark(rows, screen.Text(w.glyphs.Star+" recommended", screen.Green), width)
	}
	for _, row := range markdown.Lines(o.Description, width, w.glyphs) {
		rows = append(rows, row.Styled(screen.Dim))
	}
	if key.text != "" {
		rows = append(rows, itemRows(written, width)...)
	}
	return screen.Indent(rows, lead, screen.Spaces(lead.Width()))
}

func (w *Wizard) focusMark(focused bool) screen.Line {
	if focused {
		return screen.Text(w.glyphs.Focus+" ", screen.Accent|screen.Bold)
	}
	return screen.Spaces(2)
}

// details is what shows for the focused option only.
func (w *Wizard) details(width int) []screen.Line {
	row := w.here().focus
	if !w.isOption(row) || w.itemCount() == 0 {
		return nil
	}
	return w.remember(memoKey{pane: detailsPane, row: row}, func() []screen.Line {
		o := &w.sheet.Question(w.page).Options[row]
		var note []screen.Line
		if o.Note != "" {
			note = screen.Wrap(screen.Line{{Text: "Note: ", Style: screen.Yellow | screen.Bold}, {Text: o.Note}}, width)
		}
		return paragraphs(w.width >= wideWidth, note,
			markdown.Lines(o.Details, min(width, maxProseWidth), w.glyphs), markdown.Preview(o.Preview, width, w.glyphs))
	})
}

// detailsEstimate is about the rows that the tallest details take, found
// without rendering them. It keeps the list still as the focus moves.
func (w *Wizard) detailsEstimate(width int) int {
	options, tallest := w.sheet.Question(w.page).Options, 0
	width = max(width, 1)
	for i := range options[:min(len(options), sampledOptions)] {
		rows := 0
		for _, text := range []string{options[i].Note, options[i].Details, options[i].Preview} {
			if text = text[:min(len(text), width*w.height)]; text != "" {
				rows += max(strings.Count(text, "\n")-strings.Count(text, "```"), len(text)/width) + 1
			}
		}
		tallest = max(tallest, rows)
	}
	return tallest
}

// remarks are single rows below a question's answer.
func (w *Wizard) remarks() []screen.Line {
	var rows []screen.Line
	if w.sheet.State(w.page) == answer.Skipped {
		rows = append(rows, screen.Text("Skipped. Answer it to change that.", screen.Dim))
	}
	if note := w.sheet.Entry(w.page).Note; note != "" && (w.field == nil || w.field.slot.Kind != sheet.QuestionNote) {
		start := note[:min(len(note), 4*w.width+4)]
		rows = append(rows, screen.Join(screen.Text("Your note (c): ", screen.Dim), screen.Text(start, screen.Italic)))
	}
	return rows
}
