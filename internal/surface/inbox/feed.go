package inbox

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/surface/listing"
)

// refreshEvery keeps ages fresh and notices a caller that has gone, which changes no file.
const refreshEvery = 2 * time.Second

// feed reads the waiting forms in the background.
type feed struct {
	store    *store.Store
	headers  store.KnownHeaders
	settings *config.File
	wake     chan struct{}
	sendings sendings
	// spot is the pane or popup that this is. It is empty in a full inbox.
	spot    store.Presence
	first   string // This is the form that the spot was opened for.
	started time.Time
	shown   string // This is the form that the spot showed last.

	mutex    sync.Mutex
	forms    []store.Listed
	arrivals []store.Listed
	warning  string
	standing listing.Standing
}

// startFeed announces the inbox until ctx ends. It returns nil for a spot that another process already is.
func startFeed(ctx context.Context, st *store.Store, opts Options) (*feed, error) {
	f := &feed{settings: opts.Settings, wake: make(chan struct{}, 1), spot: opts.Spot, first: opts.First, started: time.Now()}
	f.store = &store.Store{Dir: st.Dir, Warn: func(message string) {
		f.mutex.Lock()
		defer f.mutex.Unlock()
		f.warning = message
	}}
	var release func()
	var err error
	if f.spot == "" {
		release, err = st.AnnounceInbox()
	} else {
		release, err = st.AnnounceAlone(f.spot)
	}
	if err != nil || release == nil {
		return nil, err
	}
	context.AfterFunc(ctx, release)
	f.refresh()
	f.arrivals = nil
	f.requeue()
	go func() {
		changed := st.WatchInbox(ctx)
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
	forms := f.store.WaitingAgain(&f.headers)
	standing := listing.StandingOf(f.store, f.settings.Read())
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.standing = standing
	known := map[string]bool{}
	for _, form := range f.forms {
		known[form.ID] = true
	}
	for _, form := range forms {
		if !known[form.ID] {
			f.arrivals = append(f.arrivals, form)
		}
		if f.spot == "" && !form.IsRemote() && f.store.SeenIn(form.ID) == "" && !f.store.Present(f.store.SpotOf(form.ID)) {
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

func (f *feed) currentStanding() listing.Standing {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.standing
}

// requeue takes back the forms that an earlier process in this spot was showing when it was closed.
func (f *feed) requeue() {
	for _, form := range f.forms {
		if f.spot != "" && f.store.SpotOf(form.ID) == f.spot && f.store.SeenIn(form.ID) == place.KindOf(f.spot) {
			f.store.MarkSeen(form.ID, "")
		}
	}
}

// leaveForLater keeps the forms that the inbox listed from opening elsewhere, once the person has quit it.
func (f *feed) leaveForLater() {
	for _, form := range f.store.Waiting() {
		if f.store.SeenIn(form.ID) == place.Inbox {
			f.store.MarkSeen(form.ID, place.Later)
		}
	}
}

// nextForSpot takes the form that a pane or popup is to show next: its own, then those
// queued behind it. If the last one was left for later, it is not to open again.
func (f *feed) nextForSpot() (id string, found bool) {
	if f.shown != "" {
		f.store.MarkSeen(f.shown, place.Later)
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
		f.store.MarkSeen(id, place.KindOf(f.spot))
	}
	return id, found
}

// isQueued reports whether a form is waiting for this spot, as opposed to having been abandoned long ago.
func (f *feed) isQueued(form store.Listed) bool {
	wanted := form.CallerWaiting || form.Created.After(f.started)
	return wanted && f.store.SpotOf(form.ID) == f.spot && f.store.SeenIn(form.ID) == ""
}

// takeWarning is take for the warning alone.
func (f *feed) takeWarning() string {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	warning := f.warning
	f.warning = ""
	return warning
}
