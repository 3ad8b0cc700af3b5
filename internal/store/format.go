package store

import (
	"encoding/json"
	"slices"

	"github.com/parley/parley/form"
)

// A form is stored in the oldest format that can hold it, and so is every file that belongs to it.
// A parley of an older release then goes on reading what it can, and refuses the rest.
const (
	// firstFormat has radio, checkbox and text questions. Files that belong to no form stay in it.
	firstFormat = 1
	// secondFormat adds ranks, numbers, dates, follow-ups and tick limits.
	secondFormat = 2
	// newestFormat is the last one that this release reads.
	newestFormat = secondFormat
)

func formatOf(f form.Form) int {
	if slices.ContainsFunc(f.Questions, needsSecondFormat) {
		return secondFormat
	}
	return firstFormat
}

// needsSecondFormat ignores extras, since a parley that drops them asks the form as it always did.
func needsSecondFormat(q form.Question) bool {
	hasOldType := q.Type == form.Radio || q.Type == form.Checkbox || q.Type == form.Text
	return !hasOldType || q.ShowIf != nil || q.Min != "" || q.Max != ""
}

func isReadable(version int64) bool { return version >= firstFormat && version <= newestFormat }

// formKey leaves out the extras, so that a retry also finds a form that was stored by a release which dropped them.
func formKey(f form.Form, amends string) string {
	f.Extras = nil
	f.Questions = slices.Clone(f.Questions)
	for q := range f.Questions {
		f.Questions[q].Extras = nil
	}
	data, _ := json.Marshal(f)
	return Key(string(data), amends)
}
