package wizard

import (
	"fmt"
	"strconv"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/tui/screen"
)

// submitRow is the review's focus when no question has it.
const submitRow = -1

func (w *Wizard) reviewKey(key string) {
	here, stops := w.here(), w.sheet.Len()+1
	if q, ok := digit(key); ok && q < w.sheet.Len() {
		here.focus = q
	}
	switch key {
	case "up", "k", "ctrl+p":
		here.focus = (here.focus+stops)%stops - 1
	case "down", "j", "ctrl+n":
		here.focus = (here.focus+2)%stops - 1
	case "home":
		here.focus = 0
	case "end":
		here.focus = submitRow
	case "c":
		w.openField(sheet.FormNote)
	case "b":
		w.openField(sheet.FormNote)
		w.field.sendsBack = true
	case "enter":
		if here.focus == submitRow {
			w.submit()
		} else {
			w.change(here.focus)
		}
	}
}

func (w *Wizard) submit() {
	if q := w.sheet.FirstMissing(); q >= 0 {
		w.change(q)
		w.notice = fmt.Sprintf("Question %d is required. Answer it to submit.", q+1)
		return
	}
	w.finish(w.sheet.Submit(answer.ViaTerminal))
}

func (w *Wizard) change(q int) {
	w.goTo(q)
	w.focusAnswer()
	w.fromReview = true
}

func (w *Wizard) acceptRecommended() {
	count, err := w.sheet.AcceptRecommended()
	for q := range w.sheet.Len() {
		if w.sheet.Source(q) == answer.FromRecommended {
			w.pages[q].visited = false
		}
	}
	if w.goTo(w.sheet.Len()); w.ok(err) {
		w.notice = fmt.Sprintf("Accepted the recommendation for %d of %d questions.", count, w.sheet.Len())
	}
}

func (w *Wizard) reviewList(width int) screen.List {
	count := w.sheet.Len()
	if w.sheet.Note() != "" && w.field == nil {
		count++
	}
	return screen.List{Count: count, Item: func(q int) []screen.Line {
		if q == w.sheet.Len() {
			return w.remember(memoKey{pane: listPane, row: q, text: w.sheet.Note()}, func() []screen.Line {
				rows := itemRows(sheet.Item{Label: "Note on the form", Text: w.sheet.Note()}, width-2)
				return append([]screen.Line{nil}, screen.Indent(rows, screen.Spaces(2), screen.Spaces(2))...)
			})
		}
		focused := q == w.here().focus
		return w.remember(memoKey{pane: listPane, row: q, focused: focused}, func() []screen.Line {
			return w.reviewRows(q, focused, width)
		})
	}}
}

func (w *Wizard) reviewRows(q int, focused bool, width int) []screen.Line {
	lead := screen.Join(w.focusMark(focused), w.stateMark(q), screen.Text(" "+strconv.Itoa(q+1)+". ", screen.Plain))
	indent := screen.Spaces(lead.Width())
	width -= lead.Width()
	rows := markdown.Lines(w.sheet.Question(q).Prompt, width, w.glyphs)
	for _, item := range w.sheet.Review(q) {
		answerRows := itemRows(item, width)
		if w.sheet.Missing(q) && item.Label == "" {
			answerRows = screen.WrapText(item.Text, screen.Red|screen.Bold, width)
		}
		rows = append(rows, answerRows...)
	}
	if w.roomy() && q < w.sheet.Len()-1 {
		rows = append(rows, nil)
	}
	return screen.Indent(rows, lead, indent)
}

func itemRows(item sheet.Item, width int) []screen.Line {
	text := screen.Span{Text: item.Text, Style: screen.Accent | screen.Bold}
	if item.Aside {
		text.Style = screen.Italic
	}
	if item.Label == "" {
		return screen.Wrap(screen.Line{text}, width)
	}
	return screen.Wrap(screen.Line{{Text: item.Label + ": ", Style: screen.Dim}, text}, width)
}

func (w *Wizard) submitButton() screen.Line {
	focused, style := w.here().focus == submitRow, screen.Plain
	if focused {
		style = screen.Accent | screen.Bold | screen.Reverse
	}
	line := screen.Join(w.focusMark(focused), screen.Text("[ Submit ]", style))
	missing := 0
	for q := range w.sheet.Len() {
		if w.sheet.Missing(q) {
			missing++
		}
	}
	if missing > 0 {
		line = screen.Join(line, screen.Text(fmt.Sprintf("  %d required still open", missing), screen.Red))
	}
	return line
}
