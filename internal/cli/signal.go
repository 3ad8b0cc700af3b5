package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/parley/parley/internal/door/direct"
)

// untilSignal is a context that ends when the process is told to. A write to
// a closed stdout then fails rather than killing the process.
func untilSignal() (context.Context, context.CancelFunc) {
	surviveClosedStdout()
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	go func() {
		select {
		case received := <-signals:
			var cause error
			if received == os.Interrupt {
				cause = direct.ErrInterrupted
			}
			cancel(cause)
		case <-ctx.Done():
		}
	}()
	return ctx, func() {
		signal.Stop(signals)
		cancel(nil)
	}
}

func surviveClosedStdout() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }
