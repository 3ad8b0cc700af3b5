package cli

import (
	"bufio"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/decisions"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/text/safe"
	"github.com/parley/parley/internal/tui/terminal"
)

// textListLimit keeps a list for reading short; an export is whole.
const textListLimit = 50

func (a *app) decisionsCommand() *cobra.Command {
	command := &cobra.Command{Use: "decisions [QUERY]", Short: "List and search the past answers in this project"}
	format := addChoice(command, "format", "how to print them", "text", "json", "markdown")
	asJSON := command.Flags().Bool("json", false, "the same as --format json")
	all := command.Flags().Bool("all", false, "search every project")
	limit := command.Flags().Uint("limit", 0, "list at most this many; 0 is all (default 50 as text, else all)")
	off := command.Flags().Bool("off", false, "stop recording and offering decisions")
	on := command.Flags().Bool("on", false, "start again")
	command.RunE = a.withStore(func(st *store.Store, args []string) error {
		if *on && *off {
			return usageError("give one of them", "--on and --off contradict each other")
		} else if *on || *off {
			return st.SetRemembering(*on)
		}
		query := store.Query{Words: strings.Join(args, " "), Limit: int(*limit)}
		if !*all {
			query.Project = origin().Project
		}
		if *asJSON {
			format.value = "json"
		}
		if format.value == "text" && !command.Flags().Changed("limit") {
			query.Limit = textListLimit
		}
		return a.printDecisions(st, query, format.value)
	})
	return command
}

func (a *app) printDecisions(st *store.Store, query store.Query, format string) error {
	found, more := st.Decisions(query)
	if !st.Remembering() {
		a.say("decisions are not being recorded; `parley decisions --on` starts again")
	}
	if more > 0 {
		defer a.say(fmt.Sprintf("%d more match; narrow the query, or use --limit 0", more))
	}
	switch {
	case format == "json":
		return a.printJSON(decisions.Rows(found))
	case format == "markdown":
		return a.print(decisions.Markdown(found, query.Project == ""))
	case len(found) == 0:
		a.say("no decision matches")
	}
	return a.print(decisions.Text(found, query.Project == ""))
}

func (a *app) amendCommand() *cobra.Command {
	return a.asking(&cobra.Command{
		Use: "amend ID", Short: "Reopen a past form to change its answers", Args: cobra.ExactArgs(1),
	}, func(args []string) (store.Request, error) {
		st, err := a.store()
		if err != nil {
			return store.Request{}, err
		}
		if a.noStore {
			return store.Request{}, usageError("leave out --no-store", "an amendment has to be stored")
		}
		request, err := st.Amendment(store.IDOf(args[0]))
		if errors.Is(err, store.ErrNotSubmitted) {
			err = usageError("`parley decisions` lists the forms that were", "%v", err)
		}
		return request, err
	})
}

func (a *app) forgetCommand() *cobra.Command {
	command := &cobra.Command{Use: "forget ID|--all", Short: "Delete a form and its answers for good", Args: cobra.MaximumNArgs(1)}
	all := command.Flags().Bool("all", false, "delete every form and decision of every project")
	yes := command.Flags().Bool("yes", false, "do not ask first")
	command.RunE = a.withStore(func(st *store.Store, args []string) error {
		if *all == (len(args) == 1) {
			return usageError("`parley decisions` lists the ids", "name one form, or give --all")
		}
		what, forget := "every form and decision of every project, waiting forms too", st.ForgetAll
		if !*all {
			id := store.IDOf(args[0])
			title, err := st.Title(id)
			if errors.Is(err, store.ErrUnknown) {
				return err
			}
			what, forget = `"`+safe.Line(title)+`" and its answers`, func() error { return st.Forget(id) }
		}
		if !*yes {
			if err := a.confirm("Delete " + what + "?"); err != nil {
				return err
			}
		}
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
	if reply = strings.ToLower(strings.TrimSpace(reply)); reply != "y" && reply != "yes" {
		return &failure{exitCancelled, "nothing was deleted", ""}
	}
	return nil
}
