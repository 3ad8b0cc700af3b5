package cli

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/door/direct"
	"github.com/parley/parley/internal/door/mcp"
	"github.com/parley/parley/internal/door/pi"
)

func (a *app) mcpCommand() *cobra.Command {
	command := &cobra.Command{Use: "mcp", Short: "Serve agents over MCP on stdio", Args: cobra.NoArgs}
	ui := addUIFlag(command)
	slice := command.Flags().Duration("wait", 0, "how long one call waits (default: chosen by host)")
	command.RunE = func(*cobra.Command, []string) error {
		if ui.value == place.Terminal || ui.value == place.Plain {
			return usageError("use auto, inbox, popup or browser", "the MCP server cannot use --ui %s: the terminal is the agent's", ui.value)
		}
		opts := mcp.Options{Store: a.storeIfAny(), UI: ui.value, Version: command.Root().Version}
		if command.Flags().Changed("wait") {
			opts.Slice = slice
		}
		var err error
		if opts.Directory, err = os.Getwd(); err != nil {
			return err
		}
		if opts.Store == nil {
			scratch, remove, err := direct.Scratch()
			if err != nil {
				return err
			}
			defer remove()
			opts.Store = scratch
		}
		ctx, stop := untilSignal()
		defer stop()
		return mcp.Serve(ctx, a.In, a.Out, opts)
	}
	return command
}

func (a *app) bridgeCommand() *cobra.Command {
	return &cobra.Command{
		Use: "bridge", Short: "Serve the pi extension on stdio", Hidden: true, Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			ctx, stop := untilSignal()
			defer stop()
			return pi.Serve(ctx, a.In, a.Out, a.storeIfAny())
		},
	}
}
