package cli

import (
	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/text/safe"
	"github.com/parley/parley/internal/tui/terminal"
)

const configHelp = `Prints the current settings, as TOML that can be saved as the start of a settings file.
The token is left out, and so is the ntfy topic unless stdout is a terminal.
Mistakes in the file go to stderr, and make the exit code 2.`

func (a *app) configCommand() *cobra.Command {
	command := &cobra.Command{Use: "config", Short: "Print the current settings and the path of the settings file", Long: configHelp, Args: cobra.NoArgs}
	command.RunE = func(*cobra.Command, []string) error {
		inForce := a.atStart
		inForce.Store = !a.noStore
		heading := "# " + safe.Line(a.settings.Whereabouts()) + "\n"
		if inForce.Store != a.atStart.Store {
			heading += "# The value of store comes from --no-store or PARLEY_NO_STORE.\n"
		}
		if len(inForce.Mistakes) > 0 {
			a.code = exitUsage
		}
		a.unsaid = inForce.Findings()
		return a.print(heading + "\n" + inForce.TOML(terminal.Is(a.Out)))
	}
	return command
}
