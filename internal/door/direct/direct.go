// Package direct is the door for a caller that runs parley itself: the command
// line and the Go API. It asks on the caller's own terminal, or on another surface.
package direct

import (
	"context"
	"fmt"
	"io"

	"github.com/parley/parley/internal/broker"
	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/tui/terminal"
)

// Options say where to ask, and what to do with the result.
type Options struct {
	Broker *broker.Broker
	UI     string
	Fresh  bool
	Limit  broker.Limit
	In     io.Reader // In is nil if the form came on it.
	Err    io.Writer
	Say    func(message string)
	// AfterID is called once stderr is free for more than the id of a form that waits elsewhere. It may be nil.
	AfterID func()
	// Deliver hands the result over. Only if it succeeds does the form count as collected.
	Deliver func(broker.Delivery) error
}

// Ask asks a form. When ctx's deadline passes the result is pending. When ctx is
// cancelled, a form on the caller's terminal is aborted; one elsewhere stays, and is pending.
func Ask(ctx context.Context, asking broker.Asking, opts Options) error {
	return opts.run(ctx, func(policy broker.Policy) (*broker.Call, error) { return opts.Broker.Open(asking, policy) })
}

// Amend is Ask for a past form, with its latest answers filled in.
func Amend(ctx context.Context, id string, opts Options) error {
	return opts.run(ctx, func(policy broker.Policy) (*broker.Call, error) { return opts.Broker.Amend(id, policy) })
}

// Wait collects the result of a form that was asked before. It opens no surface.
func Wait(ctx context.Context, id string, opts Options) error {
	call, err := opts.Broker.Resume(id, broker.Policy{UI: place.Inbox, Limit: opts.Limit})
	if err != nil {
		return err
	}
	defer call.Close()
	delivery, err := call.Wait(ctx)
	if err != nil {
		return err
	}
	return opts.handOver(call, delivery)
}

func (opts Options) run(ctx context.Context, open func(broker.Policy) (*broker.Call, error)) error {
	ui := ResolveUI(opts.UI, opts.In, opts.Err)
	screen, err := openScreen(ui, opts.In, opts.Err)
	if err != nil {
		return fmt.Errorf("%w (%w)", place.ErrNowhere, err)
	}
	defer screen.close()
	call, err := open(broker.Policy{UI: ui, Fresh: opts.Fresh, ShowsLinks: true, Limit: opts.Limit})
	if err != nil {
		return err
	}
	defer call.Close()
	var delivery broker.Delivery
	if screen.show != nil {
		delivery, err = call.Attend(ctx, screen.show)
	} else {
		delivery, err = opts.waitElsewhere(ctx, call)
	}
	if err != nil {
		return err
	}
	// This comes last, so that a long result does not push it off the screen.
	defer screen.showUnsent(delivery.Unsent)
	return opts.handOver(call, delivery)
}

func (opts Options) waitElsewhere(ctx context.Context, call *broker.Call) (broker.Delivery, error) {
	// The id stands alone on the first line, for a script to read.
	_, _ = fmt.Fprintln(opts.Err, call.ID())
	if opts.AfterID != nil {
		opts.AfterID()
	}
	// A short wait must not cut the opening short.
	placed, err := call.Show(context.WithoutCancel(ctx))
	if err != nil && call.Kept() {
		err = fmt.Errorf("%w\n  hint: it is kept: `parley inbox` in a terminal opens it, and `parley wait %s` collects the result", err, call.ID())
	}
	if err != nil {
		return broker.Delivery{}, err
	}
	if placed.Unshown != nil {
		opts.Say(placed.Unshown.Error())
	}
	opts.Say("the form is " + placed.Waiting())
	if call.Kept() && (placed.Place == place.Pane || placed.Place == place.Popup) {
		opts.Say("if the " + placed.Place + " is closed, `parley inbox` opens the form")
	}
	// Unless the person needs the link, it is kept from an agent that may be reading stderr.
	if placed.Link != "" && (!placed.Opened || terminal.Is(opts.Err)) {
		opts.Say(placed.Link)
		if placed.Forwarding != "" {
			opts.Say(placed.Forwarding)
		}
	}
	return call.Wait(ctx)
}

func (opts Options) handOver(call *broker.Call, delivery broker.Delivery) error {
	if delivery.Remark != "" {
		opts.Say(delivery.Remark)
	}
	err := opts.Deliver(delivery)
	switch {
	case err == nil:
		call.Ack()
	case call.Kept():
		err = fmt.Errorf("%w\n  hint: `parley wait %s` gives the result", err, call.ID())
	}
	return err
}
