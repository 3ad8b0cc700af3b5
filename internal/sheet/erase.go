package sheet

import (
	"slices"
	"strings"

	"github.com/parley/parley/answer"
)

// This file takes the texts of a forgotten round out of the other rounds of its form.

// Texts is a set of written texts, wherever they stand.
type Texts map[string]bool

// TextsOf makes such a set.
func TextsOf(writings []Writing) Texts {
	texts := Texts{}
	for _, w := range writings {
		texts[w.Text] = true
	}
	return texts
}

// WrittenIn lists the texts of a result of this form, without those that came with the form.
func (s *Sheet) WrittenIn(result answer.Result) []Writing {
	if len(result.Answers) != len(s.entries) {
		return nil
	}
	return s.draftOf(result).Since(s.initial)
}

// Erase empties each field that holds one of some texts, and drops such spares.
func (s *Sheet) Erase(texts Texts) {
	for _, w := range s.view().fields() {
		if s.isAmong(w, texts) && strings.TrimSpace(w.Text) != strings.TrimSpace(s.initial.read(w.Slot)) {
			_ = s.put(Writing{Slot: w.Slot}) // The form has the field, and any field can be empty.
		}
	}
	s.spares = slices.DeleteFunc(slices.Clone(s.spares), func(spare Spare) bool { return s.isAmong(spare.Writing, texts) })
}

// isAmong also knows a number or a date in another spelling, since a result has only the plain one.
func (s *Sheet) isAmong(w Writing, texts Texts) bool {
	value := s.valueIn(w)
	return texts[w.Text] || value != "" && texts[value]
}

// Without is a round that keeps its marks, but quotes no earlier choice and none of some texts.
func (r Round) Without(texts Texts) Round {
	if texts[r.Message] {
		r.Message = ""
		r.About = 0
		r.AboutGone = ""
	}
	hashes := map[uint64]bool{}
	for text := range texts {
		hashes[hashOf(text)] = true
	}
	r.Origins = slices.DeleteFunc(slices.Clone(r.Origins), func(origin Origin) bool { return hashes[origin.Text] })
	r.Changes = slices.Clone(r.Changes)
	for index := range r.Changes {
		r.Changes[index].Before = ""
	}
	return r
}
