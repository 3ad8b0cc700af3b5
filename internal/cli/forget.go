package cli

import (
	"bufio"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/decisions"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/text/safe"
	"github.com/parley/parley/internal/tui/terminal"
)

func (a *app) forgetCommand() *cobra.Command {
	command := &cobra.Command{Use: "forget ID|--all", Short: "Delete a form and its answers for good", Args: cobra.MaximumNArgs(1)}
	all := command.Flags().Bool("all", false, "delete every form and decision of every project")
	yes := command.Flags().Bool("yes", false, "do not ask first")
	command.RunE = a.withStore(func(st *store.Store, args []string) error {
		if *all == (len(args) == 1) {
			return usageError("`parley decisions` lists the ids", "name one form, or give --all")
		}
		what := "every form and decision of every project, waiting forms too"
		forget := st.ForgetAll
		if !*all {
			id := store.IDOf(args[0])
			title, err := decisions.Title(st, id)
			if errors.Is(err, store.ErrUnknown) {
				return err
			}
			what = `"` + safe.Line(title) + `" and its answers`
			forget = func() error { return decisions.Forget(st, id) }
		}
		if !*yes {
			if err := a.confirm("Delete " + what + "?"); err != nil {
				return err
			}
		}
		osutil.DelayStops()
		if err := forget(); err != nil {
			return err
		}
		return a.print("Deleted " + what + ".\n")
	})
	return command
}

func (a *app) confirm(question string) error {
	if !terminal.Is(a.In) {
		return usageError("add --yes", "nothing was deleted: there is no terminal to ask on")
	}
	_, _ = fmt.Fprint(a.Err, question+" [y/N] ")
	reply, _ := bufio.NewReader(a.In).ReadString('\n')
	reply = strings.ToLower(strings.TrimSpace(reply))
	if reply != "y" && reply != "yes" {
		return &failure{exitCancelled, "nothing was deleted", ""}
	}
	return nil
}
