package store

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/osutil"
)

// Title names a form that has a request or a record.
func (s *Store) Title(id string) (string, error) {
	if project, found := s.projectOf(id); found {
		record, err := s.readRecord(project, id, nil)
		return record.Title, err
	}
	h, err := s.Header(id)
	return h.Title, err
}

// Forget deletes every trace of a form: request, draft, result, record and index lines.
func (s *Store) Forget(id string) error {
	return s.locked(func() error {
		var failures []error
		if project, found := s.projectOf(id); found {
			failures = append(failures, s.forgetRecord(project, id))
		}
		for _, name := range names(s.Path(requestsDir)) {
			switch h, _ := s.Header(strings.TrimSuffix(name, ".jsonl")); id {
			case h.ID:
				s.dropDrafts(h)
				failures = append(failures, s.remove(h))
			case h.Amends:
				failures = append(failures, s.forgetEarlier(h))
			}
		}
		for _, dir := range []string{damagedDir, requestsDir, resultsDir, draftsDir} {
			failures = append(failures, removeWhere(s.Path(dir), func(name string) bool { return strings.Contains(name, id) }))
		}
		return errors.Join(failures...)
	})
}

// removeWhere also removes what crashed writes left. It needs the store's lock.
func removeWhere(dir string, match func(name string) bool) error {
	var failures []error
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if match(entry.Name()) || strings.HasPrefix(entry.Name(), osutil.TempPrefix) {
			failures = append(failures, os.Remove(filepath.Join(dir, entry.Name())))
		}
	}
	return errors.Join(failures...)
}

// forgetEarlier takes the old answers out of an amendment, or drops one that never stood.
func (s *Store) forgetEarlier(h Header) error {
	r, err := s.Request(h.ID)
	if result, _ := s.Result(h.ID); err != nil || result.Status != answer.Submitted {
		return s.remove(h)
	}
	r.Earlier = nil
	return write(s.requestPath(h.ID), r.Header, r.Body)
}

func (s *Store) forgetRecord(projectKey, id string) error {
	indexes := []string{s.Path(decisionsDir, projectKey, searchFile)}
	for _, name := range names(s.Path(decisionsDir, projectKey, matchDir)) {
		indexes = append(indexes, s.Path(decisionsDir, projectKey, matchDir, name))
	}
	for _, path := range indexes {
		if index, _ := os.ReadFile(path); bytes.Contains(index, []byte(id)) {
			kept := slices.DeleteFunc(bytes.Split(index, []byte("\n")), func(line []byte) bool {
				head, _, _ := bytes.Cut(line, []byte("\t"))
				return bytes.Contains(head, []byte(" "+id))
			})
			if err := osutil.WriteAtomically(path, bytes.Join(kept, []byte("\n")), 0o600); err != nil {
				return err
			}
		}
	}
	for _, name := range names(s.Path(decisionsDir, projectKey)) {
		// The chain of amendments closes over the gap.
		if before, ok := strings.CutSuffix(name, ".superseded"); ok && s.successor(projectKey, before) == id && s.successor(projectKey, id) != "" {
			s.warn(mark(s.successorPath(projectKey, before), s.successor(projectKey, id)))
		}
	}
	return removeWhere(s.Path(decisionsDir, projectKey), func(name string) bool { return strings.HasPrefix(name, id+".") })
}

// ForgetAll deletes every form and decision of every project.
func (s *Store) ForgetAll() error {
	return s.locked(func() error {
		// These two are emptied, not removed, since running processes watch them.
		everything := func(string) bool { return true }
		failures := []error{removeWhere(s.Path(waitingDir), everything), removeWhere(s.Path(draftsDir), everything)}
		for _, dir := range []string{requestsDir, resultsDir, retriesDir, untoldDir, amendedDir, decisionsDir, damagedDir} {
			failures = append(failures, os.RemoveAll(s.Path(dir)))
		}
		ofAForm := func(name string) bool { return ValidID(IDOf(name)) }
		return errors.Join(append(failures, removeWhere(s.Path(locksDir), ofAForm))...)
	})
}
