package sheet

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
)

// This file takes the texts of a forgotten round out of the other rounds of its form.

// Texts is a set of written texts, wherever they stand. An attachment is in it by the id of its copy.
type Texts map[string]bool

// TextsOf makes such a set.
func TextsOf(writings []Writing) Texts {
	texts := Texts{}
	for _, w := range writings {
		texts[cmp.Or(w.File, w.Text)] = true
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

// Erase empties each field that holds one of some texts, and drops such spares and attachments.
func (s *Sheet) Erase(texts Texts) {
	for _, w := range s.view().fields() {
		if s.IsAmong(w, texts) && strings.TrimSpace(w.Text) != strings.TrimSpace(s.initial.read(w.Slot)) {
			_ = s.put(Writing{Slot: w.Slot}) // The form has the field, and any field can be empty.
		}
	}
	for q, entry := range s.entries {
		entry.Attachments = slices.DeleteFunc(slices.Clone(entry.Attachments), func(attached form.Copy) bool { return texts[attached.ID] })
		if len(entry.Attachments) < len(s.entries[q].Attachments) {
			s.setEntry(q, entry)
		}
	}
	s.spares = slices.DeleteFunc(slices.Clone(s.spares), func(spare Spare) bool { return s.IsAmong(spare.Writing, texts) })
}

// IsAmong reports whether a text is in a set. It also knows a number or a date in another spelling, since
// a result has only the plain one. A word such as "tomorrow" that has lost its day passes for any date.
func (s *Sheet) IsAmong(w Writing, texts Texts) bool {
	if w.Kind == Attached {
		return texts[w.File]
	}
	if value := s.valueIn(w); value != "" {
		return texts[w.Text] || texts[value]
	}
	r := s.readerOf(w.Slot)
	return texts[w.Text] || r != nil && r.dayFor(w.Text) != "" && texts.hasDate()
}

func (texts Texts) hasDate() bool {
	for text := range texts {
		if _, err := time.Parse(time.DateOnly, text); err == nil {
			return true
		}
	}
	return false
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
	return r.WithoutFiles(func(id string) bool { return texts[id] })
}
