package sheet

import (
	"maps"
	"slices"

	"github.com/parley/parley/answer"
)

// Draft is everything entered in a form so far. Its JSON is a stored format.
type Draft struct {
	Entries []Entry `json:"entries"` // one for each question
	Note    string  `json:"note,omitempty"`
}

// Entry is what was entered for one question. Its slice and map are replaced,
// never changed in place, so a copy of an Entry is a snapshot.
type Entry struct {
	Picked  []int         `json:"picked,omitempty"`  // option indexes, ascending
	OtherOn bool          `json:"otherOn,omitempty"` // Other counts, if it has text
	None    bool          `json:"none,omitempty"`
	Skipped bool          `json:"skipped,omitempty"`
	Source  answer.Source `json:"source,omitempty"` // of Picked, None or Text

	Other       string         `json:"other,omitempty"`
	Text        string         `json:"text,omitempty"`
	Note        string         `json:"note,omitempty"`
	OptionNotes map[int]string `json:"optionNotes,omitempty"`
}

func (e Entry) sameChoice(other Entry) bool {
	return slices.Equal(e.Picked, other.Picked) && e.OtherOn == other.OtherOn && e.None == other.None &&
		e.Skipped == other.Skipped && e.Source == other.Source
}

func (e Entry) equal(other Entry) bool {
	return e.sameChoice(other) && e.Other == other.Other && e.Text == other.Text && e.Note == other.Note &&
		maps.Equal(e.OptionNotes, other.OptionNotes)
}

// Equal reports whether two drafts hold the same.
func (d Draft) Equal(other Draft) bool {
	return d.Note == other.Note && slices.EqualFunc(d.Entries, other.Entries, Entry.equal)
}

// Merge joins two drafts of one form that both grew from base. Each choice,
// text and note comes from mine if mine changed it, else from theirs.
func Merge(base, mine, theirs Draft) Draft {
	if len(theirs.Entries) != len(mine.Entries) {
		return mine
	}
	merged := Draft{Note: changed(base.Note, mine.Note, theirs.Note), Entries: make([]Entry, len(mine.Entries))}
	for i, m := range mine.Entries {
		b, t := base.Entries[i], theirs.Entries[i]
		e := t
		if !m.sameChoice(b) || m.Text != b.Text || m.Other != b.Other {
			e = m
		}
		e.Other = changed(b.Other, m.Other, t.Other)
		e.Text = changed(b.Text, m.Text, t.Text)
		e.Note = changed(b.Note, m.Note, t.Note)
		e.OptionNotes = t.OptionNotes
		for _, notes := range []map[int]string{b.OptionNotes, m.OptionNotes} {
			for option := range notes {
				if m.OptionNotes[option] != b.OptionNotes[option] {
					e.OptionNotes = withNote(e.OptionNotes, option, m.OptionNotes[option])
				}
			}
		}
		merged.Entries[i] = e
	}
	return merged
}

func changed(base, mine, theirs string) string {
	if mine != base {
		return mine
	}
	return theirs
}

func withNote(notes map[int]string, option int, note string) map[int]string {
	copied := make(map[int]string, len(notes)+1)
	maps.Copy(copied, notes)
	if copied[option] = note; note == "" {
		delete(copied, option)
	}
	return copied
}

// Draft is a snapshot of what is entered.
func (s *Sheet) Draft() Draft { return Draft{slices.Clone(s.entries), s.note} }

// Restore replaces what is entered. It reports false, and changes nothing, if
// the draft does not fit the form.
func (s *Sheet) Restore(d Draft) bool {
	if len(d.Entries) != len(s.entries) {
		return false
	}
	for q, e := range d.Entries {
		if !s.fits(q, e) {
			return false
		}
	}
	s.entries, s.note = slices.Clone(d.Entries), d.Note
	s.revision++
	return true
}

func (s *Sheet) fits(q int, e Entry) bool {
	outside := func(option int) bool { return !s.hasOption(q, option) }
	return slices.IsSorted(e.Picked) && !slices.ContainsFunc(e.Picked, outside) &&
		!slices.ContainsFunc(slices.Collect(maps.Keys(e.OptionNotes)), outside) &&
		(len(e.Picked) <= 1 || s.Several(q)) && (!e.OtherOn || s.HasOther(q)) &&
		(!e.None || s.HasNone(q)) && (!e.Skipped || s.CanSkip(q))
}

// Touched reports whether anything differs from the form as it arrived.
func (s *Sheet) Touched() bool { return !s.initial.Equal(Draft{s.entries, s.note}) }
