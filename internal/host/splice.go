package host

import (
	"bytes"
	"slices"
	"strings"

	"github.com/parley/parley/internal/text/safe"
)

const byteOrderMark = "\ufeff"

// splice returns a copy of source with text in place of source[from:to].
func splice(source []byte, from, to int, text string) []byte {
	return slices.Concat(source[:from], []byte(text), source[to:])
}

func insert(source []byte, at int, text string) []byte {
	return splice(source, at, at, text)
}

// appendLines adds a paragraph at the end of a file, which is nil if it is new. The file
// ends with a line break only if it did before, so that taking the lines out can give it back as it was.
func appendLines(source []byte, lines []string) []byte {
	newline := lineEnding(source)
	text := strings.Join(lines, newline)
	switch {
	case source == nil:
		return []byte(text + newline)
	case len(source) == 0 || bytes.HasSuffix(source, []byte("\n")):
		return insert(source, len(source), newline+text+newline)
	}
	return insert(source, len(source), newline+newline+text)
}

// withoutBlankLine takes the line that appendLines put before its paragraph off the text that precedes it.
func withoutBlankLine(before []byte, newline string) []byte {
	if string(before) == newline || bytes.HasSuffix(before, []byte("\n"+newline)) {
		return bytes.TrimSuffix(before, []byte(newline))
	}
	return before
}

func lineEnding(source []byte) string {
	if bytes.Contains(source, []byte("\r\n")) {
		return "\r\n"
	}
	return "\n"
}

// lineStart is where the line that holds an offset begins.
func lineStart(source []byte, offset int) int {
	return bytes.LastIndexByte(source[:offset], '\n') + 1
}

// indentation is the spaces and tabs that open the line that holds an offset.
func indentation(source []byte, offset int) string {
	line := source[lineStart(source, offset):]
	text := bytes.TrimLeft(line, " \t")
	return string(line[:len(line)-len(text)])
}

func isBlank(text []byte) bool {
	return len(bytes.TrimSpace(text)) == 0
}

// blankByteOrderMark hides a byte order mark from a parser, and keeps every offset as it is.
func blankByteOrderMark(source []byte) []byte {
	if !bytes.HasPrefix(source, []byte(byteOrderMark)) {
		return source
	}
	return splice(source, 0, len(byteOrderMark), strings.Repeat(" ", len(byteOrderMark)))
}

// quote writes a string in the form that JSON and TOML share.
func quote(text string) string {
	data, _ := safe.JSON(text, "")
	return strings.TrimSpace(string(data))
}
