package pi

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/broker"
	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/text/safe"
	"github.com/parley/parley/internal/tool"
)

// This file serves a form that the model does not wait for. A line in pi shows it, and a command opens it.

// ticketSlice is how long a call with a ticket waits. It keeps a model that polls from doing so at full speed.
const ticketSlice = time.Minute

// collect never takes the keyboard, also if the model has come to wait for the form.
func (b *bridge) collect(ctx context.Context, call *broker.Call, toolName string, arguments tool.Arguments) (reply, error) {
	delivery, err := call.Look()
	// The promise comes before the wait, since it is also what shows the form's line.
	promised := err == nil && delivery.Result.Status == answer.Pending && call.PromiseWakeUp()
	if promised && arguments.Wait {
		delivery, err = b.waitUnlessAborted(ctx, call)
	}
	if err != nil {
		return reply{}, err
	}
	if delivery.Result.Status != answer.Pending {
		delivery.Unsent = call.Unsent()
		return reply{delivery: delivery, text: delivery.Text()}, nil
	}
	outlook := tool.ComesBack
	why := "The form is waiting in `parley inbox`."
	if promised {
		outlook = tool.IsWoken
		why = fmt.Sprintf("The user sees that the form is waiting, and /%s-open opens it.", toolName)
	}
	text := tool.Pending(toolName, why, arguments.NextTicket(call.ID()), outlook)
	return reply{delivery: delivery, text: text + delivery.News(), heading: "Waiting for you"}, nil
}

// waitUnlessAborted leaves the form waiting if the person stops the turn, or pi goes.
func (b *bridge) waitUnlessAborted(ctx context.Context, call *broker.Call) (broker.Delivery, error) {
	waiting, stop := context.WithTimeout(ctx, ticketSlice)
	var listening sync.WaitGroup
	defer listening.Wait()
	defer stop()
	listening.Go(func() {
		// Until there is a result, the extension sends nothing but an abort.
		_, _ = b.next(waiting)
		stop()
	})
	return call.Wait(waiting)
}

func withdraw(call *broker.Call) (reply, error) {
	delivery, tooLate, err := call.Withdraw()
	delivery.Unsent = call.Unsent()
	if tooLate {
		return reply{delivery: delivery, text: tool.TooLateToWithdraw + delivery.Text()}, err
	}
	return reply{delivery: delivery, text: tool.Withdrawn + delivery.News(), heading: "Withdrawn"}, err
}

// open shows a waiting form because the person asks for it. It hands no result over: the watch wakes the model for that.
func (b *bridge) open(ctx context.Context, m message) error {
	call, err := b.Broker.Resume(m.ID, broker.Policy{UI: place.Terminal})
	if err != nil {
		return b.fail(err)
	}
	defer call.Close()
	b.later = true
	delivery, err := call.Attend(ctx, func(ctx context.Context, open *broker.OpenForm) (answer.Result, error) {
		result, err := b.show(ctx, open)
		if errors.Is(err, errAborted) {
			return open.Sheet.Pending(), nil // pi has gone, and the form is still wanted.
		}
		return result, err
	})
	if err != nil {
		return b.fail(err)
	}
	err = b.sendResult(call, reply{delivery: delivery, text: safe.Text(parting(delivery))})
	if err != nil {
		return err
	}
	b.awaitReceipt(ctx, m.Acknowledges) // This is only for the keys that come before it.
	return nil
}

// parting tells the person how a form that they opened has closed.
func parting(delivery broker.Delivery) string {
	said := delivery.Remark
	switch {
	case said != "":
	case delivery.Result.Status == answer.Pending:
		said = sheet.Outcome(delivery.Result) + "."
	default:
		said = sheet.EndedHere(delivery.Result)
	}
	if delivery.Unsent.Empty() {
		return said
	}
	return said + "\n" + delivery.Unsent.String()
}

// watch tells the extension of a conversation's waiting forms and wake-ups, until pi has gone.
func (b *bridge) watch(ctx context.Context, m message) error {
	if !b.Broker.Keeps() {
		return nil
	}
	watch, err := b.Broker.Watch()
	if err != nil {
		return b.fail(err)
	}
	watch.Add(m.Session)
	whileThere, gone := context.WithCancel(ctx)
	go func() {
		defer gone()
		<-b.messages // The extension sends nothing more, so this is the end of the input.
	}()
	for update := range watch.Updates(whileThere) {
		b.send(event{Type: "waiting", Waiting: update.Waiting})
		for _, wakeUp := range update.WakeUps {
			b.send(event{Type: "wake", ID: wakeUp.ID, Text: tool.WakeUp(m.ToolName, wakeUp.ID, wakeUp.Amended)})
		}
	}
	return nil
}
