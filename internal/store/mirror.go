package store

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

// FirstToHear reports whether no other process has lately asked this of a host's event.
func (s *Store) FirstToHear(event string) (first bool, err error) {
	marker := s.Path(locksDir, mirrorPrefix+Key(event))
	err = s.locked(func() error {
		first = !exists(marker)
		return mark(marker, "")
	})
	return first, err
}
