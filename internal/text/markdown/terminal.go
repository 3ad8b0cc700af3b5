package markdown

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	tables "github.com/yuin/goldmark/extension/ast"

	"github.com/parley/parley/internal/tui/screen"
)

const (
	codeStyle = screen.Magenta
	// minWidth is the narrowest column that nesting may leave.
	minWidth = 8
)

var roleStyles = map[role]screen.Style{
	roleKeyword: screen.Magenta, roleString: screen.Green, roleNumber: screen.Cyan, roleComment: screen.Dim,
	roleName: screen.Blue, roleAdded: screen.Green, roleRemoved: screen.Red,
}

// Lines renders Markdown for a terminal, no wider than width.
func Lines(markdown string, width int, glyphs *screen.Glyphs) []screen.Line {
	if markdown == "" {
		return nil
	}
	document, source := parse(markdown)
	if document != nil {
		if lines := (terminal{source, glyphs}).blocks(document, width, false); len(lines) > 0 {
			return lines
		}
	}
	return screen.WrapText(markdown, screen.Plain, width)
}

// Preview renders text with its spacing kept and its fenced code highlighted.
func Preview(preview string, width int, glyphs *screen.Glyphs) []screen.Line {
	var lines []screen.Line
	if preview != "" {
		for _, p := range previewPieces(preview) {
			lines = append(lines, terminal{glyphs: glyphs}.code(p.code, p.info, width)...)
		}
	}
	return lines
}

// Label renders plain text with inline code, on one line of any width.
func Label(label string, style screen.Style) screen.Line {
	var line screen.Line
	for i, part := range labelParts(label) {
		line = append(line, screen.Text(part, [2]screen.Style{style, codeStyle.With(style)}[i%2])...)
	}
	return line
}

type terminal struct {
	source []byte
	glyphs *screen.Glyphs
}

func (t terminal) blocks(parent ast.Node, width int, tight bool) []screen.Line {
	var lines []screen.Line
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		// A list or code that follows its lead-in directly stays close to it.
		attached := !node.HasBlankPreviousLines() && (node.Kind() == ast.KindList || node.Kind() == ast.KindFencedCodeBlock)
		if len(lines) > 0 && !tight && !attached {
			lines = append(lines, nil)
		}
		lines = append(lines, t.block(node, width)...)
	}
	return lines
}

func (t terminal) block(node ast.Node, width int) []screen.Line {
	switch node := node.(type) {
	case *ast.Heading:
		return screen.Wrap(t.inline(screen.Text(headingMark(node, t.source), screen.Bold), node, screen.Bold|screen.Underline), width)
	case *ast.ThematicBreak:
		return []screen.Line{screen.Text(strings.Repeat(t.glyphs.Rule, max(width, 1)), screen.Dim)}
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		code, info := codeOf(node, t.source)
		return nested(screen.Spaces(2), screen.Spaces(2), width, func(width int) []screen.Line { return t.code(code, info, width) })
	case *ast.Blockquote:
		bar := screen.Text(t.glyphs.Bar+" ", screen.Dim)
		return nested(bar, bar, width, func(width int) []screen.Line { return t.blocks(node, width, false) })
	case *ast.List:
		return t.list(node, width)
	case *tables.Table:
		return t.table(node, width)
	}
	return screen.Wrap(t.inline(nil, node, screen.Plain), width)
}

// nested indents content, or where too little width is left, puts its marker above it.
func nested(first, rest screen.Line, width int, content func(width int) []screen.Line) []screen.Line {
	if width-first.Width() < minWidth {
		return append(screen.Wrap(first, width), content(width)...)
	}
	lines := content(width - first.Width())
	if len(lines) == 0 {
		lines = []screen.Line{nil}
	}
	return screen.Indent(lines, first, rest)
}

func (t terminal) list(list *ast.List, width int) []screen.Line {
	var lines []screen.Line
	number := list.Start
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		marker := cmp.Or(sign(list), t.glyphs.Bullet) + " "
		if list.IsOrdered() {
			marker = strconv.Itoa(number) + string(list.Marker) + " "
			number++
		}
		lines = append(lines, nested(screen.Text(marker, screen.Plain), screen.Spaces(screen.Width(marker)), width,
			func(width int) []screen.Line { return t.blocks(item, width, list.IsTight) })...)
	}
	return lines
}

// code marks each row that continues the line above.
func (t terminal) code(code, info string, width int) []screen.Line {
	var lines []screen.Line
	var line screen.Line
	flush := func() {
		rows := screen.Hardwrap(line, width)
		if len(rows) > 1 && width >= minWidth {
			rest := screen.Hardwrap(screen.Join(rows[1:]...), width-1)
			folded := screen.Text(t.glyphs.Folded, screen.Dim)
			rows = append(rows[:1], screen.Indent(rest, folded, folded)...)
		}
		lines, line = append(lines, rows...), nil
	}
	for _, token := range highlight(code, info) {
		for part := range strings.Lines(token.text) {
			text, ended := strings.CutSuffix(part, "\n")
			if line = append(line, screen.Span{Text: text, Style: roleStyles[token.role]}); ended {
				flush()
			}
		}
	}
	flush()
	return lines
}

func (t terminal) inline(line screen.Line, parent ast.Node, style screen.Style) screen.Line {
	link := func(node ast.Node, destination, title []byte) {
		label := t.inline(nil, node, style)
		before, after := aroundLink(label.String(), destination, title, node.Kind() == ast.KindImage)
		if before == "" {
			line = append(append(line, label.Styled(screen.Underline)...), screen.Span{Text: after, Style: screen.Dim})
		} else {
			line = append(append(append(line, screen.Span{Text: before, Style: style}), label...), screen.Span{Text: after, Style: style})
		}
	}
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Text:
			line = append(line, screen.Span{Text: literal(node, t.source), Style: style})
		case *ast.CodeSpan:
			line = t.inline(line, node, codeStyle.With(style))
		case *ast.Emphasis:
			line = t.inline(line, node, style|[2]screen.Style{screen.Bold, screen.Italic}[node.Level%2])
		case *ast.Link:
			link(node, node.Destination, node.Title)
		case *ast.Image:
			link(node, node.Destination, node.Title)
		default:
			line = t.inline(line, node, style)
		}
	}
	return line
}
