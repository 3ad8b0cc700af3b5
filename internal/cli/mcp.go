package cli

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/door/mcp"
	"github.com/parley/parley/internal/host"
	"github.com/parley/parley/internal/osutil"
)

func (a *app) mcpCommand() *cobra.Command {
	command := &cobra.Command{Use: "mcp", Short: "Serve agents over MCP on stdio", Args: cobra.NoArgs}
	ui := addChoice(command, "ui", "where to show the form", place.Auto, place.Inbox, place.Pane, place.Popup, place.Browser)
	ui.unlisted = []string{place.Terminal, place.Plain}
	slice := command.Flags().Duration("wait", 0, "how long one call waits (default: depends on the agent)")
	named := command.Flags().String("directory", "", "the project's folder, for an agent that starts the server elsewhere")
	plugin := addChoice(command, "plugin", "the agent whose plugin starts this server", host.PluginHosts()...)
	command.Flag("plugin").Hidden = true
	command.RunE = func(*cobra.Command, []string) error {
		if ui.value == place.Terminal || ui.value == place.Plain {
			return usageError("use auto, inbox, pane, popup or browser", "the MCP server cannot use --ui %s: the terminal is the agent's", ui.value)
		}
		if plugin.isGiven {
			a.storeAsTheServerOf(plugin.value)
		}
		forms := a.brokerForAsking()
		defer forms.Close()
		opts := mcp.Options{Broker: forms, UI: a.uiOf(ui, nil, nil), WorkingDirectory: workingDirectory, Version: command.Root().Version, Warn: a.say}
		opts.NamedDirectory = a.namedDirectory(*named)
		opts.Plugin = plugin.isGiven
		opts.NoTools = plugin.isGiven && a.pluginGivesWay(plugin.value)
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

// pluginGivesWay reports whether the host also runs the user's own server, whose tools are then the only ones.
func (a *app) pluginGivesWay(hostName string) bool {
	agent, opts, known := runningHost(hostName)
	if !known || !agent.PluginGivesWay(opts) {
		return false
	}
	a.say("the plugin offers no tools, because your own entry for parley has them")
	return true
}

// workingDirectory is "" for a directory that is gone, which only leaves the project unknown.
func workingDirectory() string {
	directory, _ := os.Getwd()
	return directory
}

// namedDirectory only warns of a folder that is no project, because an editor with no folder open passes one.
func (a *app) namedDirectory(given string) string {
	if given == "" {
		return ""
	}
	home, _ := os.UserHomeDir()
	directory, _ := filepath.Abs(osutil.WithoutTilde(given, home))
	if osutil.UnknownProject(directory) != "" {
		a.say("--directory " + given + " is not a project's folder, so it is ignored")
	}
	return directory
}
