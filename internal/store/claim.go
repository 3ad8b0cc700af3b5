package store

import (
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/osutil"
)

// RetryTime is how long after a form has ended a call without its ticket still
// gets the uncollected result. After that, the same question may mean something else.
const RetryTime = 10 * time.Minute

// Claim is a caller's hold on a form. While it lasts, no retry joins the form.
type Claim struct {
	Request
	store   *Store
	release func()
}

// AskOptions say what a new request may take over from earlier ones.
type AskOptions struct {
	Fresh    bool // Fresh joins no form, restores no draft and carries nothing over.
	Attended bool // Attended says that the person is at the caller's own screen, where an old cancel would be a surprise.
}

// Ask stores a request, or joins the form that it is a retry of.
func (s *Store) Ask(r Request, opts AskOptions) (claim *Claim, err error) {
	err = s.locked(func() error {
		claim, err = s.ask(r, opts)
		return err
	})
	return claim, err
}

func (s *Store) ask(r Request, opts AskOptions) (*Claim, error) {
	r.Files = s.Files(r.ID)
	var inherited inheritance
	if !opts.Fresh {
		if earlier, found := s.retried(r.Header, opts); found {
			s.Report(r.Files.Prune(nil)) // The earlier asking has the same copies.
			return s.claim(earlier)
		}
		inherited = s.inherit(r)
	}
	r, err := s.adoptFiles(inherited.notedIn(r), inherited)
	if err != nil {
		return nil, err
	}
	claim, err := s.claim(r)
	if err != nil {
		return nil, err
	}
	// A form that takes over a draft has to be on the disk before the earlier one gives that up.
	err = s.create(claim, inherited, opts.Attended && inherited.draft == nil)
	if err != nil {
		claim.Release()
		// The first error is the one that explains the failure. The asker may still need the copies.
		_ = s.removeAllButCopies(r.Header)
		return nil, err
	}
	return claim, nil
}

func (s *Store) create(claim *Claim, inherited inheritance, syncLater bool) (err error) {
	r := claim.Request
	if syncLater {
		claim.synced, err = s.writeRequestUnsynced(r)
	} else {
		err = s.writeRequest(r)
	}
	if err != nil {
		return err
	}
	s.Report(s.handOver(inherited, r))
	if err := mark(s.retryPath(r.Header), ""); err != nil {
		return err
	}
	return mark(s.Path(waitingDir, r.ID), "")
}

func (s *Store) retryPath(h Header) string { return s.Path(retriesDir, h.RetryKey(), h.ID) }

// retried finds an earlier asking of the same form that nobody is waiting on.
// It removes the markers of those that a retry can no longer join.
func (s *Store) retried(h Header, opts AskOptions) (Request, bool) {
	for _, id := range names(s.Path(retriesDir, h.RetryKey())) {
		if s.present(caller(id)) {
			continue
		}
		h.ID = id
		earlier, err := s.Request(id)
		s.Report(err)
		if err == nil && earlier.Key() != h.Key() {
			continue // It was asked by another repository, which has since left this path.
		}
		if err == nil && s.joinable(h, opts) {
			return earlier, true
		}
		unmark(s.retryPath(h))
	}
	return Request{}, false
}

func (s *Store) joinable(h Header, opts AskOptions) bool {
	result, err := s.Result(h.ID)
	s.Report(err)
	// An older release wrote into the marker once the answer was handed over.
	handedOver, _ := osutil.ReadFile(s.retryPath(h))
	switch {
	case err != nil, len(handedOver) > 0:
		return false
	case result.Status == answer.Pending:
		return true
	case result.Status == answer.Cancelled && (opts.Attended || result.Reason == answer.Aborted):
		return false
	}
	// A clock that was wrong at either moment must not make an old answer look new.
	return isRecent(result.Ended) && isRecent(s.resultWritten(h.ID))
}

// isRecent is false for a time in the future.
func isRecent(when time.Time) bool {
	age := osutil.Now().Sub(when)
	return age >= 0 && age <= RetryTime
}

// Claim holds a form that is known by its id.
func (s *Store) Claim(id string) (*Claim, error) {
	r, err := s.OwnRequest(id)
	if err != nil {
		return nil, err
	}
	return s.claim(r)
}

func (s *Store) claim(r Request) (*Claim, error) {
	release, err := s.Announce(caller(r.ID))
	if err != nil {
		return nil, err
	}
	return &Claim{r, s, release}, nil
}

// Release ends the claim. The form stays as it is.
func (c *Claim) Release() {
	_ = c.awaitDisk() // Whoever saved something has been told of a failure.
	c.release()
}

// Disown stops retries from joining the form, for a caller who was given its id.
func (c *Claim) Disown() {
	c.store.Report(c.store.locked(func() error {
		unmark(c.store.retryPath(c.Header))
		return nil
	}))
}

// Collected notes that the result was handed over. From then on only its ticket gets it.
func (c *Claim) Collected() {
	c.store.Report(c.store.locked(func() error {
		c.store.unmarkNews(Uncollected, c.Header)
		_ = osutil.Remove(c.store.uncollectedPath(c.ID))
		if result, _ := c.store.Result(c.ID); result.Status == answer.Submitted && ValidID(c.Amends) {
			// Nobody needs the answers that these replace any more.
			replaced := c.Header
			replaced.ID = c.Amends
			c.store.unmarkNews(Uncollected, replaced)
			_ = osutil.Remove(c.store.uncollectedPath(replaced.ID))
		}
		unmark(c.store.retryPath(c.Header))
		return nil
	}))
}
