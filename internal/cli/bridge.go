package cli

import (
	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/cli/demo"
	"github.com/parley/parley/internal/door/pi"
	"github.com/parley/parley/internal/osutil"
)

func (a *app) bridgeCommand() *cobra.Command {
	command := &cobra.Command{Use: "bridge", Short: "Serve the pi extension on stdio", Hidden: true, Args: cobra.NoArgs}
	command.RunE = func(*cobra.Command, []string) error {
		osutil.DelayStops()
		ctx, stop := untilSignal()
		defer stop()
		forms := a.brokerForAsking()
		defer forms.Close()
		return pi.Serve(ctx, a.In, a.Out, pi.Options{Broker: forms, Demo: demo.Form})
	}
	return command
}
