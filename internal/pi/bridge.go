package pi

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/demo"
	"github.com/parley/parley/internal/safe"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/tool"
)

// errAborted ends a form that the host, not the person, gave up.
var errAborted = errors.New("aborted")

type bridge struct {
	messages <-chan message // closed at the end of input
	encoder  *json.Encoder
}

// Serve answers one request. What goes wrong with the request is told to the
// extension; the error is for a broken pipe.
func Serve(ctx context.Context, in io.Reader, out io.Writer) error {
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
	b := &bridge{messages, json.NewEncoder(out)}
	last, err := b.handle(ctx)
	if err != nil {
		last = event{Type: "error", Text: safe.Text(err.Error())}
	}
	return b.encoder.Encode(last)
}

// send ignores a failure: the input ends too when the extension is gone.
func (b *bridge) send(e event) { _ = b.encoder.Encode(e) }

func (b *bridge) next(ctx context.Context) (message, error) {
	select {
	case m, open := <-b.messages:
		if open && m.Op != "abort" {
			return m, nil
		}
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
		return event{Type: "tools", Tools: []definition{{
			first.ToolName, tool.Summary, "Ask the user structured questions in a form", tool.Guidelines(first.ToolName), tool.Schema(),
		}}}, nil
	case first.Op == "ask":
		return b.ask(ctx, first)
	}
	return event{}, fmt.Errorf("unknown request %q; upgrade parley", first.Op)
}

func (b *bridge) ask(ctx context.Context, request message) (event, error) {
	s, err := open(request)
	if err != nil {
		return event{}, fmt.Errorf("the form was not shown; fix it and call again:\n%w", err)
	}
	b.send(event{Type: "opened", Text: heading(s.Form)})
	var result answer.Result
	start, err := b.next(ctx)
	if err == nil && start.Op == "dialogs" {
		result, err = b.dialogs(ctx, s, start.Multiselect)
	} else if err == nil {
		result, err = b.wizard(ctx, s, start)
	}
	if err != nil {
		result = s.Cancel("", answer.Aborted)
	}
	return event{Type: "result", Text: result.Text(), Details: &details{s.Form, result, echoOf(s.Form, result)}}, nil
}

func open(request message) (*sheet.Sheet, error) {
	source := []byte(request.Arguments)
	if request.Demo {
		source = demo.Form
	} else if request.Earlier != nil {
		source, _ = json.Marshal(request.Earlier.Form)
	}
	parsed, warnings, err := form.Parse(source)
	if err != nil {
		return nil, err
	}
	s := sheet.New(sheet.NewID(), parsed, warnings)
	if request.Earlier != nil {
		s.Fill(request.Earlier.Result)
	}
	return s, nil
}

func heading(f form.Form) string {
	if f.Title == "" {
		return safe.Brief(f.Questions[0].Prompt, 60)
	}
	return safe.Brief(f.Title, 60)
}
