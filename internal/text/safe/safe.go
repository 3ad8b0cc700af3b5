// Package safe makes text from a form or a person harmless to show: whatever
// could drive a terminal, reorder a line or carry unseen words becomes a visible stand-in.
package safe

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Text keeps line breaks (as \n) and tabs, and spells out all that is [Hidden].
func Text(s string) string { return spellOut(strings.ToValidUTF8(Newlines(s), "\ufffd"), StandIn) }

// spellOut replaces each hidden character.
func spellOut(s string, spell func(rune) string) string {
	var out strings.Builder
	for at := Hidden(s, len(s)); at >= 0; at = Hidden(s, len(s)) {
		r, size := utf8.DecodeRuneInString(s[at:])
		out.WriteString(s[:at])
		out.WriteString(spell(r))
		s = s[at+size:]
	}
	if out.Len() == 0 {
		return s
	}
	return out.String() + s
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

// Continued is Text with an indent and "|" before each further line, so that
// no line of it can pass for one of the text around it.
func Continued(s, indent string) string {
	return strings.ReplaceAll(Text(s), "\n", "\n"+indent+"| ")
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

// StandIn spells r in ASCII: caret notation for C0 and DEL, else its code point.
func StandIn(r rune) string {
	if r < 0x20 || r == 0x7f {
		return "^" + string(r^0x40)
	}
	return fmt.Sprintf("<U+%04X>", r)
}
