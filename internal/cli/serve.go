package cli

import (
	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/pi"
)

func (a *app) bridgeCommand() *cobra.Command {
	return &cobra.Command{
		Use: "bridge", Short: "Serve the pi extension on stdio", Hidden: true, Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			ctx, stop := untilSignal()
			defer stop()
			return pi.Serve(ctx, a.In, a.Out)
		},
	}
}
