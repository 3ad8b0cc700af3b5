package sheet

import (
	"slices"
	"strings"
)

// Spare is another version of a field's text. It is never sent, unless the person
// swaps it into the field. A list of spares is replaced, never changed in place.
type Spare struct {
	Writing
	// Seen says that the person had this text before them when another took its place.
	Seen bool `json:"seen,omitempty"`
}

// withSpare adds a spare to a list, unless it is blank or already there.
func withSpare(spares []Spare, spare Spare) []Spare {
	if blank(spare.Text) || indexOfSpare(spares, spare.Writing) >= 0 {
		return spares
	}
	return append(slices.Clone(spares), spare)
}

func withoutSpare(spares []Spare, w Writing) []Spare {
	return slices.DeleteFunc(slices.Clone(spares), func(spare Spare) bool { return spare.Writing == w })
}

func indexOfSpare(spares []Spare, w Writing) int {
	return slices.IndexFunc(spares, func(spare Spare) bool { return spare.Writing == w })
}

// Spares lists the other versions of a question's texts, or with ReviewPage those of the note on the form.
func (s *Sheet) Spares(page int) []Writing {
	var found []Writing
	for _, spare := range s.spares {
		if spare.OnQuestion() && spare.Question == page || !spare.OnQuestion() && page == ReviewPage {
			found = append(found, spare.Writing)
		}
	}
	return found
}

// Clashes counts the texts that lost their field to one written elsewhere at the same time.
func (s *Sheet) Clashes() int {
	count := 0
	for _, spare := range s.spares {
		if !spare.Seen {
			count++
		}
	}
	return count
}

// writeOver is Write. It keeps whichever text would otherwise be lost unseen.
func (s *Sheet) writeOver(action Action) error {
	written := Writing{action.Slot.Home(), action.Text}
	old := Writing{written.Slot, s.Read(written.Slot)}
	changedSince := action.Over != nil && *action.Over != old.Text
	// A text that is sent twice finds its own start in the field, which is no clash.
	clashes := changedSince && !strings.HasPrefix(written.Text, old.Text)
	if changedSince {
		// The writer's earlier version may have become a spare, and has grown into this one.
		s.spares = withoutSpare(s.spares, Writing{written.Slot, *action.Over})
	}
	if clashes && action.Late {
		if !strings.HasPrefix(old.Text, written.Text) {
			s.setAside(Spare{Writing: written})
		}
		return nil
	}
	err := s.put(written)
	replaces := action.KeepsOld && old != written && (!blank(written.Text) || s.Scripted)
	if err == nil && (clashes || replaces) {
		s.setAside(Spare{old, !clashes})
	}
	return err
}

// setAside makes a text a spare, unless it came with the form.
func (s *Sheet) setAside(spare Spare) {
	if spare.Text != s.initial.read(spare.Slot) {
		s.spares = withSpare(s.spares, spare)
		s.revision++
	}
}

// swap puts a spare into its field. The field's text becomes the last spare, so that swapping again goes round.
func (s *Sheet) swap(wanted Writing) (Step, error) {
	if indexOfSpare(s.spares, wanted) < 0 {
		return Step{}, ErrNoSpare
	}
	old := Writing{wanted.Slot, s.Read(wanted.Slot)}
	old.Refused = false
	_, err := checkedText(wanted.Text)
	if err == nil {
		err = s.put(wanted)
	}
	if err != nil {
		return Step{}, err
	}
	s.spares = withoutSpare(s.spares, wanted)
	s.setAside(Spare{old, true})
	return Step{}, nil
}
