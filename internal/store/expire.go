package store

import (
	"os"
	"slices"
	"strings"
	"time"

	"github.com/parley/parley/internal/osutil"
)

// Lifetime is how long a request, its draft, its result and its unsent text outlast the last change to any of them.
const Lifetime = 30 * 24 * time.Hour

const sweepEvery = 24 * time.Hour

// readingTime is how long a caller can count on the files that a cut result names.
const readingTime = 24 * time.Hour

// copyingTime is more than it takes from the first copy of a form's files to its request.
const copyingTime = time.Hour

func changedWithin(path string, span time.Duration) bool {
	info, err := os.Stat(path)
	return err == nil && time.Since(info.ModTime()) < span
}

// Sweep deletes what has expired. It does nothing if it ran within a day.
func (s *Store) Sweep() {
	stamp := s.Path(locksDir, "swept")
	if changedWithin(stamp, sweepEvery) || !exists(s.Path(requestsDir)) && !exists(s.Path(filesDir)) {
		return
	}
	for _, name := range names(s.Path(requestsDir)) {
		if id := strings.TrimSuffix(name, ".jsonl"); !changedWithin(s.requestPath(id), Lifetime) {
			s.Report(s.locked(func() error { return s.expire(id) }))
		}
	}
	for _, dir := range []string{requestsDir, resultsDir, draftsDir, unsentDir, outboxDir, remoteDir, damagedDir} {
		entries, _ := os.ReadDir(s.Path(dir))
		for _, entry := range entries {
			if s.isDebris(dir, entry.Name()) {
				_ = osutil.Remove(s.Path(dir, entry.Name()))
			}
		}
	}
	s.Report(s.locked(s.dropOrphanTexts))
	s.Report(s.locked(s.dropOrphanFiles))
	s.Report(s.locked(s.dropIdlePresences))
	_ = mark(stamp, "")
}

// isDebris reports whether a file is an old leftover: of a write that a crash
// cut short, or of a request that is damaged or gone.
func (s *Store) isDebris(dir, name string) bool {
	path := s.Path(dir, name)
	if strings.HasPrefix(name, osutil.TempPrefix) {
		return !changedWithin(path, sweepEvery)
	}
	orphan := dir == damagedDir || !exists(s.requestPath(idInName(name)))
	return orphan && !changedWithin(path, Lifetime)
}

func (s *Store) expire(id string) error {
	h, err := s.Header(id)
	isFresh := func(path string) bool { return changedWithin(path, Lifetime) }
	inUse := s.isWaitedFor(id) || changedWithin(s.Path(textsDir, id), readingTime)
	if err == nil && !inUse && !slices.ContainsFunc([]string{s.resultPath(id), s.draftPath(h), s.unsentPath(h), s.outboxPath(id)}, isFresh) {
		return s.remove(h)
	}
	return err
}

// remove deletes a form's files, its request last so that a crash leaves nothing unreachable.
func (s *Store) remove(h Header) error {
	if err := osutil.RemoveAll(s.Path(filesDir, h.ID)); err != nil {
		return err
	}
	return s.removeAllButCopies(h)
}

func (s *Store) removeAllButCopies(h Header) error {
	s.unmarkNews(Amended, h)
	s.unmarkNews(Uncollected, h)
	unmark(s.retryPath(h))
	unmark(s.roundPath(h, h.ID))
	unmark(s.Path(finishingDir, h.ID))
	unmark(s.overtakenPath(h.ID))
	paths := []string{s.Path(waitingDir, h.ID), s.draftPath(h), s.unsentPath(h), s.Path(textsDir, h.ID), s.resultPath(h.ID)}
	paths = append(paths, s.outboxPath(h.ID), s.exchangePath(h.ID))
	for _, name := range names(s.Path(locksDir)) {
		switch {
		case name == string(caller(h.ID)):
			// Windows keeps this empty file while a caller waits. A later sweep takes it.
			_ = os.Remove(s.Path(locksDir, name))
		case strings.HasPrefix(name, h.ID+"."):
			paths = append(paths, s.Path(locksDir, name))
		}
	}
	for _, path := range append(paths, s.requestPath(h.ID)) {
		if err := osutil.RemoveAll(path); err != nil {
			return err
		}
	}
	return nil
}
