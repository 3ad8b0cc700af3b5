package direct

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/broker"
	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/surface/plain"
	"github.com/parley/parley/internal/surface/wizard"
	"github.com/parley/parley/internal/tui/terminal"
)

// ErrInterrupted, as the cause of a context's end, stands for the person's Ctrl+C.
var ErrInterrupted = errors.New("interrupted")

// ResolveUI turns auto into the caller's own terminal, if stdin or stderr is one.
// Being able to open /dev/tty is not enough, because an agent's child often can.
func ResolveUI(ui string, stdin io.Reader, stderr io.Writer) string {
	switch {
	case ui != place.Auto || !terminal.Is(stdin) && !terminal.Is(stderr):
		return ui
	case plain.Wanted(os.Getenv):
		return place.Plain
	}
	return place.Terminal
}

// ownScreen opens the caller's terminal. The screen is nil for a UI that is somewhere else.
func ownScreen(ui string, in io.Reader, stderr io.Writer) (screen broker.Screen, done func(), err error) {
	switch ui {
	case place.Terminal:
		tty, err := terminal.Open(in, stderr)
		if err != nil {
			return nil, nil, err
		}
		return inWizard(tty), tty.Close, nil
	case place.Plain:
		lines, done, err := plain.Open(in, stderr)
		return inPlainMode(lines), done, err
	}
	return nil, func() {}, nil
}

func inWizard(tty *terminal.Terminal) broker.Screen {
	return func(ctx context.Context, form *broker.OpenForm) (answer.Result, error) {
		w := wizard.NewLive(form.Sheet, form, wizard.Options{Theme: tty.Theme, OwnsTerminal: true})
		err := tty.Run(ctx, w, form.Wake)
		return w.Result(), err
	}
}

func inPlainMode(lines *plain.Lines) broker.Screen {
	return func(ctx context.Context, form *broker.OpenForm) (answer.Result, error) {
		result, err := lines.Ask(ctx, form)
		switch {
		case err != nil && errors.Is(context.Cause(ctx), ErrInterrupted):
			// Plain mode has no raw terminal, so Ctrl+C arrives as a signal.
			return form.Sheet.Cancelled(answer.ViaPlain), nil
		case errors.Is(err, plain.ErrNoReply):
			return result, fmt.Errorf("%w (%w)", place.ErrNowhere, err)
		}
		return result, err
	}
}
