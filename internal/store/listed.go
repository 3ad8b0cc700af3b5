package store

import (
	"cmp"
	"slices"
)

// Listed is a form that has no result yet.
type Listed struct {
	Header
	CallerWaiting bool
	// These are for a remote form. Unlinked says that its machine is out of reach.
	Unlinked, OnItsWay bool
}

// Waiting lists the forms that have no result, oldest first. Those that are on their way come last.
func (s *Store) Waiting() []Listed { return s.waiting(s.Header) }

func (s *Store) waiting(headerOf func(id string) (Header, error)) []Listed {
	var listed []Listed
	for _, id := range names(s.Path(waitingDir)) {
		h, err := headerOf(id)
		s.Report(err)
		if err == nil && !exists(s.resultPath(id)) {
			listed = append(listed, Listed{Header: h})
		}
	}
	if len(listed) > 0 {
		s.Report(s.locked(func() error {
			links := map[string]Link{}
			for i := range listed {
				s.notePresences(&listed[i], links)
			}
			return nil
		}))
	}
	slices.SortFunc(listed, func(a, b Listed) int { return cmp.Or(a.group()-b.group(), oldestFirst(a.Header, b.Header)) })
	return listed
}

func (form Listed) group() int {
	if form.OnItsWay {
		return 1
	}
	return 0
}

// notePresences reads each link once, and keeps it in links. It needs the store's lock.
func (s *Store) notePresences(form *Listed, links map[string]Link) {
	if !form.IsRemote() {
		form.CallerWaiting = s.isWaitedFor(form.ID)
		return
	}
	if _, isRead := links[form.Machine]; !isRead {
		links[form.Machine] = s.link(form.Machine)
	}
	link := links[form.Machine]
	form.CallerWaiting = slices.Contains(link.Awaited, form.ID)
	form.Unlinked = !link.Connected
	form.OnItsWay = exists(s.outboxPath(form.ID))
}

func oldestFirst(a, b Header) int { return a.Created.Compare(b.Created) }
