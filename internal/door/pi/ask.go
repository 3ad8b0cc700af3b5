package pi

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/broker"
	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/text/safe"
	"github.com/parley/parley/internal/tool"
)

// reply is what one call of the tool comes to.
type reply struct {
	delivery broker.Delivery
	text     string
	// heading takes the place of the echo's first words, where the person did not end the form.
	heading string
}

func (b *bridge) ask(ctx context.Context, m message) error {
	arguments := tool.ReadArguments(m.Arguments)
	// Where a form cannot be left waiting, it is shown at once.
	arguments.Wait = arguments.Wait || !b.leavesWaiting(m)
	call, err := b.callOf(m, arguments)
	if err != nil {
		return b.fail(err)
	}
	defer call.Close()
	b.composing = m.Composing
	got, err := b.answer(ctx, call, m, arguments)
	if err != nil {
		return b.fail(err)
	}
	err = b.sendResult(call, got)
	if err != nil {
		return err
	}
	received := b.awaitReceipt(ctx, m.Acknowledges)
	if received {
		call.Ack()
	}
	return nil
}

func (b *bridge) sendResult(call *broker.Call, got reply) error {
	kept := &details{Form: call.Form(), Result: withoutContent(got.delivery.Result), Echo: echoOf(call.Form(), got.delivery)}
	kept.keepDigits()
	if got.heading != "" {
		kept.Echo.Compact[0].Text = strings.TrimSuffix(got.heading+": "+safe.Line(call.Form().Title), ": ")
		kept.Echo.Whole[0] = kept.Echo.Compact[0]
	}
	return b.encoder.Encode(event{Type: "result", Text: got.text, Details: kept, Pictures: got.delivery.Pictures})
}

func withoutContent(result answer.Result) answer.Result {
	return files.Edited(result, func(attached answer.Attachment) (answer.Attachment, bool) {
		attached.Data = nil
		return attached, true
	})
}

// leavesWaiting reports whether a form can outlast its call.
func (b *bridge) leavesWaiting(m message) bool { return m.Wakes && b.Broker.Keeps() }

func (b *bridge) policy(m message) broker.Policy {
	policy := broker.Policy{UI: place.Terminal, Fresh: m.Earlier != nil, TakesPictures: m.TakesPictures}
	policy.HowToCollect = func(id string) string { return "run `parley wait " + id + " --format text`" }
	if b.leavesWaiting(m) {
		policy.Wakes = m.Session
		policy.HowToCollect = func(id string) string {
			return fmt.Sprintf("call %s with %v", m.ToolName, tool.Ticket{ID: id, Round: 1})
		}
	}
	return policy
}

func (b *bridge) callOf(m message, arguments tool.Arguments) (*broker.Call, error) {
	policy := b.policy(m)
	if !arguments.Wait || arguments.OnlyTicket() {
		policy.UI = place.Inbox
	}
	if !arguments.OnlyTicket() {
		asking, err := b.askingOf(m, arguments)
		if err != nil {
			return nil, err
		}
		call, err := b.Broker.Open(asking, policy)
		if refused, isRefusal := errors.AsType[*form.Error](err); isRefusal {
			return nil, arguments.RefusedFile(refused)
		}
		return call, err
	}
	call, err := b.Broker.Resume(arguments.Ticket.ID, policy)
	if err != nil {
		return nil, tool.BadTicket(arguments.Ticket.ID, err, errors.Is(err, broker.ErrUnknown))
	}
	return call, nil
}

func (b *bridge) askingOf(m message, arguments tool.Arguments) (asking broker.Asking, err error) {
	asking = broker.Asking{Demo: m.Demo, Directory: m.Directory, Agent: m.Host, Conversation: m.Session, Ticket: arguments.Ticket.ID}
	switch {
	case m.Earlier != nil:
		m.Earlier.restoreDigits()
		asking.Earlier = &m.Earlier.Result
		asking.Form, err = checkedWithCopies(m.Earlier.Form)
	case m.Demo:
		asking.Form, _, err = form.Parse(b.Demo)
	default:
		asking.Form, asking.Warnings, err = arguments.Form()
	}
	return asking, err
}

// checkedWithCopies checks a form from pi's session. Unlike [form.Check], it keeps the descriptions of the files as they were.
func checkedWithCopies(saved form.Form) (form.Form, error) {
	checked, _, err := form.Check(saved)
	if err != nil || len(checked.Questions) != len(saved.Questions) {
		return checked, err
	}
	checked.Copies = saved.Copies
	for q := range checked.Questions {
		checked.Questions[q].Copies = saved.Questions[q].Copies
	}
	return checked, nil
}

func (b *bridge) answer(ctx context.Context, call *broker.Call, m message, arguments tool.Arguments) (reply, error) {
	if arguments.Withdraw {
		return withdraw(call)
	}
	if !arguments.Wait || arguments.OnlyTicket() && b.leavesWaiting(m) {
		return b.collect(ctx, call, m.ToolName, arguments)
	}
	delivery, err := call.Attend(ctx, b.show)
	return reply{delivery: delivery, text: delivery.Text()}, err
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
	defer b.keepRunOn()
	for {
		// Keys that were typed ahead may still come before the acknowledgement.
		m, err := b.next(ctx)
		if err != nil || m.Op == "ack" {
			return err == nil
		}
		b.runOn = append(b.runOn, b.keysIn(m)...)
	}
}
