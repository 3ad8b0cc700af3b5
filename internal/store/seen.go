package store

import (
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/parley/parley/internal/osutil"
)

// This file holds where forms are shown. If a mark cannot be written, a form is only shown again.

// anyInbox is held by every inbox. Each also holds a presence of its own, which is this, a dot and its process id.
const anyInbox Presence = "inbox"

// MarkSeen notes that a form has been put before the person, and where.
func (s *Store) MarkSeen(id, place string) {
	if s.SeenIn(id) != place {
		_ = mark(s.Path(locksDir, id+".seen"), place)
	}
}

// SeenIn is where a form was last put before the person, or "".
func (s *Store) SeenIn(id string) string {
	place, _ := osutil.ReadFile(s.Path(locksDir, id+".seen"))
	return string(place)
}

// Queue notes the pane or popup that is to show a form next.
func (s *Store) Queue(id string, spot Presence) {
	s.MarkSeen(id, "")
	if s.SpotOf(id) != spot {
		_ = mark(s.Path(locksDir, id+".spot"), string(spot))
	}
}

// SpotOf is the pane or popup for which a form was last queued, or "".
func (s *Store) SpotOf(id string) Presence {
	spot, _ := osutil.ReadFile(s.Path(locksDir, id+".spot"))
	return Presence(spot)
}

// AnnounceInbox says that this process is an inbox, until release.
func (s *Store) AnnounceInbox() (release func(), err error) { return s.AnnounceInboxFor(newestFormat) }

// AnnounceInboxFor is AnnounceInbox on behalf of an inbox elsewhere, which reads the formats up to one.
func (s *Store) AnnounceInboxFor(format int) (release func(), err error) {
	own := anyInbox + Presence("."+strconv.Itoa(os.Getpid()))
	var releaseOwn, releaseAny func()
	err = s.locked(func() error {
		s.Report(mark(s.Path(locksDir, string(own)), strconv.Itoa(format)))
		releaseOwn, err = s.Announce(own)
		if err == nil {
			releaseAny, err = s.Announce(anyInbox)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return func() {
		releaseAny()
		releaseOwn()
		_ = osutil.Remove(s.Path(locksDir, string(own)))
	}, nil
}

// InboxRunning reports whether an inbox is showing forms. One that is stopped, as by Ctrl+Z, keeps its locks but shows nothing.
func (s *Store) InboxRunning() bool { return s.inboxReads(firstFormat) }

// InboxShows is InboxRunning for one form, which an inbox of an older release may be unable to read.
func (s *Store) InboxShows(id string) bool {
	h, _ := s.Header(id) // Any inbox will do for a form that is gone.
	return s.inboxReads(h.Version)
}

func (s *Store) inboxReads(format int) bool {
	if !s.Present(anyInbox) {
		return false
	}
	// An inbox of the first release has no presence of its own, and is taken to be running.
	running := format <= firstFormat
	for _, name := range names(s.Path(locksDir)) {
		digits, isInbox := strings.CutPrefix(name, string(anyInbox)+".")
		if !isInbox || !s.Present(Presence(name)) {
			continue
		}
		pid, _ := strconv.Atoi(digits)
		running = !osutil.Stopped(pid) && format <= s.formatNotedIn(Presence(name))
		if running {
			break
		}
	}
	return running
}

// formatNotedIn is the newest format that an inbox reads. One of an older release noted none.
func (s *Store) formatNotedIn(inbox Presence) int {
	content, _ := osutil.ReadFile(s.Path(locksDir, string(inbox)))
	noted, _ := strconv.Atoi(string(content))
	return max(noted, firstFormat)
}

// dropIdlePresences deletes the files of panes, mirrors, watchers, calls, inboxes and forms that are gone. It needs the store's lock.
func (s *Store) dropIdlePresences() error {
	prefixes := []string{panePrefix, mirrorPrefix, watcherPrefix, introductionPrefix, linkerPrefix, string(anyInbox) + "."}
	for _, name := range names(s.Path(locksDir)) {
		ofOneProcess := slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
		id, ofACaller := strings.CutSuffix(name, callerSuffix)
		isLeftOver := ofACaller && !exists(s.requestPath(id))
		if (ofOneProcess || isLeftOver) && !s.present(Presence(name)) {
			_ = osutil.Remove(s.Path(locksDir, name))
		}
	}
	return nil
}
