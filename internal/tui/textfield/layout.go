package textfield

import (
	"sort"
	"strings"

	"github.com/parley/parley/internal/tui/screen"
)

// layout records where the rows of the text start. Rows are wrapped only when they
// are needed, and a change discards only those from the row above it on, so a key
// costs the same in a long text as in a short one.
type layout struct {
	width  int
	starts []int // These are the offsets of the rows wrapped so far.
	whole  bool  // With whole, starts holds every row.
	top    int   // This is the first row shown.
	goal   int   // This is the column that Up and Down aim for, or -1.
}

// invalidate forgets the rows that a change at an offset can reflow.
func (l *layout) invalidate(at int) {
	rowAbove := l.rowAt(at) - 1
	l.starts = l.starts[:max(rowAbove, 1)]
	l.whole = false
}

// rowAt returns the last of the rows wrapped so far that starts at or before an offset.
func (l *layout) rowAt(offset int) int { return sort.SearchInts(l.starts, offset+1) - 1 }

// SetWidth sets the field's width, one cell of which is kept for the caret.
func (e *Field) SetWidth(width int) {
	width = max(width-1, 1)
	if width != e.width {
		e.width = width
		e.invalidate(0)
	}
}

// wrapNextRow finds where the next row starts, or that there is none.
func (e *Field) wrapNextRow() {
	start := e.starts[len(e.starts)-1]
	next := start + screen.Break(e.text[start:], e.width, true)
	e.whole = next == len(e.text) && !e.needsRowForCaret(e.text[start:])
	if !e.whole {
		e.starts = append(e.starts, next)
	}
}

// needsRowForCaret reports whether an empty row must follow the text's last row,
// because that ends in a line break or leaves no cell for the caret.
func (e *Field) needsRowForCaret(lastRow string) bool {
	return strings.HasSuffix(lastRow, "\n") || screen.Width(screen.Shown(lastRow)) > e.width
}

// Height is the number of rows, counted no further than limit.
func (e *Field) Height(limit int) int {
	for !e.whole && len(e.starts) <= limit {
		e.wrapNextRow()
	}
	return min(len(e.starts), limit)
}

// isLastRow reports whether a row is the last. It wraps as far as the row after it.
func (e *Field) isLastRow(index int) bool { return e.Height(index+2) == index+1 }

func (e *Field) row(index int) string {
	if e.isLastRow(index) {
		return e.text[e.starts[index]:]
	}
	return e.text[e.starts[index]:e.starts[index+1]]
}

func (e *Field) caretAt() (row, column int) {
	for !e.whole && e.starts[len(e.starts)-1] <= e.caret {
		e.wrapNextRow()
	}
	row = e.rowAt(e.caret)
	return row, screen.Width(screen.Shown(e.text[e.starts[row]:e.caret]))
}

// vertical returns the offset that is some rows below the caret, or above it if rows
// is negative. Past the first or last row, that is the text's start or end.
func (e *Field) vertical(rows int) int {
	row, column := e.caretAt()
	if e.goal < 0 {
		e.goal = column
	}
	row += rows
	switch {
	case row < 0:
		return 0
	case e.Height(row+1) <= row:
		return len(e.text)
	}
	return e.offsetAt(row, e.goal)
}

// offsetAt returns the offset in a row that is nearest to the goal column without passing it.
func (e *Field) offsetAt(row, goal int) int {
	text := e.row(row)
	isLast := e.isLastRow(row)
	at := 0
	column := 0
	for at < len(text) {
		_, size, width := screen.Cell(text[at:], column)
		column += width
		// The offset after a row's last grapheme belongs to the next row, if there is one.
		leavesRow := at+size == len(text) && !isLast
		if column > goal || leavesRow {
			break
		}
		at += size
	}
	return e.starts[row] + at
}

// Scroll moves the caret by rows.
func (e *Field) Scroll(rows int) {
	e.caret = e.vertical(rows)
	e.selected = e.selected && e.caret == len(e.text)
	e.typing = false
}

// View shows the rows around the caret, and where the caret is among them.
func (e *Field) View(height int) (screen.Window, screen.Point) {
	row, column := e.caretAt()
	// The window first moves to show the caret, and then up if the text ends too early to fill it.
	e.top = max(min(e.top, row), row-height+1)
	e.top = max(min(e.top, e.Height(e.top+height)-height), 0)
	end := e.Height(e.top + height)
	window := screen.Window{Above: e.top > 0, Below: e.Height(end+1) > end}
	style := screen.Plain
	if e.selected {
		style = screen.Reverse
	}
	for i := e.top; i < end; i++ {
		window.Rows = append(window.Rows, screen.Line{{Text: screen.Shown(e.row(i)), Style: style}})
	}
	return window, screen.Point{X: column, Y: row - e.top}
}
