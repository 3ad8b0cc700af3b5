package broker_test

import (
	"os"
	"testing"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/broker"

	. "github.com/parley/parley/internal/testkit"
)

const planForm = `{"prompt":"What do you make of it?","files":["plan.md"]}`

func TestAResultSaysThatItsFileHasChangedSince(t *testing.T) {
	c := newCaller(t, NewStore(t))
	PutFile(t, c.st.Dir, "plan.md", []byte("first"))
	id := c.ask(planForm, inInbox, true).Result.ID
	Answer(t, c.st, id, "Fine")
	collected := func() string {
		call, err := c.Resume(id, inInbox)
		Must(t, err)
		defer call.Close()
		delivery, err := call.Look()
		Must(t, err)
		return delivery.Text()
	}
	Lacks(t, collected(), "changed")
	PutFile(t, c.st.Dir, "plan.md", []byte("second"))
	Contains(t, collected(), "Text: Fine", `These files have changed since the form was asked: "plan.md".`)
}

func TestOnlyItsTicketWithdrawsAFormWhoseFileHasChanged(t *testing.T) {
	c := newCaller(t, NewStore(t))
	ask := func(content, source, ticket string) string {
		PutFile(t, c.st.Dir, "plan.md", []byte(content))
		call, err := c.Open(broker.Asking{Form: Parse(t, source), Directory: c.st.Dir, Agent: "test", Ticket: ticket}, inInbox)
		Must(t, err)
		call.Close()
		return call.ID()
	}
	statusOf := func(id string) answer.Status {
		result, err := c.st.Result(id)
		Must(t, err)
		return result.Status
	}
	first := ask("first", planForm, "")
	Equal(t, ask("first", planForm, first), first)
	ask("second", planForm, "")
	ask("third", `{"prompt":"Another matter?","files":["plan.md"]}`, first)
	Equal(t, statusOf(first), answer.Pending)
	Equal(t, statusOf(ask("fourth", planForm, first)), answer.Pending)
	Equal(t, statusOf(first), answer.Cancelled)
}

func TestAResultGivesNoPathAtWhichThereIsNoCopy(t *testing.T) {
	c := newCaller(t, NewStore(t))
	id := c.ask(nameForm, inInbox, true).Result.ID
	AnswerWithFiles(t, c.st, id, file("log.txt", []byte("text")))
	Must(t, os.RemoveAll(c.st.Files(id).Dir))
	Equal(t, c.ask(nameForm, inInbox, true).Result.Answers[0].Attachments[0].Path, "")
}
