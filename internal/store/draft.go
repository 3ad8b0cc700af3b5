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
	restore := func() bool { return filled.Restore(file.Draft) }
	s.Report(s.read(s.draftPath(r.Header), restore, &file))
	return filled
}

// Edit applies a change to a form's stored draft, with no other process in between,
// and returns the outcome. Once the form is submitted or gone it fails with ErrEnded or ErrUnknown.
func (s *Store) Edit(r Request, change func(*sheet.Sheet) error) (edited *sheet.Sheet, err error) {
	err = s.locked(func() error {
		result, err := s.Result(r.ID)
		if err != nil {
			return err
		}
		if result.Status == answer.Submitted {
			return ErrEnded
		}
		edited = s.Sheet(r)
		before := edited.Draft()
		err = change(edited)
		if err != nil || before.Equal(edited.Draft()) {
			return err
		}
		return write(s.draftPath(r.Header), draftFile{Version, edited.Draft()})
	})
	return edited, err
}

// relatives lists the askings of the same form in the same project that have a
// draft. Each is h with another id, which is enough to find that draft.
func (s *Store) relatives(h Header) []Header {
	var relatives []Header
	for _, name := range names(s.Path(draftsDir)) {
		if rest, ok := strings.CutPrefix(name, draftPrefix(h)); ok {
			h.ID = strings.TrimSuffix(rest, ".json")
			relatives = append(relatives, h)
		}
	}
	return relatives
}

// adoptDraft gives a new request the newest draft of its form that no caller is
// waiting on. A form that is still in the inbox keeps a copy.
func (s *Store) adoptDraft(h Header) {
	var newest Header
	var newestTime time.Time
	for _, relative := range s.relatives(h) {
		info, err := os.Stat(s.draftPath(relative))
		taken := exists(s.Path(waitingDir, relative.ID)) && s.present(caller(relative.ID))
		if err == nil && info.ModTime().After(newestTime) && !taken {
			newest = relative
			newestTime = info.ModTime()
		}
	}
	if newest.ID == "" {
		return
	}
	if !exists(s.Path(waitingDir, newest.ID)) {
		s.Report(os.Rename(s.draftPath(newest), s.draftPath(h)))
		return
	}
	data, err := os.ReadFile(s.draftPath(newest))
	if err == nil {
		err = osutil.WriteAtomically(s.draftPath(h), data, 0o600)
	}
	s.Report(err)
}

// dropDrafts deletes a form's draft, and those left by its earlier askings.
func (s *Store) dropDrafts(h Header) {
	for _, relative := range s.relatives(h) {
		if relative.ID == h.ID || !exists(s.Path(waitingDir, relative.ID)) {
			s.Report(os.Remove(s.draftPath(relative)))
		}
	}
}

// dropMessage takes a delivered message out of the draft, or the next asking would send it again.
func (s *Store) dropMessage(r Request) error {
	draft := s.Sheet(r).Draft()
	draft.Note = ""
	return write(s.draftPath(r.Header), draftFile{Version, draft})
}
