package store

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/parley/parley/internal/osutil"
)

// Lifetime is how long a request, its draft and its result outlast the last change to any of them.
const Lifetime = 30 * 24 * time.Hour

const sweepEvery = 24 * time.Hour

func changedWithin(path string, span time.Duration) bool {
	info, err := os.Stat(path)
	return err == nil && time.Since(info.ModTime()) < span
}

// Sweep deletes what has expired. It does nothing if it ran within a day.
func (s *Store) Sweep() {
	stamp := s.Path(locksDir, "swept")
	if changedWithin(stamp, sweepEvery) || !exists(s.Path(requestsDir)) {
		return
	}
	for _, name := range names(s.Path(requestsDir)) {
		if id := strings.TrimSuffix(name, ".jsonl"); !changedWithin(s.requestPath(id), Lifetime) {
			s.warn(s.locked(func() error { return s.expire(id) }))
		}
	}
	// What is left of damaged requests, and of writes that a crash cut short.
	for _, dir := range []string{requestsDir, resultsDir, draftsDir, damagedDir} {
		entries, _ := os.ReadDir(s.Path(dir))
		for _, entry := range entries {
			path, name := s.Path(dir, entry.Name()), strings.TrimSuffix(entry.Name(), filepath.Ext(entry.Name()))
			orphan := dir == damagedDir || !exists(s.requestPath(name[strings.LastIndexByte(name, '-')+1:]))
			if strings.HasPrefix(entry.Name(), osutil.TempPrefix) && !changedWithin(path, sweepEvery) || orphan && !changedWithin(path, Lifetime) {
				_ = os.Remove(path)
			}
		}
	}
	_ = mark(stamp, "")
}

func (s *Store) expire(id string) error {
	h, err := s.Header(id)
	if err == nil && !changedWithin(s.resultPath(id), Lifetime) && !changedWithin(s.draftPath(h), Lifetime) && !s.present(caller(id)) {
		return s.remove(h)
	}
	return err
}

// remove deletes a form's files, its request last so that a crash leaves nothing unreachable.
func (s *Store) remove(h Header) error {
	unmark(s.amendedPath(h))
	unmark(s.retryPath(h))
	unmark(s.untoldPath(h))
	for _, path := range []string{
		s.Path(waitingDir, h.ID), s.draftPath(h), s.resultPath(h.ID),
		s.Path(locksDir, h.ID+".seen"), s.Path(locksDir, string(caller(h.ID))), s.requestPath(h.ID),
	} {
		if err := os.RemoveAll(path); err != nil {
			return err
		}
	}
	return nil
}
