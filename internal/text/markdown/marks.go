package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"golang.org/x/text/width"

	"github.com/parley/parley/internal/text/lazy"
)

// Forms are full of paths, globs and code that nobody put in backticks. Read as
// strict Markdown they would lose characters, and the person would approve
// other text than was sent. These rules keep such marks as text.

// wordEmphasis takes * and _ as emphasis only around whole words. It never takes __,
// which is common in names such as __init__.
type wordEmphasis struct{ parser.InlineParser }

func (e wordEmphasis) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	before := block.PrecendingCharacter()
	line, _ := block.PeekLine()
	node := e.InlineParser.Parse(parent, block, context)
	run, ok := node.(*parser.Delimiter)
	if !ok {
		return node
	}
	after := string(line[run.OriginalLength:min(len(line), run.OriginalLength+8)])
	pastPunctuation, _ := utf8.DecodeRuneInString(strings.TrimLeft(after, `.,;:!?)]}"'*_`) + " ")
	startsWord := separates(before) || strings.ContainsRune(`(["'*_|`, before)
	endsWord := separates(pastPunctuation) || pastPunctuation == '-'
	doubleUnderscore := run.Char == '_' && run.OriginalLength > 1
	if next, _ := utf8.DecodeRuneInString(after + " "); run.Char == '*' && run.OriginalLength > 1 && (isCJK(before) || isCJK(next)) {
		// These scripts put no space between a bracket and the next word, which Markdown's own rule needs.
		run.CanOpen = !unicode.IsSpace(next)
		run.CanClose = !unicode.IsSpace(before)
		startsWord = true
		endsWord = true
	}
	// A mark beside a slash is part of a glob, as in **/gen/**.
	run.CanOpen = run.CanOpen && startsWord && !doubleUnderscore && !strings.HasPrefix(after, "/")
	run.CanClose = run.CanClose && endsWord && !doubleUnderscore && before != '/'
	return node
}

// separates reports whether r may stand between words. Any non-ASCII character may,
// since CJK text has no spaces.
func separates(r rune) bool { return unicode.IsSpace(r) || r >= utf8.RuneSelf }

// isCJK reports whether r is a letter or a punctuation mark of Chinese, Japanese or Korean.
func isCJK(r rune) bool {
	kind := width.LookupRune(r).Kind()
	return (kind == width.EastAsianWide || kind == width.EastAsianFullwidth) && !unicode.IsSymbol(r)
}

var webAddress = lazy.Pattern(`^(https?://|mailto:).`)

// aroundLink returns what to show before and after a link's text. Only a link to a
// web address has nothing before it. Anything else keeps its brackets, because it
// may be code such as handlers[0](event).
func aroundLink(label string, destination, title []byte, image bool) (before, after string) {
	where := strings.TrimSpace(string(destination) + " " + string(title))
	switch {
	case image:
		return "![", "](" + where + ")"
	case !webAddress().Match(destination):
		return "[", "](" + where + ")"
	case where == label:
		return "", ""
	}
	return "", " (" + where + ")"
}

// headingMark returns the # marks to show before a heading. They are kept if the
// heading is empty or starts in lower case, as a comment or "# of retries" does.
func headingMark(heading *ast.Heading, source []byte) string {
	if heading.Lines().Len() == 0 {
		return strings.Repeat("#", heading.Level)
	}
	start := heading.Lines().At(0).Start
	if first, _ := utf8.DecodeRune(source[start:]); unicode.IsLower(first) && start >= 2 && source[start-2] == '#' {
		return strings.Repeat("#", heading.Level) + " "
	}
	return ""
}

// sign returns a list's marker if it may carry meaning, as in a list of pros and cons,
// and otherwise "". A plus always may, and a minus may next to a list of pluses.
func sign(list *ast.List) string {
	if list.Marker != '+' && list.Marker != '-' {
		return ""
	}
	for _, node := range []ast.Node{list, list.PreviousSibling(), list.NextSibling()} {
		if near, ok := node.(*ast.List); ok && near.Marker == '+' {
			return string(list.Marker)
		}
	}
	return ""
}
