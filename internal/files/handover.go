package files

import (
	"path/filepath"
	"slices"

	"github.com/parley/parley/answer"
)

// IDOf is the id of the copy that a result names.
func IDOf(attached answer.Attachment) string { return filepath.Base(attached.Path) }

// Attached lists the ids of the copies that a result names.
func Attached(result answer.Result) []string {
	var ids []string
	for _, a := range result.Answers {
		for _, attached := range a.Attachments {
			ids = append(ids, IDOf(attached))
		}
	}
	return ids
}

// Edited is a copy of a result in which each attachment is what edit makes of it. edit returns false to drop one.
func Edited(result answer.Result, edit func(answer.Attachment) (answer.Attachment, bool)) answer.Result {
	result.Answers = slices.Clone(result.Answers)
	for q, a := range result.Answers {
		result.Answers[q].Attachments = nil
		for _, attached := range a.Attachments {
			if edited, stays := edit(attached); stays {
				result.Answers[q].Attachments = append(result.Answers[q].Attachments, edited)
			}
		}
	}
	return result
}

// Located is a result whose paths lead into this folder, wherever the store was when it was written.
func (f Folder) Located(result answer.Result) answer.Result {
	return Edited(result, func(attached answer.Attachment) (answer.Attachment, bool) {
		if attached.Path != "" {
			attached.Path = filepath.Join(f.Dir, IDOf(attached))
		}
		return attached, true
	})
}

// StillKept is Located for a result that may have outlasted its copies. An attachment whose copy is gone has no path.
func (f Folder) StillKept(result answer.Result) answer.Result {
	return Edited(f.Located(result), func(attached answer.Attachment) (answer.Attachment, bool) {
		if !f.Has(IDOf(attached)) {
			attached.Path = ""
		}
		return attached, true
	})
}

// HandedOver is a result for a caller that outlives this folder. An attachment whose copy does not last
// has the path of the person's own file if there is one, and otherwise its content.
func (f Folder) HandedOver(result answer.Result) answer.Result {
	return Edited(result, func(attached answer.Attachment) (answer.Attachment, bool) {
		id := IDOf(attached)
		if f.Lasts(id) {
			if !f.Has(id) {
				attached.Path = ""
			}
			return attached, true
		}
		attached.Path = f.Origin(id)
		if attached.Path == "" {
			attached.Data, _ = f.Read(id) // With neither, the result says that the file was not kept.
		}
		return attached, true
	})
}
