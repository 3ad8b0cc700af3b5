package cli

import (
	"github.com/spf13/cobra"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/broker"
	"github.com/parley/parley/internal/cli/demo"
)

func (a *app) demoCommand() *cobra.Command {
	command := &cobra.Command{Use: "demo", Short: "Try parley with a built-in form", Args: cobra.NoArgs}
	flags := addAskFlags(command)
	command.RunE = func(*cobra.Command, []string) error {
		parsed, warnings, err := form.Parse(demo.Form)
		if err != nil {
			return err
		}
		return a.ask(flags, broker.Asking{Form: parsed, Warnings: warnings, Demo: true})
	}
	return command
}
