package sheet

import (
	"maps"
	"slices"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
)

// Draft is everything entered in a form so far. Its JSON is a stored format.
type Draft struct {
	Entries []Entry `json:"entries"` // There is one for each question.
	Note    string  `json:"note,omitempty"`
	Spares  []Spare `json:"spares,omitempty"`
}

// Entry is what was entered for one question. Its slices and map are replaced,
// never changed in place, so a copy of an Entry is a snapshot.
type Entry struct {
	Picked  []int         `json:"picked,omitempty"`  // Picked holds option indexes: ascending, or for a rank first to last.
	OtherOn bool          `json:"otherOn,omitempty"` // OtherOn makes Other count, if it has text.
	None    bool          `json:"none,omitempty"`
	Skipped bool          `json:"skipped,omitempty"`
	Source  answer.Source `json:"source,omitempty"` // Source is that of Picked, None or Text.

	Other       string         `json:"other,omitempty"`
	Text        string         `json:"text,omitempty"`
	Note        string         `json:"note,omitempty"`
	OptionNotes map[int]string `json:"optionNotes,omitempty"`
	// Message is sent only if the form is sent back from this question.
	Message string `json:"message,omitempty"`
	// WrittenOn is the day from which a Text such as "tomorrow" counts, so that its meaning does not drift.
	WrittenOn string `json:"writtenOn,omitempty"`
	// Attachments are in the order in which they were added.
	Attachments []form.Copy `json:"attachments,omitempty"`
}

func (e Entry) otherChosen() bool { return e.OtherOn && !e.Skipped && !blank(e.Other) }

func (e *Entry) clearChoice() {
	e.Picked = nil
	e.OtherOn = false
	e.None = false
}

// own makes the answer the person's own, whatever its source was.
func (e *Entry) own() {
	e.Skipped = false
	e.Source = answer.FromUser
}

func (e Entry) sameChoice(other Entry) bool {
	return slices.Equal(e.Picked, other.Picked) && e.OtherOn == other.OtherOn && e.None == other.None &&
		e.Skipped == other.Skipped && e.Source == other.Source
}

func (e Entry) sameAnswer(other Entry) bool {
	return e.sameChoice(other) && e.Other == other.Other && e.Text == other.Text && e.WrittenOn == other.WrittenOn
}

func (e Entry) equal(other Entry) bool {
	return e.sameAnswer(other) && e.Note == other.Note && e.Message == other.Message && maps.Equal(e.OptionNotes, other.OptionNotes) &&
		slices.Equal(e.Attachments, other.Attachments)
}

// withNote returns a copy of notes in which an option has the note, or none if it is empty.
func withNote(notes map[int]string, option int, note string) map[int]string {
	copied := make(map[int]string, len(notes)+1)
	maps.Copy(copied, notes)
	copied[option] = note
	if note == "" {
		delete(copied, option)
	}
	return copied
}

// Equal reports whether two drafts hold the same.
func (d Draft) Equal(other Draft) bool {
	return d.Note == other.Note && slices.Equal(d.Spares, other.Spares) && slices.EqualFunc(d.Entries, other.Entries, Entry.equal)
}

// Draft is a snapshot of what is entered.
func (s *Sheet) Draft() Draft { return Draft{slices.Clone(s.entries), s.note, s.spares} }

// view is what is entered now. It is no snapshot, so it must not be kept.
func (s *Sheet) view() Draft { return Draft{s.entries, s.note, s.spares} }

// Touched reports whether anything differs from the form as it arrived.
func (s *Sheet) Touched() bool { return !s.initial.Equal(s.view()) }

// Restore replaces what is entered. It reports false, and changes nothing, if
// the draft does not fit the form.
func (s *Sheet) Restore(d Draft) bool {
	hasNoField := func(spare Spare) bool { return !s.Has(spare.Slot) }
	if len(d.Entries) != len(s.entries) || slices.ContainsFunc(d.Spares, hasNoField) {
		return false
	}
	for q, entry := range d.Entries {
		if !s.fits(q, entry) {
			return false
		}
	}
	s.entries = slices.Clone(d.Entries)
	s.note = d.Note
	s.spares = d.Spares
	s.updateVisible()
	s.revision++
	return true
}

func (s *Sheet) fits(q int, entry Entry) bool {
	namesNoCopy := func(attached form.Copy) bool { return !isFileName(attached.ID) }
	if entry.Skipped && s.Form.Questions[q].Required || slices.ContainsFunc(entry.Attachments, namesNoCopy) {
		return false
	}
	return s.kinds[q].fits(entry)
}
