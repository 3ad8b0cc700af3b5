package wizard

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/screen"
)

// The review's items are the visible questions, and then the note on the form.

// The review's focus is a question or one of these buttons.
const (
	sendBackRow = -2
	submitRow   = -1
)

const sendBackLabel = "[ Send back ]"

// hasMessage reports whether a message is written. Send back then stands before Submit, and gets the focus.
func (w *Wizard) hasMessage() bool {
	return w.isMessage && strings.TrimSpace(w.sheet.Read(sheet.Slot{Kind: sheet.Message})) != ""
}

func (w *Wizard) buttons() []int {
	if w.hasMessage() {
		return []int{sendBackRow, submitRow}
	}
	return []int{submitRow}
}

func (w *Wizard) reviewCommand(command config.Command, event keys.Event) {
	switch command {
	case config.Up:
		w.focusOnReview(w.focusedItem() - 1)
	case config.Down:
		w.focusOnReview(w.focusedItem() + 1)
	case config.First:
		w.focusItem(0)
	case config.Last:
		w.focus(submitRow)
	case config.GoToRow:
		item, _, found := w.spell(event, len(w.sheet.Visible()))
		if !found {
			w.beginProse()
			return
		}
		w.focusItem(item)
	case config.Note:
		w.isMessage = false
		w.focus(max(w.here().focus, submitRow))
		w.openField(sheet.Slot{Kind: sheet.FormNote})
	case config.Enter:
		w.enterOnReview()
	}
}

// focusOnReview takes an item or a button. The focus goes round, with the buttons between the last question and the first.
func (w *Wizard) focusOnReview(item int) {
	count := len(w.sheet.Visible())
	switch first := w.buttons()[0]; {
	case item < first:
		w.focusItem(count - 1)
	case item == count:
		w.focus(first)
	case item < 0:
		w.focus(item)
	default:
		w.focusItem(item)
	}
}

func (w *Wizard) enterOnReview() {
	switch focus := w.here().focus; focus {
	case sendBackRow:
		w.do(sheet.Action{Op: sheet.SendBack})
	case submitRow:
		taken := w.do(sheet.Action{Op: sheet.Submit})
		if !taken && w.notice == "" {
			w.notice = "Correct this answer to submit."
		}
	default:
		w.goTo(sheet.Position{Page: focus, FromReview: true})
	}
}

func (w *Wizard) reviewList(width int) screen.List {
	questions := w.sheet.Visible()
	note := w.sheet.Read(sheet.Slot{Kind: sheet.FormNote})
	count := len(questions)
	if w.formNoteLines() != nil {
		count++
	}
	return screen.List{Count: count, Item: func(item int) []screen.Line {
		if item == len(questions) {
			key := memoKey{pane: listPane, row: item, focused: w.field != nil, chosen: w.isMessage, text: note}
			return w.remember(key, func() []screen.Line { return w.formNoteRows(width) })
		}
		focused := questions[item] == w.here().focus
		return w.remember(memoKey{pane: listPane, row: item, focused: focused}, func() []screen.Line {
			return w.reviewRows(w.sheet.Page(questions[item]), focused, width)
		})
	}}
}

// formNoteLines leaves the note itself out while its field shows it.
func (w *Wizard) formNoteLines() []answer.Line {
	line := answer.Line{Label: sheet.FormNoteLabel, Text: w.sheet.Read(sheet.Slot{Kind: sheet.FormNote})}
	if w.isMessage {
		line.Label = sheet.MessageLabel
	}
	spares := w.sheet.SpareLines(sheet.ReviewPage)
	if line.Text == "" || w.field != nil {
		return spares
	}
	return append([]answer.Line{line}, spares...)
}

func (w *Wizard) reviewLines(q int) []answer.Line {
	return append(w.sheet.Review(q), w.sheet.SpareLines(q)...)
}

func (w *Wizard) formNoteRows(width int) []screen.Line {
	var rows []screen.Line
	for _, line := range w.formNoteLines() {
		rows = append(rows, lineRows(line, width-2)...)
	}
	return append([]screen.Line{nil}, screen.Indent(rows, screen.Spaces(2), screen.Spaces(2))...)
}

func (w *Wizard) reviewRows(page sheet.Page, focused bool, width int) []screen.Line {
	lead := screen.Join(w.focusMark(focused), w.stateMark(page), screen.Text(" "+strconv.Itoa(page.Number)+". ", screen.Plain))
	indent := screen.Spaces(lead.Width())
	width -= lead.Width()
	rows := withMark(markdown.Captioned(page.Prompt, width, w.glyphs, picturePaths(page.Files)), page.Mark, width)
	for _, line := range w.reviewLines(page.Question) {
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

func (w *Wizard) button(row int, label string) screen.Line {
	focused := w.here().focus == row
	style := screen.Plain
	if focused {
		style = screen.Accent | screen.Bold | screen.Reverse
	}
	return screen.Join(w.focusMark(focused), screen.Text(label, style))
}

func (w *Wizard) buttonRow() screen.Line {
	line := w.button(submitRow, "[ Submit ]")
	if w.hasMessage() || w.here().focus == sendBackRow {
		line = screen.Join(w.button(sendBackRow, sendBackLabel), screen.Spaces(1), line)
	}
	missing := w.sheet.Missing()
	if len(missing) == 0 {
		return line
	}
	what := "required still open"
	if slices.ContainsFunc(missing, func(q int) bool { return w.sheet.Page(q).Problem != "" }) {
		what = "to answer or correct"
	}
	return screen.Join(line, screen.Text(fmt.Sprintf("  %d %s", len(missing), what), screen.Red))
}
