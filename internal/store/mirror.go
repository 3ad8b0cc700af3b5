package store

import (
	"errors"
	"strings"

	"github.com/parley/parley/answer"
)

// A host's own question is mirrored by a form. The host tells of the question and of
// its answer in separate processes, and twice if the hook is installed twice.

const mirrorPrefix = "mirror-"

// MirrorOf is the presence of the one process that mirrors a question.
func MirrorOf(h Header) Presence { return Presence(mirrorPrefix + h.RetryKey()) }

// WaitingTwin is the id of the oldest waiting form that a request repeats, whether
// or not a caller waits on that. It is "" if there is none.
func (s *Store) WaitingTwin(h Header) string {
	for _, listed := range s.Waiting() {
		if listed.RetryKey() == h.RetryKey() {
			return listed.ID
		}
	}
	return ""
}

// lastMirrorSuffix follows a form's id in the name of a marker, which thus goes with the form.
func lastMirrorSuffix(h Header) string { return "." + mirrorPrefix + h.RetryKey() }

// NoteMirror remembers which form mirrors a question now.
func (s *Store) NoteMirror(h Header) error {
	suffix := lastMirrorSuffix(h)
	isEarlier := func(name string) bool { return strings.HasSuffix(name, suffix) }
	return s.locked(func() error {
		return errors.Join(removeWhere(s.Path(locksDir), isEarlier), mark(s.Path(locksDir, h.ID+suffix), ""))
	})
}

// EndedMirror is the result of the form that last mirrored a question, if that has ended lately.
func (s *Store) EndedMirror(h Header) (result answer.Result, found bool) {
	for _, name := range names(s.Path(locksDir)) {
		if id, isMirror := strings.CutSuffix(name, lastMirrorSuffix(h)); isMirror {
			result, err := s.Result(id)
			return result, err == nil && isRecent(result.Ended)
		}
	}
	return answer.Result{}, false
}

// FirstToHear reports whether no other process has lately asked this of a host's event.
func (s *Store) FirstToHear(event string) (first bool, err error) {
	marker := s.Path(locksDir, mirrorPrefix+Key(event))
	err = s.locked(func() error {
		first = !exists(marker)
		return mark(marker, "")
	})
	return first, err
}
