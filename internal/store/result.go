package store

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/osutil"
)

const (
	// awaitRecheck finds a result whose writer died before it could announce it.
	awaitRecheck = time.Second
	maxUntold    = 5
)

// ErrEnded means that a form already had a result, which stands.
var ErrEnded = errors.New("the form has already ended")

func (s *Store) resultPath(id string) string { return s.Path(resultsDir, id+".json") }

func (s *Store) untoldPath(h Header) string { return s.Path(untoldDir, Key(h.Project), h.ID) }

// Result reads a form's result. For a form that is waiting it has only the status pending.
func (s *Store) Result(id string) (result answer.Result, err error) {
	if !ValidID(id) {
		return result, ErrUnknown
	}
	// In this order, since the marker goes only after the result is there.
	waiting := exists(s.Path(waitingDir, id))
	err = s.read(s.resultPath(id), func() bool { return result.ID == id && result.Status != "" }, &result)
	switch {
	case !errors.Is(err, fs.ErrNotExist):
		return result, err
	case waiting:
		return answer.Result{Status: answer.Pending}, nil
	}
	return result, ErrUnknown
}

// Finish ends a form. The first result wins: a later one gets it back, with ErrEnded.
func (s *Store) Finish(r Request, result answer.Result) (answer.Result, error) {
	h := r.Header
	err := s.locked(func() error {
		earlier, err := s.Result(h.ID)
		if err != nil {
			return err
		}
		if earlier.Status != answer.Pending {
			result = earlier
			return ErrEnded
		}
		switch {
		case h.Demo:
		case h.Announce && result.Status == answer.Submitted && result.Via != answer.ViaScript:
			s.warn(mark(s.amendedPath(h), ""))
		case h.Amends == "" && result.Status != answer.Cancelled:
			s.warn(mark(s.untoldPath(h), ""))
		}
		if err := write(s.resultPath(h.ID), result); err != nil {
			return err
		}
		osutil.SyncDir(s.Path(resultsDir))
		switch result.Status {
		case answer.Submitted:
			s.dropDrafts(h)
		case answer.Returned:
			s.warn(s.dropMessage(r))
		}
		s.warn(os.Remove(s.Path(waitingDir, h.ID)))
		s.warn(s.record(r, result))
		return nil
	})
	return result, err
}

// Withdraw takes a form off the waiting list without a result, for a caller
// who has one that could not be stored. Removing needs no free space.
func (s *Store) Withdraw(h Header) { _ = os.Remove(s.Path(waitingDir, h.ID)) }

// Await waits for a form's result. If ctx ends first, its status is pending.
func (s *Store) Await(ctx context.Context, id string) (answer.Result, error) {
	watching, stop := context.WithCancel(ctx)
	defer stop()
	changed := s.Watch(watching, id, false)
	for {
		if result, err := s.Result(id); err != nil || result.Status != answer.Pending || ctx.Err() != nil {
			return result, err
		}
		select {
		case <-changed:
		case <-time.After(awaitRecheck):
		case <-ctx.Done():
		}
	}
}

// TakeUntold lists, once each, a few answered forms of a project that no caller
// collected or is waiting for.
func (s *Store) TakeUntold(project string) []Header {
	return s.takeMarked(untoldDir, project, func(id string, taken int) bool { return taken < maxUntold && !s.present(caller(id)) })
}

// takeMarked removes the markers of the finished forms that want accepts, and lists those forms.
func (s *Store) takeMarked(markers, project string, want func(id string, taken int) bool) (taken []Header) {
	if !exists(s.Path(markers, Key(project))) {
		return nil
	}
	s.warn(s.locked(func() error {
		for _, id := range names(s.Path(markers, Key(project))) {
			if !want(id, len(taken)) || !exists(s.resultPath(id)) {
				continue
			}
			h, err := s.Header(id)
			if s.warn(err); err == nil {
				taken = append(taken, h)
			}
			unmark(s.Path(markers, Key(project), id))
		}
		return nil
	}))
	slices.SortFunc(taken, func(a, b Header) int { return a.Created.Compare(b.Created) })
	return taken
}
