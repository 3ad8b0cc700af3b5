package markdown

import (
	"bytes"
	"slices"

	"github.com/yuin/goldmark/ast"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// This file finds tables. goldmark can too, but linking that package adds 0.8 ms to every start.

// wholeTables turns the end of a paragraph into a table, from the line before a delimiter row on. It leaves the table as
// text if a row has text past the last column, since that would be dropped, or if padding its short rows would take too long.
type wholeTables struct{}

func (wholeTables) Transform(paragraph *ast.Paragraph, reader text.Reader, _ parser.Context) {
	lines := paragraph.Lines().Sliced(0, paragraph.Lines().Len())
	source := reader.Source()
	for at := 1; at < len(lines); at++ {
		alignments := alignmentsIn(lines[at], source)
		if alignments == nil {
			continue
		}
		if len(alignments)*len(lines) <= maxTableCells {
			replaceEnd(paragraph, at-1, tableOf(lines[at-1], lines[at+1:], alignments, source), source)
		}
		return
	}
}

// replaceEnd keeps the first lines of a paragraph, and puts a table after them. Without a table it changes nothing.
func replaceEnd(paragraph *ast.Paragraph, kept int, table *tables.Table, source []byte) {
	if table == nil {
		return
	}
	parent := paragraph.Parent()
	parent.InsertAfter(parent, paragraph, table)
	if kept == 0 {
		parent.RemoveChild(parent, paragraph)
		return
	}
	last := paragraph.Lines().At(kept - 1)
	paragraph.Lines().SetSliced(0, kept)
	paragraph.Lines().Set(kept-1, last.TrimRightSpace(source))
}

// tableOf is nil if one of the rows does not fit.
func tableOf(header text.Segment, body []text.Segment, alignments []tables.Alignment, source []byte) *tables.Table {
	table := tables.NewTable()
	table.Alignments = alignments
	for _, line := range append([]text.Segment{header}, body...) {
		row := rowOf(cellsIn(line, source), alignments)
		switch {
		case row == nil:
			return nil
		case table.HasChildren():
			table.AppendChild(table, row)
		default:
			table.AppendChild(table, tables.NewTableHeader(row))
		}
	}
	return table
}

// rowOf pads a short row with empty cells. It is nil if there is text past the last column.
func rowOf(cells []text.Segment, alignments []tables.Alignment) *tables.TableRow {
	hasText := func(cell text.Segment) bool { return !cell.IsEmpty() }
	if slices.ContainsFunc(cells[min(len(cells), len(alignments)):], hasText) {
		return nil
	}
	row := tables.NewTableRow(alignments)
	for column, alignment := range alignments {
		cell := tables.NewTableCell()
		if column < len(cells) {
			cell.Alignment = alignment
			cell.Lines().Append(cells[column])
		}
		row.AppendChild(row, cell)
	}
	return row
}

// cellsIn splits a line at each bar that has no backslash before it. A bar at either end is only a border.
func cellsIn(line text.Segment, source []byte) []text.Segment {
	line = trimmed(line, source)
	var cells []text.Segment
	start := line.Start
	for at := line.Start; at < line.Stop; at++ {
		if source[at] != '|' || at > line.Start && source[at-1] == '\\' {
			continue
		}
		if at > line.Start {
			cells = append(cells, trimmed(text.NewSegment(start, at), source))
		}
		start = at + 1
	}
	if start < line.Stop {
		cells = append(cells, trimmed(text.NewSegment(start, line.Stop), source))
	}
	return cells
}

func trimmed(segment text.Segment, source []byte) text.Segment {
	segment = segment.TrimLeftSpace(source)
	return segment.TrimRightSpace(source)
}

// alignmentsIn reads a delimiter row, such as "| :-- | --: |". It is nil for any other line.
func alignmentsIn(line text.Segment, source []byte) []tables.Alignment {
	if !bytes.ContainsAny(line.Value(source), "|:") {
		return nil
	}
	var alignments []tables.Alignment
	for _, cell := range cellsIn(line, source) {
		dashes, left := bytes.CutPrefix(cell.Value(source), []byte(":"))
		dashes, right := bytes.CutSuffix(dashes, []byte(":"))
		switch {
		case len(dashes) == 0 || len(bytes.Trim(dashes, "-")) > 0:
			return nil
		case left && right:
			alignments = append(alignments, tables.AlignCenter)
		case left:
			alignments = append(alignments, tables.AlignLeft)
		case right:
			alignments = append(alignments, tables.AlignRight)
		default:
			alignments = append(alignments, tables.AlignNone)
		}
	}
	return alignments
}
