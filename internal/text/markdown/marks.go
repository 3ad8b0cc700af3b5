package markdown

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// Forms are full of paths, globs and code that nobody put in backticks. Read as
// strict Markdown they would lose characters, and the person would approve
// other text than was sent. These rules keep such marks as text.

// wordEmphasis takes * and _ as emphasis only round whole words, and never __.
type wordEmphasis struct{ parser.InlineParser }

func (e wordEmphasis) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	before := block.PrecendingCharacter()
	line, _ := block.PeekLine()
	node := e.InlineParser.Parse(parent, block, context)
	if run, ok := node.(*parser.Delimiter); ok {
		after := string(line[run.OriginalLength:min(len(line), run.OriginalLength+8)])
		next, _ := utf8.DecodeRuneInString(strings.TrimLeft(after, `.,;:!?)]}"'*_`) + " ")
		dunder := run.Char == '_' && run.OriginalLength > 1
		run.CanOpen = run.CanOpen && !dunder && !strings.HasPrefix(after, "/") && (separates(before) || strings.ContainsRune(`(["'*_|`, before))
		run.CanClose = run.CanClose && !dunder && before != '/' && (separates(next) || next == '-')
	}
	return node
}

// separates is true of any non-ASCII character too, since CJK text has no spaces.
func separates(r rune) bool { return unicode.IsSpace(r) || r >= utf8.RuneSelf }

var webAddress = regexp.MustCompile(`^(https?://|mailto:).`)

// aroundLink is what stands before and after a link's text. Anything but a web
// address keeps its brackets, as in handlers[0](event).
func aroundLink(label string, destination, title []byte, image bool) (before, after string) {
	where := strings.TrimSpace(string(destination) + " " + string(title))
	switch {
	case image:
		return "![", "](" + where + ")"
	case !webAddress.Match(destination):
		return "[", "](" + where + ")"
	case where == label:
		return "", ""
	}
	return "", " (" + where + ")"
}

// headingMark keeps the # of a line that reads as a comment or as "# of retries".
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

// sign is a list's marker if it may mean something: a plus, or a minus beside pluses.
func sign(list *ast.List) string {
	for _, node := range []ast.Node{list, list.PreviousSibling(), list.NextSibling()} {
		if near, ok := node.(*ast.List); ok && near.Marker == '+' && (list.Marker == '+' || list.Marker == '-') {
			return string(list.Marker)
		}
	}
	return ""
}
