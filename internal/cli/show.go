package cli

import (
	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/surface/report"
)

func (a *app) showCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "show ID|--unsent",
		Short: "Print a form, its result or draft, and any text that was not sent",
		Args:  cobra.MaximumNArgs(1),
	}
	asJSON := command.Flags().Bool("json", false, "print JSON")
	unsent := command.Flags().Bool("unsent", false, "show every form that has ended and has unsent text")
	command.RunE = a.withStore(func(st *store.Store, args []string) error {
		if *unsent == (len(args) == 1) {
			return usageError("`parley inbox --json` lists the waiting forms, and `parley decisions` the past ones", "name one form, or give --unsent")
		}
		if *unsent {
			return a.showUnsent(st, *asJSON)
		}
		shown, err := report.Of(st, store.IDOf(args[0]))
		switch {
		case err != nil:
			return err
		case *asJSON:
			return a.printJSON(shown)
		}
		return a.print(shown.Text())
	})
	return command
}

func (a *app) showUnsent(st *store.Store, asJSON bool) error {
	all := []report.Report{}
	text := ""
	for _, form := range st.WithUnsent() {
		shown, err := report.Of(st, form.ID)
		st.Report(err)
		if err == nil {
			all = append(all, shown)
			text += shown.UnsentText()
		}
	}
	if asJSON {
		return a.printJSON(all)
	}
	if len(all) == 0 {
		a.say("no form has unsent text")
	}
	return a.print(text)
}
