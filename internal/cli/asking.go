package cli

import (
	"context"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/broker"
	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/door/direct"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/text/safe"
	"github.com/parley/parley/internal/tui/terminal"
)

// This file holds what the commands that ask or wait have in common.

var exitCodes = map[answer.Status]int{
	answer.Submitted: exitDone,
	answer.Pending:   exitPending,
	answer.Returned:  exitReturned,
	answer.Cancelled: exitCancelled,
}

// waitFlags are the flags of a command that waits for a result and prints it.
type waitFlags struct {
	command *cobra.Command
	format  *choice
	wait    time.Duration
}

func addWaitFlags(command *cobra.Command) *waitFlags {
	flags := &waitFlags{command: command, format: addFormatFlag(command)}
	command.Flags().DurationVar(&flags.wait, "wait", 0, "print a pending result after this long, such as 90s (default: wait for ever)")
	return flags
}

func addFormatFlag(command *cobra.Command) *choice {
	return addChoice(command, "format", "how to print the result", "json", "text")
}

func addUIFlag(command *cobra.Command) *choice {
	return addChoice(command, "ui", "where to show the form", config.UIs...)
}

// uiOf is the flag --ui if it was given, and else what the settings file prefers for a caller with these streams.
func (a *app) uiOf(flag *choice, stdin io.Reader, stderr io.Writer) string {
	if flag.isGiven {
		return flag.value
	}
	return direct.PreferredUI(a.atStart.UI, !a.noStore, stdin, stderr)
}

// askFlags are the flags of a command that also shows the form.
type askFlags struct {
	*waitFlags
	ui     *choice
	review bool
	fresh  bool
}

func addAskFlags(command *cobra.Command) *askFlags {
	flags := &askFlags{waitFlags: addWaitFlags(command), ui: addUIFlag(command)}
	command.Flags().BoolVar(&flags.review, "review", false, "show the review even for one question")
	command.Flags().BoolVar(&flags.fresh, "fresh", false, "start a new form: take no earlier draft, and join no waiting form")
	return flags
}

func (a *app) doorOf(flags *askFlags, forms *broker.Broker) direct.Options {
	return direct.Options{Broker: forms, UI: a.uiOf(flags.ui, a.In, a.Err), Fresh: flags.fresh, AfterID: a.sayFindings}
}

// throughDoor connects the door to the process's streams, and runs a call until a signal or --wait ends it.
func (a *app) throughDoor(flags *waitFlags, door direct.Options, call func(context.Context, direct.Options) error) error {
	ctx, stop := untilSignal()
	defer stop()
	if flags.command.Flags().Changed("wait") {
		ctx, stop = context.WithTimeout(ctx, flags.wait)
		defer stop()
	}
	if direct.ResolveUI(door.UI, a.In, a.Err) != place.Terminal {
		osutil.DelayStops()
	}
	door.In = a.In
	door.Err = a.Err
	door.Say = a.say
	door.Limit = limitFor(a.Out)
	door.Deliver = func(delivery broker.Delivery) error { return a.printResult(delivery, flags.format) }
	return call(ctx, door)
}

// limitFor sets no limit for a terminal or a regular file. Anything else may lead to an agent, whose host cuts long output.
func limitFor(out io.Writer) broker.Limit {
	if terminal.Is(out) || isRegularFile(out) {
		return broker.Limit{}
	}
	return broker.DefaultLimit
}

func isRegularFile(out io.Writer) bool {
	file, isFile := out.(*os.File)
	if !isFile {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode().IsRegular()
}

func (a *app) printResult(delivery broker.Delivery, format *choice) error {
	a.code = exitCodes[delivery.Result.Status]
	if format.value == "text" {
		defer a.sayWhatTextLeavesOut(delivery.Result)
		return a.print(delivery.Text())
	}
	return a.printJSON(delivery.Result)
}

// sayWhatTextLeavesOut tells the person of each attachment that only JSON could have carried.
func (a *app) sayWhatTextLeavesOut(result answer.Result) {
	for _, answered := range result.Answers {
		for _, attached := range answered.Attachments {
			if attached.Data != nil {
				a.say(`"` + safe.Line(attached.Name) + `" was not passed on, because nothing is stored and a text result cannot hold a file. ` +
					"Save it, and give the agent its path.")
			}
		}
	}
}
