package store

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/osutil"
)

// When the person ends a remote form, its result waits in the outbox until the other machine has stored it.

const (
	outboxDir    = "outbox"
	overtakenDir = "overtaken"
)

// ErrOnItsWay means that a remote form's result is safe here, and has yet to reach the machine that asked.
var ErrOnItsWay = errors.New("it is not sent yet, and waits here for the other machine")

func (s *Store) outboxPath(id string) string { return s.Path(outboxDir, id+".json") }

// queue needs the store's lock.
func (s *Store) queue(r Request, result answer.Result) error {
	result.Version = fourthFormat
	if err := write(s.outboxPath(r.ID), result); err != nil {
		return err
	}
	osutil.SyncDir(s.Path(outboxDir))
	s.ToldOvertaken(r.Follows) // The person has now answered the form that took its place.
	return ErrOnItsWay
}

// Queued is the result of a remote form that is on its way.
func (s *Store) Queued(id string) (result answer.Result, isQueued bool) {
	if !s.IsOnItsWay(id) {
		return result, false
	}
	err := s.read(s.outboxPath(id), func() bool { return result.ID == id && result.Status != "" }, &result)
	s.Report(err)
	result.Version = answer.Version
	return result, err == nil
}

// IsOnItsWay reports whether the person has ended a remote form, and its machine has not said yet how that went.
func (s *Store) IsOnItsWay(id string) bool {
	return ValidID(id) && exists(s.outboxPath(id)) && !s.HasResult(id)
}

// OnTheirWay lists the forms for which [Store.IsOnItsWay] holds.
func (s *Store) OnTheirWay() []Header {
	var forms []Header
	for _, name := range names(s.Path(outboxDir)) {
		if h, err := s.Header(idInName(name)); err == nil && s.IsWaiting(h.ID) {
			forms = append(forms, h)
		}
	}
	return forms
}

// Ending is [Store.Result] for a surface, to which a form that is on its way has ended too.
func (s *Store) Ending(id string) (answer.Result, error) {
	// The outbox is read first, because it is emptied only after the result is there.
	if queued, isQueued := s.Queued(id); isQueued {
		return queued, nil
	}
	return s.Result(id)
}

// SameEnding reports whether two results say the same, wherever and whenever each was stored.
func SameEnding(a, b answer.Result) bool {
	content := func(result answer.Result) []byte {
		result = files.Folder{}.Located(result)
		data, _ := json.Marshal([]any{result.Status, result.Note, result.About, result.Answers})
		return data
	}
	return bytes.Equal(content(a), content(b))
}

func (s *Store) overtakenPath(id string) string { return s.Path(overtakenDir, id) }

func (s *Store) toldPath(id string) string { return s.Path(locksDir, id+".overtaken") }

// Missed is the result that came too late for a remote form. It has no answers once any has been forgotten.
func (s *Store) Missed(id string) (missed answer.Result) {
	if s.WasOvertaken(id) {
		data, _ := osutil.ReadFile(s.overtakenPath(id))
		_ = json.Unmarshal(data, &missed) // An empty file holds no answers.
	}
	return missed
}

// dropQuotes deletes the versions of a remote form's answers that are kept beside its draft and its result.
func (s *Store) dropQuotes(id string) error {
	if s.WasOvertaken(id) {
		return errors.Join(mark(s.overtakenPath(id), ""), osutil.RemoveAll(s.exchangePath(id)))
	}
	return osutil.RemoveAll(s.exchangePath(id))
}

// WasOvertaken reports whether answers that the person gave here came too late, because the form had ended on its own machine.
func (s *Store) WasOvertaken(id string) bool { return ValidID(id) && exists(s.overtakenPath(id)) }

// Overtaken lists those of such forms of which the person has not been told.
func (s *Store) Overtaken() []Header {
	var untold []Header
	for _, id := range names(s.Path(overtakenDir)) {
		h, err := s.Header(id)
		if err == nil && s.HasResult(id) && !exists(s.toldPath(id)) {
			untold = append(untold, h)
		}
	}
	return untold
}

// ToldOvertaken notes that the person knows.
func (s *Store) ToldOvertaken(id string) {
	if s.WasOvertaken(id) {
		s.Report(mark(s.toldPath(id), ""))
	}
}
