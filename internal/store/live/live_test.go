package live_test

import (
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/store/live"

	. "github.com/parley/parley/internal/testkit"
)

const nameForm = `{"prompt":"What name?"}`

func open(t *testing.T, st *store.Store, request store.Request) *live.Form {
	form := live.Open(st, request, make(chan struct{}, 1))
	t.Cleanup(form.Close)
	return form
}

// onWake waits for a state, and looks only when the form says that it has news.
func onWake(t *testing.T, form *live.Form, reached func() bool) {
	t.Helper()
	for {
		select {
		case <-form.Wake:
		case <-time.After(Patience):
			t.Fatal("the form was never woken")
		}
		if reached() {
			return
		}
	}
}

func TestTwoSurfacesKeepEachOthersText(t *testing.T) {
	st := NewStore(t)
	request := Keep(t, st, nameForm)
	first, second := open(t, st, request), open(t, st, request)
	_, err := second.Sheet.Do(sheet.Action{Op: sheet.Write, Slot: sheet.Slot{Kind: sheet.FormNote}, Text: "a note"})
	Must(t, err)
	Write(t, first.Sheet, "Ada")
	first.Save()
	onWake(t, second, second.Sync)
	second.SyncNow()
	first.SyncNow()
	for _, form := range []*live.Form{first, second} {
		Equal(t, form.Sheet.Page(0).Input.Text+", "+form.Sheet.Draft().Note, "Ada, a note")
	}
}

func TestClosingSavesAndOpeningRestores(t *testing.T) {
	st := NewStore(t)
	request := Keep(t, st, nameForm)
	first := open(t, st, request)
	Write(t, first.Sheet, "Ada")
	_, err := first.Finish(first.Sheet.Pending())
	Must(t, err)
	second := open(t, st, request)
	Equal(t, second.Sheet.Page(0).Input.Text, "Ada")
	Equal(t, second.TakeNotice(), sheet.DraftRestored)
	Equal(t, second.TakeNotice(), "")
}

func TestAnEndingElsewhereStands(t *testing.T) {
	st := NewStore(t)
	request := Keep(t, st, nameForm)
	form := open(t, st, request)
	Write(t, form.Sheet, "my own words")
	Answer(t, st, request.ID, "Bob")
	onWake(t, form, form.Ended)
	standing, err := form.Finish(form.Sheet.Pending())
	Is(t, err, store.ErrEnded)
	Equal(t, standing.Answers[0].Text, "Bob")
	Contains(t, form.Unsent(standing).String(), "1. What name?\nmy own words", "parley show "+request.ID)
	Contains(t, live.UnsentOf(st, request).Body(), "my own words")
	Equal(t, open(t, st, request).Ended(), true)
}

func TestASubmitThatCannotBeSavedKeepsItsText(t *testing.T) {
	st := NewStore(t)
	form := open(t, st, Keep(t, st, nameForm))
	// No result can be written while a file stands where their directory belongs.
	Must(t, os.WriteFile(st.Path("results"), nil, 0o600))
	Write(t, form.Sheet, "Ada")
	_, err := form.Finish(Submitted(t, form.Sheet))
	if err == nil {
		t.Fatal("the submit was saved")
	}
	again := form.Reopen(err)
	t.Cleanup(again.Close)
	Equal(t, again.Sheet.Page(0).Input.Text, "Ada")
	Contains(t, again.TakeNotice(), "Not sent")
}

func TestADraftThatCannotBeReadIsNotReplacedByWhatIsTypedMeanwhile(t *testing.T) {
	st := NewStore(t)
	request := Keep(t, st, nameForm)
	first := open(t, st, request)
	Write(t, first.Sheet, "from before")
	first.Close()
	mend := BlockDrafts(t, st)
	second := open(t, st, request)
	Write(t, second.Sheet, "meanwhile")
	second.SyncNow()
	Contains(t, second.Warning(), "not being saved")
	mend()
	second.SyncNow()
	Equal(t, second.Warning(), "")
	Contains(t, live.UnsentOf(st, request).Body(), "from before", "meanwhile")
}

func TestADamagedDraftThatCannotBeSetAsideIsNotReplaced(t *testing.T) {
	st := NewStore(t)
	request := Keep(t, st, nameForm)
	first := open(t, st, request)
	Write(t, first.Sheet, "Ada")
	first.Close()
	drafts, err := os.ReadDir(st.Path("drafts"))
	Must(t, err)
	path := st.Path("drafts", drafts[0].Name())
	const cutShort = `{"version":1,"entries":[{"text":"a long text`
	Must(t, os.WriteFile(path, []byte(cutShort), 0o600))
	// A folder has the name under which the draft would be set aside.
	Must(t, os.MkdirAll(st.Path("damaged", "drafts-"+drafts[0].Name()), 0o700))
	_, err = st.Edit(request, func(s *sheet.Sheet) error {
		Write(t, s, "Bob")
		return nil
	})
	Contains(t, fmt.Sprint(err), "cannot be set aside")
	content, _ := os.ReadFile(path)
	Equal(t, string(content), cutShort)
}
