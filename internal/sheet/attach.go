package sheet

import (
	"path/filepath"
	"slices"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/text/safe"
)

// This file holds the rules for attachments. Like a note, one is sent with its question in every state but hidden.

// attach works on a hidden question too, since a file may arrive after its question has gone.
func (s *Sheet) attach(q int, added form.Copy) (Step, error) {
	if !s.hasQuestion(q) || !isFileName(added.ID) {
		return Step{}, ErrNotOffered
	}
	entry := s.entries[q]
	name := `"` + safe.Brief(added.Name, nameRunes) + `"`
	if indexOfCopy(entry.Attachments, added.ID) >= 0 {
		return Step{Notice: name + " is already attached."}, nil
	}
	if err := s.roomFor(added); err != nil {
		return Step{}, err
	}
	entry.Attachments = append(slices.Clone(entry.Attachments), added)
	if s.Form.Questions[q].Type == form.Text && blank(entry.Text) {
		// Here the attachment is the answer.
		entry.own()
		s.credit(&entry, s.entries[q])
	}
	s.setEntry(q, entry)
	return Step{Notice: "Attached " + name + "."}, nil
}

func (s *Sheet) roomFor(added form.Copy) error {
	count := 1
	bytes := added.Bytes
	for _, entry := range s.entries {
		for _, attached := range entry.Attachments {
			count++
			bytes += attached.Bytes
		}
	}
	if count > form.MaxFiles || bytes > form.MaxFilesBytes {
		return ErrNoRoom
	}
	return nil
}

func (s *Sheet) detach(q int, id string) (Step, error) {
	if !s.hasQuestion(q) {
		return Step{}, ErrNotOffered
	}
	entry := s.entries[q]
	index := indexOfCopy(entry.Attachments, id)
	if index < 0 {
		return Step{}, nil // It was removed somewhere else.
	}
	name := entry.Attachments[index].Name
	entry.Attachments = withoutCopy(entry.Attachments, id)
	s.setEntry(q, entry)
	return Step{Notice: `Removed "` + safe.Brief(name, nameRunes) + `".`}, nil
}

// nameRunes is how much of a file's name a notice quotes.
const nameRunes = 60

func isFileName(id string) bool { return filepath.IsLocal(id) && filepath.Base(id) == id && id != "." }

func withoutCopy(copies []form.Copy, id string) []form.Copy {
	return slices.DeleteFunc(slices.Clone(copies), func(described form.Copy) bool { return described.ID == id })
}

// mergeAttachments keeps what either side has added, and drops what either has removed.
func mergeAttachments(base, mine, theirs []form.Copy) []form.Copy {
	merged := theirs
	for _, attached := range base {
		if indexOfCopy(mine, attached.ID) < 0 {
			merged = withoutCopy(merged, attached.ID)
		}
	}
	for _, attached := range mine {
		if indexOfCopy(base, attached.ID) < 0 && indexOfCopy(merged, attached.ID) < 0 {
			merged = append(slices.Clone(merged), attached)
		}
	}
	return merged
}

// reported is some attachments as a result has them. Without a folder, a path is only the id.
func (s *Sheet) reported(copies []form.Copy) []answer.Attachment {
	var attachments []answer.Attachment
	for _, c := range copies {
		attachments = append(attachments, answer.Attachment{Name: c.Name, MediaType: c.MediaType, Bytes: c.Bytes, Path: filepath.Join(s.Folder, c.ID)})
	}
	return attachments
}

// restored is the reverse of reported. It leaves out an attachment that has no copy.
func (s *Sheet) restored(attachments []answer.Attachment) []form.Copy {
	var copies []form.Copy
	for _, a := range attachments {
		if id := filepath.Base(a.Path); isFileName(id) {
			size := s.PictureSizes[id]
			copies = append(copies, form.Copy{ID: id, Name: a.Name, MediaType: a.MediaType, Bytes: a.Bytes, Width: size.X, Height: size.Y})
		}
	}
	return copies
}

// noteLost tells the person of each attachment in an earlier result that has no copy any more.
func (s *Sheet) noteLost(earlier answer.Result) {
	s.lost = map[int][]answer.Line{}
	for q, a := range earlier.Answers {
		for _, attached := range a.Attachments {
			if attached.Path == "" {
				s.lost[q] = append(s.lost[q], answer.Line{Label: "No longer kept, so not attached again", Text: safe.Line(attached.Name), Aside: true})
			}
		}
	}
}

// attached lists a draft's attachments as writings, so that one which is not sent is kept and named as a text would be.
func (d Draft) attached() []Writing {
	var all []Writing
	for q, entry := range d.Entries {
		for _, attached := range entry.Attachments {
			all = append(all, Writing{Slot{Kind: Attached, Question: q, File: attached.ID}, attached.Name})
		}
	}
	return all
}

// FilesIn lists the ids of the attachments among some writings.
func FilesIn(writings []Writing) []string {
	var ids []string
	for _, w := range writings {
		if w.Kind == Attached {
			ids = append(ids, w.File)
		}
	}
	return ids
}

// TextOf is a writing for the person to read: its text, or an attachment's name and where its copy is.
func (s *Sheet) TextOf(w Writing) string {
	switch {
	case w.Kind != Attached:
		return w.Text
	case s.Folder == "":
		return safe.Line(w.Text)
	}
	return safe.Line(w.Text) + ", at " + filepath.Join(s.Folder, w.File)
}
