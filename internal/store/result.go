package store

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/osutil"
)

// awaitRecheck is how often Await looks for a result whose writer died before it could announce it.
const awaitRecheck = time.Second

// ErrEnded means that a form already had a result, which stands.
var ErrEnded = errors.New("the form has already ended")

func (s *Store) resultPath(id string) string { return s.Path(resultsDir, id+".json") }

// writeResult stamps the file with the form's format, in place of the version of a result's JSON.
func (s *Store) writeResult(h Header, result answer.Result) error {
	result.Version = h.formatWith(files.Attached(result))
	return write(s.resultPath(h.ID), result)
}

// Result reads a form's result. For a form that is waiting it has only the status pending.
func (s *Store) Result(id string) (result answer.Result, err error) {
	if !ValidID(id) {
		return result, ErrUnknown
	}
	// The marker is read first, because it is removed only after the result is there.
	waiting := exists(s.Path(waitingDir, id))
	err = s.read(s.resultPath(id), func() bool { return result.ID == id && result.Status != "" }, &result)
	if err == nil {
		result.Version = answer.Version
		result = s.Files(id).Located(result)
	}
	switch {
	case err == nil && result.Ended.IsZero():
		// An older release wrote no time into a result.
		result.Ended = s.resultWritten(id)
		return result, nil
	case !errors.Is(err, fs.ErrNotExist):
		return result, err
	case waiting:
		return answer.Result{Status: answer.Pending}, nil
	}
	return result, ErrUnknown
}

// resultWritten is the time of a result's file. It is zero if there is none.
func (s *Store) resultWritten(id string) time.Time {
	info, err := os.Stat(s.resultPath(id))
	if err != nil {
		return time.Time{}
	}
	return info.ModTime().UTC().Truncate(time.Second)
}

// Withdraw takes a form off the waiting list without a result, for a caller who has one that
// could not be stored. spent says that the result holds all of the draft. Removing needs no free space.
func (s *Store) Withdraw(r Request, spent bool) {
	_ = osutil.Remove(s.Path(waitingDir, r.ID))
	if _, unreadable := s.ReadDraft(r); spent && unreadable == nil {
		_ = s.removeDraft(r.Header)
	}
}

// HasResult reports whether a form has ended and has not expired since.
func (s *Store) HasResult(id string) bool { return ValidID(id) && exists(s.resultPath(id)) }

// Await waits for a form's result. If ctx ends first, its status is pending.
func (s *Store) Await(ctx context.Context, id string) (answer.Result, error) {
	watching, stop := context.WithCancel(ctx)
	defer stop()
	var changed <-chan struct{}
	for {
		result, err := s.Result(id)
		if err != nil || result.Status != answer.Pending || ctx.Err() != nil {
			return result, err
		}
		if changed == nil {
			changed = s.Watch(watching, id, false)
		}
		select {
		case <-changed:
		case <-time.After(awaitRecheck):
		case <-ctx.Done():
		}
	}
}
