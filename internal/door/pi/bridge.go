package pi

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/parley/parley/internal/broker"
	"github.com/parley/parley/internal/text/safe"
	"github.com/parley/parley/internal/tool"
	"github.com/parley/parley/internal/tui/keys"
)

// errAborted stops showing a form that the person did not end here.
var errAborted = errors.New("aborted")

// Options configure a bridge.
type Options struct {
	Broker *broker.Broker
	Demo   []byte // Demo is the JSON of the form that the demo command asks.
}

type bridge struct {
	Options
	messages  <-chan message // The channel is closed at the end of input.
	gone      bool           // The input has ended, so pi is gone.
	encoder   *json.Encoder
	form      *broker.OpenForm // This is the form on screen, or nil.
	drawing   bool             // The wizard is on screen, and decides by itself when to leave a form that has ended.
	composing bool             // The person was writing a message when the form opened.
	later     bool             // The person opened the form, and may leave it waiting again.
	decoder   keys.Decoder
	closed    *broker.OpenForm // The wizard has closed this form.
	runOn     []keys.Event     // These keys came after that, before pi had its keyboard back.
}

// Serve answers one request. What goes wrong with the request is told to the
// extension. The error is for a broken pipe.
func Serve(ctx context.Context, in io.Reader, out io.Writer, opts Options) error {
	b := &bridge{Options: opts, messages: readMessages(in), encoder: json.NewEncoder(out)}
	first, err := b.next(ctx)
	switch {
	case err != nil:
		return b.fail(errors.New("parley bridge takes JSON lines from the extension that `parley setup pi` installs"))
	case first.Protocol > Protocol:
		return b.fail(fmt.Errorf("this parley is too old for the extension (protocol %d, needs %d): "+
			"upgrade parley, or run `parley setup %s` to install the extension that matches it", Protocol, first.Protocol, first.Host))
	case first.Op == "describe":
		return b.encoder.Encode(event{Type: "tools", Tools: definitions(first.ToolName, b.leavesWaiting(first))})
	case first.Op == "decisions":
		return b.encoder.Encode(event{Type: "text", Text: b.Broker.Decisions(first.Directory, first.Query)})
	case first.Op == "ask":
		return b.ask(ctx, first)
	case first.Op == "open":
		return b.open(ctx, first)
	case first.Op == "watch":
		return b.watch(ctx, first)
	}
	return b.fail(fmt.Errorf("unknown request %q; upgrade parley", first.Op))
}

func readMessages(in io.Reader) <-chan message {
	messages := make(chan message, 64)
	go func() {
		defer close(messages)
		decoder := json.NewDecoder(in)
		for {
			var m message
			err := decoder.Decode(&m)
			if err != nil {
				return
			}
			messages <- m
		}
	}()
	return messages
}

func (b *bridge) fail(cause error) error {
	return b.encoder.Encode(event{Type: "error", Text: safe.Text(cause.Error())})
}

// send ignores a failure, because the input ends too when the extension is gone.
func (b *bridge) send(e event) { _ = b.encoder.Encode(e) }

// next waits for a message. News for the form on screen gives one with no op,
// and outside the wizard the end of that form elsewhere gives errAborted.
func (b *bridge) next(ctx context.Context) (message, error) {
	var wake <-chan struct{}
	if b.form != nil {
		if b.form.Ended() && !b.drawing {
			return message{}, errAborted
		}
		wake = b.form.Wake
	}
	select {
	case m, open := <-b.messages:
		b.gone = !open
		if open && m.Op != "abort" {
			return m, nil
		}
	case <-wake:
		return message{}, nil
	case <-ctx.Done():
	}
	return message{}, errAborted
}

func definitions(name string, hasTickets bool) []definition {
	guidelines, schema := tool.Guidelines(name), tool.Schema()
	if hasTickets {
		guidelines, schema = tool.TicketGuidelines(name), tool.TicketSchema()
	}
	return []definition{{
		Name:             name,
		Description:      tool.Summary,
		PromptSnippet:    "Ask the user structured questions in a form",
		PromptGuidelines: guidelines,
		Parameters:       schema,
	}, {
		Name:             tool.DecisionsName(name),
		Description:      tool.DecisionsSummary,
		PromptSnippet:    "Search the user's past answers",
		PromptGuidelines: []string{tool.DecisionsGuideline(name)},
		Parameters:       tool.DecisionsSchema(),
	}}
}
