package fit

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/text/safe"
)

// passage is a text that follows the list of answers, whole or cut.
type passage struct {
	store.Text
	heading string // The heading says whose text it is. News has none.
	path    string // This is the file that holds the text if it is cut.
	isValue bool   // No start of a value is given, only all of it.
}

// within words the passage so that its text takes no more than a share. The
// heading and the mark of a cut come on top of that.
func (p passage) within(share room) (text string, isCut bool) {
	start := p.startWithin(share)
	if start == p.Content {
		return p.head() + p.body(start), false
	}
	if p.isValue {
		start = ""
	}
	cut := p.head() + p.body(start) + p.mark(len(p.Content)-len(start))
	if len(p.Content) > len(cut) {
		return cut, true
	}
	// A text is not cut if the mark would take more room than it saves.
	body := p.body(p.Content)
	if whole := p.head() + body; len(whole) <= len(cut) && strings.Count(body, "\n") <= share.lines+1 {
		return whole, false
	}
	return cut, true
}

func (p passage) head() string {
	if p.IsNews {
		return "\n"
	}
	return "\n" + p.heading + ":\n"
}

// body starts every line of a written text with "|", so that none can pass for an
// answer or a mark. The written texts that news quotes have that already.
func (p passage) body(text string) string {
	switch {
	case text == "":
		return ""
	case p.IsNews:
		return safe.Text(text) + "\n"
	}
	return "  | " + safe.Continued(text, "  ") + "\n"
}

func (p passage) mark(missing int) string {
	kind := "text"
	if p.IsNews {
		kind = "notice"
	}
	return fmt.Sprintf("[Cut: %d of %d bytes are missing. The whole %s is in the file %s ]\n", missing, len(p.Content), kind, p.path)
}

// startWithin is a start of the text that fits a share once it is spelled out.
func (p passage) startWithin(share room) string {
	start := firstLines(firstBytes(p.Content, share.bytes), share.lines)
	for {
		size := len(p.body(start))
		if size <= share.bytes {
			return start
		}
		start = firstBytes(start, int(int64(len(start))*int64(share.bytes)/int64(size)))
	}
}

// firstBytes ends on a character boundary.
func firstBytes(text string, count int) string {
	if count >= len(text) {
		return text
	}
	for count > 0 && !utf8.RuneStart(text[count]) {
		count--
	}
	return text[:count]
}

// firstLines also takes a carriage return for a line break, since it is shown as one.
func firstLines(text string, count int) string {
	if count == 0 {
		return ""
	}
	for at := range len(text) {
		if text[at] == '\n' || text[at] == '\r' {
			count--
		}
		if count == 0 {
			return text[:at]
		}
	}
	return text
}
