package markdown

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/parley/parley/internal/text/safe"
	"github.com/parley/parley/internal/tui/screen"
)

// This file renders a text file that a form shows. Markdown is rendered, a diff is
// coloured, and anything else is highlighted as code, with line numbers.

// languageOf goes by a file's name, and for a diff also by how it starts.
func languageOf(name, text string) string {
	base := strings.ToLower(filepath.Base(name))
	language := strings.TrimPrefix(filepath.Ext(base), ".")
	switch _, known := languageNamed(language); {
	case strings.HasPrefix(text, "diff --git "), strings.HasPrefix(text, "--- ") && strings.Contains(text, "\n+++ "):
		return "diff"
	case !known:
		language = base // Some files, such as a Makefile, are known by their whole name.
	}
	if _, known := languageNamed(language); !known {
		return ""
	}
	return language
}

func isMarkdown(language string) bool { return language == "md" || language == "markdown" }

// hasNumbers is false for a diff, whose own line numbers are those that matter.
func hasNumbers(language string) bool { return language != "diff" && language != "patch" }

// tokenLines highlights a file and splits it at its line breaks.
func tokenLines(text, language string) [][]token {
	lines := [][]token{nil}
	for _, t := range highlight(strings.TrimSuffix(safe.Text(text), "\n"), language) {
		for part := range strings.Lines(t.text) {
			words, ended := strings.CutSuffix(part, "\n")
			lines[len(lines)-1] = append(lines[len(lines)-1], token{words, t.role})
			if ended {
				lines = append(lines, nil)
			}
		}
	}
	return lines
}

// FileLines renders a text file for a terminal, no wider than width.
func FileLines(name, text string, width int, glyphs *screen.Glyphs) []screen.Line {
	language := languageOf(name, text)
	if isMarkdown(language) {
		return Lines(text, width, glyphs)
	}
	lines := tokenLines(text, language)
	digits := len(strconv.Itoa(len(lines)))
	var rows []screen.Line
	for index, tokens := range lines {
		var line, number screen.Line
		for _, t := range tokens {
			line = append(line, screen.Span{Text: t.text, Style: roleStyles[t.role]})
		}
		if hasNumbers(language) {
			number = screen.Text(fmt.Sprintf("%*d ", digits, index+1), screen.Dim)
		}
		content := func(width int) []screen.Line { return terminal{glyphs: glyphs}.folded(line, width) }
		rows = append(rows, nested(number, screen.Spaces(number.Width()), width, content)...)
	}
	return rows
}

// IllustratedFile is FileLines for a caller that draws local images, as with Illustrated. Their paths are from the file's own starting point.
func IllustratedFile(name, text string, width int, glyphs *screen.Glyphs) (lead []screen.Line, figures []Figure) {
	if !isMarkdown(languageOf(name, text)) {
		return FileLines(name, text, width, glyphs), nil
	}
	lead, figures = Illustrated(text, width, glyphs)
	for index, figure := range figures {
		if !filepath.IsAbs(figure.Path) {
			figures[index].Path = filepath.Join(filepath.Dir(name), figure.Path)
		}
	}
	return lead, figures
}

// FileHTML is FileLines for a page. Each line of code is an element of class "line", which a style sheet can number.
func FileHTML(name, text string) string {
	language := languageOf(name, text)
	if isMarkdown(language) {
		return HTML(text)
	}
	var p page
	class := "diff"
	if hasNumbers(language) {
		class = "numbered"
	}
	p.WriteString(`<pre tabindex="0" class="` + class + `"><code>`)
	for _, tokens := range tokenLines(text, language) {
		p.WriteString(`<span class="line">`)
		p.tokens(tokens)
		p.WriteString("\n</span>")
	}
	p.WriteString("</code></pre>")
	return p.String()
}
