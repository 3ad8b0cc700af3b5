// Package textfield is a multi-line text field that edits by grapheme and keeps
// text exactly as it was given. It does no I/O.
package textfield

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/parley/parley/internal/config"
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
	typing       bool // The last change was a typed character, which the next may join in one undo step.
	selected     bool // What is typed or pasted next replaces the whole text.
	killed       string
	offered      string
	layout
}

type change struct {
	at                int
	removed, inserted string
	wasSelected       bool // What it removed was selected, and is so again when the change is taken back.
}

// New starts with the caret after text. Every change is first offered to
// accept, and is not made if that fails.
func New(text string, accept func(text string) error) *Field {
	return &Field{text: text, caret: len(text), accept: accept, layout: layout{width: 80, starts: []int{0}, goal: -1}}
}

// Text is what the field holds.
func (e *Field) Text() string { return e.text }

// Select makes what is typed or pasted next replace the whole text, and a key that erases clear it.
// A key that moves ends the selection, and then acts as usual.
func (e *Field) Select() {
	e.selected = e.text != ""
	e.caret = len(e.text)
	e.typing = false
}

// Selected reports whether what is typed next replaces the text.
func (e *Field) Selected() bool { return e.selected }

// Offer gives the key that puts back cut text something to put, if the field has cut nothing itself.
func (e *Field) Offer(text string) { e.offered = text }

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
		e.undos = append(e.undos, change{removed: e.text, inserted: text})
		e.redos = nil
		e.text = text
		e.caret = len(text)
		e.selected = false
		e.typing = false
		e.invalidate(0)
	}
}

// Update applies a key or a paste. Keys that do not edit are ignored.
func (e *Field) Update(event keys.Event) error {
	command := config.Lookup(event.Name, config.Editing, config.InField)
	if command != config.Up && command != config.Down {
		e.goal = -1
	}
	if event.Text != "" {
		typed := event.Name != keys.Paste
		e.typing = e.typing && typed && event.Text != " "
		err := e.insert(event.Text)
		e.typing = typed && err == nil
		return err
	}
	e.typing = false
	to, moves := e.motion(command)
	if moves {
		e.caret = to
		e.selected = false
		return nil
	}
	return e.edit(command)
}

// motion is where a command takes the caret, if it is one that moves it.
func (e *Field) motion(command config.Command) (to int, ok bool) {
	switch command {
	case config.Left:
		return e.previous(), true
	case config.Right:
		return e.next(), true
	case config.Up:
		return e.vertical(-1), true
	case config.Down:
		return e.vertical(1), true
	case config.WordLeft:
		return e.wordStart(inWord), true
	case config.WordRight:
		return e.wordEnd(), true
	case config.LineStart:
		return e.lineStart(), true
	case config.LineEnd:
		return e.lineEnd(), true
	case config.First:
		return 0, true
	case config.Last:
		return len(e.text), true
	}
	return 0, false
}

func (e *Field) edit(command config.Command) error {
	switch command {
	case config.NewLine:
		return e.splice(e.caret, e.caret, "\n")
	case config.DeleteLeft:
		return e.erase(e.previous(), e.caret)
	case config.DeleteRight:
		return e.erase(e.caret, e.next())
	case config.CutToSpace:
		return e.kill(e.wordStart(func(r rune) bool { return !unicode.IsSpace(r) }), e.caret)
	case config.CutWordLeft:
		return e.kill(e.wordStart(inWord), e.caret)
	case config.CutWordRight:
		return e.kill(e.caret, e.wordEnd())
	case config.CutToStart:
		return e.kill(min(e.lineStart(), e.previous()), e.caret)
	case config.CutToEnd:
		return e.kill(e.caret, max(e.lineEnd(), e.next()))
	case config.PutBack:
		return e.insert(cmp.Or(e.killed, e.offered))
	case config.Undo:
		return e.revert(&e.undos, &e.redos)
	case config.Redo:
		return e.revert(&e.redos, &e.undos)
	}
	return nil
}

// reach is the part of the text that a key acts on: all of it if it is selected, and else the part given.
func (e *Field) reach(from, to int) (start, end int) {
	if e.selected {
		return 0, len(e.text)
	}
	return from, to
}

func (e *Field) insert(text string) error {
	if text == "" {
		return nil
	}
	from, to := e.reach(e.caret, e.caret)
	return e.splice(from, to, text)
}

func (e *Field) erase(from, to int) error {
	from, to = e.reach(from, to)
	return e.splice(from, to, "")
}

func (e *Field) kill(from, to int) error {
	from, to = e.reach(from, to)
	if from < to {
		e.killed = e.text[from:to]
	}
	return e.splice(from, to, "")
}

func (e *Field) splice(from, to int, inserted string) error {
	if from == to && inserted == "" {
		return nil
	}
	made := change{at: from, removed: strings.Clone(e.text[from:to]), inserted: inserted, wasSelected: e.selected}
	if err := e.apply(made); err != nil {
		return err
	}
	e.redos = nil
	if e.typing {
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
	e.text = text
	e.caret = c.at + len(c.inserted)
	e.selected = false
	e.invalidate(c.at)
	return nil
}

// revert takes back the last change of one stack and records that on the other.
func (e *Field) revert(from, to *[]change) error {
	if len(*from) == 0 {
		return nil
	}
	last := (*from)[len(*from)-1]
	inverse := change{at: last.at, removed: last.inserted, inserted: last.removed, wasSelected: e.selected}
	if err := e.apply(inverse); err != nil {
		return err
	}
	e.selected = last.wasSelected
	*from = (*from)[:len(*from)-1]
	*to = append(*to, inverse)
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
		start = at
		at += len(cluster)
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
