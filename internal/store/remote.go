package store

import (
	"crypto/sha256"
	"encoding/base32"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/sheet"
)

// A form that waits on another machine has a copy here, which the surfaces open like any other.
// Package remote keeps the two in step. The copy has a result only once the other machine has one.

const remoteDir = "remote"

// IsRemote reports whether the form was asked on another machine.
func (h Header) IsRemote() bool { return h.Machine != "" }

// AskedHere fails for a remote form. It guards all that only the asker's own machine can do.
func (h Header) AskedHere() error {
	if !h.IsRemote() {
		return nil
	}
	return fmt.Errorf("that form was asked on %s, where its id is %s; do that with parley there", h.Machine, h.RemoteID)
}

// OwnRequest is [Store.Request] for a form that must have been asked on this machine.
func (s *Store) OwnRequest(id string) (Request, error) {
	r, err := s.Request(id)
	if err != nil {
		return r, err
	}
	return r, r.AskedHere()
}

// LocalID is the id of a remote form's copy. The other machine cannot choose it, and so cannot name a form of this one.
func LocalID(machine, remoteID string) string {
	sum := sha256.Sum256([]byte(machine + "\x00" + remoteID))
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:])[:sheet.IDLength])
}

// RemoteRequest is the copy of a remote form. It belongs to no local project, so it shares no draft, round or decision with another form.
func RemoteRequest(remoteID string, body Body, asker Origin) Request {
	asker.NoProject = true
	asker.ProjectKey = Key(asker.Machine, asker.Project)
	asker.Directory = ""
	asker.Pane = Pane{}
	r := RequestWithID(LocalID(asker.Machine, remoteID), body, asker)
	r.Version = fourthFormat
	r.RemoteID = remoteID
	r.Amends = ""
	r.FormKey = Key(asker.Machine, remoteID)
	return r
}

// Exchange is what is known of a remote form's state on its own machine.
type Exchange struct {
	Version int `json:"version"`
	// Base is the last draft that both machines had.
	Base sheet.Draft `json:"base"`
	// Sent is a later draft that was sent, if no reply has said whether it arrived.
	Sent *sheet.Draft `json:"sent,omitempty"`
	// Offers are the earlier answers, as package decisions spells them.
	Offers json.RawMessage `json:"offers,omitempty"`
}

func (s *Store) exchangePath(id string) string { return s.Path(remoteDir, id+".json") }

// Exchange reads what is known of a remote form. If that is lost, its base is the blank form, from which a merge loses no text.
func (s *Store) Exchange(r Request) Exchange {
	var known Exchange
	blank := r.Sheet().Draft()
	fits := func() bool { return len(known.Base.Entries) == len(blank.Entries) }
	if err := s.read(s.exchangePath(r.ID), fits, &known); err != nil {
		s.Report(err)
		return Exchange{Base: blank}
	}
	return known
}

// NoteExchange stores what is known of a remote form that still waits.
func (s *Store) NoteExchange(id string, known Exchange) error {
	known.Version = fourthFormat
	return s.locked(func() error {
		if !s.IsWaiting(id) {
			return ErrUnknown // What was forgotten must not come back.
		}
		return write(s.exchangePath(id), known)
	})
}

// Receive stores the copy of a remote form, whose files are in its folder already. The base is its draft on its own
// machine, and follows is the id there of the asking that it began from, or "".
func (s *Store) Receive(r Request, follows string, known Exchange) error {
	known.Version = fourthFormat
	r, draft := s.withStranded(r, follows, known.Base)
	blank := r.Sheet().Draft()
	// Nothing is listed before the marker is there, so only that needs the lock.
	err := s.writeRequest(r)
	if err == nil && !draft.Equal(blank) {
		err = s.writeDraft(r.Header, draft)
	}
	if err == nil && (!known.Base.Equal(blank) || known.Offers != nil) {
		err = write(s.exchangePath(r.ID), known)
	}
	if err == nil {
		err = s.WaitAgain(r.ID)
	}
	if err == nil && r.Follows != "" {
		err = osutil.RemoveAll(s.exchangePath(r.Follows))
	}
	return err
}

// WaitAgain lists a remote form, also one that was taken for gone, because its machine says that it waits.
func (s *Store) WaitAgain(id string) error {
	return s.locked(func() error {
		if !exists(s.requestPath(id)) {
			return ErrUnknown
		}
		if err := mark(s.Path(waitingDir, id), ""); err != nil {
			return err
		}
		unmark(s.overtakenPath(id))
		_ = osutil.Remove(s.toldPath(id))
		_ = osutil.Remove(s.lossPath(id))
		return osutil.RemoveAll(s.resultPath(id))
	})
}

// MergeRemote takes into a remote form's draft what has changed on its machine since base. Where both
// have changed one answer, the newer draft has its way, since that is where the person went last.
func (s *Store) MergeRemote(r Request, base, theirs sheet.Draft, theirsSaved time.Time) error {
	return s.locked(func() error {
		if !s.IsWaiting(r.ID) {
			return ErrUnknown
		}
		_, err := s.changeDraft(r, func(filled *sheet.Sheet) error {
			newer, older := filled.Draft(), theirs
			if theirsSaved.After(s.LastTouched(r.Header)) {
				newer, older = older, newer
			}
			if !filled.Restore(sheet.Merge(base, newer, older)) {
				return errors.New("its two drafts do not fit together")
			}
			return nil
		})
		return err
	})
}

// Settle ends the copy of a remote form with the result that stands on its machine.
func (s *Store) Settle(r Request, standing answer.Result) error { return s.settle(r, standing, "") }

// Loss says why the copy of a remote form has ended, though its machine has told of no result.
type Loss string

// The losses.
const (
	UnknownThere Loss = "unknown"
	MachineGone  Loss = "removed" // MachineGone means that the settings no longer name the machine.
)

func (s *Store) lossPath(id string) string { return s.Path(locksDir, id+".lost") }

// GiveUp ends a copy as if it were withdrawn, which keeps its draft.
func (s *Store) GiveUp(r Request, why Loss) error {
	withdrawn := r.Sheet().Aborted()
	withdrawn.Ended = osutil.Stamp()
	return s.settle(r, withdrawn, why)
}

// LossOf is "" unless a copy was given up.
func (s *Store) LossOf(h Header) Loss {
	if !h.IsRemote() {
		return ""
	}
	why, _ := osutil.ReadFile(s.lossPath(h.ID))
	return Loss(why)
}

func (s *Store) settle(r Request, standing answer.Result, why Loss) error {
	return s.locked(func() error {
		if !s.IsWaiting(r.ID) {
			return nil
		}
		standing.ID = r.ID
		if queued, isQueued := s.Queued(r.ID); isQueued && queued.Status != answer.Cancelled && !SameEnding(queued, standing) {
			queued.Version = fourthFormat
			s.Report(write(s.overtakenPath(r.ID), queued))
		}
		if why != "" {
			s.Report(mark(s.lossPath(r.ID), string(why)))
		}
		noRecord := func(Request, answer.Result, bool) error { return nil }
		return s.end(r, standing, noRecord)
	})
}
