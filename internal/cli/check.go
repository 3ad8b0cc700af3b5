package cli

import (
	"github.com/spf13/cobra"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/files"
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
			aboutFiles, err := files.Check(parsed, workingDirectory())
			if err != nil {
				return err
			}
			return a.printJSON(struct {
				Form     form.Form      `json:"form"`
				Warnings []form.Warning `json:"warnings"`
			}{parsed, append(warnings, aboutFiles...)})
		},
	}
}
