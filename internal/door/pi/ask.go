package pi

import (
	"context"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/broker"
	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/tool"
)

func (b *bridge) ask(ctx context.Context, m message) error {
	asking, err := b.askingOf(m)
	if err != nil {
		return b.fail(tool.Refused(err))
	}
	call, err := b.Broker.Open(asking, broker.Policy{
		UI:           place.Terminal,
		Fresh:        m.Earlier != nil,
		HowToCollect: func(id string) string { return "run `parley wait " + id + " --format text`" },
	})
	if err != nil {
		return b.fail(err)
	}
	defer call.Close()
	b.composing = m.Composing
	delivery, err := call.Attend(ctx, b.show)
	if err != nil {
		return b.fail(err)
	}
	kept := &details{Form: asking.Form, Result: delivery.Result, Echo: echoOf(asking.Form, delivery)}
	err = b.encoder.Encode(event{Type: "result", Text: delivery.Text(), Details: kept})
	if err != nil {
		return err
	}
	received := b.awaitReceipt(ctx, m.Acknowledges)
	if received {
		call.Ack()
	}
	return nil
}

func (b *bridge) askingOf(m message) (asking broker.Asking, err error) {
	asking = broker.Asking{Demo: m.Demo, Directory: m.Directory, Agent: m.Host, Conversation: m.Session}
	switch {
	case m.Earlier != nil:
		asking.Earlier = &m.Earlier.Result
		asking.Form, _, err = form.Check(m.Earlier.Form)
	case m.Demo:
		asking.Form, _, err = form.Parse(b.Demo)
	default:
		asking.Form, asking.Warnings, err = form.Parse(m.Arguments)
	}
	return asking, err
}

// show waits for the extension to say how it can draw the form, and then draws it that way.
func (b *bridge) show(ctx context.Context, open *broker.OpenForm) (answer.Result, error) {
	b.form = open
	b.send(event{Type: "opened", Text: open.Request.Name()})
	for {
		m, err := b.next(ctx)
		switch {
		case err != nil:
			return answer.Result{}, err
		case m.Op == "dialogs":
			return b.dialogs(ctx, m.Multiselect)
		case m.Op == "size":
			return b.wizard(ctx, m)
		}
	}
}

// awaitReceipt reports whether pi has the result. An extension that does not
// acknowledge is taken to have it, unless pi was already gone.
func (b *bridge) awaitReceipt(ctx context.Context, acknowledges bool) bool {
	if !acknowledges {
		return !b.gone
	}
	b.form = nil
	for {
		// Keys that were typed ahead may still come before the acknowledgement.
		m, err := b.next(ctx)
		if err != nil || m.Op == "ack" {
			return err == nil
		}
	}
}
