package cli

import (
	"github.com/spf13/cobra"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
)

func (a *app) schemaCommand() *cobra.Command {
	command := &cobra.Command{Use: "schema", Short: "Print the JSON Schema of a form, or of a result", Args: cobra.NoArgs}
	ofResult := command.Flags().Bool("result", false, "print the schema of the result")
	command.RunE = func(*cobra.Command, []string) error {
		if *ofResult {
			return a.print(string(answer.Schema()))
		}
		return a.print(string(form.Schema()))
	}
	return command
}
