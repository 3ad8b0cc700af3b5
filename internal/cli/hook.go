package cli

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/door/hook"
	"github.com/parley/parley/internal/osutil"
)

func (a *app) hookCommand() *cobra.Command {
	command := &cobra.Command{
		Use:    "hook claude|opencode",
		Short:  "Make a host's own question a form too",
		Hidden: true,
		Args:   cobra.ArbitraryArgs,
	}
	// This command never fails, because a host may take an exit code for an answer to its question.
	command.Run = func(_ *cobra.Command, args []string) {
		osutil.DelayStops()
		untilTold, stop := untilSignal()
		defer stop()
		ctx, hostIsGone := context.WithCancel(untilTold)
		defer hostIsGone()
		if output, isFile := a.Out.(*os.File); isFile {
			osutil.OnHangUp(output, hostIsGone)
		}
		forms := a.brokerForAsking()
		defer forms.Close()
		if err := hook.Serve(ctx, args, a.In, a.Out, forms); err != nil {
			a.say(err.Error())
		}
	}
	return command
}
