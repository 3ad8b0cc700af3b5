package history

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/surface/listing"
)

const (
	// firstBatch is how many of the newest forms are listed before the rest have been read.
	firstBatch = 200
	// clockGrain is how far apart two changes can be and still get the same time, on the coarsest file systems.
	clockGrain = 2 * time.Second
)

// List is the finished forms at one moment, newest first. It never changes.
type List struct {
	Forms   []*Form
	Askers  listing.Askers
	Loading bool // Loading says that older forms are still to come.
}

// Search lists the forms that hold every word of a query, in any case.
func (l *List) Search(query string) []*Form {
	words := strings.Fields(strings.ToLower(query))
	var found []*Form
	for _, form := range l.Forms {
		isMissing := func(word string) bool { return !form.holds(word) }
		if !slices.ContainsFunc(words, isMissing) {
			found = append(found, form)
		}
	}
	return found
}

// Find returns nil for a form that is not listed.
func (l *List) Find(id string) *Form {
	at := slices.IndexFunc(l.Forms, func(form *Form) bool { return form.ID == id })
	if at < 0 {
		return nil
	}
	return l.Forms[at]
}

// Facts are what the list says of a form besides its title and its marks.
func (l *List) Facts(form *Form) []string {
	return append(l.Askers.Origin(form.Header), form.Ending()...)
}

// Count says how many forms there are, and how many of them a query has found.
func (l *List) Count(query string, found int) string {
	count := fmt.Sprintf("%d finished", len(l.Forms))
	if strings.TrimSpace(query) != "" {
		count = fmt.Sprintf("%d of %s", found, count)
	}
	if l.Loading {
		count += " so far"
	}
	return count
}

// Nothing says why no form is shown.
func (l *List) Nothing() string {
	switch {
	case l.Loading:
		return "Reading the finished forms."
	case len(l.Forms) == 0:
		return "No form has finished yet."
	}
	return "No finished form has all of those words."
}

// Index keeps the list in memory, and reads a form again only when its files have changed.
// It writes nothing, so there is no copy of a form to forget. It is safe for concurrent use.
type Index struct {
	store *store.Store
	wake  chan<- struct{}
	list  atomic.Pointer[List]
	begun atomic.Int64 // This counts the refreshes.

	mutex sync.Mutex // This is held during a refresh.
	known map[string]entry
	// settled is the time of the store's last change, once all of that is known.
	settled time.Time
}

// entry has no form if the files hold none to list.
type entry struct {
	trace store.Trace
	form  *Form
}

// NewIndex reads nothing yet. It signals wake, which may be nil, whenever there is a new list.
func NewIndex(st *store.Store, wake chan<- struct{}) *Index {
	x := &Index{store: st, wake: wake, known: map[string]entry{}}
	x.list.Store(&List{Loading: true})
	return x
}

// List is the latest list. It does not wait.
func (x *Index) List() *List { return x.list.Load() }

// Refresh returns once the list has all that happened before the call.
func (x *Index) Refresh() {
	begunBefore := x.begun.Load()
	x.mutex.Lock()
	defer x.mutex.Unlock()
	if x.begun.Load() > begunBefore {
		return // Another caller has done it meanwhile.
	}
	x.begun.Add(1)
	changed := x.readChanges()
	collected := x.noteCollected()
	if changed || collected || x.List().Loading {
		x.publish(false)
	}
}

// readChanges reports whether any form has come, gone or changed.
func (x *Index) readChanges() bool {
	lastChange := x.store.TracesChanged()
	if lastChange.Equal(x.settled) {
		return false
	}
	x.settled = time.Time{}
	if time.Since(lastChange) > clockGrain {
		x.settled = lastChange
	}
	traces := x.store.Traces()
	countBefore := len(x.known)
	maps.DeleteFunc(x.known, func(id string, _ entry) bool {
		_, stillThere := traces[id]
		return !stillThere
	})
	someAreGone := len(x.known) < countBefore
	unread := x.unread(traces)
	batchEnd := firstBatch
	for i, id := range unread {
		if i == batchEnd && x.List().Loading {
			x.publish(true)
			batchEnd *= 2
		}
		form, err := readForm(x.store, id, traces[id])
		x.store.Report(err)
		x.known[id] = entry{traces[id], form}
	}
	return someAreGone || len(unread) > 0
}

// noteCollected is a step of its own, because collecting changes none of a form's files.
func (x *Index) noteCollected() (changed bool) {
	for id, known := range x.known {
		if known.form != nil && known.form.Delivery == NotCollected && x.store.IsCollected(known.form.Header) {
			collected := *known.form
			collected.Delivery = Collected
			x.known[id] = entry{known.trace, &collected}
			changed = true
		}
	}
	return changed
}

// unread lists the forms that are new or have changed, the latest first.
func (x *Index) unread(traces map[string]store.Trace) []string {
	var ids []string
	for id, trace := range traces {
		if known, found := x.known[id]; !found || known.trace != trace {
			ids = append(ids, id)
		}
	}
	slices.SortFunc(ids, func(a, b string) int { return traces[b].Changed().Compare(traces[a].Changed()) })
	return ids
}

func (x *Index) publish(loading bool) {
	list := &List{Loading: loading}
	origins := make([]store.Origin, 0, len(x.known))
	for _, known := range x.known {
		if known.form != nil {
			list.Forms = append(list.Forms, known.form)
			origins = append(origins, known.form.Origin)
		}
	}
	slices.SortFunc(list.Forms, x.newestFirst)
	list.Askers = listing.Among(origins)
	x.list.Store(list)
	store.Signal(x.wake)
}

// newestFirst needs more than the time in a result, which has only whole seconds.
func (x *Index) newestFirst(a, b *Form) int {
	if order := b.Ended.Compare(a.Ended); order != 0 {
		return order
	}
	written := x.known[b.ID].trace.Changed().Compare(x.known[a.ID].trace.Changed())
	return cmp.Or(written, b.Created.Compare(a.Created), cmp.Compare(a.ID, b.ID))
}
