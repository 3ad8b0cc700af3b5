package screen

import (
	"strings"
	"unicode/utf8"

	"github.com/parley/parley/internal/text/safe"
)

// closers are the CJK marks that belong to the character before them, so a row
// should not start with one.
const closers = "、。，．！？：；）」』】〉》ー"

// Cell returns how the first grapheme of raw text is drawn at a column, with its
// size in bytes of text and its width in cells. A tab becomes spaces, and a
// hidden character becomes its stand-in.
func Cell(text string, column int) (shown string, size, width int) {
	cluster, width := Grapheme(text)
	first, length := utf8.DecodeRuneInString(cluster)
	switch hidden := safe.Hidden(text, len(cluster)); {
	case first == '\t':
		width = TabWidth - column%TabWidth
		return strings.Repeat(" ", width), 1, width
	case hidden == 0:
		shown = safe.StandIn(first)
		return shown, length, len(shown)
	case hidden > 0:
		cluster, width = Grapheme(cluster[:hidden])
	}
	return cluster, len(cluster), width
}

// Shown returns raw text as it is drawn, up to its first line break.
func Shown(row string) string {
	var out strings.Builder
	column := 0
	for row != "" && row[0] != '\n' {
		shown, size, width := Cell(row, column)
		out.WriteString(shown)
		row = row[size:]
		column += width
	}
	return out.String()
}

// Break returns the offset at which the second row of text starts. With byWords it
// avoids breaking a word, and the first row may end in one space that hangs past
// width. The first row takes at least one grapheme, however small width is.
func Break(text string, width int, byWords bool) int {
	column := 0
	wordStart := 0 // This is the last offset at which a row may start without breaking a word.
	afterWide := false
	for at := 0; at < len(text); {
		first := text[at]
		if first == '\n' {
			return at + 1
		}
		shown, size, cells := Cell(text[at:], column)
		// CJK text has no spaces, and may break on either side of a wide character.
		wide := cells == 2 && size > 1
		if (wide || afterWide) && !strings.Contains(closers, shown) {
			wordStart = at
		}
		column += cells
		if column > width && at > 0 {
			switch {
			case byWords && shown == " " && first == ' ':
				return at + 1
			case byWords && wordStart > 0:
				return wordStart
			}
			return at
		}
		at += size
		if first == ' ' || first == '\t' {
			wordStart = at
		}
		afterWide = wide
	}
	return len(text)
}

// Wrap breaks untrusted text into rows at spaces, line breaks and CJK characters.
func Wrap(text Line, width int) []Line { return wrap(text, width, true) }

// WrapText is Wrap for text in one style.
func WrapText(text string, style Style, width int) []Line {
	return Wrap(Line{{Text: text, Style: style}}, width)
}

// Hardwrap is Wrap that keeps all spacing and breaks at the edge.
func Hardwrap(text Line, width int) []Line { return wrap(text, width, false) }

func wrap(text Line, width int, byWords bool) []Line {
	spans := expand(text)
	spans.mendGraphemes()
	var rows []Line
	for rest := spans.String(); rest != "" || rows == nil; {
		size := Break(rest, max(width, 1), byWords)
		visible := strings.TrimSuffix(rest[:size], "\n")
		if byWords {
			visible = strings.TrimRight(visible, " ")
		}
		rows = append(rows, spans.take(len(visible)))
		spans.take(size - len(visible)) // The line break and trailing spaces are dropped.
		rest = rest[size:]
	}
	return rows
}

// expand returns a copy of a line with its control characters spelled out and its
// tabs turned into spaces.
func expand(text Line) Line {
	spans := Join(text)
	hasTabs := false
	for i := range spans {
		spans[i].Text = safe.Text(spans[i].Text)
		hasTabs = hasTabs || strings.Contains(spans[i].Text, "\t")
	}
	if !hasTabs {
		return spans
	}
	column := 0
	for i := range spans {
		var out strings.Builder
		for rest := spans[i].Text; rest != ""; {
			shown, size, width := Cell(rest, column)
			column += width
			if shown == "\n" {
				column = 0
			}
			out.WriteString(shown)
			rest = rest[size:]
		}
		spans[i].Text = out.String()
	}
	return spans
}

// mendGraphemes moves a change of style out of the middle of a grapheme, so
// that the spans measure the same as their joined text.
func (l Line) mendGraphemes() {
	var previous *Span // This is the last span that has text.
	for i := range l {
		span := &l[i]
		if previous != nil && span.Text != "" {
			finishGrapheme(previous, span)
		}
		if span.Text != "" {
			previous = span
		}
	}
}

// finishGrapheme moves the start of right to the end of left, as far as it belongs
// to the last grapheme of left. Both spans must have text.
func finishGrapheme(left, right *Span) {
	const lookahead = 64 // This counts bytes.
	_, lastSize := utf8.DecodeLastRuneInString(left.Text)
	if lastSize == 1 && right.Text[0] < utf8.RuneSelf {
		return // Two ASCII characters never join.
	}
	lastRune := left.Text[len(left.Text)-lastSize:]
	cluster, _ := Grapheme(lastRune + right.Text[:min(len(right.Text), lookahead)])
	moved := cluster[lastSize:]
	left.Text += moved
	right.Text = right.Text[len(moved):]
}

// take removes the first size bytes of the line and returns them.
func (l *Line) take(size int) Line {
	var taken Line
	for size > 0 {
		first := &(*l)[0]
		part := min(size, len(first.Text))
		start, rest := first.split(part)
		taken = append(taken, start)
		*first = rest
		size -= part
		if first.Text == "" {
			*l = (*l)[1:]
		}
	}
	return taken
}
