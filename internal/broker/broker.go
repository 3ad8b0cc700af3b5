// Package broker owns a form's life for its asker. Every door does the same
// with it: [Broker.Open] or [Broker.Resume], then [Call.Show] and [Call.Wait]
// (or [Call.Attend] on a screen of its own), then hands the [Delivery] over, and
// only then calls [Call.Ack]. It ends with [Call.Close].
package broker

import (
	"errors"
	"sync"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/decisions"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/store"
)

// The errors that a door may want to tell apart.
var (
	// ErrUnknown means that there is no form of an id.
	ErrUnknown = store.ErrUnknown
	// ErrEnded means that a form already had a result, which stands.
	ErrEnded = store.ErrEnded
)

// Options say where a broker keeps its forms.
type Options struct {
	StateDir string       // StateDir is "" for the usual place.
	NoStore  bool         // NoStore keeps nothing once the broker is closed.
	Warn     func(string) // Warn is told of a stored file that could not be read. It may be nil.
	Settings *config.File // Settings may be nil.
}

// Broker asks forms through one store. It is safe for concurrent use.
type Broker struct {
	shared   *store.Store // shared is nil under NoStore.
	settings *config.File
	idle     idleClaims

	mutex   sync.Mutex
	private *store.Store
}

// New makes a broker. It touches no file yet.
func New(opts Options) (*Broker, error) {
	if opts.NoStore {
		return &Broker{settings: opts.Settings}, nil
	}
	shared, err := store.New(opts.StateDir, opts.Warn)
	if err != nil {
		return nil, err
	}
	return &Broker{shared: shared, settings: opts.Settings}, nil
}

// Keeps reports whether forms outlive the broker, where `parley inbox` and `parley wait` find them.
func (b *Broker) Keeps() bool { return b.shared != nil }

// Close lets go of every form. Those in the shared store go on waiting.
func (b *Broker) Close() {
	b.idle.close()
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.private != nil {
		_ = osutil.RemoveAll(b.private.Dir)
	}
}

// Sweep deletes the forms that have expired. It reports nothing, so it can run behind a form on screen.
func (b *Broker) Sweep() {
	if b.Keeps() {
		silent := store.Store{Dir: b.shared.Dir}
		silent.Sweep()
	}
}

// storeForOthers is the store through which another process shows a form. Under
// NoStore that is a temporary one, which records no decisions.
func (b *Broker) storeForOthers() (*store.Store, error) {
	if b.Keeps() {
		return b.shared, nil
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.private != nil {
		return b.private, nil
	}
	var err error
	b.private, err = store.NewTemporary()
	return b.private, err
}

// Withdraw takes a form back. If the person has already answered it, their
// result comes back with ErrEnded.
func (b *Broker) Withdraw(ticket string) (answer.Result, error) {
	st, err := b.storeForOthers()
	if err != nil {
		return answer.Result{}, err
	}
	request, err := st.OwnRequest(store.IDOf(ticket))
	if err != nil {
		return answer.Result{}, err
	}
	standing, err := decisions.Finish(st, request, request.Sheet().Aborted())
	if errors.Is(err, ErrEnded) && standing.Status == answer.Cancelled {
		return standing, nil
	}
	return standing, err
}

// Decisions is the reply of the decisions tool, for the project of a directory.
func (b *Broker) Decisions(directory, query string) string {
	return decisions.Reply(b.shared, osutil.FindProject(directory), query)
}
