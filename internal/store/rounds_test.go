package store_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/decisions"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/store/live"

	. "github.com/parley/parley/internal/testkit"
)

// rounds asks versions of one form, which differ in a context.
type rounds struct {
	*testing.T
	st *store.Store
}

type asking func(*store.Request, *store.AskOptions)

func byAsker(asker string) asking {
	return func(r *store.Request, _ *store.AskOptions) { r.Asker = asker }
}

func afresh(_ *store.Request, opts *store.AskOptions) { opts.Fresh = true }

func (r rounds) ask(context string, how ...asking) store.Request {
	return r.askForm(`[{"id":"city","prompt":"Which city?"},{"id":"day","prompt":"Which day?","required":false,"context":"`+context+`"}]`, how...)
}

func (r rounds) askForm(source string, how ...asking) store.Request {
	request := store.NewRequest(store.Body{Form: Parse(r, source)}, store.OriginOf(r.st.Dir, "test", ""))
	var opts store.AskOptions
	for _, adjust := range how {
		adjust(&request, &opts)
	}
	claim, err := r.st.Ask(request, opts)
	Must(r, err)
	claim.Release()
	return claim.Request
}

// end writes a text, unless it is "", and ends the form. A send-back has a message about the second question.
func (r rounds) end(request store.Request, text string, op sheet.Op) store.Request {
	var step sheet.Step
	_, err := r.st.Edit(request, func(s *sheet.Sheet) (err error) {
		if text != "" {
			Write(r, s, text)
		}
		if op == sheet.SendBack {
			_, err = s.Do(sheet.Action{Op: sheet.Write, Slot: sheet.MessageAbout(1), Text: "why a day?"})
			Must(r, err)
		}
		step, err = s.Do(sheet.Action{Op: op, Slot: sheet.MessageAbout(1), Via: answer.ViaTerminal})
		return err
	})
	Must(r, err)
	_, err = decisions.Finish(r.st, request, *step.Result)
	Must(r, err)
	claim, err := r.st.Claim(request.ID)
	Must(r, err)
	claim.Collected()
	claim.Release()
	return request
}

func (r rounds) city(request store.Request) string {
	return live.Sheet(r.st, request).SoFar().Answers[0].Text
}

// onDisk is the content of every file in the store.
func (r rounds) onDisk() string {
	var all strings.Builder
	Must(r, filepath.WalkDir(r.st.Dir, func(path string, _ fs.DirEntry, err error) error {
		content, _ := os.ReadFile(path)
		all.Write(content)
		return err
	}))
	return all.String()
}

func TestEachEndingButASubmitCarriesOver(t *testing.T) {
	for op, want := range map[sheet.Op]string{sheet.SendBack: "Oslo", sheet.Cancel: "Oslo", sheet.Submit: ""} {
		r := rounds{t, NewStore(t)}
		r.end(r.ask("one"), "Oslo", op)
		second := r.ask("two")
		Equal(t, r.city(second), want)
		// Scripts and a host's own dialog start from this sheet.
		Equal(t, second.Sheet().Touched(), false)
	}
}

func TestNothingIsCarriedWhereItDoesNotBelong(t *testing.T) {
	for name, how := range map[string]asking{
		"afresh":          afresh,
		"another agent":   func(r *store.Request, _ *store.AskOptions) { r.Agent = "other" },
		"another project": func(r *store.Request, _ *store.AskOptions) { r.Origin = store.OriginOf(t.TempDir(), "test", "") },
		"the demo":        func(r *store.Request, _ *store.AskOptions) { r.Demo = true },
		"an amendment":    func(r *store.Request, _ *store.AskOptions) { r.Amends = "abcdefgh" },
	} {
		t.Run(name, func(t *testing.T) {
			r := rounds{t, NewStore(t)}
			r.end(r.ask("one"), "Oslo", sheet.SendBack)
			second := r.ask("two", how)
			Equal(t, r.city(second), "")
			Equal(t, second.Round == nil, true)
		})
	}
}

func TestASubmitEndsEveryEarlierRound(t *testing.T) {
	r := rounds{t, NewStore(t)}
	r.end(r.ask("one"), "Oslo", sheet.SendBack)
	r.end(r.ask("two"), "Rome", sheet.Cancel)
	third := r.ask("three")
	Equal(t, r.city(third), "Rome")
	r.end(third, "", sheet.Submit)
	for _, context := range []string{"one", "two", "four"} {
		Equal(t, r.city(r.ask(context)), "")
	}

	r.end(r.ask("five"), "Bern", sheet.Cancel)
	r.end(r.ask("six", afresh), "Riga", sheet.Submit)
	Equal(t, r.city(r.ask("seven")), "")
}

func TestAFormThatIsChangedBackHasTheLatestOfEachAnswer(t *testing.T) {
	r := rounds{t, NewStore(t)}
	r.end(r.ask("one"), "Oslo", sheet.Cancel)
	r.end(r.ask("two"), "Rome", sheet.Cancel)
	back := r.ask("one")
	Equal(t, r.city(back), "Rome")

	r.end(back, "", sheet.Cancel)
	r.end(r.askForm(`{"id":"day","prompt":"Which day?"}`), "Friday", sheet.Cancel)
	Equal(t, fmt.Sprint(r.st.Sheet(r.ask("one")).Written()[:2]), fmt.Sprint([]sheet.Writing{
		{Slot: sheet.Slot{Kind: sheet.TextAnswer}, Text: "Rome"}, {Slot: sheet.Slot{Kind: sheet.TextAnswer, Question: 1}, Text: "Friday"},
	}))
}

func TestTheSameFormAgainShowsTheMessage(t *testing.T) {
	r := rounds{t, NewStore(t)}
	r.end(r.ask("one"), "", sheet.SendBack)
	again := r.st.Sheet(r.ask("one"))
	Equal(t, sheet.Joined(again.Page(again.Start().Page).Recap), "You wrote about this question: why a day?")
	Equal(t, again.Touched(), false)
}

func TestItsOwnConversationComesFirstAndLastsLonger(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := rounds{t, NewStore(t)}
		r.end(r.ask("one", byAsker("anna")), "Oslo", sheet.Cancel)
		time.Sleep(time.Minute)
		r.end(r.ask("two", byAsker("ben"), afresh), "Rome", sheet.Cancel)
		Equal(t, r.city(r.ask("three", byAsker("anna"))), "Oslo")
		Equal(t, r.city(r.ask("four", byAsker("cleo"))), "Rome")
		time.Sleep(store.CarryTimeElsewhere + time.Minute)
		Equal(t, r.city(r.ask("five", byAsker("cleo"))), "")
		Equal(t, r.city(r.ask("six", byAsker("ben"))), "Rome")
		time.Sleep(store.CarryTime)
		Equal(t, r.city(r.ask("seven", byAsker("ben"))), "")
	})
}

func TestTheMarkersOfOneAgentAreBounded(t *testing.T) {
	r := rounds{t, NewStore(t)}
	for number := range 40 {
		r.end(r.askForm(fmt.Sprintf(`{"prompt":"Topic %d?"}`, number)), "", sheet.Cancel)
	}
	markers, _ := filepath.Glob(r.st.Path("rounds", "*", "*"))
	Equal(t, len(markers), 33)
}

func TestForgettingARoundTakesItsTextFromTheOthers(t *testing.T) {
	forget := func(r rounds, request store.Request) { Must(t, r.st.Forget(request.ID, func() error { return nil })) }

	r := rounds{t, NewStore(t)}
	first := r.end(r.ask("one"), "Oslo", sheet.SendBack)
	r.end(r.askForm(`{"id":"day","prompt":"Which day?"}`), "Friday", sheet.Cancel)
	third := r.askForm(`{"id":"day","prompt":"Which day?","context":"three"}`)
	Contains(t, allOf(r.st.Sheet(third)), "Oslo", "why a day?", "Friday")
	forget(r, first)
	Lacks(t, r.onDisk(), "Oslo", "why a day?")
	Equal(t, r.city(third), "Friday")

	r = rounds{t, NewStore(t)}
	r.end(r.ask("one"), "Oslo", sheet.Cancel)
	forget(r, r.end(r.ask("two"), "", sheet.Cancel))
	Lacks(t, r.onDisk(), "Oslo")

	// A submitted answer is the later round's own, but the message is not.
	r = rounds{t, NewStore(t)}
	first = r.end(r.ask("one"), "Oslo", sheet.SendBack)
	r.end(r.ask("two"), "", sheet.Submit)
	forget(r, first)
	Contains(t, r.onDisk(), "Oslo")
	Lacks(t, r.onDisk(), "why a day?")
}

func allOf(s *sheet.Sheet) string { return fmt.Sprint(s.Written(), s.Page(0).Recap) }
