package cli

import (
	"cmp"
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/broker"
	"github.com/parley/parley/internal/door/direct"
	"github.com/parley/parley/internal/store"
)

const askHelp = `Shows a form, waits for the answers and prints the result. The form is JSON, from a file or from stdin.
"parley schema" describes its fields.`

const askExample = `  echo '{"prompt": "Which database?", "options": ["Postgres", "SQLite"]}' | parley ask --format text`

func (a *app) askCommand() *cobra.Command {
	command := &cobra.Command{Use: "ask [FILE|-]", Short: "Ask a form and print the result", Args: cobra.MaximumNArgs(1)}
	command.Long = askHelp
	command.Example = askExample
	flags := addAskFlags(command)
	command.RunE = func(_ *cobra.Command, args []string) error {
		go warmUp()
		parsed, warnings, err := a.readForm(args)
		if err != nil {
			return err
		}
		return a.ask(flags, broker.Asking{Form: parsed, Warnings: warnings})
	}
	return command
}

// warmUp runs on another core while the form is read. It does what later steps would do on first use, before the first frame.
func warmUp() {
	surviveClosedStdout() // The first signal that is asked for starts two threads.
	store.WarmUp()
}

// ask asks a form on behalf of the shell in the working directory.
func (a *app) ask(flags *askFlags, asking broker.Asking) error {
	asking.Review = flags.review
	asking.Directory = workingDirectory()
	asking.Agent = cmp.Or(os.Getenv("PARLEY_AGENT"), "shell")
	forms := a.brokerForAsking()
	defer forms.Close()
	return a.throughDoor(flags.waitFlags, a.doorOf(flags, forms), func(ctx context.Context, door direct.Options) error {
		return direct.Ask(ctx, asking, door)
	})
}
