package broker

import (
	"context"
	"iter"
	"slices"
	"sync"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/decisions"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/text/safe"
)

const (
	// recheckInCall is how soon a watch looks again at a result that a call may be handing over.
	recheckInCall = 100 * time.Millisecond
	// recheckWaiting is how often it looks for a result whose writer died before it could announce it.
	recheckWaiting = 5 * time.Second
)

// WakeUp is a reason to wake a conversation. Of all watches together, one gives it, once.
type WakeUp struct {
	Conversation string
	ID           string // ID is the form to collect.
	Amended      bool   // Amended says that this form changes answers which the conversation already has.
}

// Waiting is a form for which a conversation is to be woken.
type Waiting struct {
	ID    string `json:"id"`
	Title string `json:"title"` // Title is safe to print.
}

// Update is what a watch has found.
type Update struct {
	WakeUps []WakeUp
	Waiting []Waiting // Waiting is oldest first.
}

// Watch follows the forms of some conversations, to find when each is to be woken.
type Watch struct {
	store *store.Store
	added chan struct{}
	post  store.Presence // This is "" unless the watch has enlisted.

	mutex         sync.Mutex
	conversations []string

	// These belong to Updates.
	awaited map[store.Followed]func() // Each function ends the presence that shows the form to be awaited.
	recheck time.Duration             // This is zero if only a change in the store can bring news.
}

// Watch makes a watch on no conversation yet.
func (b *Broker) Watch() (*Watch, error) {
	st, err := b.storeForOthers()
	return &Watch{store: st, added: make(chan struct{}, 1), awaited: map[store.Followed]func(){}}, err
}

// Add may be called at any time, from any goroutine.
func (w *Watch) Add(conversation string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if !slices.Contains(w.conversations, conversation) {
		w.conversations = append(w.conversations, conversation)
		store.Signal(w.added)
	}
}

// Enlist is for a host that is woken by the exit of a process, so that each process wakes it once. A conversation
// needs one for each form that it waits for, and one for amendments. leave is nil if it has enough without this one.
func (w *Watch) Enlist(conversation string) (leave func(), err error) {
	w.Add(conversation)
	isTold := func(f store.Followed) bool { return f.Told }
	needed := 1 + len(slices.DeleteFunc(w.store.Following(conversation), isTold))
	for number := 0; number < needed && leave == nil && err == nil; number++ {
		w.post = store.Watcher(conversation, number)
		leave, err = w.store.AnnounceAlone(w.post)
	}
	if leave != nil {
		w.store.TakeDismissal(w.post) // One that is here was meant for an earlier process.
	}
	return leave, err
}

// Follows reports whether a conversation has any form to be woken for.
func (b *Broker) Follows(conversation string) bool {
	return b.Keeps() && b.shared.Following(conversation) != nil
}

// Dismiss ends the watches that have enlisted for a conversation which is being closed.
func (b *Broker) Dismiss(conversation string) error {
	if !b.Keeps() {
		return nil
	}
	return b.shared.DismissWatchers(conversation)
}

func (w *Watch) isDismissed() bool { return w.post != "" && w.store.TakeDismissal(w.post) }

// Updates yields whenever there is a wake-up or the waiting forms have changed, until ctx ends or the
// watch is dismissed. It may be called once.
func (w *Watch) Updates(ctx context.Context) iter.Seq[Update] {
	return func(yield func(Update) bool) {
		watching, stop := context.WithCancel(ctx)
		defer stop()
		defer w.stopAwaiting(func(store.Followed) bool { return true })
		changed := w.store.WatchFollowing(watching)
		var last Update
		for {
			var recheck <-chan time.Time
			if w.recheck > 0 {
				recheck = time.After(w.recheck)
			}
			select {
			case <-changed:
			case <-w.added:
			case <-recheck:
			case <-ctx.Done():
			}
			if ctx.Err() != nil || w.isDismissed() {
				return
			}
			update := w.look()
			if update.WakeUps == nil && slices.Equal(update.Waiting, last.Waiting) {
				continue
			}
			last = update
			goesOn := yield(update)
			if !goesOn {
				return
			}
		}
	}
}

func (w *Watch) look() (update Update) {
	w.mutex.Lock()
	conversations := slices.Clone(w.conversations)
	w.mutex.Unlock()
	following := w.store.Following(conversations...)
	w.recheck = 0
	update.WakeUps = w.forgotten(following)
	var waiting []store.Header
	for _, f := range following {
		h, err := w.store.Header(f.ID)
		switch {
		case err != nil:
			w.store.Report(err)
		case f.Told:
			update.WakeUps = append(update.WakeUps, w.amendment(f, h)...)
		case w.store.HasResult(f.ID):
			update.WakeUps = append(update.WakeUps, w.ending(f, h)...)
		default:
			w.await(f)
			waiting = append(waiting, h)
		}
	}
	slices.SortFunc(waiting, func(a, b store.Header) int { return a.Created.Compare(b.Created) })
	for _, h := range waiting {
		update.Waiting = append(update.Waiting, Waiting{h.ID, safe.Line(h.Name())})
	}
	if waiting != nil && w.recheck == 0 {
		w.recheck = recheckWaiting
	}
	return update
}

// ending is the wake-up, if one is due, for a form that the conversation was waiting for.
func (w *Watch) ending(f store.Followed, h store.Header) []WakeUp {
	w.stopAwaiting(func(awaited store.Followed) bool { return awaited == f })
	if w.isInCall(f.ID) {
		return nil
	}
	// Only a submitted form can be amended, so no other is followed any further.
	next := ""
	if result, _ := w.store.Result(f.ID); result.Status == answer.Submitted {
		next = f.ID
	}
	first := w.store.Advance(f, next)
	if !first || w.store.IsCollected(h) {
		return nil
	}
	return []WakeUp{{Conversation: f.Conversation, ID: f.ID}}
}

// amendment is the wake-up, if one is due, for a form whose answers the conversation knows of.
func (w *Watch) amendment(f store.Followed, h store.Header) []WakeUp {
	id, amended := decisions.Replacement(w.store, h)
	if id == "" || w.isInCall(id) || w.isInCall(f.ID) {
		return nil
	}
	known, _ := w.store.Result(f.ID)
	first := w.store.Advance(f, id)
	if !first || amended == nil || !decisions.Differs(known, *amended) {
		return nil
	}
	return []WakeUp{{Conversation: f.Conversation, ID: id, Amended: true}}
}

// forgotten lists the wake-ups for forms that were deleted while they waited. Without one, the agent would wait for ever.
func (w *Watch) forgotten(following []store.Followed) (wakeUps []WakeUp) {
	isGone := func(f store.Followed) bool { return !slices.Contains(following, f) }
	for _, f := range w.stopAwaiting(isGone) {
		if !w.store.IsDeleted(f.ID) {
			continue
		}
		first, err := w.store.FirstToHear("forgotten " + f.Conversation + " " + f.ID)
		w.store.Report(err)
		if first {
			wakeUps = append(wakeUps, WakeUp{Conversation: f.Conversation, ID: f.ID})
		}
	}
	return wakeUps
}

// isInCall also has the watch look again soon, since no file changes when a call ends.
func (w *Watch) isInCall(id string) bool {
	inCall := w.store.Present(store.InCall(id))
	if inCall {
		w.recheck = recheckInCall
	}
	return inCall
}

func (w *Watch) await(f store.Followed) {
	if w.awaited[f] == nil {
		// Without the presence, the inbox only says that the caller is away.
		w.awaited[f], _ = w.store.Announce(store.Awaited(f.ID))
	}
}

func (w *Watch) stopAwaiting(match func(store.Followed) bool) (stopped []store.Followed) {
	for f, leave := range w.awaited {
		if match(f) {
			leave()
			delete(w.awaited, f)
			stopped = append(stopped, f)
		}
	}
	return stopped
}
