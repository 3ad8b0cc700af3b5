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
	"github.com/parley/parley/internal/text/safe"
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

// ownScreen is the caller's terminal. Its show is nil for a UI that is somewhere else.
type ownScreen struct {
	show broker.Screen
	// person is read by the person alone, unlike stderr, which the asker may read. It is nil for a script.
	person io.Writer
	close  func()
}

func openScreen(ui string, in io.Reader, stderr io.Writer) (ownScreen, error) {
	switch ui {
	case place.Terminal:
		tty, err := terminal.Open(in, stderr)
		if err != nil {
			return ownScreen{}, err
		}
		return ownScreen{inWizard(tty), tty.Writer(), tty.Close}, nil
	case place.Plain:
		lines, done, err := plain.Open(in, stderr)
		if err != nil {
			return ownScreen{}, err
		}
		return ownScreen{inPlainMode(lines), lines.Terminal(), done}, nil
	}
	return ownScreen{close: func() {}}, nil
}

func (s ownScreen) showUnsent(unsent broker.Unsent) {
	if s.person != nil && !unsent.Empty() {
		// If the terminal is gone, the store still has the text.
		_, _ = fmt.Fprintf(s.person, "\n%s\n", safe.Text(unsent.String()))
	}
}

func inWizard(tty *terminal.Terminal) broker.Screen {
	return func(ctx context.Context, form *broker.OpenForm) (answer.Result, error) {
		w := wizard.NewLive(form.Sheet, form, wizard.Options{Theme: tty.Theme, OwnsTerminal: true, Desk: place.DeskFor(form)})
		w.GuardEnter(form.LastCloseOn(terminal.Session()))
		defer form.NoteCloseOn(terminal.Session())
		err := tty.Run(ctx, w, form.Wake)
		return w.Result(), err
	}
}

func inPlainMode(lines *plain.Lines) broker.Screen {
	return func(ctx context.Context, form *broker.OpenForm) (answer.Result, error) {
		if lines.OnTerminal() {
			lines.GuardEnter(form.LastCloseOn(terminal.Session()))
			defer form.NoteCloseOn(terminal.Session())
		}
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
