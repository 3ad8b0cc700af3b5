package cli

import (
	"cmp"
	"context"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/cli/demo"
	"github.com/parley/parley/internal/door/direct"
	"github.com/parley/parley/internal/store"
)

var exitCodes = map[answer.Status]int{
	answer.Submitted: exitDone, answer.Pending: exitPending, answer.Returned: exitReturned, answer.Cancelled: exitCancelled,
}

// waitFlags are the flags of a command that waits for a result and prints it.
type waitFlags struct {
	command *cobra.Command
	format  *choice
	wait    time.Duration
}

func addWaitFlags(command *cobra.Command) *waitFlags {
	flags := &waitFlags{command: command, format: addChoice(command, "format", "how to print the result", "json", "text")}
	command.Flags().DurationVar(&flags.wait, "wait", 0, "print a pending result after this long, such as 90s (default: wait for ever)")
	return flags
}

func addUIFlag(command *cobra.Command) *choice {
	return addChoice(command, "ui", "where to show the form", place.Auto, place.Terminal, place.Plain, place.Popup, place.Browser, place.Inbox)
}

// waiting runs an asking until a signal or --wait ends it, and prints its result.
func (a *app) waiting(flags *waitFlags, opts direct.Options, run func(context.Context, direct.Options) error) error {
	ctx, stop := untilSignal()
	defer stop()
	if flags.command.Flags().Changed("wait") {
		ctx, stop = context.WithTimeout(ctx, flags.wait)
		defer stop()
	}
	opts.In, opts.Err, opts.Say = a.In, a.Err, a.say
	opts.Deliver = func(result answer.Result) error { return a.printResult(result, flags.format) }
	return run(ctx, opts)
}

func (a *app) printResult(result answer.Result, format *choice) error {
	if a.code = exitCodes[result.Status]; format.value == "text" {
		return a.print(result.Text())
	}
	return a.printJSON(result)
}

func (a *app) askCommand() *cobra.Command {
	return a.asking(&cobra.Command{
		Use: "ask [FILE|-]", Short: "Ask a form and print the result", Args: cobra.MaximumNArgs(1),
	}, func(args []string) (store.Request, error) { return a.request(a.readForm(args)) })
}

func (a *app) demoCommand() *cobra.Command {
	return a.asking(&cobra.Command{
		Use: "demo", Short: "Ask a built-in form that shows every feature", Args: cobra.NoArgs,
	}, func([]string) (store.Request, error) {
		request, err := a.request(form.Parse(demo.Form))
		request.Demo = true
		return request, err
	})
}

func (a *app) request(parsed form.Form, warnings []form.Warning, err error) (store.Request, error) {
	if err != nil {
		return store.Request{}, err
	}
	return store.NewRequest(store.Body{Form: parsed, Warnings: warnings}, origin()), nil
}

func origin() store.Origin {
	directory, _ := os.Getwd()
	return store.OriginOf(directory, cmp.Or(os.Getenv("PARLEY_AGENT"), "shell"), "")
}

func (a *app) asking(command *cobra.Command, read func(args []string) (store.Request, error)) *cobra.Command {
	flags, ui := addWaitFlags(command), addUIFlag(command)
	review := command.Flags().Bool("review", false, "show the review even for one question")
	fresh := command.Flags().Bool("fresh", false, "start without an earlier draft")
	command.RunE = func(_ *cobra.Command, args []string) error {
		request, err := read(args)
		if err != nil {
			return err
		}
		request.Review = request.Review || *review
		opts := direct.Options{Store: a.storeIfAny(), UI: ui.value, Fresh: *fresh}
		return a.waiting(flags, opts, func(ctx context.Context, opts direct.Options) error { return direct.Run(ctx, request, opts) })
	}
	return command
}
