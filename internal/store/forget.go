package store

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/sheet"
)

// Forget deletes a form's request, draft, result, unsent text, texts and copies, and its answers from any
// amendment or news, and its text and attachments from its other rounds. It first runs forgetRecord, under the same lock.
func (s *Store) Forget(id string, forgetRecord func() error) error {
	return s.locked(func() error {
		failures := []error{forgetRecord(), s.forgetNewsTexts()}
		thread, texts := s.writtenIn(id)
		failures = append(failures, s.forgetCarriedFiles(id))
		for _, name := range names(s.Path(requestsDir)) {
			h, _ := s.Header(strings.TrimSuffix(name, ".jsonl"))
			if thread != "" && h.thread() == thread && h.ID != id {
				failures = append(failures, s.eraseFrom(h.ID, texts), s.pruneFiles(h.ID))
			}
			switch id {
			case h.ID:
				failures = append(failures, s.forgetEarlierAskings(h), s.remove(h))
			case h.Amends:
				failures = append(failures, s.forgetEarlier(h))
			}
		}
		ofTheForm := func(name string) bool { return strings.Contains(name, id) }
		for _, dir := range []string{damagedDir, requestsDir, resultsDir, draftsDir, unsentDir, outboxDir, remoteDir, overtakenDir} {
			failures = append(failures, removeWhere(s.Path(dir), ofTheForm))
		}
		failures = append(failures, s.dropOrphanTexts(), s.dropOrphanFiles(), removeWhere(s.Path(filesDir), ofTheForm))
		return errors.Join(failures...)
	})
}

// writtenIn is every text of a form that another round of it may also hold. The thread is "" if the form is gone.
func (s *Store) writtenIn(id string) (thread string, texts sheet.Texts) {
	r, err := s.Request(id)
	if err != nil {
		return "", nil
	}
	result, _ := s.Result(id)
	// Only the draft has a number or a date as it was typed.
	return r.thread(), sheet.TextsOf(slices.Concat(s.Unsent(r), s.Sheet(r).Written(), r.Sheet().WrittenIn(result)))
}

// eraseFrom takes texts out of all that a form holds but its result, which is its own.
func (s *Store) eraseFrom(id string, texts sheet.Texts) error {
	r, err := s.Request(id)
	if err != nil {
		return err
	}
	var failures []error
	if r.Round != nil {
		r.Round = new(r.Round.Without(texts))
		failures = append(failures, s.writeRequest(r))
	}
	return errors.Join(append(failures, s.eraseEntered(r, texts))...)
}

// eraseEntered takes texts out of a form's draft and its unsent text.
func (s *Store) eraseEntered(r Request, texts sheet.Texts) error {
	filled, err := s.ReadDraft(r)
	if err == nil && filled.Touched() {
		filled.Erase(texts)
		err = s.writeDraft(r.Header, filled.Draft())
	}
	failures := []error{err}
	unsent, err := s.readUnsent(r, filled)
	if len(unsent) > 0 {
		unsent = slices.DeleteFunc(unsent, func(w sheet.Writing) bool { return filled.IsAmong(w, texts) })
		err = s.writeUnsent(r.Header, unsent)
	}
	return errors.Join(append(failures, err)...)
}

// forgetEarlierAskings deletes the text of those askings of a form that ended
// without a submit, since their drafts may have been handed on to this one.
func (s *Store) forgetEarlierAskings(h Header) error {
	var failures []error
	for _, id := range append(s.askingsIn(draftsDir, h), s.askingsIn(unsentDir, h)...) {
		h.ID = id
		if result, _ := s.Result(id); result.Status != answer.Pending && result.Status != answer.Submitted {
			failures = append(failures, s.removeDraft(h), osutil.RemoveAll(s.unsentPath(h)), s.pruneFiles(id))
		}
	}
	return errors.Join(failures...)
}

// removeWhere also removes what crashed writes left. It needs the store's lock.
func removeWhere(dir string, match func(name string) bool) error {
	var failures []error
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if match(entry.Name()) || strings.HasPrefix(entry.Name(), osutil.TempPrefix) {
			failures = append(failures, osutil.RemoveAll(filepath.Join(dir, entry.Name())))
		}
	}
	return errors.Join(failures...)
}

// forgetEarlier takes the old answers out of an amendment. An amendment that
// was never submitted is deleted instead, with all that was written in it.
func (s *Store) forgetEarlier(h Header) error {
	r, err := s.Request(h.ID)
	result, _ := s.Result(h.ID)
	if err != nil || result.Status != answer.Submitted {
		return s.remove(h)
	}
	r.Earlier = nil
	return s.rewriteRequest(r)
}

// ForgetAll deletes every form and decision of every project.
func (s *Store) ForgetAll() error {
	everything := func(string) bool { return true }
	ofAForm := func(name string) bool { return ValidID(IDOf(name)) }
	return s.locked(func() error {
		failures := []error{
			// These three are emptied, not removed, because running processes watch them.
			removeWhere(s.Path(waitingDir), everything),
			removeWhere(s.Path(draftsDir), everything),
			removeWhere(s.Path(outboxDir), everything),
			removeWhere(s.Path(locksDir), ofAForm),
		}
		for _, dir := range []string{
			requestsDir, resultsDir, unsentDir, textsDir, filesDir, finishingDir, retriesDir, roundsDir, string(Uncollected), string(Amended),
			decisionsDir, projectsDir, remoteDir, overtakenDir, damagedDir,
		} {
			failures = append(failures, osutil.RemoveAll(s.Path(dir)))
		}
		return errors.Join(failures...)
	})
}
