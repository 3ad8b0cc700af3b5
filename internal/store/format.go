package store

import (
	"crypto/sha256"
	"slices"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/files"
)

// A form is stored in the oldest format that can hold it, and so is every file that belongs to it.
// A parley of an older release then goes on reading what it can, and refuses the rest.
const (
	// firstFormat has radio, checkbox and text questions. Files that belong to no form stay in it.
	firstFormat = 1
	// secondFormat adds ranks, numbers, dates, follow-ups and tick limits.
	secondFormat = 2
	// thirdFormat adds the files that a form shows, and attachments.
	thirdFormat = 3
	// fourthFormat is for the copy of a form that waits on another machine. An older parley would end only the copy.
	fourthFormat = 4
	// newestFormat is the last one that this release reads.
	newestFormat = fourthFormat
)

// NewestFormat is for telling another machine which forms this release can show.
const NewestFormat = newestFormat

// formatWith is the format for a file of a form that names some attachments. Any form can get one, and an older parley would drop it.
func (h Header) formatWith(attachments []string) int {
	if len(attachments) > 0 {
		return max(h.Version, thirdFormat)
	}
	return h.Version
}

func formatOf(body Body) int {
	f := body.Form
	if len(files.Shown(f)) > 0 || body.Earlier != nil && len(files.Attached(*body.Earlier)) > 0 {
		return thirdFormat
	}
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
	data, _ := encodeForm(f)
	// This is the Key of the JSON and amends, without two further copies of the JSON.
	hash := sha256.New()
	hash.Write(data)
	hash.Write([]byte(keySeparator + amends))
	return keyOf(hash.Sum(nil))
}

// SameButForFiles reports whether two forms differ in no more than the content of their files.
func SameButForFiles(a, b form.Form) bool {
	key := func(f form.Form) string {
		f.Copies = nil
		f.Questions = slices.Clone(f.Questions)
		for q := range f.Questions {
			f.Questions[q].Copies = nil
		}
		return formKey(f, "")
	}
	return key(a) == key(b)
}
