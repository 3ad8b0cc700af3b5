package wizard

import (
	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/tui/screen"
)

// This file shows how a form that is asked again stands to its earlier round.

// changeSign follows the tab of a question that is new or changed.
const changeSign = "*"

const changeStyle = screen.Magenta | screen.Bold

func recapRows(lines []answer.Line, width int) []screen.Line {
	var rows []screen.Line
	for _, line := range lines {
		text := screen.Span{Text: line.Text}
		if line.Aside {
			text.Style = screen.Italic
		}
		rows = append(rows, screen.Wrap(screen.Line{{Text: line.Label + ": ", Style: changeStyle}, text}, width)...)
	}
	return rows
}

// reviewRecap stands above the review. It is nil in a first round.
func (w *Wizard) reviewRecap(width int) []screen.Line {
	if !w.sheet.Revised() {
		return nil
	}
	return recapRows([]answer.Line{w.sheet.RoundLine()}, width)
}

// withMark puts a question's or an option's mark after its rows.
func withMark(rows []screen.Line, mark string, width int) []screen.Line {
	if mark == "" || len(rows) == 0 {
		return rows
	}
	return appendRemark(rows, screen.Text("("+mark+")", changeStyle), width)
}
