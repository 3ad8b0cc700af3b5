package pi

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/cli/demo"
	"github.com/parley/parley/internal/live"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/text/safe"
	"github.com/parley/parley/internal/tool"
)

// errAborted stops showing a form that the person did not end here.
var errAborted = errors.New("aborted")

type bridge struct {
	messages <-chan message // closed at the end of input
	gone     bool           // the input has ended
	encoder  *json.Encoder
	store    *store.Store // nil keeps nothing
	form     *live.Attended
}

// Serve answers one request. What goes wrong with the request is told to the
// extension; the error is for a broken pipe.
func Serve(ctx context.Context, in io.Reader, out io.Writer, st *store.Store) error {
	messages := make(chan message, 64)
	go func() {
		defer close(messages)
		for decoder := json.NewDecoder(in); ; {
			var m message
			if decoder.Decode(&m) != nil {
				return
			}
			messages <- m
		}
	}()
	b := &bridge{messages: messages, encoder: json.NewEncoder(out), store: st}
	last, err := b.handle(ctx)
	if err != nil {
		last = event{Type: "error", Text: safe.Text(err.Error())}
	}
	return b.encoder.Encode(last)
}

// send ignores a failure: the input ends too when the extension is gone.
func (b *bridge) send(e event) { _ = b.encoder.Encode(e) }

// next waits for a message. News from the store gives one with no op, and the
// end of the form elsewhere gives errAborted.
func (b *bridge) next(ctx context.Context) (message, error) {
	var wake <-chan struct{}
	if b.form != nil {
		if _, ended := b.form.Ended(); ended {
			return message{}, errAborted
		}
		wake = b.form.Wake
	}
	select {
	case m, open := <-b.messages:
		if b.gone = !open; open && m.Op != "abort" {
			return m, nil
		}
	case <-wake:
		return message{}, nil
	case <-ctx.Done():
	}
	return message{}, errAborted
}

func (b *bridge) handle(ctx context.Context) (event, error) {
	first, err := b.next(ctx)
	switch {
	case err != nil:
		return event{}, errors.New("parley bridge takes JSON lines from the extension that `parley setup pi` installs")
	case first.Protocol > Protocol:
		return event{}, fmt.Errorf("this parley is too old for the extension (protocol %d, needs %d): "+
			"upgrade parley, or run `parley setup %s` to install the extension that matches it", Protocol, first.Protocol, first.Host)
	case first.Op == "describe":
		name := first.ToolName
		return event{Type: "tools", Tools: []definition{
			{name, tool.Summary, "Ask the user structured questions in a form", tool.Guidelines(name), tool.Schema()},
			{tool.DecisionsName(name), tool.DecisionsSummary, "Search the user's past answers", []string{tool.DecisionsGuideline(name)}, tool.DecisionsSchema},
		}}, nil
	case first.Op == "decisions":
		root, _ := osutil.FindProject(first.Directory)
		return event{Type: "text", Text: tool.Decisions(b.store, root, first.Query)}, nil
	case first.Op == "ask":
		return b.ask(ctx, first)
	}
	return event{}, fmt.Errorf("unknown request %q; upgrade parley", first.Op)
}

func (b *bridge) ask(ctx context.Context, m message) (event, error) {
	request, err := requestOf(m)
	if err != nil {
		return event{}, tool.Refused(err)
	}
	b.form = live.Attend(b.store, request, m.Earlier != nil, place.Terminal)
	b.send(event{Type: "opened", Text: request.Title})
	result, err := b.show(ctx)
	if ended, elsewhere := b.form.Ended(); elsewhere {
		result = ended
	} else if err != nil {
		result = b.form.Sheet.Cancel("", answer.Aborted)
	}
	result, remark := b.form.Finish(result)
	text := result.Text()
	if claim := b.form.Claim(); claim != nil {
		// pi is gone if the input ended; then the answer has to stay collectable.
		if !b.gone {
			claim.Collected(false)
		}
		if !b.gone && !request.Demo && m.Earlier == nil {
			text += tool.News(b.store, request.Project, "run `parley wait %s --format text`")
		}
	}
	return event{Type: "result", Text: text, Details: &details{request.Form, result, echoOf(request.Form, result, remark)}}, nil
}

func (b *bridge) show(ctx context.Context) (answer.Result, error) {
	for {
		switch m, err := b.next(ctx); {
		case err != nil:
			return answer.Result{}, err
		case m.Op == "dialogs":
			return b.dialogs(ctx, m.Multiselect)
		case m.Op == "size":
			return b.wizard(ctx, m)
		}
	}
}

func requestOf(m message) (store.Request, error) {
	var body store.Body
	var err error
	switch {
	case m.Earlier != nil:
		body.Form, _, err = form.Check(m.Earlier.Form)
		body.Earlier = &m.Earlier.Result
	case m.Demo:
		body.Form, _, err = form.Parse(demo.Form)
	default:
		body.Form, body.Warnings, err = form.Parse(m.Arguments)
	}
	if err != nil {
		return store.Request{}, err
	}
	request := store.NewRequest(body, store.OriginOf(m.Directory, m.Host, m.Session))
	request.Demo = m.Demo
	return request, nil
}
