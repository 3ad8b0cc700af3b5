package broker_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/broker"
	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/decisions"
	"github.com/parley/parley/internal/sheet"

	. "github.com/parley/parley/internal/testkit"
)

// sleeper is a conversation with some watches on it.
type sleeper struct {
	caller
	policy  broker.Policy
	wakeUps chan broker.WakeUp
	fences  int
}

func newSleeper(c caller, conversation string, watches int) *sleeper {
	s := &sleeper{caller: c, policy: polling, wakeUps: make(chan broker.WakeUp, 16)}
	s.policy.Wakes = conversation
	for range watches {
		watch, err := c.Watch()
		Must(c.t, err)
		watch.Add(conversation)
		ended := make(chan struct{})
		c.t.Cleanup(func() { <-ended })
		go func() {
			defer close(ended)
			for update := range watch.Updates(c.t.Context()) {
				for _, wakeUp := range update.WakeUps {
					s.wakeUps <- wakeUp
				}
			}
		}()
	}
	return s
}

// leave asks a form and is promised a wake-up for it.
func (s *sleeper) leave(source string) string {
	call := s.open(source, s.policy)
	defer call.Close()
	Equal(s.t, call.PromiseWakeUp(), true)
	return call.ID()
}

func (s *sleeper) collect(id string) string {
	call, err := s.Resume(id, s.policy)
	Must(s.t, err)
	defer call.Close()
	delivery, err := call.Look()
	Must(s.t, err)
	call.Ack()
	return delivery.Text()
}

func (s *sleeper) isWokenFor(id string, amended bool) {
	s.t.Helper()
	Until(s.t, func() bool { return len(s.wakeUps) > 0 }, func() string { return "a wake-up for " + id })
	Equal(s.t, <-s.wakeUps, broker.WakeUp{Conversation: s.policy.Wakes, ID: id, Amended: amended})
}

// sleepsOn shows that no wake-up is due: the next one is for a form that is asked now.
func (s *sleeper) sleepsOn() {
	s.t.Helper()
	s.fences++
	id := s.leave(fmt.Sprintf(`"Fence %d of %s?"`, s.fences, s.policy.Wakes))
	Answer(s.t, s.st, id, "here")
	s.isWokenFor(id, false)
	Equal(s.t, len(s.wakeUps), 0)
}

func TestOfSeveralWatchesOneWakesOnce(t *testing.T) {
	s := newSleeper(newCaller(t, NewStore(t)), "one", 3)
	other := newSleeper(s.caller, "two", 1)
	id := s.leave(nameForm)
	Answer(t, s.st, id, "Ada")
	s.isWokenFor(id, false)
	s.sleepsOn()
	other.sleepsOn()
}

func TestAFormThatIsTakenBackOrDeletedWakesItsAsker(t *testing.T) {
	s := newSleeper(newCaller(t, NewStore(t)), "one", 2)
	id := s.leave(nameForm)
	_, err := s.Withdraw(id)
	Must(t, err)
	s.isWokenFor(id, false)

	id = s.leave(nameForm)
	s.sleepsOn()
	Must(t, decisions.Forget(s.st, id))
	s.isWokenFor(id, false)
	s.sleepsOn()
}

func TestAnAnswerThatACallHandsOverWakesNobody(t *testing.T) {
	for name, acknowledges := range map[string]bool{"the reply arrives": true, "the reply is lost": false} {
		t.Run(name, func(t *testing.T) {
			s := newSleeper(newCaller(t, NewStore(t)), "one", 1)
			id := s.leave(nameForm)
			// This is `parley wait`, which names no conversation.
			call, err := s.Resume(id, inInbox)
			Must(t, err)
			Answer(t, s.st, id, "Ada")
			_, err = call.Wait(t.Context())
			Must(t, err)
			s.sleepsOn()
			if acknowledges {
				call.Ack()
			}
			call.Close()
			if !acknowledges {
				s.isWokenFor(id, false)
			}
			s.sleepsOn()
		})
	}
}

func TestAReminderToAnotherAgentTakesNoWakeUpAway(t *testing.T) {
	c := newCaller(t, NewStore(t))
	id := newSleeper(c, "one", 0).leave(nameForm)
	Answer(t, c.st, id, "Ada")
	Contains(t, c.ask(`"Next?"`, polling, true).News(), "never collected")
	newSleeper(c, "one", 1).isWokenFor(id, false)
}

func TestEachAmendmentThatChangesSomethingWakesWhoGotTheAnswer(t *testing.T) {
	c := newCaller(t, NewStore(t))
	id := Keep(t, c.st, nameForm).ID
	Answer(t, c.st, id, "Ada")
	Contains(t, newSleeper(c, "one", 0).collect(id), "Text: Ada")
	amendment := Amend(t, c.st, id, "Grace")
	// Another agent of the project hears of it first.
	Contains(t, c.ask(`"Next?"`, polling, true).News(), "changed their answers")

	s := newSleeper(c, "one", 2)
	s.isWokenFor(amendment, true)
	Contains(t, s.collect(amendment), "The user submitted", "Was: ", "Ada", "Text: Grace")
	Amend(t, c.st, id, "Grace")
	s.sleepsOn()
	again := Amend(t, c.st, id, "Ada")
	s.isWokenFor(again, true)
	Contains(t, s.collect(again), "Text: Ada")
	Lacks(t, c.ask(`"Next?"`, polling, true).News(), "changed their answers")
	s.sleepsOn()
}

func TestAnAmendmentThatACallHasMentionedWakesNobody(t *testing.T) {
	c := newCaller(t, NewStore(t))
	asleep := newSleeper(c, "one", 0)
	for _, source := range []string{nameForm, `"Which port?"`} {
		id := asleep.leave(source)
		Answer(t, c.st, id, "first")
		if source == nameForm {
			asleep.collect(id)
		}
		Amend(t, c.st, id, "second")
		if source == nameForm {
			id = asleep.leave(`"Next?"`)
		}
		Contains(t, asleep.collect(id), "second")
	}
	newSleeper(c, "one", 1).sleepsOn()
}

func TestTwoConversationsOfOneServerEachGetAFormOfTheirOwn(t *testing.T) {
	c := newCaller(t, NewStore(t))
	ask := func(conversation string) string {
		policy := polling
		policy.Wakes = conversation
		call := c.open(nameForm, policy)
		defer call.Close()
		call.ExpectAbsence()
		return call.ID()
	}
	first := ask("one")
	Equal(t, ask("two") == first, false)
	Equal(t, ask("one"), first)
}

func TestAConversationHasAWatcherForEachWaitingFormAndOneMore(t *testing.T) {
	s := newSleeper(newCaller(t, NewStore(t)), "one", 0)
	s.leave(nameForm)
	var enlisted []*broker.Watch
	for range 4 {
		watch, err := s.Watch()
		Must(t, err)
		leave, err := watch.Enlist("one")
		Must(t, err)
		if leave != nil {
			defer leave()
			enlisted = append(enlisted, watch)
		}
	}
	Equal(t, len(enlisted), 2)

	Must(t, s.Dismiss("one"))
	for _, watch := range enlisted {
		for update := range watch.Updates(t.Context()) {
			t.Fatalf("a dismissed watch gave %v", update)
		}
	}
}

func TestACallThatTwoConversationsIntroduceIsNeithers(t *testing.T) {
	c := newCaller(t, NewStore(t))
	one := broker.Introduction{Conversation: "one", Wakes: true}
	Must(t, c.Introduce("call", one))
	Must(t, c.Introduce("call", one))
	Equal(t, c.Introduced("call"), one)
	Equal(t, c.Introduced("call"), broker.Introduction{})

	Must(t, c.Introduce("call", one))
	Must(t, c.Introduce("call", broker.Introduction{Conversation: "two", Wakes: true}))
	Equal(t, c.Introduced("call"), broker.Introduction{})
}

func TestAnAmendmentThatIsSentBackReachesWhoGotTheAnswer(t *testing.T) {
	s := newSleeper(newCaller(t, NewStore(t)), "one", 1)
	id := Keep(t, s.st, nameForm).ID
	Answer(t, s.st, id, "Ada")
	s.collect(id)

	call, err := s.Amend(id, broker.Policy{UI: place.Terminal})
	Must(t, err)
	_, err = call.Attend(t.Context(), func(_ context.Context, open *broker.OpenForm) (answer.Result, error) {
		_, err := open.Sheet.Do(sheet.Action{Op: sheet.Write, Slot: sheet.MessageAbout(0), Text: "whose name?"})
		Must(t, err)
		step, err := open.Sheet.Do(sheet.Action{Op: sheet.SendBack, Slot: sheet.MessageAbout(0)})
		return *step.Result, err
	})
	Must(t, err)
	call.Ack()
	call.Close()
	s.isWokenFor(call.ID(), false)
	Contains(t, s.ask(`"Next?"`, polling, true).News(), "collect "+call.ID())
	Contains(t, s.collect(call.ID()), "sent back", "whose name?", "have not changed the answers")
	s.isWokenFor(Amend(t, s.st, id, "Grace"), true)
}

func TestAFormIsLetGoOnceNothingCanWakeItsAsker(t *testing.T) {
	s := newSleeper(newCaller(t, NewStore(t)), "one", 0)
	call := s.open(nameForm, s.policy)
	call.PromiseWakeUp()
	call.ExpectAbsence()
	call.Close()
	Equal(t, s.st.Waiting()[0].CallerWaiting, true)
	Until(t, func() bool { return !s.st.Waiting()[0].CallerWaiting }, func() string { return "the caller to count as away" })
}
