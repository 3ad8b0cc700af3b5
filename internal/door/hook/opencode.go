package hook

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/url"
	"os"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/broker"
)

// The plugin starts one process for each question, and passes opencode's events to it as JSON, starting
// with "question.asked". Each line that the process prints is a request, which the plugin makes of opencode.

// opencodeQuestion is one question of opencode, and the events that follow it.
type opencodeQuestion struct {
	question
	id, session string
	events      *json.Decoder
}

// opencodeEnding is how opencode's dialog has closed.
type opencodeEnding struct {
	answers  [][]string // These are nil unless the question was answered.
	rejected bool
}

func serveOpencode(ctx context.Context, in io.Reader, out io.Writer, forms *broker.Broker) error {
	asked, err := readOpencodeQuestion(json.NewDecoder(in))
	if err != nil {
		return err
	}
	whileOpen, dialogClosed := context.WithCancel(ctx)
	defer dialogClosed()
	// The form has to end with the dialog's answer before the wait does, or it would be withdrawn.
	sent := make(chan [][]string, 1)
	var ending opencodeEnding
	var warning string
	var hearing error
	go func() {
		defer dialogClosed()
		ending = asked.awaitEnding()
		if ending.answers != nil && !isEcho(ending.answers, sent) {
			warning, hearing = asked.record(ending.answers, forms)
		}
	}()
	err = asked.mirror(whileOpen, forms, func(delivery broker.Delivery) error {
		answers := asked.reply(delivery)
		sent <- answers
		if err := printJSON(out, asked.request(answers)); err != nil {
			return err
		}
		<-whileOpen.Done()
		if ctx.Err() != nil || ending.answers == nil && !ending.rejected {
			return errors.New("opencode did not take the answer")
		}
		return nil
	})
	if errors.Is(err, broker.ErrNotMirrored) {
		return err
	}
	// The dialog may outlast the form, and its answer is a decision all the same.
	<-whileOpen.Done()
	if ctx.Err() != nil {
		return err
	}
	if warning != "" {
		err = errors.Join(err, printJSON(out, toast(warning)))
	}
	return errors.Join(err, hearing)
}

// toast is the request that shows the person a warning.
func toast(warning string) object {
	const milliseconds = 60_000
	return object{"url": "/tui/show-toast", "body": object{"message": warning, "variant": "warning", "duration": milliseconds}}
}

func readOpencodeQuestion(events *json.Decoder) (opencodeQuestion, error) {
	var first json.RawMessage
	if err := events.Decode(&first); err != nil {
		return opencodeQuestion{}, err
	}
	event := gjson.GetBytes(first, "properties")
	session := event.Get("sessionID").Str
	directory, _ := os.Getwd() // A directory that is gone only leaves the project unknown.
	asked, err := readQuestion("opencode", event.Get("questions"), directory, session)
	return opencodeQuestion{question: asked, id: event.Get("id").Str, session: session, events: events}, err
}

// awaitEnding also returns when opencode has gone, or has refused parley's request.
func (q opencodeQuestion) awaitEnding() opencodeEnding {
	for {
		var event struct {
			Type       string
			Properties struct {
				RequestID, SessionID string
				Answers              [][]string
			}
		}
		err := q.events.Decode(&event)
		if _, isOddEvent := errors.AsType[*json.UnmarshalTypeError](err); isOddEvent {
			continue
		}
		isOurs := event.Properties.RequestID == q.id
		switch {
		case err != nil, event.Type == "parley.failed":
			return opencodeEnding{}
		case event.Type == "session.idle" && event.Properties.SessionID == q.session:
			return opencodeEnding{} // The turn was stopped.
		case event.Type == "question.rejected" && isOurs:
			return opencodeEnding{rejected: true}
		case event.Type == "question.replied" && isOurs:
			return opencodeEnding{answers: event.Properties.Answers}
		}
	}
}

// isEcho reports whether answers are those that parley sent, if it has sent any.
func isEcho(answers [][]string, sent <-chan [][]string) bool {
	select {
	case own := <-sent:
		return slices.EqualFunc(answers, own, slices.Equal)
	default:
		return false
	}
}

func (q opencodeQuestion) record(answers [][]string, forms *broker.Broker) (warning string, err error) {
	given := make([]hostAnswer, len(q.sent))
	for index := range min(len(given), len(answers)) {
		given[index].items = answers[index]
	}
	return forms.AnsweredInHost(q.asking, q.id, q.fromHost(given))
}

// reply has a list of texts for each question, which is all that opencode takes. It is nil for a cancel.
func (q opencodeQuestion) reply(delivery broker.Delivery) [][]string {
	var answers [][]string
	switch delivery.Result.Status {
	case answer.Submitted:
		for _, given := range q.forHost(delivery) {
			if given.notes != "" {
				given.items = append(given.items, "["+given.notes+"]")
			}
			answers = append(answers, append([]string{}, given.items...))
		}
	case answer.Returned:
		// A rejection has no room for the person's message.
		answers = slices.Repeat([][]string{{"[Not answered: the form was sent back.]"}}, len(q.sent))
		answers[0] = []string{"[" + delivery.Text() + "]"}
	}
	return answers
}

// request is what the plugin asks of opencode.
func (q opencodeQuestion) request(answers [][]string) object {
	route := "/question/" + url.PathEscape(q.id)
	if answers == nil {
		return object{"url": route + "/reject", "body": object{}}
	}
	return object{"url": route + "/reply", "body": object{"answers": answers}}
}
