package store_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/decisions"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"

	. "github.com/parley/parley/internal/testkit"
)

const storageForm = `{"title":"Storage","questions":[
	{"id":"db","prompt":"Which database?","options":["Postgres","SQLite"]},
	{"id":"version","prompt":"Which version?","showIf":{"question":"db","is":["Postgres"]}},
	{"id":"goals","type":"rank","prompt":"Which goals matter most?","options":["Speed","Cost","Safety"],"required":false},
	{"id":"rows","type":"number","prompt":"How many rows?","required":false},
	{"id":"day","type":"date","prompt":"When do we launch?","required":false}]}`

func choose(row int) sheet.Action { return sheet.Action{Op: sheet.Tick, Row: row, On: true} }

func typeIn(q int, text string) sheet.Action {
	return sheet.Action{Op: sheet.Write, Slot: sheet.Slot{Kind: sheet.TextAnswer, Question: q}, Text: text}
}

func play(t *testing.T, st *store.Store, request store.Request, actions ...sheet.Action) *sheet.Sheet {
	t.Helper()
	filled, err := st.Edit(request, func(s *sheet.Sheet) error {
		for _, action := range actions {
			if _, err := s.Do(action); err != nil {
				return err
			}
		}
		return nil
	})
	Must(t, err)
	return filled
}

// checkFormat needs a file of a form in each of some folders.
func checkFormat(t *testing.T, st *store.Store, id string, format int, dirs ...string) {
	t.Helper()
	for _, dir := range dirs {
		paths, _ := filepath.Glob(st.Path(dir, "*"+id+".json*"))
		Equal(t, len(paths), 1)
		content, err := os.ReadFile(paths[0])
		Must(t, err)
		Contains(t, string(content[:20]), fmt.Sprintf(`{"version":%d,`, format))
	}
}

func TestEveryFileOfAFormHasTheOldestFormatThatHoldsIt(t *testing.T) {
	for second, format := range map[string]int{
		`"type":"text"`:                                 1,
		`"type":"checkbox","options":["a","b"]`:         1,
		`"extras":[{"name":"aside","text":"Read me"}]`:  1,
		`"type":"checkbox","options":["a","b"],"max":1`: 2,
		`"type":"checkbox","options":["a","b"],"min":2`: 2,
		`"type":"rank","options":["a","b"]`:             2,
		`"type":"number"`:                               2,
		`"type":"date"`:                                 2,
		`"showIf":{"question":"name"}`:                  2,
	} {
		st := NewStore(t)
		request := Keep(t, st, `{"questions":[{"id":"name","prompt":"Name?"},{"prompt":"More?","required":false,`+second+`}]}`)
		filled := play(t, st, request, typeIn(0, "Ada"))
		Must(t, st.KeepUnsent(request, []sheet.Writing{{Slot: sheet.Slot{Kind: sheet.Loose}, Text: "a stray sentence"}}))
		checkFormat(t, st, request.ID, format, "requests", "drafts", "unsent")
		_, err := decisions.Finish(st, request, Submitted(t, filled))
		Must(t, err)
		checkFormat(t, st, request.ID, format, "results", "decisions/*")
		Equal(t, st.News(store.Uncollected, request.Key())[0].ID, request.ID)

		Must(t, decisions.ForgetAnswer(st, request.ID, "name"))
		checkFormat(t, st, request.ID, format, "results", "decisions/*")
		result, err := st.Result(request.ID)
		Must(t, err)
		Equal(t, result.Version, answer.Version)
	}
}

func TestARetryIsKnownWithOrWithoutExtras(t *testing.T) {
	bare := Parse(t, nameForm)
	withExtras := Parse(t, nameForm)
	withExtras.Extras = []form.Extra{{Name: "aside", Text: "on the form"}}
	withExtras.Questions[0].Extras = []form.Extra{{Name: "aside", Text: "on the question"}}
	request := store.NewRequest(store.Body{Form: withExtras}, store.Origin{})
	Equal(t, request.RetryKey(), store.NewRequest(store.Body{Form: bare}, store.Origin{}).RetryKey())
	Equal(t, len(request.Form.Extras)+len(request.Form.Questions[0].Extras), 2)
}

func TestALaterFormatIsRefusedAndLeftAlone(t *testing.T) {
	st := NewStore(t)
	request := store.NewRequest(store.Body{Form: Parse(t, nameForm)}, store.Origin{})
	request.Version = 99
	_, err := st.Request(KeepRequest(t, st, request).ID)
	Is(t, err, store.ErrNewer)
	shelf := st.Shelf(request.Key())
	Must(t, shelf.Write(store.Record{Header: request.Header, Result: answer.Result{Answers: make([]answer.Answer, 1)}}, request.Form))
	_, err = shelf.Read(request.ID)
	Is(t, err, store.ErrNewer)
	Equal(t, shelf.ReadRaw(request.ID).Excerpt(0), nil)
	Equal(t, shelf.ReadRaw(request.ID).Outline(), nil)
	Equal(t, len(st.Damaged()), 0)
}

func TestHiddenTextAndAWrongValueAreUnsentButAnotherSpellingIsNot(t *testing.T) {
	st := NewStore(t)
	request := Keep(t, st, storageForm)
	skipDay := sheet.Action{Op: sheet.Skip, At: sheet.Position{Page: 4}}
	filled := play(t, st, request, choose(0), typeIn(1, "sixteen"), choose(1), typeIn(3, "1 000"), typeIn(4, "some day"), skipDay)
	_, err := st.Finish(request, Submitted(t, filled), noRecord)
	Must(t, err)
	Equal(t, sheet.Joined(request.Sheet().Lines(st.Unsent(request))), "Which version?: sixteen\nWhen do we launch?: some day")
}

func TestRoundsCarryHiddenAnswersAndRanksAcrossFormats(t *testing.T) {
	st := NewStore(t)
	request := Keep(t, st, storageForm)
	moveSafetyUp := sheet.Action{Op: sheet.Move, At: sheet.Position{Page: 2}, Row: 2}
	play(t, st, request, choose(0), typeIn(1, "sixteen"), choose(1), moveSafetyUp, typeIn(3, "forty"))
	nextRound := func(source string) {
		_, err := st.Finish(request, request.Sheet().Cancelled(answer.ViaTerminal), noRecord)
		Must(t, err)
		claim, err := st.Ask(store.NewRequest(store.Body{Form: Parse(t, source)}, request.Origin), store.AskOptions{})
		Must(t, err)
		claim.Release()
		Equal(t, claim.Follows, request.ID)
		request = claim.Request
	}

	nextRound(strings.Replace(storageForm, `"Speed","Cost","Safety"`, `"Cost","Safety","Speed"`, 1))
	Equal(t, st.Sheet(request).Shows(1), false)
	Contains(t, play(t, st, request, choose(0)).SoFar().Text(), "Text: sixteen", "Rank 1: Safety (value: Safety)\n   Rank 2: Speed")

	nextRound(`{"title":"Storage","questions":[{"id":"db","prompt":"Which database?","options":["Postgres","SQLite"]},
		{"id":"version","prompt":"Which version?"},{"id":"rows","prompt":"How many rows?"}]}`)
	checkFormat(t, st, request.ID, 1, "requests", "drafts")
	Contains(t, st.Sheet(request).SoFar().Text(), "Selected: Postgres", "Text: sixteen")
	Contains(t, sheet.Joined(st.Sheet(request).SpareLines(2)), "forty")
}

func TestNoRoundCarriesAnAnswerToAnotherBranch(t *testing.T) {
	st := NewStore(t)
	first := Keep(t, st, storageForm)
	_, err := st.Finish(first, play(t, st, first, choose(0), typeIn(1, "sixteen")).Cancelled(answer.ViaTerminal), noRecord)
	Must(t, err)
	moved := Parse(t, strings.Replace(storageForm, `"is":["Postgres"]`, `"is":["SQLite"]`, 1))
	claim, err := st.Ask(store.NewRequest(store.Body{Form: moved}, first.Origin), store.AskOptions{})
	Must(t, err)
	claim.Release()
	second := play(t, st, claim.Request, choose(1))
	Equal(t, second.Page(1).State, answer.Unanswered)
	Contains(t, sheet.Joined(second.SpareLines(1)), "sixteen")
}
