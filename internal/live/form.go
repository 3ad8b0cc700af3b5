// Package live keeps a sheet on screen in step with the store: it saves the
// draft off the drawing path, and brings in what other surfaces did.
package live

import (
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
)

// saveGap is the least time between two saves, and so about the most that a crash can lose.
const saveGap = 80 * time.Millisecond

// Form is a sheet with its place in the store. Its methods and its sheet
// belong to one goroutine.
type Form struct {
	Sheet   *sheet.Sheet
	Request store.Request

	store    *store.Store // nil when nothing is kept
	revision int          // of the sheet, when it was last handed to the saver
	dirty    chan struct{}
	stop     context.CancelFunc
	saver    sync.WaitGroup

	exchanging sync.Mutex // held while the draft is on its way to or from the store

	mutex   sync.Mutex
	base    sheet.Draft  // the sheet as the store last heard of it
	mine    sheet.Draft  // the sheet now
	theirs  *sheet.Draft // the stored draft, if it differs from base
	ended   *answer.Result
	notice  string
	failing bool
	unsent  bool // a submit could not be saved
}

// Open restores a request's draft and starts to follow the store, which may be
// nil. wake is signalled whenever Sync or TakeNotice has something new.
func Open(st *store.Store, request store.Request, wake chan<- struct{}) *Form {
	f := &Form{Request: request, dirty: make(chan struct{}, 1), stop: func() {}}
	if st == nil {
		f.Sheet = request.Sheet()
		return f
	}
	f.store = &store.Store{Dir: st.Dir, Warn: f.Notify}
	if f.Sheet = f.store.Sheet(request); f.Sheet.Touched() {
		f.Notify("Your earlier draft is restored.")
	}
	f.store.Recall(request, f.Sheet)
	f.base, f.mine, f.revision = f.Sheet.Draft(), f.Sheet.Draft(), f.Sheet.Revision()
	var ctx context.Context
	ctx, f.stop = context.WithCancel(context.Background())
	f.saver.Go(func() { f.follow(ctx, wake) })
	return f
}

// Notify leaves a message for the person.
func (f *Form) Notify(message string) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.notice = message
}

// TakeNotice returns, once, a message for the person.
func (f *Form) TakeNotice() (notice string) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	notice, f.notice = f.notice, ""
	return notice
}

// Save hands the sheet to the saver if it has changed. It does not wait.
func (f *Form) Save() {
	if f.store != nil && f.revision != f.Sheet.Revision() {
		f.mutex.Lock()
		defer f.mutex.Unlock()
		f.mine, f.revision = f.Sheet.Draft(), f.Sheet.Revision()
		store.Signal(f.dirty)
	}
}

// Sync saves, and takes into the sheet what was entered elsewhere. It reports whether there was any.
func (f *Form) Sync() bool {
	if f.Save(); !f.exchanging.TryLock() {
		return false // the exchange under way signals again if there is news
	}
	defer f.exchanging.Unlock()
	return f.takeTheirs()
}

func (f *Form) takeTheirs() bool {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.theirs == nil {
		return false
	}
	f.Sheet.Restore(sheet.Merge(f.base, f.mine, *f.theirs))
	f.base, f.mine, f.theirs, f.revision = *f.theirs, f.Sheet.Draft(), nil, f.Sheet.Revision()
	return true
}

// SyncNow is Sync that waits for the store, for a surface that does not redraw by itself.
func (f *Form) SyncNow() bool {
	f.exchanging.Lock()
	defer f.exchanging.Unlock()
	if f.Save(); f.store != nil {
		f.exchange()
	}
	return f.takeTheirs()
}

// Ended returns the result if the form has ended elsewhere.
func (f *Form) Ended() (answer.Result, bool) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.ended == nil {
		return answer.Result{}, false
	}
	return *f.ended, true
}

func (f *Form) follow(ctx context.Context, wake chan<- struct{}) {
	changed := f.store.Watch(ctx, f.Request.ID, true)
	for {
		select {
		case <-f.dirty:
		case <-changed:
		case <-ctx.Done():
			return
		}
		f.exchanging.Lock()
		news := f.exchange()
		if f.exchanging.Unlock(); news {
			store.Signal(wake)
		}
		select {
		case <-time.After(saveGap):
		case <-ctx.Done():
			return
		}
	}
}

// exchange merges the sheet into the stored draft, and reports whether there is news.
func (f *Form) exchange() bool {
	f.mutex.Lock()
	base, mine := f.base, f.mine
	f.mutex.Unlock()

	stored, err := f.store.Edit(f.Request, func(s *sheet.Sheet) error {
		if s.Revision() == 0 { // no draft is stored, which must not blank the sheet
			s.Restore(mine)
		} else {
			s.Restore(sheet.Merge(base, mine, s.Draft()))
		}
		return nil
	})
	result, resultErr := f.store.Result(f.Request.ID)

	f.mutex.Lock()
	defer f.mutex.Unlock()
	switch {
	case resultErr == nil && result.Status != answer.Pending:
		f.ended = &result
	case err != nil && !f.failing && !f.unsent:
		f.notice = "Your draft is not being saved: " + err.Error()
	case err == nil:
		f.base, f.theirs = mine, nil
		if draft := stored.Draft(); !draft.Equal(mine) {
			f.theirs = &draft
		}
	}
	f.failing = err != nil
	return f.ended != nil || f.theirs != nil || f.notice != ""
}

// Close stops following the store, after a last save.
func (f *Form) Close() {
	f.Save()
	f.stop()
	if f.saver.Wait(); f.store != nil && !f.base.Equal(f.mine) {
		f.exchange()
	}
}

// Finish closes the form with a result, and returns the one that stands: if
// the form ended elsewhere first, that one with store.ErrEnded. A pending
// result leaves the form waiting.
func (f *Form) Finish(result answer.Result) (standing answer.Result, err error) {
	if result.Status != answer.Submitted {
		f.Close()
	}
	if standing = result; f.store != nil && result.Status != answer.Pending {
		standing, err = f.store.Finish(f.Request, result)
	}
	if f.stop(); err != nil && !errors.Is(err, store.ErrEnded) {
		f.Close()
	}
	return standing, err
}

// Reopen carries on with a form whose Finish failed, and says so.
func (f *Form) Reopen(cause error, wake chan<- struct{}) *Form {
	again := Open(f.store, f.Request, wake)
	again.mutex.Lock()
	again.unsent, again.notice = true, "Not sent, since it could not be saved: "+cause.Error()
	again.mutex.Unlock()
	again.Sheet.Restore(f.Sheet.Draft())
	again.Save()
	return again
}

// Farewell is Explain, with any text written here that a submit elsewhere
// left out: that submit deleted the draft.
func (f *Form) Farewell(result answer.Result) string {
	farewell := Explain(result)
	if left := f.Sheet.WrittenBesides(result); result.Status == answer.Submitted && left != nil {
		farewell += " It does not hold this, which you wrote:\n" + strings.Join(left, "\n")
	}
	return farewell
}

// Explain says why a form closed before the person ended it here.
func Explain(result answer.Result) string {
	where := map[answer.Via]string{
		answer.ViaTerminal: " in another terminal", answer.ViaPlain: " in another terminal", answer.ViaBrowser: " in a browser",
		answer.ViaDialog: " in the agent's dialogs", answer.ViaScript: " by a script",
	}[result.Via]
	switch {
	case result.Status == answer.Submitted:
		return "The form was submitted" + where + "."
	case result.Status == answer.Returned:
		return "The form was sent back" + where + "."
	case result.Reason == answer.ByUser:
		return "The form was cancelled" + where + "."
	}
	return "The form was withdrawn."
}
