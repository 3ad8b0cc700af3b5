package markdown

import (
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// marksParser knows only code and emphasis, so everything else stays as it was written.
var marksParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 1000)),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 100),
			util.Prioritized(wordEmphasis{parser.NewEmphasisParser()}, 500),
		),
	)
})

// Plain is Markdown without its marks for code and emphasis, for a title or a heading. It is not safe to print.
func Plain(markdown string) string {
	source := []byte(strings.TrimSpace(markdown))
	if !strings.ContainsAny(markdown, "`*_") || !worthParsing(source) {
		return markdown
	}
	var out strings.Builder
	_ = ast.Walk(marksParser().Parse(text.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if words, isText := node.(*ast.Text); isText && entering {
			out.WriteString(literal(words, source))
		} else if node.Kind() == ast.KindParagraph && entering && out.Len() > 0 {
			out.WriteString("\n\n")
		}
		return ast.WalkContinue, nil
	})
	return out.String()
}

// PlainLabel is a label without the backticks of its inline code. It is not safe to print.
func PlainLabel(label string) string { return strings.Join(labelParts(label), "") }
