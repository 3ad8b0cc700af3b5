package store

import (
	"fmt"
	"slices"
	"time"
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
		if s.warn(err); err == nil && !exists(s.resultPath(id)) {
			listed = append(listed, Listed{Header: h})
		}
	}
	if len(listed) > 0 {
		s.warn(s.locked(func() error {
			for i := range listed {
				listed[i].CallerWaiting = s.present(caller(listed[i].ID))
			}
			return nil
		}))
	}
	slices.SortFunc(listed, func(a, b Listed) int { return a.Created.Compare(b.Created) })
	return listed
}

// Facts are what a list says of a form besides its title.
func (l Listed) Facts() []string {
	facts := append(l.Parts(), age(time.Since(l.Created)), "1 question", "caller waiting")
	if l.Questions != 1 {
		facts[len(facts)-2] = fmt.Sprintf("%d questions", l.Questions)
	}
	if !l.CallerWaiting {
		facts[len(facts)-1] = "caller away"
	}
	return facts
}

func age(span time.Duration) string {
	switch {
	case span < time.Minute:
		return "just now"
	case span < time.Hour:
		return fmt.Sprintf("%d min ago", int(span.Minutes()))
	case span < 48*time.Hour:
		return fmt.Sprintf("%d h ago", int(span.Hours()))
	}
	return fmt.Sprintf("%d days ago", int(span.Hours()/24))
}
