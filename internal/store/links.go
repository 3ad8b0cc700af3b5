package store

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/parley/parley/internal/osutil"
)

// One process at a time holds the link to a machine, and notes here how that stands, for every inbox to show.

const (
	linksDir     = "links"
	linkerPrefix = "linker-"
)

// ErrLinkTaken means that another process holds a link.
var ErrLinkTaken = errors.New("another parley holds the link")

// Link says how the link to a machine stands.
type Link struct {
	Holder    Linker `json:"holder"`
	Connected bool   `json:"connected"`
	// Resting says that the holder has failed and waits for its next try. Another process, which may have
	// the ssh agent that this one lacks, can take over meanwhile.
	Resting bool `json:"resting,omitempty"`
	// Problems say why it is not connected, or which of its forms cannot be shown. They are not safe to print.
	Problems []string `json:"problems,omitempty"`
	// Awaited lists, by their ids here, the forms on which a caller waits there.
	Awaited []string `json:"awaited,omitempty"`
}

// Linker is a process that holds links.
type Linker struct {
	Presence Presence `json:"presence"`
	PID      int      `json:"pid"`
}

// AnnounceLinker lets this process hold links, until release.
func (s *Store) AnnounceLinker() (self Linker, release func(), err error) {
	self = Linker{Presence(linkerPrefix + strings.ToLower(rand.Text())), os.Getpid()}
	var leave func()
	err = s.locked(func() error {
		leave, err = s.Announce(self.Presence)
		return err
	})
	return self, func() {
		leave()
		_ = osutil.Remove(s.Path(locksDir, string(self.Presence)))
	}, err
}

func (s *Store) linkPath(machine string) string { return s.Path(linksDir, Key(machine)+".json") }

// link is the zero value if no process that is at work holds it. One that is stopped, as by Ctrl+Z, is not. It needs the store's lock.
func (s *Store) link(machine string) Link {
	var link Link
	data, _ := osutil.ReadFile(s.linkPath(machine))
	err := json.Unmarshal(data, &link)
	if err != nil || !s.present(link.Holder.Presence) || osutil.Stopped(link.Holder.PID) {
		return Link{}
	}
	return link
}

// Links says how the links to some machines stand, by their names.
func (s *Store) Links(machines []string) map[string]Link {
	links := map[string]Link{}
	if len(machines) > 0 {
		s.Report(s.locked(func() error {
			for _, machine := range machines {
				links[machine] = s.link(machine)
			}
			return nil
		}))
	}
	return links
}

// HoldLink takes or keeps the link to a machine, and notes how it stands. It fails with ErrLinkTaken.
func (s *Store) HoldLink(machine string, link Link) error {
	data, err := json.Marshal(link)
	if err != nil {
		return err
	}
	return s.locked(func() error {
		if held := s.link(machine); held.Holder != (Linker{}) && held.Holder != link.Holder && !held.Resting {
			return ErrLinkTaken
		}
		if noted, _ := osutil.ReadFile(s.linkPath(machine)); string(noted) == string(data) {
			return nil
		}
		return mark(s.linkPath(machine), string(data))
	})
}

// DropLink gives up a link, if this process holds it.
func (s *Store) DropLink(machine string, self Linker) {
	if s.Gone() {
		return
	}
	s.Report(s.locked(func() error {
		if s.link(machine).Holder != self {
			return nil
		}
		return osutil.Remove(s.linkPath(machine))
	}))
}

// WatchInbox is [Store.Watch] for every form. It also signals when a link changes, and when a result sets out.
func (s *Store) WatchInbox(ctx context.Context) <-chan struct{} {
	return watch(ctx, []string{s.Path(waitingDir), s.Path(outboxDir), s.Path(linksDir)}, func(string) bool { return true })
}

// WatchEntries signals when [Store.EntryStamps] may have changed, or a form has arrived or ended.
func (s *Store) WatchEntries(ctx context.Context) <-chan struct{} {
	return watch(ctx, []string{s.Path(waitingDir), s.Path(outboxDir), s.Path(draftsDir)}, func(string) bool { return true })
}

// EntryStamps has, by id, a text that changes whenever a form arrives or goes, its draft changes, or its result sets out. It opens no file.
func (s *Store) EntryStamps() map[string]string {
	stamps := map[string]string{}
	for _, id := range names(s.Path(waitingDir)) {
		stamps[id] = "waits"
	}
	for _, dir := range []string{draftsDir, outboxDir} {
		eachFormFile(s.Path(dir), func(id, _ string, stamp fileStamp) { stamps[id] += fmt.Sprint(stamp) })
	}
	return stamps
}

// DecisionsStamp changes whenever a decision is recorded or forgotten, or recording is turned on or off.
func (s *Store) DecisionsStamp() string {
	stamp := fmt.Sprint(s.Remembering())
	for _, shelf := range s.Shelves() {
		if info, err := os.Stat(shelf.path("")); err == nil {
			stamp += fmt.Sprint(" ", info.ModTime().UnixNano())
		}
	}
	return Key(stamp)
}
