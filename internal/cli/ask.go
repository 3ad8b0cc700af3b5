package cli

import (
	"github.com/spf13/cobra"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/demo"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/terminal"
	"github.com/parley/parley/internal/wizard"
)

type askOptions struct {
	format, ui *choice
	review     bool
}

func (a *app) askCommand() *cobra.Command {
	return a.asking(&cobra.Command{
		Use: "ask [FILE|-]", Short: "Ask a form and print the result", Args: cobra.MaximumNArgs(1),
	}, a.readForm)
}

func (a *app) demoCommand() *cobra.Command {
	return a.asking(&cobra.Command{
		Use: "demo", Short: "Ask a built-in form that shows every feature", Args: cobra.NoArgs,
	}, func([]string) (form.Form, []form.Warning, error) { return form.Parse(demo.Form) })
}

func (a *app) asking(command *cobra.Command, read func([]string) (form.Form, []form.Warning, error)) *cobra.Command {
	opts := askOptions{
		format: addChoice(command, "format", "how to print the result", "json", "text"),
		ui:     addChoice(command, "ui", "where to show the form", "auto", "terminal"),
	}
	command.Flags().BoolVar(&opts.review, "review", false, "show the review even for one question")
	command.RunE = func(_ *cobra.Command, args []string) error {
		parsed, warnings, err := read(args)
		if err != nil {
			return err
		}
		return a.ask(sheet.New(sheet.NewID(), parsed, warnings), opts)
	}
	return command
}

func (a *app) ask(s *sheet.Sheet, opts askOptions) error {
	none := &failure{exitNoSurface, "the form was not shown: there is no terminal", "run parley in a terminal"}
	if opts.ui.value == "auto" && !terminal.Is(a.In) && !terminal.Is(a.Err) {
		return none
	}
	tty, err := terminal.Open(a.In, a.Err)
	if err != nil {
		return none
	}
	defer tty.Close()
	ctx, stop := untilSignal()
	defer stop()
	w := wizard.New(s, wizard.Options{Theme: tty.Theme, Review: opts.review, Editor: true})
	if tty.Run(ctx, w, nil) != nil {
		return a.printResult(s.Cancel(answer.ViaTerminal, answer.Aborted), opts.format)
	}
	return a.printResult(w.Result(), opts.format)
}

func (a *app) printResult(result answer.Result, format *choice) error {
	a.code = map[answer.Status]int{
		answer.Submitted: exitDone, answer.Pending: exitPending, answer.Returned: exitReturned, answer.Cancelled: exitCancelled,
	}[result.Status]
	if format.value == "text" {
		return a.print(result.Text())
	}
	return a.printJSON(result)
}
