// Package safe makes text from a form or a person harmless to show: whatever
// could drive a terminal or reorder a line becomes a visible stand-in.
package safe

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Text keeps line breaks (as \n) and tabs, and spells out every other control.
func Text(s string) string {
	s = Newlines(s)
	if strings.IndexFunc(s, Unsafe) < 0 && utf8.ValidString(s) {
		return s
	}
	var out strings.Builder
	for _, r := range s {
		if Unsafe(r) {
			out.WriteString(StandIn(r))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

var flatten = strings.NewReplacer("\n", " ", "\t", " ")

// Line is Text on one line.
func Line(s string) string {
	s = Text(s)
	if !strings.ContainsAny(s, "\n\t") {
		return s
	}
	return flatten.Replace(s)
}

// Brief is Line cut to limit characters, for quoting text in a message.
func Brief(s string, limit int) string {
	count := 0
	for at := range s {
		if count == limit {
			return Line(s[:at]) + "..."
		}
		count++
	}
	return Line(s)
}

// Newlines turns CRLF and CR into \n.
func Newlines(s string) string {
	if !strings.Contains(s, "\r") {
		return s
	}
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
}

// Unsafe reports whether r is a control character other than \n and tab, a
// Unicode line separator, or a bidi embedding, override or isolate.
func Unsafe(r rune) bool {
	if r < 0x20 {
		return r != '\n' && r != '\t'
	}
	return r >= 0x7f && (r <= 0x9f || r >= 0x2028 && r <= 0x202e || r >= 0x2066 && r <= 0x2069)
}

// StandIn spells r in ASCII: caret notation for C0 and DEL, else its code point.
func StandIn(r rune) string {
	if r < 0x20 || r == 0x7f {
		return "^" + string(r^0x40)
	}
	return fmt.Sprintf("<U+%04X>", r)
}
