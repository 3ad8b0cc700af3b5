package markdown

import (
	"github.com/yuin/goldmark/ast"
	"strings"

	"github.com/parley/parley/internal/tui/screen"
)

// This file splits rendered Markdown at its local images, so that a terminal can draw each in its place.

// figureMark holds a figure's row while lists and quotes indent it. No text has it, as it is a control character.
const figureMark = "\x00"

// Figure is a local image, and the rows between it and the next.
type Figure struct {
	Path, Caption string
	After         []screen.Line
}

// Illustrated is Lines for a caller that draws local images. It returns the rows before the first, and then each of them.
func Illustrated(markdown string, width int, glyphs *screen.Glyphs) (lead []screen.Line, figures []Figure) {
	if LocalImages(markdown) == nil {
		return Lines(markdown, width, glyphs), nil
	}
	document, source := parse(markdown)
	lines := terminal{source: source, glyphs: glyphs, figures: &figures}.blocks(document, width, false)
	rows := &lead
	next := 0
	for _, line := range lines {
		indent, isMark := strings.CutSuffix(line.String(), figureMark)
		if !isMark || next == len(figures) {
			*rows = append(*rows, line)
			continue
		}
		if strings.TrimSpace(indent) != "" {
			*rows = append(*rows, screen.Text(indent, screen.Plain)) // This keeps the number of a list's item.
		}
		*rows = withoutOuterBlanks(*rows)
		rows = &figures[next].After
		next++
	}
	*rows = withoutOuterBlanks(*rows)
	return lead, figures
}

func withoutOuterBlanks(rows []screen.Line) []screen.Line {
	for len(rows) > 0 && len(rows[0]) == 0 {
		rows = rows[1:]
	}
	for len(rows) > 0 && len(rows[len(rows)-1]) == 0 {
		rows = rows[:len(rows)-1]
	}
	return rows
}

func (t terminal) isFigure(node ast.Node) bool {
	image, isImage := node.(*ast.Image)
	return t.figures != nil && isImage && LocalPath(string(image.Destination)) != ""
}

func (t terminal) hasOnlyFigures(paragraph ast.Node) bool {
	found := false
	for node := paragraph.FirstChild(); node != nil; node = node.NextSibling() {
		text, isText := node.(*ast.Text)
		switch {
		case t.isFigure(node):
			found = true
		case !isText || strings.TrimSpace(literal(text, t.source)) != "":
			return false
		}
	}
	return found
}

// withFigures collects the figures in a block, and adds a marked row for each to the block's rows.
func (t terminal) withFigures(rows []screen.Line, block ast.Node) []screen.Line {
	if t.figures == nil {
		return rows
	}
	_ = ast.Walk(block, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if image, isImage := node.(*ast.Image); isImage && entering && t.isFigure(node) {
			caption := strings.TrimSpace(t.inline(nil, image, screen.Plain).String() + " " + string(image.Title))
			*t.figures = append(*t.figures, Figure{Path: LocalPath(string(image.Destination)), Caption: caption})
			rows = append(rows, screen.Line{{Text: figureMark}})
		}
		return ast.WalkContinue, nil
	})
	return rows
}
