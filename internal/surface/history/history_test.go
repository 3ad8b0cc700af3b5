package history_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/decisions"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/surface/history"

	. "github.com/parley/parley/internal/testkit"
)

func keep(t testing.TB, st *store.Store, title string) store.Request {
	return Keep(t, st, fmt.Sprintf(`{"title":%q,"questions":[{"id":"q","prompt":"Prompt of %s?"}]}`, title, title))
}

func draft(t *testing.T, st *store.Store, request store.Request, text string) {
	_, err := st.Edit(request, func(s *sheet.Sheet) error {
		Write(t, s, text)
		return nil
	})
	Must(t, err)
}

func cancel(t *testing.T, st *store.Store, request store.Request) {
	_, err := decisions.Finish(st, request, request.Sheet().Cancelled(answer.ViaTerminal))
	Must(t, err)
}

func collect(t *testing.T, st *store.Store, id string) {
	claim, err := st.Claim(id)
	Must(t, err)
	claim.Collected()
	claim.Release()
}

// found refreshes, and describes each match.
func found(index *history.Index, query string) string {
	index.Refresh()
	var rows []string
	for _, form := range index.List().Search(query) {
		rows = append(rows, fmt.Sprintf("%s: %s %v", form.Name(), strings.Join(form.Ending(), ", "), form.Marks()))
	}
	return strings.Join(rows, "\n")
}

func TestTheListFollowsAFormThroughItsLife(t *testing.T) {
	st := NewStore(t)
	index := history.NewIndex(st, nil)
	request := keep(t, st, "Queue")
	draft(t, st, request, "Redis")
	Equal(t, found(index, ""), "")

	Answer(t, st, request.ID, "Redis")
	Equal(t, found(index, ""), "Queue: Submitted just now [not collected]")
	collect(t, st, request.ID)
	Equal(t, found(index, ""), "Queue: Submitted just now, collected []")
	unchanged := index.List()
	index.Refresh()
	Equal(t, index.List(), unchanged)

	amendment := Amend(t, st, request.ID, "NATS")
	Equal(t, found(index, ""), "Queue: Submitted just now, an amendment [not collected]\nQueue: Submitted just now, collected [amended]")

	Must(t, os.Remove(st.Path("requests", request.ID+".jsonl")))
	Must(t, os.Remove(st.Path("results", request.ID+".json")))
	Equal(t, found(index, "redis"), "Queue: Submitted just now, record only [amended]")

	Must(t, decisions.ForgetAnswer(st, amendment, "q"))
	Equal(t, found(index, "nats"), "")
	Must(t, decisions.Forget(st, request.ID))
	Equal(t, found(index, "redis"), "")
}

// age makes the store's folders look as if nothing had happened for a while.
func age(t testing.TB, st *store.Store) {
	Must(t, filepath.WalkDir(st.Dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		return os.Chtimes(path, time.Time{}, time.Now().Add(-time.Hour))
	}))
}

func TestAStoreThatWasQuietIsStillFollowed(t *testing.T) {
	st := NewStore(t)
	request := keep(t, st, "Queue")
	Answer(t, st, request.ID, "Redis")
	index := history.NewIndex(st, nil)
	age(t, st)
	Contains(t, found(index, "redis"), "not collected")
	collect(t, st, request.ID)
	Contains(t, found(index, "redis"), ", collected")
	Must(t, decisions.ForgetAnswer(st, request.ID, "q"))
	Equal(t, found(index, "redis"), "")
}

func TestEveryWordOfASearchMustBeSomewhereInTheForm(t *testing.T) {
	st := NewStore(t)
	Answer(t, st, keep(t, st, "Queue").ID, "Über-NATS")
	cancelled := keep(t, st, "Cache")
	draft(t, st, cancelled, "half a thought")
	cancel(t, st, cancelled)
	index := history.NewIndex(st, nil)
	Equal(t, found(index, "über-nats QUEUE test"), "Queue: Submitted just now [not collected]")
	for _, query := range []string{"prompt cache", "thought", cancelled.ID, "not collected unsent"} {
		Equal(t, found(index, query), "Cache: Cancelled just now [not collected unsent text]")
	}
	Equal(t, found(index, "queue thought"), "")
	Equal(t, found(index, cancelled.ID[1:]), "")
	Contains(t, found(index, st.Dir), "Queue", "Cache")
}

func TestADamagedFormIsReportedAndHidesNoOther(t *testing.T) {
	st := NewStore(t)
	damaged := keep(t, st, "Damaged")
	cancel(t, st, damaged)
	Answer(t, st, keep(t, st, "Whole").ID, "yes")
	Must(t, os.WriteFile(st.Path("requests", damaged.ID+".jsonl"), []byte("{"), 0o600))
	var warnings []string
	st.Warn = func(message string) { warnings = append(warnings, message) }
	index := history.NewIndex(st, nil)
	index.Refresh()
	Equal(t, found(index, ""), "Whole: Submitted just now [not collected]")
	Equal(t, len(warnings), 1)
}

func TestOnlyAnUntouchedAmendmentIsDropped(t *testing.T) {
	st := NewStore(t)
	request := keep(t, st, "Queue")
	dropped, err := st.DropUntouched(request.ID)
	Must(t, err)
	Equal(t, dropped, false)
	Answer(t, st, request.ID, "Redis")
	amend := func() *store.Claim {
		claim, err := history.Amend(st, request.ID)
		Must(t, err)
		return claim
	}

	first, second := amend(), amend()
	Equal(t, first.ID, second.ID)
	Equal(t, history.Leave(st, first), false)
	Equal(t, history.Leave(st, second), true)
	cancelled := amend()
	cancel(t, st, cancelled.Request)
	Equal(t, history.Leave(st, cancelled), true)
	Equal(t, len(st.Waiting()), 0)
	Equal(t, len(st.Traces()), 1)

	written := amend()
	draft(t, st, written.Request, "NATS")
	Equal(t, history.Leave(st, written), false)
	again := amend()
	Equal(t, again.ID, written.ID)
	cancel(t, st, again.Request)
	Equal(t, history.Leave(st, again), false)
	Equal(t, found(history.NewIndex(st, nil), "nats"), "Queue: Cancelled just now, an amendment [unsent text]")
}

// crowded copies the files of one submitted form, since asking that many would take minutes.
func crowded(t testing.TB, count int) *store.Store {
	st := NewStore(t)
	request := keep(t, st, "Form NUMBER")
	Answer(t, st, request.ID, strings.Repeat("An answer of some length. ", 20))
	for _, pattern := range []string{"requests/%s.jsonl", "results/%s.json", "decisions/" + request.Key() + "/%s.jsonl"} {
		content, err := os.ReadFile(st.Path(fmt.Sprintf(pattern, request.ID)))
		Must(t, err)
		for i := range count - 1 {
			id := fmt.Sprintf("%0*d", sheet.IDLength, i)
			copied := strings.NewReplacer(request.ID, id, "NUMBER", fmt.Sprint(i)).Replace(string(content))
			Must(t, os.WriteFile(st.Path(fmt.Sprintf(pattern, id)), []byte(copied), 0o600))
		}
	}
	return st
}

func TestTheNewestFormsAreListedWhileTheRestAreRead(t *testing.T) {
	st := crowded(t, 300)
	oldest := st.Path("requests", fmt.Sprintf("%0*d", sheet.IDLength, 0)+".jsonl")
	Must(t, os.WriteFile(oldest, []byte("{"), 0o600))
	index := history.NewIndex(st, nil)
	var whenOldestIsRead *history.List
	st.Warn = func(string) { whenOldestIsRead = index.List() }
	index.Refresh()
	Equal(t, whenOldestIsRead.Count("", 0), "200 finished so far")
	Equal(t, index.List().Count("form", 7), "7 of 299 finished")
}

func BenchmarkTenThousandForms(b *testing.B) {
	st := crowded(b, 10_000)
	age(b, st)
	index := history.NewIndex(st, nil)
	index.Refresh()
	for name, run := range map[string]func(){
		"first read": func() { history.NewIndex(st, nil).Refresh() },
		"refresh":    index.Refresh,
		"search":     func() { index.List().Search("length 9999") },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				run()
			}
		})
	}
}
