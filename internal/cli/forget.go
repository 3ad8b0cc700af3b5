package cli

import (
	"bufio"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/decisions"
	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/notify"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/text/safe"
	"github.com/parley/parley/internal/tui/terminal"
)

// promptRunes is how much of a prompt a message quotes.
const promptRunes = 80

// deletion is something that can be forgotten.
type deletion struct {
	what string
	run  func() error
	// remark is said afterwards, if there is one.
	remark string
}

func (a *app) forgetCommand() *cobra.Command {
	command := &cobra.Command{Use: "forget ID|--all", Short: "Delete a form and its answers, or one answer, for good", Args: cobra.MaximumNArgs(1)}
	all := command.Flags().Bool("all", false, "delete every form and decision of every project")
	question := command.Flags().String("question", "", "delete only the answer to the question with this id, or with the number that it had on screen")
	yes := command.Flags().Bool("yes", false, "do not ask first")
	command.RunE = a.withStore(func(st *store.Store, args []string) (err error) {
		oneAnswer := command.Flags().Changed("question")
		var chosen deletion
		switch {
		case *all && oneAnswer:
			return usageError("name the form in place of --all", "--question deletes one answer of one form")
		case *all == (len(args) == 1):
			return usageError("`parley decisions` lists the ids", "name one form, or give --all")
		case *all:
			chosen = wholeDeletion(st)
		case oneAnswer:
			chosen, err = answerDeletion(st, store.IDOf(args[0]), *question)
		default:
			chosen, err = formDeletion(st, store.IDOf(args[0]))
		}
		if err != nil {
			return err
		}
		defer notify.Ensure(st, a.settings)
		return a.carryOut(chosen, *yes)
	})
	return command
}

// wholeDeletion leaves the paired devices, which like the settings hold nothing that was asked or answered.
func wholeDeletion(st *store.Store) deletion {
	chosen := deletion{what: "every form and decision of every project, waiting forms too", run: st.ForgetAll}
	if len(st.OnTheirWay()) > 0 {
		chosen.what += ", and the answers that have not reached another machine"
	}
	if devices, _ := st.Devices(); len(devices) > 0 {
		chosen.remark = "your devices stay paired; `parley devices` lists and removes them"
	}
	return chosen
}

func formDeletion(st *store.Store, id string) (deletion, error) {
	title, err := decisions.Title(st, id)
	if errors.Is(err, store.ErrUnknown) {
		return deletion{}, err
	}
	what := `"` + safe.Line(title) + `" and its answers`
	if title == "" {
		what = "form " + id + " and its answers"
	}
	if result, _ := st.Result(id); files.Attached(result) != nil {
		what += ", with its attachments, also from any later version"
	}
	chosen := deletion{what: what, run: func() error { return decisions.Forget(st, id) }}
	if h, _ := st.Header(id); h.IsRemote() {
		chosen.remark = fmt.Sprintf("that was only the copy here; %s keeps its own, as %s", h.Machine, h.RemoteID)
		if st.IsOnItsWay(id) {
			chosen.what += ", which have not reached " + h.Machine
		}
	}
	return chosen, nil
}

func answerDeletion(st *store.Store, id, question string) (deletion, error) {
	plan, err := decisions.PlanForgetting(st, id, question)
	switch {
	case errors.Is(err, decisions.ErrNoQuestion):
		return deletion{}, usageError("give --question one of those ids or numbers", "%s", err)
	case errors.Is(err, decisions.ErrWaiting):
		return deletion{}, usageError("`parley inbox` shows it, and `parley forget` without --question deletes it whole", "%s", err)
	case err != nil:
		return deletion{}, err
	}
	chosen := deletion{
		what: fmt.Sprintf(`the answer to "%s" in form %s, with its notes`, safe.Brief(plan.Prompt, promptRunes), id),
		run:  func() error { return decisions.ForgetAnswer(st, id, question) },
	}
	if plan.TakesAttachments {
		chosen.what += " and attachments, in each version that has the same answer"
	}
	if len(plan.Differing) > 0 {
		chosen.remark = "another version of the form has a different answer, which stays: " + strings.Join(plan.Differing, ", ")
	}
	return chosen, nil
}

func (a *app) carryOut(chosen deletion, confirmed bool) error {
	if !confirmed {
		if err := a.confirm("Delete " + chosen.what + "?"); err != nil {
			return err
		}
	}
	osutil.DelayStops()
	if err := chosen.run(); err != nil {
		return err
	}
	if chosen.remark != "" {
		defer a.say(chosen.remark)
	}
	return a.print("Deleted " + chosen.what + ".\n")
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
