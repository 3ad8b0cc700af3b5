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
	if w.sendingBack && (command == config.Up || command == config.Down) {
		w.sendingBack = false
		return
	}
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
		item, _, found := w.spell(event, len(questions))
		if !found {
			w.beginProse()
			return
		}
		here.focus = item
	case config.Note:
		w.openField(sheet.Slot{Kind: sheet.FormNote})
	case config.SendBack:
		here.focus = submitRow
		w.openField(sheet.Slot{Kind: sheet.Message})
	case config.Enter:
		w.enterOnReview()
	}
	w.sendingBack = w.sendingBack && here.focus == submitRow && command != config.Last
	// The focus goes round, with Submit between the last question and the first.
	if here.focus < submitRow {
		here.focus = len(questions) - 1
	} else if here.focus == len(questions) {
		here.focus = submitRow
	}
}

func (w *Wizard) enterOnReview() {
	switch focus := w.here().focus; {
	case focus != submitRow:
		w.goTo(sheet.Position{Page: w.sheet.Visible()[focus], FromReview: true})
	case w.sendingBack:
		w.do(sheet.Action{Op: sheet.SendBack})
	default:
		w.do(sheet.Action{Op: sheet.Submit})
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
			key := memoKey{pane: listPane, row: item, chosen: w.sendingBack, text: note}
			return w.remember(key, func() []screen.Line { return w.formNoteRows(note, width) })
		}
		focused := item == w.here().focus
		return w.remember(memoKey{pane: listPane, row: item, focused: focused}, func() []screen.Line {
			return w.reviewRows(w.sheet.Page(questions[item]), focused, width)
		})
	}}
}

func (w *Wizard) formNoteRows(note string, width int) []screen.Line {
	line := answer.Line{Label: sheet.FormNoteLabel, Text: note}
	if w.sendingBack {
		line.Label = sheet.MessageLabel
	}
	rows := lineRows(line, width-2)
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
	if w.sendingBack {
		return screen.Join(w.focusMark(true), screen.Text("[ Send back ]", style), screen.Text("  [ Submit ]", screen.Plain))
	}
	line := screen.Join(w.focusMark(focused), screen.Text("[ Submit ]", style))
	if missing := len(w.sheet.Missing()); missing > 0 {
		line = screen.Join(line, screen.Text(fmt.Sprintf("  %d required still open", missing), screen.Red))
	}
	return line
}
