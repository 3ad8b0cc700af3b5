package store_test

import (
	"bytes"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"

	. "github.com/parley/parley/internal/testkit"
)

const nameForm = `{"title":"Naming","questions":[{"id":"name","prompt":"What name?"}]}`

func noRecord(store.Request, answer.Result, bool) error { return nil }

func submit(t *testing.T, st *store.Store, request store.Request, text string) (answer.Result, error) {
	filled := request.Sheet()
	Write(t, filled, text)
	return st.Finish(request, Submitted(t, filled), noRecord)
}

func draft(t *testing.T, st *store.Store, request store.Request, text string) error {
	_, err := st.Edit(request, func(s *sheet.Sheet) error {
		Write(t, s, text)
		return nil
	})
	return err
}

func TestTheFirstResultStandsAndEndsTheDraft(t *testing.T) {
	st := NewStore(t)
	request := Keep(t, st, nameForm)
	Must(t, draft(t, st, request, "Ad"))
	Equal(t, st.Sheet(request).Page(0).Input.Text, "Ad")
	_, err := submit(t, st, request, "Ada")
	Must(t, err)
	standing, err := submit(t, st, request, "Bob")
	Is(t, err, store.ErrEnded)
	Equal(t, standing.Answers[0].Text, "Ada")
	Is(t, draft(t, st, request, "late"), store.ErrEnded)
	Equal(t, st.Sheet(request).Touched(), false)
	Equal(t, len(st.Waiting()), 0)
}

func TestARetryJoinsOnlyAFormThatNobodyHolds(t *testing.T) {
	st := NewStore(t)
	ask := func() *store.Claim {
		claim, err := st.Ask(store.NewRequest(store.Body{Form: Parse(t, nameForm)}, store.Origin{}), store.AskOptions{})
		Must(t, err)
		t.Cleanup(claim.Release)
		return claim
	}
	first := ask()
	Equal(t, ask().ID == first.ID, false)
	first.Release()
	Equal(t, ask().ID, first.ID)
}

func TestNewsStaysUntilItIsTold(t *testing.T) {
	st := NewStore(t)
	request := Keep(t, st, nameForm)
	Equal(t, len(st.News(store.Uncollected, request.Key())), 0)
	_, err := submit(t, st, request, "Ada")
	Must(t, err)
	Equal(t, len(st.News(store.Uncollected, "/elsewhere")), 0)
	Equal(t, len(st.News(store.Uncollected, request.Key())), 1)
	news := st.News(store.Uncollected, request.Key())
	Equal(t, news[0].ID, request.ID)
	st.Told(store.Uncollected, news)
	Equal(t, len(st.News(store.Uncollected, request.Key())), 0)
}

func TestAnUnknownQuestionTypeIsFromANewerParley(t *testing.T) {
	st := NewStore(t)
	later := Parse(t, `{"prompt":"In what order?","options":["a","b"]}`)
	later.Questions[0].Type = "slider"
	request := KeepRequest(t, st, store.NewRequest(store.Body{Form: later}, store.Origin{}))
	_, err := st.Request(request.ID)
	Is(t, err, store.ErrNewer)
	Equal(t, len(st.Damaged()), 0)
	Equal(t, len(st.Waiting()), 1)

	shelf := st.Shelf(store.Key(""))
	Must(t, shelf.Write(store.Record{Header: request.Header, Result: answer.Result{Answers: make([]answer.Answer, 1)}}, later))
	_, _, err = shelf.ReadWhole(request.ID)
	Is(t, err, store.ErrNewer)
}

func TestADamagedRequestIsSetAside(t *testing.T) {
	st := NewStore(t)
	request := Keep(t, st, nameForm)
	Must(t, os.Truncate(st.Path("requests", request.ID+".jsonl"), 20))
	_, err := st.Request(request.ID)
	Contains(t, fmt.Sprint(err), "set aside")
	Equal(t, len(st.Damaged()), 1)
	Equal(t, len(st.Waiting()), 0)
}

func TestAFreshDraftKeepsAnOldFormFromExpiring(t *testing.T) {
	st := NewStore(t)
	untouched, drafted := Keep(t, st, nameForm), Keep(t, st, nameForm)
	Must(t, draft(t, st, drafted, "Ada"))
	long := time.Now().Add(-store.Lifetime - time.Hour)
	for _, id := range []string{untouched.ID, drafted.ID} {
		Must(t, os.Chtimes(st.Path("requests", id+".jsonl"), long, long))
	}
	st.Sweep()
	_, err := st.Request(untouched.ID)
	Is(t, err, store.ErrUnknown)
	Equal(t, st.Waiting()[0].ID, drafted.ID)
}

func TestListingAgainFollowsEveryChange(t *testing.T) {
	st := NewStore(t)
	var headers store.KnownHeaders
	names := func() (listed string) {
		for _, form := range st.WaitingAgain(&headers) {
			listed += form.Name() + ";"
		}
		return listed
	}
	first := Keep(t, st, `{"title":"First","questions":["Who?"]}`)
	Equal(t, names(), "First;")
	second := Keep(t, st, `{"title":"Second","questions":["Who?"]}`)
	Equal(t, names(), "First;Second;")

	path := st.Path("requests", second.ID+".jsonl")
	stored, err := os.ReadFile(path)
	Must(t, err)
	Must(t, os.WriteFile(path, bytes.ReplaceAll(stored, []byte("Second"), []byte("Renamed")), 0o600))
	Answer(t, st, first.ID, "Ada")
	Equal(t, names(), "Renamed;")
}
