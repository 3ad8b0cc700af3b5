// Package direct asks one form on behalf of the command line or the Go API: on
// the caller's own terminal, or through the store on another surface.
package direct

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/surface/plain"
	"github.com/parley/parley/internal/tool"
	"github.com/parley/parley/internal/tui/terminal"
)

// Options say where to ask.
type Options struct {
	Store *store.Store // nil keeps nothing
	UI    string
	Fresh bool
	In    io.Reader // nil if the form came on it
	Err   io.Writer
	Say   func(message string)
	// Deliver hands the result over. Only if it succeeds does the form count as collected.
	Deliver func(answer.Result) error
}

// Run asks a form. When ctx's deadline passes the result is pending. When ctx
// is cancelled, a form on the caller's terminal is aborted; one elsewhere stays, and is pending.
func Run(ctx context.Context, request store.Request, opts Options) error {
	switch opts.UI = Local(opts.UI, opts.In, opts.Err); opts.UI {
	case place.Terminal:
		return here(ctx, request, opts, inWizard)
	case place.Plain:
		return here(ctx, request, opts, inPlain)
	}
	return elsewhere(ctx, request, opts)
}

// Local settles auto on the caller's own terminal, if stdin or stderr is one.
// Being able to open /dev/tty is not enough: an agent's child often can.
func Local(ui string, stdin io.Reader, stderr io.Writer) string {
	switch {
	case ui != place.Auto || !terminal.Is(stdin) && !terminal.Is(stderr):
		return ui
	case plain.Wanted(os.Getenv):
		return place.Plain
	}
	return place.Terminal
}

func elsewhere(ctx context.Context, request store.Request, opts Options) error {
	kept := opts.Store != nil
	if !kept {
		if opts.UI == place.Inbox {
			return fmt.Errorf("%w (the inbox needs the store)", place.ErrNowhere)
		}
		scratch, remove, err := Scratch()
		if err != nil {
			return err
		}
		defer remove()
		opts.Store = scratch
	}
	claim, err := opts.Store.Ask(request, store.AskOptions{Fresh: opts.Fresh})
	if err != nil {
		return fmt.Errorf("%w (it cannot be stored: %w)", place.ErrNowhere, err)
	}
	defer claim.Release()
	_, _ = fmt.Fprintln(opts.Err, claim.ID) // alone on the first line, for a script to read
	var directions []string
	presenter := place.Presenter{Store: opts.Store, UI: opts.UI, PrintLink: func(link, forwarding string, opened bool) {
		// Unless it is needed, the link is kept from an agent that may be reading stderr.
		if !opened || terminal.Is(opts.Err) {
			directions = []string{link, forwarding}
		}
	}}
	// Opening is not cut short by a short wait.
	shownIn, err := presenter.Show(context.WithoutCancel(ctx), claim.ID)
	if err != nil && kept {
		return fmt.Errorf("%w\n  hint: it is kept: `parley inbox` in a terminal opens it, and `parley wait %s` collects the result", err, claim.ID)
	} else if err != nil {
		return err
	}
	opts.Say("the form is waiting " + place.Describe(shownIn))
	for _, line := range directions {
		if line != "" {
			opts.Say(line)
		}
	}
	presenter.PrintLink = nil
	result, err := presenter.Await(ctx, claim)
	if err != nil {
		return err
	}
	return deliver(claim, result, timedOut(ctx), opts)
}

// Wait collects the result of a form that was asked before.
func Wait(ctx context.Context, id string, opts Options) error {
	claim, err := opts.Store.Claim(id)
	if err != nil {
		return err
	}
	defer claim.Release()
	result, err := place.Presenter{Store: opts.Store, UI: place.Inbox}.Await(ctx, claim)
	if err != nil {
		return err
	}
	return deliver(claim, result, false, opts)
}

// timedOut reports whether the caller chose to stop waiting, and so goes on by the form's id.
func timedOut(ctx context.Context) bool { return errors.Is(ctx.Err(), context.DeadlineExceeded) }

// deliver with handsOver leaves a pending form to whoever has its id: no retry joins it.
func deliver(claim *store.Claim, result answer.Result, handsOver bool, opts Options) error {
	if claim == nil {
		return opts.Deliver(result)
	}
	if result.Notices = tool.Superseded(opts.Store, claim.Header); !claim.Demo && claim.Amends == "" {
		result.Notices = append(result.Notices, tool.Amendments(opts.Store, claim.Project)...)
	}
	switch err := opts.Deliver(result); {
	case err != nil:
		return fmt.Errorf("%w\n  hint: `parley wait %s` gives the result", err, claim.ID)
	case result.Status != answer.Pending:
		claim.Collected(false)
	case handsOver:
		claim.Disown()
	}
	return nil
}

// Scratch is a private store for a caller that is to keep nothing, but needs
// another process to show its form.
func Scratch() (scratch *store.Store, remove func(), err error) {
	dir, err := os.MkdirTemp("", "parley-")
	return &store.Store{Dir: dir}, func() { _ = os.RemoveAll(dir) }, err
}
