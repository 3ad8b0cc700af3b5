package store

import (
	"fmt"
	"os"
	"time"

	"github.com/gofrs/flock"

	"github.com/parley/parley/internal/osutil"
)

const (
	lockPatience = 20 * time.Second
	lockRetry    = 2 * time.Millisecond
)

// Presence is something that a living process announces by holding a lock,
// which the system frees however the process ends.
type Presence string

// The presences that are not tied to one form.
const (
	Popup     Presence = "popup"
	WebServer Presence = "web"
)

const (
	panePrefix   = "pane-"
	callerSuffix = ".caller"
)

// PaneUnder is the presence of the pane that shows the forms of one asker's pane.
func PaneUnder(asker string) Presence { return Presence(panePrefix + Key(asker)) }

func caller(id string) Presence { return Presence(id + callerSuffix) }

func (s *Store) lockFile(name string) *flock.Flock {
	return flock.New(s.Path(locksDir, name), flock.SetPermissions(0o600))
}

// locked runs a change while no other process makes one.
func (s *Store) locked(change func() error) error {
	lock := s.lockFile("store")
	deadline := time.Now().Add(lockPatience)
	for time.Now().Before(deadline) {
		ran, err := runIfFree(lock, change)
		if ran || err != nil {
			return err
		}
		time.Sleep(lockRetry)
	}
	return fmt.Errorf("cannot lock the store: another parley has held %s for %v", lock.Path(), lockPatience)
}

// runIfFree keeps Ctrl+Z off while it has the lock, since a stopped holder would hold up every other process.
func runIfFree(lock *flock.Flock, change func() error) (ran bool, err error) {
	defer osutil.KeepRunning()()
	defer func() { _ = lock.Close() }()
	err = inDir(lock.Path(), func() error {
		ran, err = lock.TryLock()
		return err
	})
	switch {
	case err != nil:
		return false, fmt.Errorf("cannot lock the store: %w", err)
	case !ran:
		return false, nil
	}
	return true, change()
}

// Announce holds a presence, along with any others who do, until release.
func (s *Store) Announce(p Presence) (release func(), err error) {
	lock := s.lockFile(string(p))
	return func() { _ = lock.Close() }, inDir(lock.Path(), lock.RLock)
}

// AnnounceAlone is Announce, but release is nil if someone else is present.
func (s *Store) AnnounceAlone(p Presence) (release func(), err error) {
	err = s.locked(func() error {
		if !s.present(p) {
			release, err = s.Announce(p)
		}
		return err
	})
	return release, err
}

// Present reports whether any process holds a presence.
func (s *Store) Present(p Presence) (present bool) {
	if p != "" && exists(s.Path(locksDir, string(p))) {
		s.Report(s.locked(func() error {
			present = s.present(p)
			return nil
		}))
	}
	return present
}

// present needs the store's lock, or two probes would take each other for a holder.
func (s *Store) present(p Presence) bool {
	lock := flock.New(s.Path(locksDir, string(p)), flock.SetFlag(os.O_RDONLY))
	free, err := lock.TryLock()
	_ = lock.Close()
	return err == nil && !free
}
