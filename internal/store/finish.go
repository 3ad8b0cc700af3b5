package store

import (
	"errors"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/osutil"
)

// A form ends when its result is written. More has to follow, and a marker stands
// until that is done, so that the next process can do it if this one dies.

// Recorder notes a result in the record of decisions. It runs under the store's
// lock. With again, an earlier run may have done any part of that already.
type Recorder func(r Request, result answer.Result, again bool) error

// Finish ends a form. The first result wins: a later one gets it back, with ErrEnded.
// The result of a remote form only sets out, with ErrOnItsWay.
func (s *Store) Finish(r Request, result answer.Result, record Recorder) (answer.Result, error) {
	err := s.lockedFor(r, func() error {
		s.completeUnfinished(record)
		earlier, err := s.Ending(r.ID)
		if err != nil {
			return err
		}
		if earlier.Status != answer.Pending {
			result = earlier
			return ErrEnded
		}
		result.Ended = osutil.Stamp()
		if r.IsRemote() {
			return s.queue(r, result)
		}
		return s.end(r, result, record)
	})
	return result, err
}

// end writes the result of a form that waits. It needs the store's lock.
func (s *Store) end(r Request, result answer.Result, record Recorder) error {
	s.Report(mark(s.Path(finishingDir, r.ID), ""))
	s.Report(s.markNews(r.Header, result))
	if err := s.writeResult(r.Header, result); err != nil {
		unmark(s.Path(finishingDir, r.ID))
		return err
	}
	osutil.SyncDir(s.Path(resultsDir))
	s.complete(r, result, func() error { return record(r, result, false) })
	return nil
}

// complete does all that follows a result. If a part fails, the marker stays for another try.
func (s *Store) complete(r Request, result answer.Result, record func() error) {
	failures := []error{osutil.RemoveAll(s.Path(waitingDir, r.ID)), s.noteEnding(r, result), s.dropExchange(r, result)}
	switch result.Status {
	case answer.Submitted:
		failures = append(failures, s.retireDrafts(r))
	case answer.Returned:
		failures = append(failures, s.dropMessage(r, result))
	}
	err := errors.Join(append(failures, s.dropRemovedFiles(r), record())...)
	s.Report(err)
	if err == nil {
		unmark(s.Path(finishingDir, r.ID))
	}
}

// Recover completes the forms whose finishing was cut short. It takes no lock if there are none.
func (s *Store) Recover(record Recorder) {
	if len(names(s.Path(finishingDir))) == 0 {
		return
	}
	s.Report(s.locked(func() error {
		s.completeUnfinished(record)
		return nil
	}))
}

// completeUnfinished needs the store's lock.
func (s *Store) completeUnfinished(record Recorder) {
	for _, id := range names(s.Path(finishingDir)) {
		r, requestErr := s.Request(id)
		result, resultErr := s.Result(id)
		switch err := errors.Join(requestErr, resultErr); {
		case err == nil && result.Status != answer.Pending:
			s.complete(r, result, func() error { return record(r, result, true) })
		case err == nil, errors.Is(err, ErrUnknown):
			unmark(s.Path(finishingDir, id))
		default:
			s.Report(err)
		}
	}
}
