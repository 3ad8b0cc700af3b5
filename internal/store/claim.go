package store

import (
	"os"
	"time"

	"github.com/parley/parley/answer"
)

// RedeliveryTime is how long a retry still gets an answer that was handed over,
// since no host says whether it arrived.
const RedeliveryTime = 5 * time.Second

// Claim is a caller's hold on a form. While it lasts, no retry joins the form.
type Claim struct {
	Request
	store   *Store
	release func()
}

// AskOptions say what a new request may take over from earlier ones.
type AskOptions struct {
	Fresh     bool // join no form and restore no draft
	Redeliver bool // join a form whose answer was handed over within RedeliveryTime
	Attended  bool // the person is at the caller's own screen, so do not hand them an old cancel
}

// Ask stores a request, or joins the form that it is a retry of.
func (s *Store) Ask(r Request, opts AskOptions) (claim *Claim, err error) {
	err = s.locked(func() error {
		if !opts.Fresh {
			if earlier, found := s.retried(r.Header, opts); found {
				claim, err = s.claim(earlier)
				return err
			}
		}
		if claim, err = s.claim(r); err == nil {
			err = s.create(r, opts.Fresh)
		}
		if err != nil {
			claim.Release()
			_ = s.remove(r.Header) // err is the news
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return claim, nil
}

func (s *Store) create(r Request, fresh bool) error {
	if err := write(s.requestPath(r.ID), r.Header, r.Body); err != nil {
		return err
	}
	if !fresh {
		s.adoptDraft(r.Header)
	}
	if err := mark(s.retryPath(r.Header), ""); err != nil {
		return err
	}
	return mark(s.Path(waitingDir, r.ID), "")
}

func (s *Store) retryPath(h Header) string { return s.Path(retriesDir, h.RetryKey(), h.ID) }

// retried finds an earlier asking of the same form that nobody is waiting on.
// A retry marker is empty until the answer is handed over, and then holds the time.
func (s *Store) retried(h Header, opts AskOptions) (Request, bool) {
	for _, h.ID = range names(s.Path(retriesDir, h.RetryKey())) {
		if s.present(caller(h.ID)) {
			continue
		}
		stamp, _ := os.ReadFile(s.retryPath(h))
		delivered, _ := time.Parse(time.RFC3339Nano, string(stamp))
		result, err := s.Result(h.ID)
		stale := len(stamp) > 0 && (!opts.Redeliver || time.Since(delivered) > RedeliveryTime) ||
			result.Status == answer.Cancelled && (opts.Attended || result.Reason == answer.Aborted)
		var earlier Request
		if err == nil && !stale {
			if earlier, err = s.Request(h.ID); err == nil {
				return earlier, true
			}
		}
		s.warn(err)
		unmark(s.retryPath(h))
	}
	return Request{}, false
}

// Claim holds a form that is known by its id.
func (s *Store) Claim(id string) (*Claim, error) {
	r, err := s.Request(id)
	if err != nil {
		return nil, err
	}
	return s.claim(r)
}

func (s *Store) claim(r Request) (*Claim, error) {
	release, err := s.Announce(caller(r.ID))
	return &Claim{r, s, release}, err
}

// Release ends the claim. The form stays as it is.
func (c *Claim) Release() { c.release() }

// Disown stops retries from joining the form, for a caller who was given its id.
func (c *Claim) Disown() {
	c.store.warn(c.store.locked(func() error {
		unmark(c.store.retryPath(c.Header))
		return nil
	}))
}

// Collected notes that the result was handed over. Failing to costs nothing but a repeat.
func (c *Claim) Collected(redeliver bool) {
	_ = c.store.locked(func() error {
		unmark(c.store.untoldPath(c.Header))
		path := c.store.retryPath(c.Header)
		if stamp, err := os.ReadFile(path); err == nil && redeliver && len(stamp) == 0 {
			return mark(path, time.Now().Format(time.RFC3339Nano))
		} else if !redeliver {
			unmark(path)
		}
		return nil
	})
}
