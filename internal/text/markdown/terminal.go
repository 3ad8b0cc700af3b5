package markdown

import (
	"cmp"
	"slices"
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
	roleKeyword: screen.Magenta,
	roleString:  screen.Green,
	roleNumber:  screen.Cyan,
	roleComment: screen.Dim,
	roleName:    screen.Blue,
	roleAdded:   screen.Green,
	roleRemoved: screen.Red,
}

// Lines renders Markdown for a terminal, no wider than width.
func Lines(markdown string, width int, glyphs *screen.Glyphs) []screen.Line {
	return Captioned(markdown, width, glyphs, nil)
}

// Captioned is Lines in which an image reads "[picture: its text]", if its path is one of those given.
func Captioned(markdown string, width int, glyphs *screen.Glyphs, pictures []string) []screen.Line {
	if markdown == "" {
		return nil
	}
	document, source := parse(markdown)
	if document != nil {
		lines := terminal{source: source, glyphs: glyphs, pictures: pictures}.blocks(document, width, false)
		if len(lines) > 0 {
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
		partStyle := style
		if i%2 == 1 {
			partStyle = codeStyle.With(style)
		}
		line = append(line, screen.Text(part, partStyle)...)
	}
	return line
}

// terminal renders the nodes of one document as styled lines.
type terminal struct {
	source   []byte
	glyphs   *screen.Glyphs
	figures  *[]Figure // This collects the local images. Where it is nil, they stay text.
	pictures []string  // The images with these paths are only named.
}

// blocks renders a node's children, with a blank line between them unless tight is set.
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
		mark := screen.Text(headingMark(node, t.source), screen.Bold)
		return t.withFigures(screen.Wrap(t.inline(mark, node, screen.Bold|screen.Underline), width), node)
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
		return t.withFigures(t.table(node, width), node)
	}
	if t.hasOnlyFigures(node) {
		return t.withFigures(nil, node)
	}
	return t.withFigures(screen.Wrap(t.inline(nil, node, screen.Plain), width), node)
}

// nested puts first before the first line of content and rest before the others. If
// that would leave too little width, first stands above the content instead.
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
		indent := screen.Spaces(screen.Width(marker))
		content := func(width int) []screen.Line { return t.blocks(item, width, list.IsTight) }
		lines = append(lines, nested(screen.Text(marker, screen.Plain), indent, width, content)...)
	}
	return lines
}

// folded breaks a line of code that is too long. Each row that continues it starts with a mark.
func (t terminal) folded(line screen.Line, width int) []screen.Line {
	rows := screen.Hardwrap(line, width)
	if len(rows) <= 1 || width < minWidth {
		return rows
	}
	rest := screen.Hardwrap(screen.Join(rows[1:]...), width-1)
	mark := screen.Text(t.glyphs.Folded, screen.Dim)
	return append(rows[:1], screen.Indent(rest, mark, mark)...)
}

// code renders highlighted code.
func (t terminal) code(code, info string, width int) []screen.Line {
	var lines []screen.Line
	var line screen.Line
	flush := func() {
		lines = append(lines, t.folded(line, width)...)
		line = nil
	}
	for _, token := range highlight(code, info) {
		for part := range strings.Lines(token.text) {
			text, ended := strings.CutSuffix(part, "\n")
			line = append(line, screen.Span{Text: text, Style: roleStyles[token.role]})
			if ended {
				flush()
			}
		}
	}
	flush()
	return lines
}

// inline appends the text of a node's children to line.
func (t terminal) inline(line screen.Line, parent ast.Node, style screen.Style) screen.Line {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Text:
			line = append(line, screen.Span{Text: literal(node, t.source), Style: style})
		case *ast.CodeSpan:
			line = t.inline(line, node, codeStyle.With(style))
		case *ast.Emphasis:
			emphasis := screen.Italic
			if isStrong(node) {
				emphasis = screen.Bold
			}
			line = t.inline(line, node, style|emphasis)
		case *ast.Link:
			line = t.link(line, node, node.Destination, node.Title, style)
		case *ast.Image:
			line = t.link(line, node, node.Destination, node.Title, style)
		default:
			line = t.inline(line, node, style)
		}
	}
	return line
}

// link appends a link or an image to line. Only a link to a web address is underlined.
func (t terminal) link(line screen.Line, node ast.Node, destination, title []byte, style screen.Style) screen.Line {
	label := t.inline(nil, node, style)
	if t.isFigure(node) {
		return append(line, screen.Span{Text: "[" + cmp.Or(label.String(), "picture") + "]", Style: style})
	}
	if path := LocalPath(string(destination)); node.Kind() == ast.KindImage && slices.Contains(t.pictures, path) {
		return append(line, screen.Text("[picture: "+cmp.Or(label.String(), path)+"]", style)...)
	}
	before, after := aroundLink(label.String(), destination, title, node.Kind() == ast.KindImage)
	if before == "" {
		line = append(line, label.Styled(screen.Underline)...)
		return append(line, screen.Span{Text: after, Style: screen.Dim})
	}
	line = append(line, screen.Span{Text: before, Style: style})
	line = append(line, label...)
	return append(line, screen.Span{Text: after, Style: style})
}
