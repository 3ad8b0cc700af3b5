package broker_test

import (
	"context"
	"errors"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/broker"
	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/store"

	. "github.com/parley/parley/internal/testkit"
)

const nameForm = `{"title":"Naming","questions":[{"id":"name","prompt":"What name?"}]}`

var (
	inInbox = broker.Policy{UI: place.Inbox}
	polling = broker.Policy{UI: place.Inbox, Polls: true, HowToCollect: func(id string) string { return "collect " + id }}
)

// caller is one process that asks in the store's own directory.
type caller struct {
	*broker.Broker
	t  *testing.T
	st *store.Store
}

func newCaller(t *testing.T, st *store.Store) caller {
	b, err := broker.New(broker.Options{StateDir: st.Dir})
	Must(t, err)
	t.Cleanup(b.Close)
	return caller{b, t, st}
}

func (c caller) open(source string, policy broker.Policy) *broker.Call {
	call, err := c.Open(broker.Asking{Form: Parse(c.t, source), Directory: c.st.Dir, Agent: "test"}, policy)
	Must(c.t, err)
	return call
}

// ask makes one call that does not wait, and acknowledges it or not.
func (c caller) ask(source string, policy broker.Policy, acknowledge bool) broker.Delivery {
	call := c.open(source, policy)
	defer call.Close()
	ctx, cancel := context.WithCancel(c.t.Context())
	cancel()
	delivery, err := call.Wait(ctx)
	Must(c.t, err)
	if acknowledge {
		call.Ack()
	}
	return delivery
}

func TestAnAnswerIsCollectedOnlyByAnAcknowledgement(t *testing.T) {
	c := newCaller(t, NewStore(t))
	id := c.ask(nameForm, inInbox, true).Result.ID
	Answer(t, c.st, id, "Ada")
	Contains(t, c.ask(nameForm, inInbox, false).Text(), "Text: Ada")
	Contains(t, c.ask(nameForm, inInbox, true).Text(), "Text: Ada")
	Equal(t, c.ask(nameForm, inInbox, true).Result.Status, answer.Pending)
}

func TestNewsIsUsedUpOnlyByAnAcknowledgement(t *testing.T) {
	c := newCaller(t, NewStore(t))
	id := Keep(t, c.st, nameForm).ID
	Answer(t, c.st, id, "Ada")
	Amend(t, c.st, id, "Grace")
	for _, acknowledge := range []bool{false, true} {
		Contains(t, c.ask(`"Next?"`, polling, acknowledge).News(), "changed their answers", "Text: Grace", "never collected", "collect "+id)
	}
	Equal(t, c.ask(`"Next?"`, polling, true).News(), "")
}

func TestNewsThatCameAfterADeliveryOutlastsItsAcknowledgement(t *testing.T) {
	c := newCaller(t, NewStore(t))
	id := Keep(t, c.st, nameForm).ID
	Answer(t, c.st, id, "Ada")
	call := c.open(`"Next?"`, inInbox)
	call.Pending()
	Amend(t, c.st, id, "Grace")
	call.Ack()
	call.Close()
	Contains(t, c.ask(`"Next?"`, inInbox, true).News(), "Text: Grace")
}

func TestAnAmendedAnswerNeverPassesForCurrent(t *testing.T) {
	for _, remembering := range []bool{true, false} {
		c := newCaller(t, NewStore(t))
		Must(t, c.st.SetRemembering(remembering))
		id := Keep(t, c.st, nameForm).ID
		Answer(t, c.st, id, "Ada")
		Amend(t, c.st, id, "Grace")
		for range 2 {
			text := c.ask(nameForm, inInbox, false).Text()
			Contains(t, text, "out of date")
			Equal(t, strings.Count(text, "Text: Grace"), 1)
			c.ask(`"Another caller takes the notice?"`, inInbox, true)
		}
	}
}

func TestAPollingCallerHoldsItsFormBetweenCalls(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newCaller(t, NewStore(t))
		id := c.ask(nameForm, polling, true).Result.ID
		Equal(t, c.ask(nameForm, polling, true).Result.ID, id)
		time.Sleep(2*time.Minute - time.Second)
		Equal(t, c.st.Waiting()[0].CallerWaiting, true)
		time.Sleep(2 * time.Second)
		Equal(t, c.st.Waiting()[0].CallerWaiting, false)
	})
}

func TestAnAnswerThatWasHandedOverComesAgainOnlyByItsTicket(t *testing.T) {
	c := newCaller(t, NewStore(t))
	id := c.ask(nameForm, polling, true).Result.ID
	Answer(t, c.st, id, "Ada")
	Contains(t, c.ask(nameForm, polling, true).Text(), "Text: Ada")
	Equal(t, c.ask(nameForm, polling, true).Result.Status, answer.Pending)
	call, err := c.Resume(id, polling)
	Must(t, err)
	defer call.Close()
	again, err := call.Wait(t.Context())
	Must(t, err)
	Contains(t, again.Text(), "Text: Ada")
}

func TestARetryTakesOnlyARecentAnswer(t *testing.T) {
	for age, want := range map[time.Duration]struct {
		status answer.Status
		told   string
	}{
		9 * time.Minute:     {answer.Submitted, "9 minutes ago"},
		11 * time.Minute:    {answer.Pending, "11 minutes ago"},
		25 * 24 * time.Hour: {answer.Pending, "25 days ago"},
		-2 * time.Minute:    {answer.Pending, "That was at 2"},
	} {
		c := newCaller(t, NewStore(t))
		id := c.ask(nameForm, polling, true).Result.ID
		Answer(t, c.st, id, "Ada")
		osutil.Now = func() time.Time { return time.Now().Add(age) }
		retry := c.open(nameForm, polling)
		Equal(t, retry.ID() == id, want.status == answer.Submitted)
		Contains(t, retry.Sheet().Page(0).Offer.Answer.Text, "Ada")
		retry.Close()
		old, err := c.st.Result(id)
		Must(t, err)
		Contains(t, old.Text(), want.told)
		osutil.Now = time.Now
	}
}

func TestWaitReturnsWhenTheFormEnds(t *testing.T) {
	c := newCaller(t, NewStore(t))
	call := c.open(nameForm, inInbox)
	defer call.Close()
	withdrawn := make(chan error)
	go func() {
		_, err := c.Withdraw(call.ID())
		withdrawn <- err
	}()
	delivery, err := call.Wait(t.Context())
	Must(t, errors.Join(err, <-withdrawn))
	Equal(t, delivery.Result.Reason, answer.Aborted)
}

func TestHowAScreenEndsDecidesTheResult(t *testing.T) {
	for failure, want := range map[error]answer.Status{
		nil:                      answer.Submitted,
		context.DeadlineExceeded: answer.Pending,
		context.Canceled:         answer.Cancelled,
	} {
		c := newCaller(t, NewStore(t))
		call := c.open(nameForm, broker.Policy{UI: place.Terminal})
		delivery, err := call.Attend(t.Context(), func(_ context.Context, open *broker.OpenForm) (answer.Result, error) {
			Write(t, open.Sheet, "Ada")
			return Submitted(t, open.Sheet), failure
		})
		Must(t, err)
		stored, err := c.st.Result(call.ID())
		Must(t, err)
		Equal(t, delivery.Result.Status, want)
		Equal(t, stored.Status, want)
		Equal(t, call.Sheet().Touched(), want != answer.Submitted)
		call.Close()
	}
}

func TestWithoutAStoreNoInboxIsPromisedAndNothingStays(t *testing.T) {
	scratch := t.TempDir()
	for _, name := range []string{"TMUX", "ZELLIJ", "BROWSER"} {
		t.Setenv(name, "")
	}
	t.Setenv("SSH_TTY", "/dev/null")
	t.Setenv("TMPDIR", scratch)
	b, err := broker.New(broker.Options{NoStore: true})
	Must(t, err)
	asking := broker.Asking{Form: Parse(t, nameForm)}
	_, err = b.Open(asking, inInbox)
	Is(t, err, place.ErrNowhere)

	call, err := b.Open(asking, broker.Policy{UI: place.Auto})
	Must(t, err)
	_, err = call.Show(t.Context())
	Is(t, err, place.ErrNowhere)
	Lacks(t, err.Error(), "inbox", "parley web")
	Equal(t, call.Kept(), false)
	call.Close()
	b.Close()
	left, err := os.ReadDir(scratch)
	Must(t, err)
	Equal(t, len(left), 0)
}

func TestAnAmendmentThatChangesNothingIsNoNews(t *testing.T) {
	c := newCaller(t, NewStore(t))
	id := Keep(t, c.st, nameForm).ID
	Answer(t, c.st, id, "Ada")
	Amend(t, c.st, id, "Ada")
	delivery := c.ask(nameForm, inInbox, true)
	Equal(t, delivery.Result.ID+delivery.News(), id)
}
