package store

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
)

type draftFile struct {
	Version int `json:"version"`
	sheet.Draft
}

// draftPrefix is the same for every asking of a form in a project.
func draftPrefix(h Header) string { return Key(h.Project, h.FormKey) + "-" }

func (s *Store) draftPath(h Header) string { return s.Path(draftsDir, draftPrefix(h)+h.ID+".json") }

// Sheet is a request's sheet with its draft, if there is one, restored. It is blank if the draft
// cannot be read. So whoever would pass it on as the draft, or save something made from it, calls ReadDraft.
func (s *Store) Sheet(r Request) *sheet.Sheet {
	filled, err := s.ReadDraft(r)
	s.Report(err)
	return filled
}

// ReadDraft is Sheet with its error, and always returns a sheet. An error means that there is a
// draft which cannot be read, and which must therefore be neither replaced nor deleted.
func (s *Store) ReadDraft(r Request) (*sheet.Sheet, error) {
	filled := r.Sheet()
	var file draftFile
	restore := func() bool { return filled.Restore(file.Draft) }
	err := s.unlessGone(s.read(s.draftPath(r.Header), restore, &file))
	if err == nil && file.Version < thirdFormat {
		err = s.restoreBackup(r, filled)
	}
	return filled, err
}

// unlessGone is nil for a file that is not there, or was damaged and has been set aside.
func (s *Store) unlessGone(err error) error {
	if errors.Is(err, errDamaged) || errors.Is(err, fs.ErrNotExist) {
		s.Report(err)
		return nil
	}
	return err
}

func (s *Store) writeDraft(h Header, draft sheet.Draft) error {
	attached := sheet.FilesIn(draft.Writings())
	file := draftFile{h.formatWith(attached), draft}
	if attached == nil {
		s.removeBackup(h.ID)
	}
	err := write(s.draftPath(h), file)
	if err == nil && attached != nil && !h.IsRemote() && write(s.backupPath(h.ID), file) != nil {
		s.removeBackup(h.ID) // The draft is saved, and a stale backup could bring back what was removed.
	}
	return err
}

// Edit applies a change to a form's stored draft, with no other process in between,
// and returns the outcome. Once the form is submitted or gone it fails with ErrEnded or ErrUnknown.
func (s *Store) Edit(r Request, change func(*sheet.Sheet) error) (edited *sheet.Sheet, err error) {
	err = s.lockedFor(r, func() error {
		result, err := s.Ending(r.ID)
		if err != nil {
			return err
		}
		if result.Status == answer.Submitted {
			return ErrEnded
		}
		edited, err = s.changeDraft(r, change)
		return err
	})
	return edited, err
}

// changeDraft needs the store's lock.
func (s *Store) changeDraft(r Request, change func(*sheet.Sheet) error) (*sheet.Sheet, error) {
	edited, err := s.ReadDraft(r)
	if err != nil {
		return edited, err
	}
	before := edited.Draft()
	err = change(edited)
	if err != nil || before.Equal(edited.Draft()) {
		return edited, err
	}
	return edited, s.writeDraft(r.Header, edited.Draft())
}

// relatives lists the askings of the same form in the same project that have a
// draft. Each is r with another id, which is enough to find and read that draft.
func (s *Store) relatives(r Request) []Request {
	var relatives []Request
	for _, id := range s.askingsIn(draftsDir, r.Header) {
		r.ID = id
		r.Files = s.Files(id)
		relatives = append(relatives, r)
	}
	return relatives
}

// askingsIn lists the ids of the askings of a form that have a file in a directory.
func (s *Store) askingsIn(dir string, h Header) []string {
	var ids []string
	for _, name := range names(s.Path(dir)) {
		if rest, ok := strings.CutPrefix(name, draftPrefix(h)); ok {
			ids = append(ids, strings.TrimSuffix(rest, ".json"))
		}
	}
	return ids
}

// holdsDraftOf looks among the names of the drafts' files. It needs only a form's id, where draftPath needs its header.
func holdsDraftOf(drafts []string, id string) bool {
	return slices.ContainsFunc(drafts, func(name string) bool { return strings.HasSuffix(name, "-"+id+".json") })
}

// IsWaiting reports whether a form is stored and has no result.
func (s *Store) IsWaiting(id string) bool { return exists(s.Path(waitingDir, id)) && !s.HasResult(id) }

// retireDrafts retires a submitted form's draft, and those left by its earlier askings.
func (s *Store) retireDrafts(r Request) error {
	var failures []error
	for _, relative := range s.relatives(r) {
		if !s.IsWaiting(relative.ID) {
			failures = append(failures, s.retireDraft(relative))
		}
	}
	return errors.Join(failures...)
}

// retireDraft deletes the draft of a form that has ended, once its unsent text is safe.
func (s *Store) retireDraft(r Request) error {
	filled, err := s.ReadDraft(r)
	if errors.Is(err, ErrNewer) {
		return nil
	}
	if err == nil {
		err = s.addUnsent(r, filled.Written())
	}
	if err != nil {
		return err
	}
	return s.removeDraft(r.Header)
}

// dropMessage takes a delivered message out of the draft, or the next asking would send it again.
func (s *Store) dropMessage(r Request, result answer.Result) error {
	filled, err := s.ReadDraft(r)
	draft := filled.WithoutMessageOf(result)
	if err != nil || draft.Equal(filled.Draft()) {
		return nil
	}
	return s.writeDraft(r.Header, draft)
}
