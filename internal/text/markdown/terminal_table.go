package markdown

import (
	"strings"

	tables "github.com/yuin/goldmark/extension/ast"

	"github.com/parley/parley/internal/tui/screen"
)

const columnGap = 3

func (t terminal) table(table *tables.Table, width int) []screen.Line {
	var rows [][]screen.Line
	wanted := make([]int, len(table.Alignments))
	style := screen.Bold
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		cells := make([]screen.Line, len(wanted))
		cell := row.FirstChild()
		for column := 0; cell != nil && column < len(cells); column++ {
			cells[column] = t.inline(nil, cell, style)
			wanted[column] = max(wanted[column], cells[column].Width(), 2)
			cell = cell.NextSibling()
		}
		rows = append(rows, cells)
		style = screen.Plain // Only the header is bold.
	}
	widths := columnWidths(wanted, width-columnGap*(len(wanted)-1))
	if widths == nil {
		return records(rows, width)
	}
	var rule []string
	for _, cells := range widths {
		rule = append(rule, strings.Repeat(t.glyphs.Rule, cells))
	}
	lines := t.tableRow(rows[0], widths, table.Alignments)
	lines = append(lines, screen.Text(strings.Join(rule, t.glyphs.Rule+t.glyphs.Cross+t.glyphs.Rule), screen.Dim))
	for _, cells := range rows[1:] {
		lines = append(lines, t.tableRow(cells, widths, table.Alignments)...)
	}
	return lines
}

// columnWidths shares room out evenly, giving no column more than it wants. It
// returns nil if a column would be too narrow to read.
func columnWidths(wanted []int, room int) []int {
	widths := make([]int, len(wanted))
	for grew := true; grew; {
		grew = false
		for i := range widths {
			if room > 0 && widths[i] < wanted[i] {
				widths[i]++
				room--
				grew = true
			}
		}
	}
	for i := range widths {
		if widths[i] < max(min(wanted[i], minWidth+2), 1) {
			return nil
		}
	}
	return widths
}

func (t terminal) tableRow(cells []screen.Line, widths []int, alignments []tables.Alignment) []screen.Line {
	wrapped := make([][]screen.Line, len(cells))
	height := 1
	for i, cell := range cells {
		wrapped[i] = screen.Wrap(cell, widths[i])
		height = max(height, len(wrapped[i]))
	}
	lines := make([]screen.Line, height)
	for y := range lines {
		for i, rows := range wrapped {
			var part screen.Line
			if y < len(rows) {
				part = rows[y]
			}
			if alignments[i] == tables.AlignRight {
				part = screen.Join(screen.Spaces(widths[i]-part.Width()), part)
			}
			if i > 0 {
				lines[y] = append(lines[y], screen.Span{Text: " " + t.glyphs.Bar + " ", Style: screen.Dim})
			}
			lines[y] = append(lines[y], part.Pad(widths[i])...)
		}
	}
	return lines
}

// records shows a table that is too wide as "heading: cell" lines. The first record
// lists its empty cells too, so that every heading is shown at least once.
func records(rows [][]screen.Line, width int) []screen.Line {
	var lines []screen.Line
	if len(rows) == 1 {
		rows = append(rows, make([]screen.Line, len(rows[0])))
	}
	for i, cells := range rows[1:] {
		if i > 0 {
			lines = append(lines, nil)
		}
		for column, cell := range cells {
			if len(cell) > 0 || i == 0 {
				entry := screen.Join(rows[0][column], screen.Text(": ", screen.Plain), cell)
				lines = append(lines, screen.Wrap(entry, width)...)
			}
		}
	}
	return lines
}
