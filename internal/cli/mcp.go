package cli

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/door/mcp"
	"github.com/parley/parley/internal/osutil"
)

func (a *app) mcpCommand() *cobra.Command {
	command := &cobra.Command{Use: "mcp", Short: "Serve agents over MCP on stdio", Args: cobra.NoArgs}
	ui := addUIFlag(command)
	slice := command.Flags().Duration("wait", 0, "how long one call waits (default: chosen by host)")
	command.RunE = func(*cobra.Command, []string) error {
		if ui.value == place.Terminal || ui.value == place.Plain {
			return usageError("use auto, inbox, pane, popup or browser", "the MCP server cannot use --ui %s: the terminal is the agent's", ui.value)
		}
		directory, err := os.Getwd()
		if err != nil {
			return err
		}
		forms := a.brokerForAsking()
		defer forms.Close()
		opts := mcp.Options{Broker: forms, UI: ui.value, Directory: directory, Version: command.Root().Version}
		if command.Flags().Changed("wait") {
			opts.Slice = slice
		}
		osutil.DelayStops()
		ctx, stop := untilSignal()
		defer stop()
		return mcp.Serve(ctx, a.In, a.Out, opts)
	}
	return command
}
