package sheet

// Merge joins two drafts of one form that both grew from base. Each choice,
// text and note comes from mine if mine changed it, and else from theirs.
func Merge(base, mine, theirs Draft) Draft {
	if len(theirs.Entries) != len(mine.Entries) {
		return mine
	}
	merged := Draft{Note: mergeText(base.Note, mine.Note, theirs.Note)}
	for q := range mine.Entries {
		merged.Entries = append(merged.Entries, mergeEntry(base.Entries[q], mine.Entries[q], theirs.Entries[q]))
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
	merged.Note = mergeText(base.Note, mine.Note, theirs.Note)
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
