package sheet

import "slices"

// Merge joins two drafts of one form that both grew from base. Each choice,
// text and note comes from mine if mine changed it, and else from theirs. A
// text of theirs that loses its field in this way becomes a spare.
func Merge(base, mine, theirs Draft) Draft {
	if len(theirs.Entries) != len(mine.Entries) {
		return mine
	}
	merged := Draft{Note: mergeText(base.Note, mine.Note, theirs.Note)}
	for q := range mine.Entries {
		merged.Entries = append(merged.Entries, mergeEntry(base.Entries[q], mine.Entries[q], theirs.Entries[q]))
	}
	merged.Spares = mergeSpares(base.Spares, mine.Spares, theirs.Spares)
	for _, w := range theirs.fields() {
		if w.Text != base.read(w.Slot) && w.Text != merged.read(w.Slot) {
			merged.Spares = withSpare(merged.Spares, Spare{Writing: w})
		}
	}
	return merged
}

// mergeSpares keeps every spare but those that one side has swapped into their field.
func mergeSpares(base, mine, theirs []Spare) []Spare {
	if slices.Equal(mine, base) {
		return theirs
	}
	merged := mine
	for _, spare := range base {
		if indexOfSpare(theirs, spare.Writing) < 0 {
			merged = withoutSpare(merged, spare.Writing)
		}
	}
	for _, spare := range theirs {
		if indexOfSpare(base, spare.Writing) < 0 {
			merged = withSpare(merged, spare)
		}
	}
	return merged
}

func mergeEntry(base, mine, theirs Entry) Entry {
	// A choice is taken whole from one side, since a mix would be nobody's choice.
	merged := mine
	if mine.sameAnswer(base) {
		merged = theirs
	}
	merged.Other = mergeText(base.Other, mine.Other, theirs.Other)
	merged.Text = mergeText(base.Text, mine.Text, theirs.Text)
	merged.WrittenOn = theirs.WrittenOn
	if merged.Text == mine.Text && (mine.Text != base.Text || mine.WrittenOn != base.WrittenOn) {
		merged.WrittenOn = mine.WrittenOn
	}
	merged.Note = mergeText(base.Note, mine.Note, theirs.Note)
	merged.Message = mergeText(base.Message, mine.Message, theirs.Message)
	merged.Attachments = mergeAttachments(base.Attachments, mine.Attachments, theirs.Attachments)
	merged.OptionNotes = theirs.OptionNotes
	for _, notes := range []map[int]string{base.OptionNotes, mine.OptionNotes} {
		for option := range notes {
			if mine.OptionNotes[option] != base.OptionNotes[option] {
				merged.OptionNotes = withNote(merged.OptionNotes, option, mine.OptionNotes[option])
			}
		}
	}
	return merged
}

func mergeText(base, mine, theirs string) string {
	if mine != base {
		return mine
	}
	return theirs
}
