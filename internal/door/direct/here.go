package direct

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/live"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/surface/plain"
	"github.com/parley/parley/internal/surface/wizard"
	"github.com/parley/parley/internal/tui/terminal"
)

// ErrInterrupted, as the cause of a context's end, stands for the person's Ctrl+C.
var ErrInterrupted = errors.New("interrupted")

// show puts a form on the caller's own screen until it ends.
type show func(context.Context, *live.Attended) (answer.Result, error)

func inWizard(opts Options) (show, func(), error) {
	tty, err := terminal.Open(opts.In, opts.Err)
	if err != nil {
		return nil, nil, err
	}
	return func(ctx context.Context, form *live.Attended) (answer.Result, error) {
		w := form.Wizard(wizard.Options{Theme: tty.Theme, Editor: true})
		err := tty.Run(ctx, w, form.Wake)
		return w.Result(), err
	}, tty.Close, nil
}

func inPlain(opts Options) (show, func(), error) {
	lines, done, err := OpenLines(opts.In, opts.Err)
	return func(ctx context.Context, form *live.Attended) (answer.Result, error) {
		result, err := lines.Ask(ctx, form.Form, form.Wake)
		if err != nil && errors.Is(context.Cause(ctx), ErrInterrupted) {
			return form.Sheet.Cancel(answer.ViaPlain, answer.ByUser), nil
		}
		return result, err
	}, done, err
}

// OpenLines starts plain mode on in and stderr. A nil in stands for the terminal.
func OpenLines(in io.Reader, stderr io.Writer) (lines *plain.Lines, done func(), err error) {
	if in != nil && !terminal.Is(in) {
		return plain.New(in, stderr, false), func() {}, nil
	}
	tty, err := terminal.Open(in, stderr)
	if err != nil {
		return nil, nil, err
	}
	if terminal.Is(stderr) {
		stderr = tty.Writer()
	}
	return plain.New(tty.Reader(), stderr, true), tty.Close, nil
}

func here(ctx context.Context, request store.Request, opts Options, open func(Options) (show, func(), error)) error {
	run, done, err := open(opts)
	if err != nil {
		return fmt.Errorf("%w (%w)", place.ErrNowhere, err)
	}
	defer done()
	form := live.Attend(opts.Store, request, opts.Fresh, opts.UI)
	if claim := form.Claim(); claim != nil {
		defer claim.Release()
	}
	result, err := run(ctx, form)
	if errors.Is(err, context.DeadlineExceeded) {
		result = form.Sheet.Pending()
	} else if err != nil {
		result = form.Sheet.Cancel("", answer.Aborted)
	}
	result, remark := form.Finish(result)
	if remark != "" {
		opts.Say(remark)
	} else if errors.Is(err, plain.ErrNoReply) {
		return fmt.Errorf("%w (%w)", place.ErrNowhere, err)
	}
	return deliver(form.Claim(), result, timedOut(ctx), opts)
}
