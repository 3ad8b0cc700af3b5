package inbox

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/store"
)

// refreshEvery keeps ages fresh and notices a caller that has gone, which changes no file.
const refreshEvery = 2 * time.Second

// feed reads the waiting forms in the background.
type feed struct {
	store *store.Store
	wake  chan struct{}
	// first is the form that a popup was opened for; it is empty in a full inbox.
	first   string
	started time.Time
	shown   string // This is the form that a popup showed last.

	mutex    sync.Mutex
	forms    []store.Listed
	arrivals []store.Listed
	warning  string
}

// startFeed announces the inbox until ctx ends. It returns nil for a popup when another is up.
func startFeed(ctx context.Context, st *store.Store, first string) (*feed, error) {
	f := &feed{wake: make(chan struct{}, 1), first: first, started: time.Now()}
	f.store = &store.Store{Dir: st.Dir, Warn: func(message string) {
		f.mutex.Lock()
		defer f.mutex.Unlock()
		f.warning = message
	}}
	var release func()
	var err error
	if first == "" {
		release, err = st.Announce(store.Inbox)
	} else {
		release, err = st.AnnounceAlone(store.Popup)
	}
	if err != nil || release == nil {
		return nil, err
	}
	context.AfterFunc(ctx, release)
	f.refresh()
	f.arrivals = nil
	go func() {
		changed := st.Watch(ctx, "", false)
		for {
			select {
			case <-changed:
			case <-time.After(refreshEvery):
			case <-ctx.Done():
				return
			}
			f.refresh()
			store.Signal(f.wake)
		}
	}()
	return f, nil
}

func (f *feed) refresh() {
	forms := f.store.Waiting()
	f.mutex.Lock()
	defer f.mutex.Unlock()
	known := map[string]bool{}
	for _, form := range f.forms {
		known[form.ID] = true
	}
	for _, form := range forms {
		if known[form.ID] {
			continue
		}
		f.arrivals = append(f.arrivals, form)
		if f.first == "" && f.store.SeenIn(form.ID) == "" {
			f.store.MarkSeen(form.ID, place.Inbox)
		}
	}
	f.forms = forms
}

// take returns the waiting forms, and once each, the new ones and a warning.
func (f *feed) take() (forms, arrivals []store.Listed, warning string) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	arrivals = f.arrivals
	warning = f.warning
	f.arrivals = nil
	f.warning = ""
	return slices.Clone(f.forms), arrivals, warning
}

// nextForPopup takes the form that a popup is to show next: its own, then those
// queued behind it. If the last one was left for later, it is not to pop up again.
func (f *feed) nextForPopup() (id string, found bool) {
	if f.shown != "" {
		f.store.MarkSeen(f.shown, place.Inbox)
	}
	for _, form := range f.store.Waiting() {
		own := form.ID == f.first && f.shown == ""
		if own || id == "" && f.isQueued(form) {
			id = form.ID
		}
	}
	f.shown = id
	found = id != ""
	if found {
		f.store.MarkSeen(id, place.Popup)
	}
	return id, found
}

// isQueued reports whether a form is waiting for this popup, as opposed to having been left in the inbox long ago.
func (f *feed) isQueued(form store.Listed) bool {
	return f.store.SeenIn(form.ID) == "" && (form.CallerWaiting || form.Created.After(f.started))
}
