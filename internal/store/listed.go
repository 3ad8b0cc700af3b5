package store

import (
	"slices"
)

// Listed is a form that has no result yet.
type Listed struct {
	Header
	CallerWaiting bool
}

// Waiting lists the forms that have no result, oldest first.
func (s *Store) Waiting() []Listed {
	var listed []Listed
	for _, id := range names(s.Path(waitingDir)) {
		h, err := s.Header(id)
		s.Report(err)
		if err == nil && !exists(s.resultPath(id)) {
			listed = append(listed, Listed{Header: h})
		}
	}
	if len(listed) > 0 {
		s.Report(s.locked(func() error {
			for i := range listed {
				listed[i].CallerWaiting = s.isWaitedFor(listed[i].ID)
			}
			return nil
		}))
	}
	slices.SortFunc(listed, func(a, b Listed) int { return oldestFirst(a.Header, b.Header) })
	return listed
}

func oldestFirst(a, b Header) int { return a.Created.Compare(b.Created) }
