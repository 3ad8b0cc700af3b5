package wizard

import (
	"fmt"
	"strconv"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/screen"
)

// The review's items are the visible questions, and then the note on the form.

// submitRow is the review's focus when no question has it.
const submitRow = -1

func (w *Wizard) reviewCommand(command config.Command, event keys.Event) {
	here := w.here()
	questions := w.sheet.Visible()
	switch command {
	case config.Up:
		here.focus--
	case config.Down:
		here.focus++
	case config.First:
		here.focus = 0
	case config.Last:
		here.focus = submitRow
	case config.GoToRow:
		if item := config.RowOf(event.Name); item < len(questions) {
			here.focus = item
		}
	case config.Note:
		w.openField(sheet.Slot{Kind: sheet.FormNote})
	case config.SendBack:
		w.openField(sheet.Slot{Kind: sheet.Message})
	case config.Enter:
		if here.focus == submitRow {
			w.do(sheet.Action{Op: sheet.Submit})
		} else {
			w.goTo(sheet.Position{Page: questions[here.focus], FromReview: true})
		}
	}
	// The focus goes round, with Submit between the last question and the first.
	if here.focus < submitRow {
		here.focus = len(questions) - 1
	} else if here.focus == len(questions) {
		here.focus = submitRow
	}
}

func (w *Wizard) reviewList(width int) screen.List {
	questions := w.sheet.Visible()
	note := w.sheet.Read(sheet.Slot{Kind: sheet.FormNote})
	count := len(questions)
	if note != "" && w.field == nil {
		count++
	}
	return screen.List{Count: count, Item: func(item int) []screen.Line {
		if item == len(questions) {
			return w.remember(memoKey{pane: listPane, row: item, text: note}, func() []screen.Line { return formNoteRows(note, width) })
		}
		focused := item == w.here().focus
		return w.remember(memoKey{pane: listPane, row: item, focused: focused}, func() []screen.Line {
			return w.reviewRows(w.sheet.Page(questions[item]), focused, width)
		})
	}}
}

func formNoteRows(note string, width int) []screen.Line {
	rows := lineRows(answer.Line{Label: sheet.FormNoteLabel, Text: note}, width-2)
	return append([]screen.Line{nil}, screen.Indent(rows, screen.Spaces(2), screen.Spaces(2))...)
}

func (w *Wizard) reviewRows(page sheet.Page, focused bool, width int) []screen.Line {
	lead := screen.Join(w.focusMark(focused), w.stateMark(page), screen.Text(" "+strconv.Itoa(page.Number)+". ", screen.Plain))
	indent := screen.Spaces(lead.Width())
	width -= lead.Width()
	rows := markdown.Lines(page.Prompt, width, w.glyphs)
	for _, line := range w.sheet.Review(page.Question) {
		if page.Missing && line.Label == "" {
			rows = append(rows, screen.WrapText(line.Text, screen.Red|screen.Bold, width)...)
		} else {
			rows = append(rows, lineRows(line, width)...)
		}
	}
	if w.roomy() && page.Number < len(w.sheet.Visible()) {
		rows = append(rows, nil)
	}
	return screen.Indent(rows, lead, indent)
}

// lineRows draws one line of an answer.
func lineRows(line answer.Line, width int) []screen.Line {
	text := screen.Span{Text: line.Text, Style: screen.Accent | screen.Bold}
	if line.Aside {
		text.Style = screen.Italic
	}
	if line.Label == "" {
		return screen.Wrap(screen.Line{text}, width)
	}
	return screen.Wrap(screen.Line{{Text: line.Label + ": ", Style: screen.Dim}, text}, width)
}

func (w *Wizard) submitButton() screen.Line {
	focused := w.here().focus == submitRow
	style := screen.Plain
	if focused {
		style = screen.Accent | screen.Bold | screen.Reverse
	}
	line := screen.Join(w.focusMark(focused), screen.Text("[ Submit ]", style))
	if missing := len(w.sheet.Missing()); missing > 0 {
		line = screen.Join(line, screen.Text(fmt.Sprintf("  %d required still open", missing), screen.Red))
	}
	return line
}
