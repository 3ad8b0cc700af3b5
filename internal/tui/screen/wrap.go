package screen

import (
	"strings"
	"unicode/utf8"

	"github.com/parley/parley/internal/text/safe"
)

// closers never start a row of CJK text.
const closers = "、。，．！？：；）」』】〉》ー"

// Cell is how the first grapheme of raw text is drawn at a column: a tab
// becomes spaces and a control its stand-in. size is its length in text.
func Cell(text string, column int) (shown string, size, width int) {
	cluster, width := Grapheme(text)
	first, length := utf8.DecodeRuneInString(cluster)
	switch {
	case first == '\t':
		width = TabWidth - column%TabWidth
		return strings.Repeat(" ", width), 1, width
	case safe.Unsafe(first):
		shown = safe.StandIn(first)
		return shown, length, len(shown)
	}
	return cluster, len(cluster), width
}

// Shown is one row of raw text as it is drawn.
func Shown(row string) string {
	var out strings.Builder
	for column := 0; row != "" && row[0] != '\n'; {
		shown, size, width := Cell(row, column)
		out.WriteString(shown)
		row, column = row[size:], column+width
	}
	return out.String()
}

// Break returns where the second row of text starts. By words, the first row
// may end in one space that hangs past width. It always makes progress.
func Break(text string, width int, byWords bool) int {
	column, chance, afterWide := 0, 0, false
	for at := 0; at < len(text); {
		if text[at] == '\n' {
			return at + 1
		}
		shown, size, cells := Cell(text[at:], column)
		wide := cells == 2 && size > 1
		if (wide || afterWide) && !strings.Contains(closers, shown) {
			chance = at
		}
		if column += cells; column > width && at > 0 {
			switch {
			case byWords && shown == " " && text[at] == ' ':
				return at + 1
			case byWords && chance > 0:
				return chance
			}
			return at
		}
		if at += size; text[at-size] == ' ' || text[at-size] == '\t' {
			chance = at
		}
		afterWide = wide
	}
	return len(text)
}

// Wrap breaks untrusted text into rows at spaces, line breaks and CJK characters.
func Wrap(text Line, width int) []Line { return wrap(text, width, true) }

// WrapText is Wrap for text in one style.
func WrapText(text string, style Style, width int) []Line { return Wrap(Line{{text, style}}, width) }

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
		spans.take(size - len(visible))
		rest = rest[size:]
	}
	return rows
}

// expand copies a line with its controls spelled out and its tabs as spaces.
func expand(text Line) Line {
	spans, column := Join(text), 0
	tabbed := false
	for i := range spans {
		spans[i].Text = safe.Text(spans[i].Text)
		tabbed = tabbed || strings.Contains(spans[i].Text, "\t")
	}
	for i := 0; tabbed && i < len(spans); i++ {
		var out strings.Builder
		for rest := spans[i].Text; rest != ""; {
			shown, size, width := Cell(rest, column)
			if column += width; shown == "\n" {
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
	previous := -1
	for i := range l {
		if previous >= 0 && l[i].Text != "" {
			_, size := utf8.DecodeLastRuneInString(l[previous].Text)
			if size > 1 || l[i].Text[0] >= utf8.RuneSelf {
				cluster, _ := Grapheme(l[previous].Text[len(l[previous].Text)-size:] + l[i].Text[:min(len(l[i].Text), 64)])
				l[previous].Text, l[i].Text = l[previous].Text+cluster[size:], l[i].Text[len(cluster)-size:]
			}
		}
		if l[i].Text != "" {
			previous = i
		}
	}
}

// take removes the first size bytes of the line and returns them.
func (l *Line) take(size int) Line {
	var taken Line
	for size > 0 {
		first := &(*l)[0]
		part := min(size, len(first.Text))
		taken = append(taken, Span{first.Text[:part], first.Style})
		if first.Text, size = first.Text[part:], size-part; first.Text == "" {
			*l = (*l)[1:]
		}
	}
	return taken
}
