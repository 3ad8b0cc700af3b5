package store

import (
	"errors"
	"os"
	"slices"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/sheet"
)

// Each form has its own copies of the files that it shows and of its attachments, so that they go when it does.

const filesDir = "files"

// Files is the folder of a form's copies.
func (s *Store) Files(id string) files.Folder {
	return files.Folder{Dir: s.Path(filesDir, id), Temporary: exists(s.Path(temporaryFile))}
}

// adoptFiles gives a new request the copies that it has from earlier forms. An attachment
// whose copy is gone is taken out of the earlier result, so that no result names a file that is not there.
func (s *Store) adoptFiles(r Request, inherited inheritance) (Request, error) {
	needed := files.Shown(r.Form)
	if r.Earlier != nil {
		needed = append(needed, files.Attached(*r.Earlier)...)
	}
	if inherited.draft != nil {
		needed = append(needed, sheet.FilesIn(inherited.draft.Draft().Writings())...)
	}
	var sources []files.Folder
	for _, id := range append([]string{r.Amends}, inherited.sources...) {
		if ValidID(id) {
			sources = append(sources, s.Files(id))
		}
	}
	for _, id := range needed {
		if err := r.Files.Adopt(id, sources...); err != nil && !errors.Is(err, files.ErrGone) {
			return r, err
		}
	}
	if r.Earlier != nil {
		isKept := func(attached answer.Attachment) (answer.Attachment, bool) {
			return attached, r.Files.Has(files.IDOf(attached))
		}
		r.Earlier = new(files.Edited(*r.Earlier, isKept))
	}
	return r, nil
}

// pruneFiles deletes the copies of attachments that the person has removed or that were erased. It needs the store's lock.
func (s *Store) pruneFiles(r Request) error {
	if !exists(s.Path(filesDir, r.ID)) {
		return nil
	}
	filled, draftErr := s.readDraft(r)
	unsent, unsentErr := s.readUnsent(r, filled)
	result, resultErr := s.Result(r.ID)
	if errors.Join(draftErr, unsentErr, resultErr) != nil {
		return nil // A file that cannot be read may name any of them.
	}
	written := slices.Concat(filled.Draft().Writings(), r.Sheet().Draft().Writings(), unsent)
	return s.Files(r.ID).Prune(slices.Concat(files.Shown(r.Form), files.Attached(result), sheet.FilesIn(written)))
}

// dropOrphanFiles deletes the copies of forms that are gone, which an older release leaves
// behind. Copies are made just before their request, so a new folder stays. It needs the store's lock.
func (s *Store) dropOrphanFiles() error {
	var failures []error
	for _, id := range names(s.Path(filesDir)) {
		if !exists(s.requestPath(id)) && !changedWithin(s.Path(filesDir, id), copyingTime) {
			failures = append(failures, os.RemoveAll(s.Path(filesDir, id)))
		}
	}
	return errors.Join(failures...)
}
