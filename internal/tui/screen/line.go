// Package screen is styled text measured in terminal cells: lines, wrapping,
// scrolling, and the frame that a terminal or a host draws. It does no I/O.
package screen

import (
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"github.com/parley/parley/internal/text/safe"
)

// TabWidth is the distance between tab stops.
const TabWidth = 4

// Span is text in one style, or cells from one row of a picture.
type Span struct {
	Text  string
	Style Style

	column  uint16      // This is the picture's column at which the span starts.
	picture *pictureRow // This is nil for text.
}

func (s Span) width() int {
	if s.picture != nil {
		return len(s.Text) / len(halfBlock)
	}
	return Width(s.Text)
}

// split cuts the span after size bytes of its text.
func (s Span) split(size int) (start, rest Span) {
	start, rest = s, s
	start.Text = s.Text[:size]
	rest.Text = s.Text[size:]
	if s.picture != nil {
		rest.column += uint16(start.width())
	}
	return start, rest
}

// Line is one row. Its text must be safe to print: build it with Text, Wrap or
// Hardwrap, or from constants.
type Line []Span

// Text returns untrusted text as one line that is safe to print.
func Text(text string, style Style) Line { return Line{{Text: safe.Line(text), Style: style}} }

// Spaces returns a blank line of the given width.
func Spaces(width int) Line { return Line{{Text: strings.Repeat(" ", max(width, 0))}} }

// Join puts lines side by side in a new one.
func Join(parts ...Line) Line {
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	joined := make(Line, 0, size)
	for _, part := range parts {
		joined = append(joined, part...)
	}
	return joined
}

// Indent puts first before the first line and rest before the others, in place.
func Indent(lines []Line, first, rest Line) []Line {
	for i := range lines {
		lines[i] = Join(first, lines[i])
		first = rest
	}
	return lines
}

// Grapheme returns the first grapheme of non-empty text and its width.
func Grapheme(text string) (string, int) {
	// An ASCII byte stands alone unless a combining character may follow it.
	if text[0] < utf8.RuneSelf && (len(text) == 1 || text[1] < utf8.RuneSelf || text[0] < ' ') {
		return text[:1], 1
	}
	return ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
}

// Width is the number of cells that safe text takes.
func Width(text string) int {
	total := 0
	for text != "" {
		cluster, width := Grapheme(text)
		text = text[len(cluster):]
		total += width
	}
	return total
}

// Width is the number of cells the line takes.
func (l Line) Width() int {
	total := 0
	for _, span := range l {
		total += span.width()
	}
	return total
}

// String is the line without its styles.
func (l Line) String() string {
	var out strings.Builder
	for _, span := range l {
		out.WriteString(span.Text)
	}
	return out.String()
}

// Styled is a copy of the line with a style added to every span.
func (l Line) Styled(style Style) Line {
	styled := Join(l)
	for i := range styled {
		styled[i].Style = styled[i].Style.With(style)
	}
	return styled
}

// cut returns the start of the line that fits in width, and whether that is the
// whole line. It measures no further than width, so a long line costs no more.
func (l Line) cut(width int) (kept Line, whole bool) {
	for i, span := range l {
		if span.picture != nil && span.width() <= width {
			width -= span.width()
			continue
		}
		for at := 0; at < len(span.Text); {
			cluster, cells := Grapheme(span.Text[at:])
			width -= cells
			if width < 0 {
				start, _ := span.split(at)
				return append(l[:i:i], start), false
			}
			at += len(cluster)
		}
	}
	return l, true
}

// Split cuts the line into the grapheme at a column and the parts before and after
// it. A line that ends before the column is first padded with spaces.
func (l Line) Split(column int) (before, at, after Line) {
	rest := Join(l, Spaces(column+1-l.Width()))
	fitting, _ := rest.cut(column)
	before = rest.take(len(fitting.String()))
	cluster, _ := Grapheme(rest.String())
	at = rest.take(len(cluster))
	return before, at, rest
}

// Fits reports whether the line is no wider than width.
func (l Line) Fits(width int) bool {
	// No grapheme takes more cells than bytes, so most lines need not be measured.
	size := 0
	for _, span := range l {
		size += len(span.Text)
	}
	if size <= width {
		return true
	}
	_, whole := l.cut(width)
	return whole
}

// Clip cuts the line to width; if anything is lost, it ends in tail.
func (l Line) Clip(width int, tail string) Line {
	if l.Fits(width) {
		return l
	}
	if Width(tail) > width {
		tail = ""
	}
	kept, _ := l.cut(width - Width(tail))
	return append(kept, Span{Text: tail, Style: kept[len(kept)-1].Style})
}

// Pad makes the line exactly width wide.
func (l Line) Pad(width int) Line {
	l = l.Clip(width, "")
	return Join(l, Spaces(width-l.Width()))
}
