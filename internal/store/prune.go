package store

import (
	"errors"
	"slices"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/sheet"
)

// This file deletes the copies that were removed, forgotten or left behind.

// unusedFiles lists the copies that a form neither shows nor has in its draft, its unsent text or its result.
func (s *Store) unusedFiles(r Request) []string {
	copies := names(s.Path(filesDir, r.ID))
	if len(copies) == 0 {
		return nil
	}
	filled, draftErr := s.ReadDraft(r)
	unsent, unsentErr := s.readUnsent(r, filled)
	result, resultErr := s.Result(r.ID)
	if errors.Join(draftErr, unsentErr, resultErr) != nil {
		return nil // A file that cannot be read may name any of them.
	}
	entered := filled.Draft().Writings()
	if result.Status == answer.Submitted {
		entered = filled.Written() // What an amendment began with counts no more.
	}
	used := slices.Concat(files.Shown(r.Form), files.Attached(result), sheet.FilesIn(append(entered, unsent...)))
	return slices.DeleteFunc(copies, func(name string) bool { return !files.ValidID(name) || slices.Contains(used, name) })
}

// removeFiles deletes some of a form's copies, but none that it shows.
func (s *Store) removeFiles(r Request, ids []string) error {
	shown := files.Shown(r.Form)
	return s.Files(r.ID).Remove(slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return slices.Contains(shown, id) }))
}

// pruneFiles deletes the unused copies of a form that has ended. In one that waits, a
// copy may be on its way into the draft. It needs the store's lock.
func (s *Store) pruneFiles(id string) error {
	if !exists(s.Path(filesDir, id)) || !s.HasResult(id) {
		return nil
	}
	r, err := s.Request(id)
	if err != nil {
		return nil // Nothing says which of the copies are in use.
	}
	return s.removeFiles(r, s.unusedFiles(r))
}

// dropRemovedFiles is pruneFiles for a form that has just ended. What the person removed
// from it also goes from the earlier rounds that handed it on, unless it was sent from there.
func (s *Store) dropRemovedFiles(r Request) error {
	removed := s.unusedFiles(r)
	if len(removed) == 0 {
		return nil
	}
	texts := asTexts(removed)
	var failures []error
	for later := r; later.Follows != ""; {
		earlier, err := s.Request(later.Follows)
		if err != nil || !earlier.Created.Before(later.Created) || s.IsWaiting(earlier.ID) {
			break
		}
		failures = append(failures, s.eraseEntered(earlier, texts), s.pruneFiles(earlier.ID))
		later = earlier
	}
	return errors.Join(append(failures, s.removeFiles(r, removed))...)
}

// forgetCarriedFiles deletes a form's attachments from the later rounds and amendments that have taken them over.
// Their results keep the names. It comes before the form is removed, and needs the store's lock.
func (s *Store) forgetCarriedFiles(id string) error {
	if !exists(s.Path(filesDir, id)) {
		return nil
	}
	r, err := s.Request(id)
	if err != nil {
		return nil // Nothing says which of the copies were attachments.
	}
	result, _ := s.Result(id)
	attached := append(files.Attached(result), sheet.FilesIn(append(s.Unsent(r), s.Sheet(r).Written()...))...)
	heirs := []string{id}
	var failures []error
	// A form is younger than the one that it takes over from, so one pass finds a whole chain.
	for _, h := range slices.SortedFunc(slices.Values(s.headers()), oldestFirst) {
		isLaterRound := h.thread() == r.thread() && h.Created.After(r.Created)
		if !isLaterRound && !slices.Contains(heirs, h.Amends) {
			continue
		}
		heirs = append(heirs, h.ID)
		if heir, err := s.Request(h.ID); err == nil {
			failures = append(failures, s.dropAttachments(heir, attached))
		}
	}
	return errors.Join(failures...)
}

// dropAttachments takes attachments out of all that a form could still send, and deletes their copies. Its result loses their paths.
func (s *Store) dropAttachments(r Request, ids []string) error {
	texts := asTexts(ids)
	failures := []error{s.eraseEntered(r, texts)}
	if r.Earlier != nil {
		stays := func(attached answer.Attachment) (answer.Attachment, bool) {
			return attached, !texts[files.IDOf(attached)]
		}
		r.Earlier = new(files.Edited(*r.Earlier, stays))
		failures = append(failures, s.rewriteRequest(r))
	}
	failures = append(failures, s.removeFiles(r, ids))
	goes := func(id string) bool { return texts[id] }
	if result, _ := s.Result(r.ID); slices.ContainsFunc(files.Attached(result), goes) {
		failures = append(failures, s.writeResult(r.Header, r.Files.StillKept(result)))
	}
	return errors.Join(failures...)
}

func asTexts(ids []string) sheet.Texts {
	texts := sheet.Texts{}
	for _, id := range ids {
		texts[id] = true
	}
	return texts
}

// dropOrphanFiles deletes the copies of forms that are gone, which a crash or an older release leaves behind, and those
// that came after their form had ended. Copies are made just before they are named, so a new folder stays. It needs the store's lock.
func (s *Store) dropOrphanFiles() error {
	var failures []error
	for _, id := range names(s.Path(filesDir)) {
		switch folder := s.Path(filesDir, id); {
		case changedWithin(folder, copyingTime):
		case exists(s.requestPath(id)):
			onlyDebris := func(string) bool { return false }
			failures = append(failures, removeWhere(folder, onlyDebris), s.pruneFiles(id))
		default:
			failures = append(failures, osutil.RemoveAll(folder))
		}
	}
	return errors.Join(failures...)
}
