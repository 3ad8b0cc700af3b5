package testkit

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/decisions"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
)

// Parse reads a form that must be valid.
func Parse(t testing.TB, source string) form.Form {
	t.Helper()
	parsed, _, err := form.Parse([]byte(source))
	Must(t, err)
	return parsed
}

// NewStore makes an empty store that is removed with the test.
func NewStore(t testing.TB) *store.Store { return &store.Store{Dir: t.TempDir()} }

// Keep stores a form on which no caller waits. Its project is the store's own directory, and so its files are relative to that.
func Keep(t testing.TB, st *store.Store, source string) store.Request {
	t.Helper()
	id := sheet.NewID()
	asked, _, err := st.Files(id).Collect(Parse(t, source), st.Dir)
	Must(t, err)
	return KeepRequest(t, st, store.RequestWithID(id, store.Body{Form: asked}, store.OriginOf(st.Dir, "test", "")))
}

// KeepRequest is Keep for a request that is already made.
func KeepRequest(t testing.TB, st *store.Store, request store.Request) store.Request {
	t.Helper()
	claim, err := st.Ask(request, store.AskOptions{Fresh: true})
	Must(t, err)
	claim.Release()
	return claim.Request
}

// Write puts a text into the first question of a sheet.
func Write(t testing.TB, s *sheet.Sheet, text string) {
	t.Helper()
	_, err := s.Do(sheet.Action{Op: sheet.Write, Slot: sheet.Slot{Kind: sheet.TextAnswer}, Text: text})
	Must(t, err)
}

// Submitted is the result of a sheet that the person submits in a terminal.
func Submitted(t testing.TB, s *sheet.Sheet) answer.Result {
	t.Helper()
	step, err := s.Do(sheet.Action{Op: sheet.Submit, Via: answer.ViaTerminal})
	Must(t, err)
	return *step.Result
}

// Answer submits a stored form of one text question, as the person would in the inbox.
func Answer(t testing.TB, st *store.Store, id, text string) {
	t.Helper()
	request, err := st.Request(id)
	Must(t, err)
	filled := request.Sheet()
	Write(t, filled, text)
	_, err = decisions.Finish(st, request, Submitted(t, filled))
	Must(t, err)
}

// Amend changes the answer to such a form, and returns the amendment's id.
func Amend(t testing.TB, st *store.Store, id, text string) string {
	t.Helper()
	request, err := decisions.Amendment(st, id)
	Must(t, err)
	Answer(t, st, KeepRequest(t, st, request).ID, text)
	return request.ID
}

// Equal fails the test unless got is want.
func Equal[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("got %#v, want %#v", got, want)
	}
}

// Is fails the test unless err is or wraps want.
func Is(t testing.TB, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got the error %v, want %v", err, want)
	}
}

// BlockDrafts makes every read of a store's drafts fail, even for root, until mend. A folder stands in for each.
func BlockDrafts(t testing.TB, st *store.Store) (mend func()) {
	t.Helper()
	drafts, err := os.ReadDir(st.Path("drafts"))
	Must(t, err)
	aside := t.TempDir()
	for _, draft := range drafts {
		Must(t, osutil.Rename(st.Path("drafts", draft.Name()), filepath.Join(aside, draft.Name())))
		Must(t, os.Mkdir(st.Path("drafts", draft.Name()), 0o700))
	}
	return func() {
		// The store's lock keeps a save out of the moment in which there is neither a folder nor a draft.
		Must(t, st.Erase(func(store.Eraser) error {
			for _, draft := range drafts {
				Must(t, osutil.Remove(st.Path("drafts", draft.Name())))
				Must(t, osutil.Rename(filepath.Join(aside, draft.Name()), st.Path("drafts", draft.Name())))
			}
			return nil
		}))
	}
}
