package store

import (
	"encoding/json"
	"os"
	"strings"
	"time"

	"github.com/parley/parley/internal/osutil"
)

// This file holds what the notifier keeps. None of it makes a directory, so a store that has been removed stays removed.

// Notifier is held by the store's one background process. Its name must not look like a form's id, or forgetting would delete it.
const Notifier Presence = "notify.process"

// Duty is a part of the notifier's work that can fail by itself.
type Duty string

// The duties. Ntfy and Command are the two ways to notify.
const (
	Starting Duty = "start"
	Ntfy     Duty = "ntfy"
	Command  Duty = "command"
	Serving  Duty = "web"
)

// Duties lists every duty.
func Duties() []Duty { return []Duty{Starting, Ntfy, Command, Serving} }

func (s *Store) troublePath(duty Duty) string {
	if duty == Starting {
		return s.Path(locksDir, "notify.trouble")
	}
	return s.Path(locksDir, "notify.trouble-"+string(duty))
}

// NotifyTrouble says, in a line for each duty that fails, why notifications fail at present. Otherwise it is "".
func (s *Store) NotifyTrouble() string {
	var sentences []string
	for _, duty := range Duties() {
		if trouble := s.TroubleWith(duty); trouble != "" {
			sentences = append(sentences, trouble)
		}
	}
	return strings.Join(sentences, "\n")
}

// TroubleWith is NotifyTrouble for one duty.
func (s *Store) TroubleWith(duty Duty) string {
	trouble, _ := osutil.ReadFile(s.troublePath(duty))
	return string(trouble)
}

// NoteTrouble replaces what TroubleWith says. An empty sentence clears it.
func (s *Store) NoteTrouble(duty Duty, sentence string) error {
	switch sentence {
	case s.TroubleWith(duty):
		return nil
	case "":
		return osutil.Remove(s.troublePath(duty))
	}
	return osutil.WriteAtomically(s.troublePath(duty), []byte(sentence), 0o600)
}

func (s *Store) notifiedPath(id string, way Duty) string {
	return s.Path(locksDir, id+".notified-"+string(way))
}

// MarkNotified notes that a way is done with a form's notification. The marker is deleted with the form.
func (s *Store) MarkNotified(id string, way Duty) {
	s.Report(osutil.WriteFile(s.notifiedPath(id, way), nil, 0o600))
	// The form may have been forgotten while its notification was on the way.
	if !exists(s.requestPath(id)) {
		_ = osutil.Remove(s.notifiedPath(id, way))
	}
}

// WasNotified reports whether MarkNotified was called.
func (s *Store) WasNotified(id string, way Duty) bool { return exists(s.notifiedPath(id, way)) }

// Notification is one that was sent, or may have been, and has not been withdrawn. It holds only ids, because it outlasts a form that is forgotten.
type Notification struct {
	Name  string   `json:"name"`
	Forms []string `json:"forms"`
}

func (s *Store) standingPath(way Duty) string { return s.Path(locksDir, "notify.sent-"+string(way)) }

// StandingNotifications lists what a way has yet to withdraw.
func (s *Store) StandingNotifications(way Duty) (standing []Notification) {
	data, _ := osutil.ReadFile(s.standingPath(way))
	if json.Unmarshal(data, &standing) != nil {
		return nil
	}
	return standing
}

// SetStandingNotifications replaces that list.
func (s *Store) SetStandingNotifications(way Duty, standing []Notification) {
	if len(standing) == 0 {
		s.Report(osutil.Remove(s.standingPath(way)))
		return
	}
	data, _ := json.Marshal(standing)
	s.Report(osutil.WriteAtomically(s.standingPath(way), data, 0o600))
}

// LastTouched is when a form was asked, or when its draft last changed if that is later.
func (s *Store) LastTouched(h Header) time.Time {
	draft, err := os.Stat(s.draftPath(h))
	if err == nil && draft.ModTime().After(h.Created) {
		return draft.ModTime()
	}
	return h.Created
}

// AnnounceNotifier makes the caller the store's one notifier. release is nil if there is another.
// holds turns false once the store has been removed, also if a new one has taken its place.
func (s *Store) AnnounceNotifier() (holds func() bool, release func(), err error) {
	release, err = s.AnnounceAlone(Notifier)
	path := s.Path(locksDir, string(Notifier))
	held, _ := os.Stat(path)
	holds = func() bool {
		current, err := os.Stat(path)
		return err == nil && os.SameFile(held, current)
	}
	return holds, release, err
}

// AnyWaiting reports whether Waiting would list a form. It is quicker, and takes no lock.
func (s *Store) AnyWaiting() bool {
	for _, id := range names(s.Path(waitingDir)) {
		if _, err := s.Header(id); err == nil && !s.HasResult(id) {
			return true
		}
	}
	return false
}
