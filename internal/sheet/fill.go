package sheet

import (
	"slices"

	"github.com/parley/parley/answer"
)

// Fill enters an earlier result of the same form, so that it can be changed.
// It reports false, and changes nothing, if the result does not fit.
func (s *Sheet) Fill(earlier answer.Result) bool {
	if len(earlier.Answers) != s.Len() {
		return false
	}
	draft := Draft{Note: earlier.Note}
	for _, a := range earlier.Answers {
		draft.Entries = append(draft.Entries, entryOf(a))
	}
	if !s.Restore(draft) {
		return false
	}
	s.initial, s.revision = draft, 0
	return true
}

func entryOf(a answer.Answer) Entry {
	e := Entry{
		Skipped: a.Status == answer.Skipped, Source: a.Source, Other: a.Other, OtherOn: a.Other != "",
		None: a.Selected != nil && len(a.Selected) == 0 && a.Other == "", Text: a.Text, Note: a.Note,
	}
	for _, c := range a.Selected {
		e.Picked = append(e.Picked, c.Index-1)
	}
	for _, c := range slices.Concat(a.Selected, a.NotChosen) {
		if c.ResponseNote != "" {
			e.OptionNotes = withNote(e.OptionNotes, c.Index-1, c.ResponseNote)
		}
	}
	return e
}
