package textfield

import (
	"sort"

	"github.com/parley/parley/internal/tui/screen"
)

// layout wraps only as far as is looked at, and after a change only from the
// row above it, so a key costs the same in a long text as in a short one.
type layout struct {
	width  int
	starts []int // of the rows wrapped so far
	whole  bool  // starts holds every row
	top    int   // the first row shown
	goal   int   // the column that Up and Down aim for, or -1
}

// invalidate forgets the rows that a change at an offset can reflow.
func (l *layout) invalidate(at int) {
	l.starts, l.whole = l.starts[:max(sort.SearchInts(l.starts, at+1)-2, 1)], false
}

// SetWidth sets the field's width, one cell of which is kept for the caret.
func (e *Field) SetWidth(width int) {
	if width = max(width-1, 1); width != e.width {
		e.width = width
		e.invalidate(0)
	}
}

func (e *Field) wrapNextRow() {
	start := e.starts[len(e.starts)-1]
	next := start + screen.Break(e.text[start:], e.width, true)
	open := next > start && (e.text[next-1] == '\n' || next == len(e.text) && screen.Width(screen.Shown(e.text[start:])) > e.width)
	if e.whole = next == len(e.text) && !open; !e.whole {
		e.starts = append(e.starts, next)
	}
}

// Height is the number of rows, counted no further than limit.
func (e *Field) Height(limit int) int {
	for !e.whole && len(e.starts) <= limit {
		e.wrapNextRow()
	}
	return min(len(e.starts), limit)
}

func (e *Field) row(index int) string {
	if e.Height(index+2) == index+1 {
		return e.text[e.starts[index]:]
	}
	return e.text[e.starts[index]:e.starts[index+1]]
}

func (e *Field) caretAt() (row, column int) {
	for !e.whole && e.starts[len(e.starts)-1] <= e.caret {
		e.wrapNextRow()
	}
	row = sort.SearchInts(e.starts, e.caret+1) - 1
	return row, screen.Width(screen.Shown(e.text[e.starts[row]:e.caret]))
}

// vertical is the offset some rows up or down, or the text's start or end.
func (e *Field) vertical(rows int) int {
	row, column := e.caretAt()
	if e.goal < 0 {
		e.goal = column
	}
	switch row += rows; {
	case row < 0:
		return 0
	case e.Height(row+1) <= row:
		return len(e.text)
	}
	text, last := e.row(row), e.Height(row+2) == row+1
	at := 0
	for column = 0; at < len(text); {
		_, size, width := screen.Cell(text[at:], column)
		if column += width; column > e.goal || at+size == len(text) && !last {
			break
		}
		at += size
	}
	return e.starts[row] + at
}

// Scroll moves the caret by rows.
func (e *Field) Scroll(rows int) { e.caret, e.typing = e.vertical(rows), false }

// View shows the rows around the caret, and where the caret is among them.
func (e *Field) View(height int) (screen.Window, screen.Point) {
	row, column := e.caretAt()
	e.top = max(min(e.top, row), row-height+1)
	e.top = max(min(e.top, e.Height(e.top+height)-height), 0)
	end := e.Height(e.top + height)
	window := screen.Window{Above: e.top > 0, Below: e.Height(end+1) > end}
	for i := e.top; i < end; i++ {
		window.Rows = append(window.Rows, screen.Line{{Text: screen.Shown(e.row(i))}})
	}
	return window, screen.Point{X: column, Y: row - e.top}
}
