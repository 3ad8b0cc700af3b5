package form

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/parley/parley/internal/text/safe"
)

const exampleForm = `{"questions": [{"prompt": "Which database?", "options": ["Postgres", "SQLite"]}]}`

// strictJSON turns a file as people save it into plain JSON. What it removes
// becomes spaces, so that errors name the line and column of the original.
func strictJSON(data []byte) (string, *Error) {
	source, refused := toUTF8(data)
	if refused != nil {
		return "", refused
	}
	text := bytes.Clone(source)
	blankFence(text)
	if at, message, hint := blankComments(text); message != "" {
		return "", refusal(position(source, at), message, hint)
	}
	text = bytes.TrimRightFunc(text, unicode.IsSpace)
	if len(text) == 0 {
		return "", refusal("input", "it is empty", "send a form such as "+exampleForm)
	}
	if !json.Valid(text) {
		at, message, hint := syntaxProblem(text)
		return "", refusal(position(source, at), message, hint)
	}
	return string(text), nil
}

func toUTF8(data []byte) ([]byte, *Error) {
	if order := utf16Order(data); order != nil {
		var ok bool
		if data, ok = fromUTF16(data, order); !ok {
			return nil, refusal(position(data, len(data)), "the text is not valid UTF-16", "save it as UTF-8")
		}
	}
	data = bytes.TrimLeft(data, "\ufeff")
	if utf8.Valid(data) {
		return data, nil
	}
	at := 0
	for {
		r, size := utf8.DecodeRune(data[at:])
		if r == utf8.RuneError && size == 1 {
			return nil, refusal(position(data, at), fmt.Sprintf("byte 0x%02X is not valid UTF-8", data[at]), "save the form as UTF-8")
		}
		at += size
	}
}

// utf16Order goes by the BOM, or by the zero byte beside JSON's first character.
func utf16Order(data []byte) binary.ByteOrder {
	switch {
	case len(data) < 2:
		return nil
	case data[0] == 0xff && data[1] == 0xfe, data[0] != 0 && data[1] == 0:
		return binary.LittleEndian
	case data[0] == 0xfe && data[1] == 0xff, data[0] == 0 && data[1] != 0:
		return binary.BigEndian
	}
	return nil
}

// fromUTF16 returns the text up to the first fault.
func fromUTF16(data []byte, order binary.ByteOrder) (text []byte, whole bool) {
	for ; len(data) >= 2; data = data[2:] {
		r := rune(order.Uint16(data))
		if utf16.IsSurrogate(r) {
			if data = data[2:]; len(data) < 2 {
				return text, false
			}
			if r = utf16.DecodeRune(r, rune(order.Uint16(data))); r == utf8.RuneError {
				return text, false
			}
		}
		text = utf8.AppendRune(text, r)
	}
	return text, len(data) == 0
}

func blankFence(text []byte) {
	body := bytes.TrimSpace(text)
	if !bytes.HasPrefix(body, []byte("```")) && !bytes.HasPrefix(body, []byte("~~~")) {
		return
	}
	mark := string(body[:1])
	inside := bytes.TrimLeftFunc(bytes.TrimLeft(body, mark+" "), func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r)
	})
	blank(body[:len(body)-len(inside)])
	if bytes.HasSuffix(inside, []byte(strings.Repeat(mark, 3))) {
		blank(inside[len(bytes.TrimRight(inside, mark)):])
	}
}

// blankComments also removes trailing commas and checks the depth.
func blankComments(text []byte) (at int, message, hint string) {
	depth, comma, previous := 0, -1, byte(0)
	for at = 0; at < len(text); at++ {
		c := text[at]
		switch c {
		case ' ', '\t', '\r', '\n':
			continue
		case '/':
			length := commentLength(text[at:])
			if length < 0 {
				return at, "a comment is never closed", "end it with */"
			}
			if length > 0 {
				blank(text[at : at+length])
				at += length - 1
				continue
			}
		case '"':
			for at++; at < len(text) && text[at] != '"'; at++ {
				if text[at] == '\\' {
					at++
				}
			}
		case '[', '{':
			if depth++; depth > MaxDepth {
				return at, fmt.Sprintf("nesting is deeper than the limit of %d", MaxDepth), "send a flat form such as " + exampleForm
			}
		case ']', '}':
			if depth--; comma >= 0 {
				text[comma] = ' '
			}
		}
		comma = -1
		if c == ',' && previous != '[' && previous != '{' {
			comma = at
		}
		previous = c
	}
	return 0, "", ""
}

// commentLength is 0 where no comment starts and -1 for one that never ends.
func commentLength(text []byte) int {
	switch {
	case bytes.HasPrefix(text, []byte("//")):
		if end := bytes.IndexAny(text, "\r\n"); end >= 0 {
			return end
		}
		return len(text)
	case bytes.HasPrefix(text, []byte("/*")):
		if end := bytes.Index(text[2:], []byte("*/")); end >= 0 {
			return end + 4
		}
		return -1
	}
	return 0
}

func blank(text []byte) {
	for i := range text {
		text[i] = ' '
	}
}

func syntaxProblem(text []byte) (at int, message, hint string) {
	// The added byte is valid nowhere, so text that merely stops early fails on it.
	var syntax *json.SyntaxError
	if err := json.Unmarshal(append(text, 0), new(json.RawMessage)); errors.As(err, &syntax) {
		at = int(syntax.Offset) - 1
	}
	if syntax == nil || at >= len(text) {
		return len(text), "the JSON is cut short", "send the whole form, with every string and bracket closed"
	}
	found, _ := utf8.DecodeRune(text[at:])
	switch cause := syntax.Error(); {
	case strings.Contains(cause, "after top-level value"):
		return at, "more text follows the form", "send one JSON value, with every question in one \"questions\" array"
	case strings.Contains(cause, "escape"):
		return at, "a backslash starts no JSON escape", `write a backslash as \\`
	case strings.Contains(cause, "in string literal"):
		return at, "a string holds a raw line break or control character", `close the string, or write a line break as \n and a tab as \t`
	case strings.Contains(cause, "after"):
		hint = `check for a missing comma, colon or bracket, or a " inside a string that needs to be \"`
	default:
		hint = `send JSON, with names and strings in straight double quotes, such as ` + exampleForm
	}
	return at, "not valid JSON: unexpected '" + safe.Line(string(found)) + "'", hint
}

func position(text []byte, at int) string {
	before := safe.Newlines(string(text[:min(at, len(text))]))
	lastLine := before[strings.LastIndexByte(before, '\n')+1:]
	return fmt.Sprintf("line %d, column %d", strings.Count(before, "\n")+1, utf8.RuneCountInString(lastLine)+1)
}
