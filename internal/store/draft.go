package store

import (
	"os"
	"strings"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/sheet"
)

type draftFile struct {
	Version int `json:"version"`
	sheet.Draft
}

// draftPrefix is the same for every asking of a form in a project.
func draftPrefix(h Header) string { return Key(h.Project, h.FormKey) + "-" }

func (s *Store) draftPath(h Header) string { return s.Path(draftsDir, draftPrefix(h)+h.ID+".json") }

// Sheet is a request's sheet with its draft, if there is one, restored.
func (s *Store) Sheet(r Request) *sheet.Sheet {
	filled := r.Sheet()
	var file draftFile
	s.warn(s.read(s.draftPath(r.Header), func() bool { return filled.Restore(file.Draft) }, &file))
	return filled
}

// Edit applies a change to a form's stored draft, with no other process in between,
// and returns the outcome. Once the form is submitted or gone it fails with ErrEnded or ErrUnknown.
func (s *Store) Edit(r Request, change func(*sheet.Sheet) error) (edited *sheet.Sheet, err error) {
	err = s.locked(func() error {
		if result, err := s.Result(r.ID); err != nil {
			return err
		} else if result.Status == answer.Submitted {
			return ErrEnded
		}
		edited = s.Sheet(r)
		before := edited.Draft()
		if err := change(edited); err != nil || before.Equal(edited.Draft()) {
			return err
		}
		return write(s.draftPath(r.Header), draftFile{Version, edited.Draft()})
	})
	return edited, err
}

// relatives lists the ids of the drafts of the same form in the same project.
func (s *Store) relatives(h Header) []string {
	var ids []string
	for _, name := range names(s.Path(draftsDir)) {
		if id, ok := strings.CutPrefix(name, draftPrefix(h)); ok {
			ids = append(ids, strings.TrimSuffix(id, ".json"))
		}
	}
	return ids
}

// adoptDraft gives a new request the newest draft of its form that no caller is
// waiting on. A form that is still in the inbox keeps a copy.
func (s *Store) adoptDraft(h Header) {
	var newest Header
	var newestTime time.Time
	relative := h
	for _, relative.ID = range s.relatives(h) {
		info, err := os.Stat(s.draftPath(relative))
		taken := exists(s.Path(waitingDir, relative.ID)) && s.present(caller(relative.ID))
		if err == nil && info.ModTime().After(newestTime) && !taken {
			newest, newestTime = relative, info.ModTime()
		}
	}
	if newest.ID == "" {
		return
	}
	if !exists(s.Path(waitingDir, newest.ID)) {
		s.warn(os.Rename(s.draftPath(newest), s.draftPath(h)))
		return
	}
	data, err := os.ReadFile(s.draftPath(newest))
	if err == nil {
		err = osutil.WriteAtomically(s.draftPath(h), data, 0o600)
	}
	s.warn(err)
}

// dropDrafts deletes a form's draft, and those left by its earlier askings.
func (s *Store) dropDrafts(h Header) {
	relative := h
	for _, relative.ID = range s.relatives(h) {
		if relative.ID == h.ID || !exists(s.Path(waitingDir, relative.ID)) {
			s.warn(os.Remove(s.draftPath(relative)))
		}
	}
}

// dropMessage takes a delivered message out of the draft, or the next asking would send it again.
func (s *Store) dropMessage(r Request) error {
	draft := s.Sheet(r).Draft()
	draft.Note = ""
	return write(s.draftPath(r.Header), draftFile{Version, draft})
}
