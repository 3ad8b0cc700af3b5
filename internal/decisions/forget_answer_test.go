package decisions_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/decisions"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"

	. "github.com/parley/parley/internal/testkit"
)

const teamForm = `{"title":"Team","questions":[{"id":"owner","prompt":"Who owns the billing service?"},
	{"id":"On Call","question":"Who is on call?"}]}`

func TestAForgottenAnswerIsInNoFile(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	entered := []sheet.Action{say(0, "Lovelace"), write(sheet.QuestionNote, 0, "in private"), say(1, "Hopper")}
	returned := Keep(t, st, teamForm)
	soFar := enter(t, st, returned, entered...).SoFar()
	soFar.Status = answer.Returned
	finish(t, st, returned, soFar)
	request := Keep(t, st, teamForm)
	first := finish(t, st, request, Submitted(t, enter(t, st, request, entered...)))
	Must(t, st.KeepUnsent(request, []sheet.Writing{
		{Slot: sheet.Slot{Kind: sheet.TextAnswer}, Text: "Babbage"},
		{Slot: sheet.Slot{Kind: sheet.Loose}, Text: "I meant Lovelace"},
		{Slot: sheet.Slot{Kind: sheet.TextAnswer, Question: 1}, Text: "Turing"},
	}))
	other := store.Text{Content: "Hopper"}
	Must(t, st.KeepTexts(first, []store.Text{{Content: "Text: Lovelace"}, {Content: "Was: Lovelace", IsNews: true}, other}))
	second := amend(t, st, first, say(1, "Hamilton"))
	dropped := openAmendment(t, st, first)
	finish(t, st, dropped, enter(t, st, dropped, say(1, "Liskov")).Cancelled(answer.ViaTerminal))

	Must(t, decisions.ForgetAnswer(st, first, "owner"))
	Lacks(t, stored(t, st), "lovelace", "in private", "babbage")
	Contains(t, stored(t, st), "hopper", "turing", "hamilton", "liskov")
	Equal(t, answersFor(st, ""), "Hamilton")
	Equal(t, offered(t, st), "")
	_, err := st.KeptText(first, other.Name())
	Must(t, err)

	Must(t, decisions.ForgetAnswer(st, second, "1"))
	result, err := st.Result(second)
	Must(t, err)
	Equal(t, result.Answers[0].Status, answer.Unanswered)
	Equal(t, strings.Count(result.Text(), "deleted their answer to question 1"), 1)
	amend(t, st, first, say(0, "Noether"))
	Equal(t, answersFor(st, ""), "Noether Hamilton")
}

func TestAStrayWordIsForgottenWithTheAnswerThatItBecame(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	request := Keep(t, st, teamForm)
	id := finish(t, st, request, Submitted(t, enter(t, st, request, say(0, "Knuth"), say(1, "Hopper"))))
	Must(t, st.KeepUnsent(request, []sheet.Writing{{Slot: sheet.Slot{Kind: sheet.Loose}, Text: "Knuth"}}))
	Must(t, decisions.ForgetAnswer(st, id, "owner"))
	Lacks(t, stored(t, st), "knuth")
}

func TestAnotherVersionKeepsItsOwnAnswerButNoCopyOfANote(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	first := decide(t, st, teamForm, say(0, "Lovelace"), write(sheet.QuestionNote, 0, "in private"))
	second := amend(t, st, first, say(0, "Hopper"))
	plan, err := decisions.PlanForgetting(st, first, "owner")
	Must(t, err)
	Equal(t, strings.Join(plan.Differing, " "), second)
	Must(t, decisions.ForgetAnswer(st, first, "owner"))
	Lacks(t, stored(t, st), "lovelace", "in private")
	Equal(t, answersFor(st, "team hopper"), "Hopper")

	third := amend(t, st, first, say(0, "Noether"))
	Must(t, decisions.ForgetAnswer(st, third, "owner"))
	Equal(t, answersFor(st, "")+offered(t, st), "")
	request, err := st.Request(third)
	Must(t, err)
	result, err := st.Result(third)
	Must(t, err)
	Contains(t, decisions.Changes(form.Form{}, request.Earlier, result), "Text: Hopper\nNow: [owner] Who owns the billing service?\n   Forgotten: ")
}

func TestAnAnswerIsForgottenWhereverItIsStillKept(t *testing.T) {
	t.Parallel()
	for _, lost := range [][]string{{"requests", "results"}, {"decisions"}} {
		st := NewStore(t)
		id := decide(t, st, teamForm, say(0, "Lovelace"), say(1, "Hopper"))
		for _, dir := range lost {
			Must(t, os.RemoveAll(st.Path(dir)))
		}
		Must(t, decisions.ForgetAnswer(st, id, "On Call"))
		Lacks(t, stored(t, st), "hopper")
		Contains(t, stored(t, st), "lovelace")
	}
}

func TestForgettingThatWasCutShortIsFinishedByASecondTry(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	id := decide(t, st, teamForm, say(0, "Lovelace"), say(1, "Hopper"))
	shelf := st.Shelves()[0]
	record, asked, err := shelf.ReadWhole(id)
	Must(t, err)
	Must(t, decisions.ForgetAnswer(st, id, "owner"))
	// The record is the last file to be written.
	Must(t, shelf.Write(record, asked))
	Equal(t, answersFor(st, "")+offered(t, st), "Hopper")
	Must(t, decisions.ForgetAnswer(st, id, "owner"))
	Lacks(t, stored(t, st), "lovelace")
}

func TestWhatCannotBeForgottenIsRefused(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	Is(t, decisions.ForgetAnswer(st, "nosuchid", "owner"), store.ErrUnknown)
	Is(t, decisions.ForgetAnswer(st, Keep(t, st, ownerForm).ID, "owner"), decisions.ErrWaiting)
	id := decide(t, st, teamForm, say(0, "Lovelace"))
	for _, name := range []string{"", "0", "3", "boss"} {
		err := decisions.ForgetAnswer(st, id, name)
		Is(t, err, decisions.ErrNoQuestion)
		Contains(t, err.Error(), "1. [owner] Who owns", "2. [on_call] Who is on call?")
	}
	openAmendment(t, st, id)
	Is(t, decisions.ForgetAnswer(st, id, "owner"), decisions.ErrWaiting)
	Equal(t, answersFor(st, ""), "Lovelace")
}

func TestAnAnswerIsForgottenInTheOtherRoundsOfItsForm(t *testing.T) {
	t.Parallel()
	const (
		owner  = `{"id":"owner","prompt":"Who owns billing?"}`
		pager  = `{"id":"pager","prompt":"Who has the pager?"}`
		broker = `{"id":"broker","prompt":"Which broker?","options":["Redis","NATS"]}`
		team   = `{"title":"Team","questions":[%s]}`
	)
	st := NewStore(t)
	first := Keep(t, st, fmt.Sprintf(team, owner+","+pager+","+broker))
	soFar := enter(t, st, first, say(0, "Lovelace"), say(1, "Hopper"), tick(2, 0)).SoFar()
	soFar.Status = answer.Returned
	finish(t, st, first, soFar)
	changed := Parse(t, fmt.Sprintf(team, strings.Replace(broker, "Redis", "Kafka", 1)+","+owner))
	claim, err := st.Ask(store.NewRequest(store.Body{Form: changed}, first.Origin), store.AskOptions{})
	Must(t, err)
	claim.Release()
	Is(t, decisions.ForgetAnswer(st, first.ID, "owner"), decisions.ErrWaiting)
	second := finish(t, st, claim.Request, Submitted(t, enter(t, st, claim.Request, tick(0, 1))))
	Contains(t, stored(t, st), `"before":"redis"`)
	Equal(t, answersFor(st, "billing"), "Lovelace")

	Must(t, decisions.ForgetAnswer(st, second, "owner"))
	Must(t, decisions.ForgetAnswer(st, first.ID, "pager"))
	Must(t, decisions.ForgetAnswer(st, first.ID, "broker"))
	Lacks(t, stored(t, st), "lovelace", "hopper", `"before":"redis"`)
	Equal(t, chosen(st, ""), "NATS")
}

func TestAWrittenAnswerIsForgottenInARoundThatWordedItsQuestionOtherwise(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	first := Keep(t, st, `"Which bird?"`)
	soFar := enter(t, st, first, say(0, "emu")).SoFar()
	soFar.Status = answer.Returned
	finish(t, st, first, soFar)
	claim, err := st.Ask(store.NewRequest(store.Body{Form: Parse(t, `"Name a bird."`)}, first.Origin), store.AskOptions{})
	Must(t, err)
	claim.Release()
	second := finish(t, st, claim.Request, Submitted(t, enter(t, st, claim.Request, say(0, "emu"))))
	Must(t, decisions.ForgetAnswer(st, second, "q1"))
	Lacks(t, stored(t, st), `"emu`)
}
