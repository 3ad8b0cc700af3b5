// Package textfield is a multi-line text field that edits by grapheme and keeps
// text exactly as it was given. It does no I/O.
package textfield

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/screen"
)

// graphemeLookback bounds the search for the start of the grapheme before the caret.
const graphemeLookback = 1024

// Field is one field.
type Field struct {
	text   string
	caret  int
	accept func(text string) error

	undos, redos []change
	typing       bool // the last change was a typed character, which the next may join
	killed       string
	layout
}

type change struct {
	at                int
	removed, inserted string
}

// New starts with the caret after text. Every change is first offered to
// accept, and is not made if that fails.
func New(text string, accept func(text string) error) *Field {
	return &Field{text: text, caret: len(text), accept: accept, layout: layout{width: 80, starts: []int{0}, goal: -1}}
}

// Text is what the field holds.
func (e *Field) Text() string { return e.text }

// Replace sets the whole text, as one step that can be undone.
func (e *Field) Replace(text string) error {
	if text == e.text {
		return nil
	}
	e.typing = false
	return e.splice(0, len(e.text), text)
}

// Adopt takes text that was changed elsewhere, without offering it to accept.
func (e *Field) Adopt(text string) {
	if text != e.text {
		e.undos, e.redos = append(e.undos, change{0, e.text, text}), nil
		e.text, e.caret, e.typing = text, len(text), false
		e.invalidate(0)
	}
}

// Update applies a key or a paste. Keys that do not edit are ignored.
func (e *Field) Update(event keys.Event) error {
	if event.Name != "up" && event.Name != "down" && event.Name != "ctrl+p" && event.Name != "ctrl+n" {
		e.goal = -1
	}
	if event.Text != "" {
		typed := event.Name != keys.Paste
		e.typing = e.typing && typed && event.Text != " "
		err := e.splice(e.caret, e.caret, event.Text)
		e.typing = typed && err == nil
		return err
	}
	e.typing = false
	if to, moved := e.motion(event.Name); moved {
		e.caret = to
		return nil
	}
	return e.command(event.Name)
}

func (e *Field) motion(key string) (to int, ok bool) {
	switch key {
	case "left", "ctrl+b":
		return e.previous(), true
	case "right", "ctrl+f":
		return e.next(), true
	case "up", "ctrl+p":
		return e.vertical(-1), true
	case "down", "ctrl+n":
		return e.vertical(1), true
	case "alt+b", "alt+left", "ctrl+left":
		return e.wordStart(inWord), true
	case "alt+f", "alt+right", "ctrl+right":
		return e.wordEnd(), true
	case "home", "ctrl+a":
		return e.lineStart(), true
	case "end", "ctrl+e":
		return e.lineEnd(), true
	case "ctrl+home", "alt+<":
		return 0, true
	case "ctrl+end", "alt+>":
		return len(e.text), true
	}
	return 0, false
}

func (e *Field) command(key string) error {
	switch key {
	case "shift+enter", "alt+enter", "ctrl+j":
		return e.splice(e.caret, e.caret, "\n")
	case "backspace", "shift+backspace", "ctrl+h":
		return e.splice(e.previous(), e.caret, "")
	case "delete", "ctrl+d":
		return e.splice(e.caret, e.next(), "")
	case "ctrl+w":
		return e.kill(e.wordStart(func(r rune) bool { return !unicode.IsSpace(r) }), e.caret)
	case "alt+backspace", "ctrl+backspace":
		return e.kill(e.wordStart(inWord), e.caret)
	case "alt+d", "ctrl+delete":
		return e.kill(e.caret, e.wordEnd())
	case "ctrl+u":
		return e.kill(min(e.lineStart(), e.previous()), e.caret)
	case "ctrl+k":
		return e.kill(e.caret, max(e.lineEnd(), e.next()))
	case "ctrl+y":
		return e.splice(e.caret, e.caret, e.killed)
	case "ctrl+_", "ctrl+/", "ctrl+-", "ctrl+shift+-", "ctrl+shift+_":
		return e.revert(&e.undos, &e.redos)
	case "ctrl+r":
		return e.revert(&e.redos, &e.undos)
	}
	return nil
}

func (e *Field) kill(from, to int) error {
	if from < to {
		e.killed = e.text[from:to]
	}
	return e.splice(from, to, "")
}

func (e *Field) splice(from, to int, inserted string) error {
	if from == to && inserted == "" {
		return nil
	}
	made := change{from, strings.Clone(e.text[from:to]), inserted}
	if err := e.apply(made); err != nil {
		return err
	}
	if e.redos = nil; e.typing {
		e.undos[len(e.undos)-1].inserted += inserted
	} else {
		e.undos = append(e.undos, made)
	}
	return nil
}

func (e *Field) apply(c change) error {
	text := e.text[:c.at] + c.inserted + e.text[c.at+len(c.removed):]
	if err := e.accept(text); err != nil {
		return err
	}
	e.text, e.caret = text, c.at+len(c.inserted)
	e.invalidate(c.at)
	return nil
}

// revert takes back the last change of one stack and records that on the other.
func (e *Field) revert(from, to *[]change) error {
	if len(*from) == 0 {
		return nil
	}
	last := (*from)[len(*from)-1]
	inverse := change{last.at, last.inserted, last.removed}
	if err := e.apply(inverse); err != nil {
		return err
	}
	*from, *to = (*from)[:len(*from)-1], append(*to, inverse)
	return nil
}

func (e *Field) next() int {
	if e.caret == len(e.text) {
		return e.caret
	}
	cluster, _ := screen.Grapheme(e.text[e.caret:])
	return e.caret + len(cluster)
}

func (e *Field) previous() int {
	start := max(e.caret-1, 0)
	for start > 0 && e.text[start] >= utf8.RuneSelf && (e.caret-start < graphemeLookback || !utf8.RuneStart(e.text[start])) {
		start--
	}
	for at := start; at < e.caret; {
		cluster, _ := screen.Grapheme(e.text[at:])
		start, at = at, at+len(cluster)
	}
	return start
}

func (e *Field) lineStart() int { return strings.LastIndexByte(e.text[:e.caret], '\n') + 1 }

func (e *Field) lineEnd() int {
	line, _, _ := strings.Cut(e.text[e.caret:], "\n")
	return e.caret + len(line)
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

func outsideWord(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

func (e *Field) wordStart(in func(rune) bool) int {
	before := strings.TrimRightFunc(e.text[:e.caret], func(r rune) bool { return !in(r) || unicode.IsMark(r) })
	return len(strings.TrimRightFunc(before, in))
}

func (e *Field) wordEnd() int {
	return len(e.text) - len(strings.TrimLeftFunc(strings.TrimLeftFunc(e.text[e.caret:], outsideWord), inWord))
}
