package store_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/store/live"

	. "github.com/parley/parley/internal/testkit"
)

func unsent(st *store.Store, request store.Request) string { return live.UnsentOf(st, request).Body() }

func cancelled(t *testing.T, st *store.Store, text string) store.Request {
	request := Keep(t, st, nameForm)
	Must(t, draft(t, st, request, text))
	_, err := st.Finish(request, request.Sheet().Aborted(), noRecord)
	Must(t, err)
	return request
}

func askAgain(t *testing.T, st *store.Store, earlier store.Request, fresh bool) store.Request {
	claim, err := st.Ask(store.NewRequest(earlier.Body, earlier.Origin), store.AskOptions{Fresh: fresh})
	Must(t, err)
	claim.Release()
	return claim.Request
}

func TestACancelledFormKeepsItsTextWhateverIsAskedNext(t *testing.T) {
	for _, fresh := range []bool{true, false} {
		st := NewStore(t)
		first := cancelled(t, st, "my words")
		second := askAgain(t, st, first, fresh)
		Equal(t, st.Sheet(second).Touched(), !fresh)
		_, err := submit(t, st, second, "Bob")
		Must(t, err)
		Equal(t, unsent(st, first), "1. What name?\nmy words")
		Equal(t, st.Sheet(askAgain(t, st, first, false)).Touched(), false)
	}
}

func TestUnsentTextGoesOnlyByForgettingOrExpiry(t *testing.T) {
	st := NewStore(t)
	forgotten, expired, late := Keep(t, st, nameForm), Keep(t, st, nameForm), Keep(t, st, nameForm)
	for _, request := range []store.Request{forgotten, expired, late} {
		Must(t, draft(t, st, request, "my words"))
		_, err := submit(t, st, request, "Bob")
		Must(t, err)
	}
	Equal(t, len(st.WithUnsent()), 3)
	Must(t, st.Forget(forgotten.ID, func() error { return nil }))
	more := []sheet.Writing{{Slot: sheet.Slot{Kind: sheet.FormNote}, Text: "more"}}
	Is(t, st.KeepUnsent(forgotten, more), store.ErrUnknown)

	files, _ := filepath.Glob(st.Path("*", "*"))
	for _, file := range files {
		Must(t, os.Chtimes(file, time.Time{}, time.Now().Add(-store.Lifetime-time.Hour)))
	}
	Must(t, st.KeepUnsent(late, more))
	st.Sweep()
	files, _ = filepath.Glob(st.Path("unsent", "*"))
	Equal(t, len(files), 1)
	Contains(t, unsent(st, late), "my words", "more")
}

func TestADraftOfALaterVersionIsLeftAlone(t *testing.T) {
	const later = `{"version":99,"entries":"of another shape"}`
	st := NewStore(t)
	request := Keep(t, st, nameForm)
	Must(t, draft(t, st, request, "Ada"))
	drafts, _ := filepath.Glob(st.Path("drafts", "*"))
	Must(t, os.WriteFile(drafts[0], []byte(later), 0o600))

	Is(t, draft(t, st, request, "Bob"), store.ErrNewer)
	_, err := st.Finish(request, request.Sheet().Aborted(), noRecord)
	Must(t, err)
	_, err = submit(t, st, askAgain(t, st, request, false), "Bob")
	Must(t, err)
	content, err := os.ReadFile(drafts[0])
	Must(t, err)
	Equal(t, string(content), later)
}
