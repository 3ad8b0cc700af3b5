package sheet

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
)

// This file holds what a number and a date share. The entry keeps the text as it was typed, and the answer has its value.

// Value says how the text of an [Input] is understood. Its texts are safe to print.
type Value struct {
	Type    form.Type // Type is form.Number or form.Date, for a surface that can pick a fitting field.
	Wanted  string    // Wanted says in a few words what is allowed, such as "a whole number from 1 to 8".
	Example string    // Example shows how it can be typed, or is "" if that is plain.
	// Reading is the value in words. It is "" if the text is blank or the page has a Problem.
	Reading string
	Plain   string // Plain is the value as a result spells it, or "" where Reading is.
	// Interpreted says that the text is not the value's plain spelling, or could be meant otherwise. A surface that
	// cannot show the Reading before a commit must then keep the form open for its review.
	Interpreted bool
	// Replaceable says that the text may be selected, so that typing replaces it. Words that are no value would be lost by that.
	Replaceable bool
}

// reader is what tells a number from a date.
type reader interface {
	// read returns the plain spelling of a text that is not blank, or a [Refusal].
	read(Entry) (string, error)
	// isValue reports whether a text is a number or a date, even one that the question does not allow.
	isValue(Entry) bool
	// describe has what does not depend on the text.
	describe() Value
	// inWords spells out a plain value for the person.
	inWords(plain string) string
	// isDoubtful reports whether some people would take a plain value for another.
	isDoubtful(plain string) bool
	// put writes a plain value into an answer, and take is its reverse.
	put(a *answer.Answer, plain string)
	take(answer.Answer) string
	// dayFor is the Entry.WrittenOn for a text that is written now.
	dayFor(text string) string
}

// value is a question whose text must read as a number or a date.
type value struct {
	text
	reader
}

func (v value) problem(e Entry) error {
	if blank(e.Text) {
		return nil
	}
	_, err := v.read(e)
	return err
}

func (v value) unsent(e Entry) string {
	if v.problem(e) != nil {
		return e.Text
	}
	return v.text.unsent(e)
}

func (v value) control(page *Page, e Entry) {
	v.text.control(page, e)
	described := v.describe()
	if plain, err := v.read(e); err == nil {
		described.Plain = plain
		described.Reading = v.inWords(plain)
		described.Interpreted = plain != strings.TrimSpace(e.Text) || v.isDoubtful(plain) && e.Source != answer.FromDefault
	}
	described.Replaceable = v.isValue(e) || !strings.ContainsFunc(e.Text, unicode.IsLetter)
	page.Input.Value = &described
}

func (v value) apply(e *Entry, action Action) (effect, error) {
	before := e.Text
	next, err := v.text.apply(e, action)
	if e.Text != before {
		e.WrittenOn = v.dayFor(e.Text)
	}
	return next, err
}

func (v value) fill(a *answer.Answer, e Entry) {
	if plain, err := v.read(e); err == nil && a.Status == answer.Answered {
		v.put(a, plain)
	}
}

func (v value) restore(a answer.Answer) Entry { return Entry{Text: v.take(a)} }

func (v value) script(values []string, listed bool) (Entry, error) {
	entry, err := v.text.script(values, listed)
	entry.WrittenOn = v.dayFor(entry.Text)
	return entry, err
}

// readingNotice tells a person who has typed ahead how their answer was understood. It is "" if that is plain.
func (s *Sheet) readingNotice(q int) string {
	page := s.Page(q)
	if page.State != answer.Answered || !page.IsInterpreted() {
		return ""
	}
	return fmt.Sprintf("Answer %d was read as %s.", page.Number, page.Input.Value.Reading)
}

// readerOf is nil unless a slot is the field of a number or a date.
func (s *Sheet) readerOf(slot Slot) reader {
	if slot.Kind != TextAnswer || !s.hasQuestion(slot.Question) {
		return nil
	}
	v, _ := s.kinds[slot.Question].(value)
	return v.reader
}

// valueIn is the plain spelling of the number or date in a text, or "" if it holds none.
func (s *Sheet) valueIn(w Writing) string {
	r := s.readerOf(w.Slot)
	if r == nil {
		return ""
	}
	plain, _ := r.read(Entry{Text: w.Text, WrittenOn: s.entries[w.Question].WrittenOn}) // A refusal comes with "".
	return plain
}

// isSentAsValue reports whether a result holds a text in its plain spelling. A text alone does not
// say on which day it was written, so a word such as "tomorrow" passes for any date that was sent.
func (s *Sheet) isSentAsValue(w Writing, result answer.Result) bool {
	r := s.readerOf(w.Slot)
	if r == nil || len(result.Answers) != len(s.entries) {
		return false
	}
	sent := r.take(result.Answers[w.Question])
	return sent != "" && (s.valueIn(w) == sent || r.dayFor(w.Text) != "")
}
