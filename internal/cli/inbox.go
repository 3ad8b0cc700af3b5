package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/door/direct"
	"github.com/parley/parley/internal/live"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/surface/inbox"
	"github.com/parley/parley/internal/tui/terminal"
)

func (a *app) inboxCommand() *cobra.Command {
	command := &cobra.Command{Use: "inbox", Short: "Answer the waiting forms of all agents", Args: cobra.NoArgs}
	asJSON := command.Flags().Bool("json", false, "list the waiting forms and exit")
	ui := addChoice(command, "ui", "how to show the inbox", place.Auto, place.Terminal, place.Plain)
	popup := command.Flags().String("popup", "", "show this form and those queued behind it, then exit")
	command.Flags().Lookup("popup").Hidden = true
	command.RunE = a.withStore(func(st *store.Store, _ []string) error {
		if st.Sweep(); *asJSON {
			return a.printWaiting(st)
		}
		ctx, stop := untilSignal()
		defer stop()
		switch direct.Local(ui.value, a.In, a.Err) {
		case place.Plain:
			if lines, done, err := direct.OpenLines(a.In, a.Err); err == nil {
				defer done()
				return inbox.RunPlain(ctx, st, lines, *popup)
			}
		case place.Terminal:
			if tty, err := terminal.Open(a.In, a.Err); err == nil {
				defer tty.Close()
				return inbox.Run(ctx, st, tty, *popup)
			}
		}
		return &failure{exitNoSurface, "the inbox needs a terminal", "`parley inbox --json` lists the waiting forms"}
	})
	return command
}

func (a *app) printWaiting(st *store.Store) error {
	type row struct {
		ID            string    `json:"id"`
		Title         string    `json:"title"`
		Project       string    `json:"project"`
		Branch        string    `json:"branch"`
		Agent         string    `json:"agent"`
		Created       time.Time `json:"created"`
		Questions     int       `json:"questions"`
		CallerWaiting bool      `json:"callerWaiting"`
	}
	rows := []row{}
	for _, f := range st.Waiting() {
		rows = append(rows, row{f.ID, f.Title, f.Project, f.Branch, f.Agent, f.Created, f.Questions, f.CallerWaiting})
	}
	return a.printJSON(rows)
}

func (a *app) waitCommand() *cobra.Command {
	command := &cobra.Command{Use: "wait ID", Short: "Collect the result of a form", Args: cobra.ExactArgs(1)}
	flags := addWaitFlags(command)
	command.RunE = a.withStore(func(st *store.Store, args []string) error {
		return a.waiting(flags, direct.Options{Store: st}, func(ctx context.Context, opts direct.Options) error {
			return direct.Wait(ctx, store.IDOf(args[0]), opts)
		})
	})
	return command
}

func (a *app) cancelCommand() *cobra.Command {
	return &cobra.Command{
		Use: "cancel ID", Short: "Withdraw a form", Args: cobra.ExactArgs(1),
		RunE: a.withStore(func(st *store.Store, args []string) error {
			request, err := st.Request(store.IDOf(args[0]))
			if err != nil {
				return err
			}
			standing, err := st.Finish(request, request.Sheet().Cancel("", answer.Aborted))
			if errors.Is(err, store.ErrEnded) && standing.Status == answer.Cancelled {
				return nil
			}
			return explainEnded(standing, err)
		}),
	}
}

func explainEnded(standing answer.Result, err error) error {
	if errors.Is(err, store.ErrEnded) {
		return &failure{exitFailure, "too late. " + live.Explain(standing), "`parley wait " + standing.ID + "` prints its result"}
	}
	return err
}

func (a *app) answerCommand() *cobra.Command {
	command := &cobra.Command{Use: "answer ID [FILE|-]", Short: "Answer a form from a script", Args: cobra.RangeArgs(1, 2)}
	format := addChoice(command, "format", "how to print the result", "json", "text")
	command.RunE = a.withStore(func(st *store.Store, args []string) error {
		request, err := st.Request(store.IDOf(args[0]))
		if err != nil {
			return err
		}
		answers, err := a.readInput(args[1:])
		if err != nil {
			return err
		}
		result, err := request.Sheet().Script(answers)
		if len(answers) > form.MaxBytes {
			err = fmt.Errorf("the answers are larger than the limit of %d MiB", form.MaxBytes>>20)
		}
		if err != nil {
			return usageError(`give {"question id": "value" or ["values"] or "text"}, and null to skip`, "%v", err)
		}
		if result, err = st.Finish(request, result); err != nil {
			return explainEnded(result, err)
		}
		return a.printResult(result, format)
	})
	return command
}
