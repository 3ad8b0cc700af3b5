// Package markdown renders a form's Markdown. It hides nothing that was
// written: HTML, entities, backslashes and link targets all show as text, and
// single line breaks are kept.
package markdown

import (
	"bytes"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/parley/parley/internal/text/safe"
)

// Parsing is quadratic on some input, so text past these bounds is shown as it is.
const (
	maxParsedBytes = 256 << 10
	maxTableCells  = 20_000
	maxNesting     = 24
	maxMarksInRun  = 2000 // This counts brackets and emphasis marks between blank lines.
)

// markdownParser leaves out the parsers for HTML and link definitions, so both stay text.
var markdownParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(parser.NewListParser(), 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized(parser.NewBlockquoteParser(), 800),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 100),
			util.Prioritized(parser.NewLinkParser(), 200),
			util.Prioritized(wordEmphasis{parser.NewEmphasisParser()}, 500),
		),
		parser.WithParagraphTransformers(util.Prioritized(wholeTables{}, 200)),
	)
})

// parse returns the document and the safe source that its nodes point into. The
// document is nil for text that is to be shown as it is.
func parse(markdown string) (ast.Node, []byte) {
	source := []byte(safe.Text(markdown))
	if !worthParsing(source) {
		return nil, source
	}
	return markdownParser().Parse(text.NewReader(source)), source
}

// worthParsing reports whether the source is within the bounds that keep parsing fast.
func worthParsing(source []byte) bool {
	if len(source) > maxParsedBytes {
		return false
	}
	marks := 0
	for line := range bytes.Lines(source) {
		content := bytes.TrimLeft(line, " \t\n>-+*0123456789.)")
		if len(bytes.TrimSpace(line)) == 0 {
			marks = 0
		}
		for _, mark := range []string{"[", "]", "*", "_", "`"} {
			marks += bytes.Count(content, []byte(mark))
		}
		lead := line[:len(line)-len(content)]
		nesting := bytes.Count(lead, []byte(">")) + len(bytes.Fields(lead))
		// A line of nothing but markers may be a rule such as "- - - -", so it gets more room.
		tooDeep := nesting > maxNesting && len(content) > 0 || nesting > 4*maxNesting
		if marks > maxMarksInRun || tooDeep {
			return false
		}
	}
	return true
}

// literal returns a text node as it was written, including its line break and a
// backslash before that break.
func literal(node *ast.Text, source []byte) string {
	written := string(node.Segment.Value(source))
	if node.HardLineBreak() && node.Segment.Stop < len(source) && source[node.Segment.Stop] == '\\' {
		written += `\`
	}
	if node.SoftLineBreak() || node.HardLineBreak() {
		written += "\n"
	}
	return written
}

// isStrong reports whether emphasis was written with two marks, as in **this**.
func isStrong(emphasis *ast.Emphasis) bool { return emphasis.Level == 2 }

// codeOf returns a code block's text and its info string, whose first word is the language.
func codeOf(node ast.Node, source []byte) (code, info string) {
	if fenced, ok := node.(*ast.FencedCodeBlock); ok && fenced.Info != nil {
		info = string(fenced.Info.Segment.Value(source))
	}
	return strings.TrimSuffix(string(node.Lines().Value(source)), "\n"), info
}

// piece is a part of a preview: fenced code, or text whose spacing is kept.
type piece struct{ code, info string }

// previewPieces splits a preview at its code fences.
func previewPieces(preview string) []piece {
	var pieces []piece
	var lines []string
	var fence string // These are the backticks that opened the current piece, if any did.
	var info string
	flush := func() {
		if len(lines) > 0 || info != "" {
			pieces = append(pieces, piece{strings.Join(lines, "\n"), info})
		}
		lines = nil
		info = ""
	}
	for line := range strings.SplitSeq(strings.Trim(safe.Text(preview), "\n"), "\n") {
		trimmed := strings.TrimSpace(line)
		rest := strings.TrimLeft(trimmed, "`")
		ticks := trimmed[:len(trimmed)-len(rest)]
		switch {
		case fence == "" && len(ticks) >= 3 && !strings.Contains(rest, "`"):
			flush()
			fence = ticks
			info = strings.TrimSpace(rest)
		case fence != "" && rest == "" && len(ticks) >= len(fence):
			flush()
			fence = ""
		default:
			lines = append(lines, line)
		}
	}
	flush()
	return pieces
}

// labelParts splits a label at its backticks, so that the parts at odd indexes are
// inline code. A label whose backticks do not pair up stays in one part.
func labelParts(label string) []string {
	if parts := strings.Split(label, "`"); len(parts)%2 == 1 && !strings.Contains(label, "``") {
		return parts
	}
	return []string{label}
}
