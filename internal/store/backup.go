package store

import (
	"slices"

	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/sheet"
)

// A form of the first format can get a draft with attachments. The first release shows such a form blank, and then
// replaces or deletes that draft. So the draft has a backup among the form's copies, where that release does not look.

const backupFile = "draft.json"

func (s *Store) backupPath(id string) string { return s.Path(filesDir, id, backupFile) }

// restoreBackup is for a sheet whose stored draft is gone or of an older format. It keeps what either of the two holds.
func (s *Store) restoreBackup(r Request, filled *sheet.Sheet) error {
	if !exists(s.backupPath(r.ID)) {
		return nil
	}
	var backup draftFile
	fits := func() bool { return r.Sheet().Restore(backup.Draft) }
	if err := s.read(s.backupPath(r.ID), fits, &backup); err != nil {
		return s.unlessGone(err)
	}
	filled.Restore(sheet.Merge(r.Sheet().Draft(), filled.Draft(), backup.Draft))
	return nil
}

// removeBackup also removes the form's folder if that leaves it empty.
func (s *Store) removeBackup(id string) { unmark(s.backupPath(id)) }

// removeDraft deletes a form's draft for good.
func (s *Store) removeDraft(h Header) error {
	s.removeBackup(h.ID)
	return osutil.RemoveAll(s.draftPath(h))
}

// withBackups lists the forms that have a backup.
func (s *Store) withBackups() []string {
	return slices.DeleteFunc(names(s.Path(filesDir)), func(id string) bool { return !exists(s.backupPath(id)) })
}
