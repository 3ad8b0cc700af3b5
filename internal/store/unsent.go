package store

import (
	"slices"
	"strings"

	"github.com/parley/parley/internal/sheet"
)

// Text that a form's result does not hold is unsent. It stays in the draft for as long as
// there is one. It is copied to a file of its own before the draft goes, and when it comes too late for the draft.

type unsentFile struct {
	Version int             `json:"version"`
	Texts   []sheet.Writing `json:"texts"`
}

func (s *Store) unsentPath(h Header) string { return s.Path(unsentDir, draftPrefix(h)+h.ID+".json") }

// readUnsent fails only for a file that must not be replaced.
func (s *Store) readUnsent(r Request, blank *sheet.Sheet) ([]sheet.Writing, error) {
	var file unsentFile
	hasNoPlace := func(w sheet.Writing) bool { return w.IsField() && !blank.Has(w.Slot) }
	sound := func() bool { return !slices.ContainsFunc(file.Texts, hasNoPlace) }
	if err := s.read(s.unsentPath(r.Header), sound, &file); err != nil {
		return nil, s.unlessGone(err)
	}
	return file.Texts, nil
}

// Unsent lists what was written in a form and is not in its result. While there is no result, that is all of it.
func (s *Store) Unsent(r Request) []sheet.Writing {
	// The draft is read first, because it is removed only after the other file is there.
	filled := s.Sheet(r)
	kept, err := s.readUnsent(r, filled)
	s.Report(err)
	result, _ := s.Result(r.ID)
	return filled.Unsent(append(kept, filled.Written()...), result)
}

// KeepUnsent stores texts that the draft cannot take: those of no field, and those that came after the form had ended.
func (s *Store) KeepUnsent(r Request, texts []sheet.Writing) error {
	if len(texts) == 0 {
		return nil
	}
	return s.lockedFor(r, func() error {
		if !exists(s.requestPath(r.ID)) {
			return ErrUnknown // What was forgotten must not come back.
		}
		return s.addUnsent(r, texts)
	})
}

// addUnsent needs the store's lock.
func (s *Store) addUnsent(r Request, texts []sheet.Writing) error {
	blank := r.Sheet()
	result, _ := s.Result(r.ID)
	if len(blank.Unsent(texts, result)) == 0 {
		return nil
	}
	kept, err := s.readUnsent(r, blank)
	if err != nil {
		return err
	}
	return s.writeUnsent(r.Header, blank.Unsent(append(kept, texts...), result))
}

func (s *Store) writeUnsent(h Header, texts []sheet.Writing) error {
	return write(s.unsentPath(h), unsentFile{h.formatWith(sheet.FilesIn(texts)), texts})
}

// WithUnsent lists the forms that have ended and have unsent text, oldest first.
func (s *Store) WithUnsent() []Header {
	ids := s.withBackups()
	for _, name := range slices.Concat(names(s.Path(unsentDir)), names(s.Path(draftsDir))) {
		ids = append(ids, idInName(name))
	}
	slices.Sort(ids)
	var found []Header
	for _, id := range slices.Compact(ids) {
		r, err := s.Request(id)
		s.Report(err)
		if err == nil && !s.IsWaiting(id) && len(s.Unsent(r)) > 0 {
			found = append(found, r.Header)
		}
	}
	slices.SortFunc(found, oldestFirst)
	return found
}

// idInName is the id at the end of a file's name.
func idInName(name string) string {
	stem, _, _ := strings.Cut(name, ".")
	return stem[strings.LastIndexByte(stem, '-')+1:]
}
