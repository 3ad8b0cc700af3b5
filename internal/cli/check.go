package cli

import (
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/tui/terminal"
)

func (a *app) checkCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "check [FILE|-]",
		Short: "Print a form as parley reads it, with its warnings",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			parsed, warnings, err := a.readForm(args)
			if err != nil {
				return err
			}
			return a.printJSON(struct {
				Form     form.Form      `json:"form"`
				Warnings []form.Warning `json:"warnings"`
			}{parsed, warnings})
		},
	}
}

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

func (a *app) readForm(args []string) (form.Form, []form.Warning, error) {
	data, err := a.readInput(args)
	if err != nil {
		return form.Form{}, nil, err
	}
	return form.Parse(data)
}

// readInput reads the file that args names, or stdin, up to one byte past the limit.
func (a *app) readInput(args []string) ([]byte, error) {
	const hint = "name a JSON file, or pipe one in"
	in := a.In
	switch {
	case len(args) == 0 && terminal.Is(a.In):
		return nil, usageError(hint+"; `parley demo` shows an example form", "no input was given")
	case len(args) > 0 && args[0] != "-":
		file, err := os.Open(args[0])
		if err != nil {
			return nil, usageError(hint, "cannot read %s: %v", args[0], errors.Unwrap(err))
		}
		defer func() { _ = file.Close() }()
		in = file
	case !terminal.Is(a.In):
		a.In = nil // used up: replies must come from the terminal
	}
	data, err := io.ReadAll(io.LimitReader(in, form.MaxBytes+1))
	if err != nil {
		return nil, usageError(hint, "%v", err)
	}
	return data, nil
}
