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

	"github.com/parley/parley/internal/text/lazy"
	"github.com/parley/parley/internal/text/safe"
)

const exampleForm = `{"questions": [{"prompt": "Which database?", "options": ["Postgres", "SQLite"]}]}`

// strictJSON returns the input as valid JSON in UTF-8. The input may be in UTF-16,
// stand in a Markdown code fence, and have comments and trailing commas. What is
// removed becomes spaces, so that errors name the line and column of the original.
func strictJSON(data []byte) (string, *Error) {
	source, refused := toUTF8(data)
	if refused != nil {
		return "", refused
	}
	text := bytes.Clone(source)
	blankFence(text)
	// Text that is JSON already has no tag, and the pattern for one takes long to compile.
	wasJSON := json.Valid(text)
	if !wasJSON {
		if at := taggedText(text); at >= 0 {
			return "", refusal(position(source, at), "this is XML or tagged text, not JSON", "leave the tags out, and send JSON such as "+exampleForm)
		}
	}
	at, message, hint := blankCommentsAndTrailingCommas(text)
	if message != "" {
		return "", refusal(position(source, at), message, hint)
	}
	text = bytes.TrimRightFunc(text, unicode.IsSpace)
	if len(text) == 0 {
		return "", refusal("input", "it is empty", "send a form such as "+exampleForm)
	}
	if !wasJSON && !json.Valid(text) {
		at, message, hint := syntaxProblem(text)
		return "", refusal(position(source, at), message, hint)
	}
	return string(text), nil
}

// tag finds the tags in which some models write a call, such as <ask_followup_question>,
// <|tool_call|> or [QUESTION]. One that follows the start of some JSON does not count.
var tag = lazy.Pattern(`^(?:[^{\["/<]*(<[?|｜]?[\pL_])|\s*(\[[A-Z_]{3,}[\]: ]))`)

// taggedText returns the offset of the tag that text opens with, or -1.
func taggedText(text []byte) int {
	found := tag().FindSubmatchIndex(text)
	if found == nil {
		return -1
	}
	return max(found[2], found[4])
}

func toUTF8(data []byte) ([]byte, *Error) {
	if order := utf16Order(data); order != nil {
		converted, whole := fromUTF16(data, order)
		if !whole {
			return nil, refusal(position(converted, len(converted)), "the text is not valid UTF-16", "save it as UTF-8")
		}
		data = converted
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

// utf16Order returns the byte order of UTF-16 data, or nil for other data. It looks
// for a byte order mark, or for the zero byte beside JSON's first character.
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

// fromUTF16 converts data to UTF-8. If data is not valid, it returns the text
// before the first fault, and whole is false.
func fromUTF16(data []byte, order binary.ByteOrder) (text []byte, whole bool) {
	for ; len(data) >= 2; data = data[2:] {
		r := rune(order.Uint16(data))
		if utf16.IsSurrogate(r) {
			data = data[2:]
			if len(data) < 2 {
				return text, false
			}
			r = utf16.DecodeRune(r, rune(order.Uint16(data)))
			if r == utf8.RuneError {
				return text, false
			}
		}
		text = utf8.AppendRune(text, r)
	}
	return text, len(data) == 0
}

// blankFence overwrites a Markdown code fence around the text with spaces.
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

// blankCommentsAndTrailingCommas overwrites both with spaces. It stops at an
// unclosed comment or at nesting past MaxDepth, and returns that problem and its
// offset. The message is empty if there is none.
func blankCommentsAndTrailingCommas(text []byte) (offset int, message, hint string) {
	depth := 0
	comma := -1       // This is the offset of the previous token, if that is a comma after a value.
	var previous byte // This is the first byte of the previous token.
	for at := 0; at < len(text); at++ {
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
			at = closingQuote(text, at)
		case '[', '{':
			depth++
			if depth > MaxDepth {
				return at, fmt.Sprintf("nesting is deeper than the limit of %d", MaxDepth), "send a flat form such as " + exampleForm
			}
		case ']', '}':
			depth--
			if comma >= 0 {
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

// closingQuote returns the offset of the quote that ends the string that opens
// at start. If the string is never closed, the offset is past the text.
func closingQuote(text []byte, start int) int {
	at := start + 1
	for at < len(text) && text[at] != '"' {
		if text[at] == '\\' {
			at++
		}
		at++
	}
	return at
}

// commentLength returns the length of the comment that text starts with. It is 0
// if there is no comment, and -1 if the comment never ends.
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

// syntaxProblem says where and why text is not valid JSON. The decoder gives the
// offset of the first wrong byte, and the text before that byte gives the reason.
func syntaxProblem(text []byte) (at int, message, hint string) {
	// A zero byte is valid nowhere, so text that merely stops early fails on the added one.
	err := json.Unmarshal(append(text, 0), new(json.RawMessage))
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	if !ok || int(syntax.Offset) > len(text) {
		return len(text), "the JSON is cut short", "send the whole form, with every string and bracket closed"
	}
	at = int(syntax.Offset) - 1
	before := text[:at]
	inString, inEscape := endsInString(before)
	switch {
	case inEscape:
		return at, "a backslash starts no JSON escape", `write a backslash as \\`
	case inString:
		return at, "a string holds a raw line break or control character", `close the string, or write a line break as \n and a tab as \t`
	case !endsInValue(before):
		hint = `send JSON, with names and strings in straight double quotes, such as ` + exampleForm
	case json.Valid(before):
		return at, "more text follows the form", "send one JSON value, with every question in one \"questions\" array"
	default:
		hint = `check for a missing comma, colon or bracket, or a " inside a string that needs to be \"`
	}
	found, _ := utf8.DecodeRune(text[at:])
	return at, "not valid JSON: unexpected '" + safe.Line(string(found)) + "'", hint
}

// endsInString reports whether the start of a JSON text stops inside a string,
// and whether it stops inside one of that string's escapes.
func endsInString(start []byte) (inString, inEscape bool) {
	for at := 0; at < len(start); at++ {
		switch start[at] {
		case '"':
			inString = !inString
		case '\\':
			length := len(`\n`)
			if bytes.HasPrefix(start[at:], []byte(`\u`)) {
				length = len(`\u0000`)
			}
			if at+length > len(start) {
				return true, true
			}
			at += length - 1
		}
	}
	return inString, false
}

// endsInValue reports whether the last token in the start of a JSON text is a
// value or a member's name. A number that stops at its decimal point counts.
func endsInValue(start []byte) bool {
	start = bytes.TrimSpace(start)
	for _, word := range []string{"true", "false", "null"} {
		if bytes.HasSuffix(start, []byte(word)) {
			return true
		}
	}
	last, _ := utf8.DecodeLastRune(start)
	return strings.ContainsRune(`"]}.0123456789`, last)
}

// position names a byte offset by its line and column, counted from 1.
func position(text []byte, at int) string {
	before := safe.Newlines(string(text[:min(at, len(text))]))
	lastLine := before[strings.LastIndexByte(before, '\n')+1:]
	return fmt.Sprintf("line %d, column %d", strings.Count(before, "\n")+1, utf8.RuneCountInString(lastLine)+1)
}
