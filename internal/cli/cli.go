// Package cli is parley's command line: flags, streams and exit codes.
package cli

import (
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/surface/plain"
	"github.com/parley/parley/internal/text/safe"
)

// The exit codes.
const (
	exitDone      = 0
	exitFailure   = 1
	exitUsage     = 2
	exitNoSurface = 3
	exitPending   = 4
	exitReturned  = 5
	exitCancelled = 130
)

// Streams are the process's standard streams.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// app is what the commands share.
type app struct {
	Streams
	storeFlags
	settings *config.File
	atStart  config.Settings // This is what the settings file said when the command began.
	unsaid   []string        // These mistakes and warnings of that file are still to be said.
	code     int             // This is the exit code of a command that did not fail.
}

// failure is an error with its exit code and, where there is one, the fix.
type failure struct {
	code          int
	message, hint string
}

func (f *failure) Error() string {
	if f.hint == "" {
		return f.message
	}
	return f.message + "\n  hint: " + f.hint
}

func usageError(hint, format string, args ...any) error {
	return &failure{exitUsage, fmt.Sprintf(format, args...), hint}
}

// Main runs a command and returns its exit code.
func Main(args []string, streams Streams) (code int) {
	defer func() {
		// Go's own code for a panic is 2, which would read as bad input.
		if cause := recover(); cause != nil {
			_, _ = fmt.Fprintf(streams.Err, "parley: internal error: %s\n%s", safe.Text(fmt.Sprint(cause)), debug.Stack())
			code = exitFailure
		}
	}()
	a := &app{Streams: streams, settings: config.FindFile()}
	root := a.root()
	root.SetArgs(args)
	started := false
	root.PersistentPreRun = func(command *cobra.Command, _ []string) {
		started = true
		a.takeSettings(command)
	}
	defer a.sayFindings()
	command, err := root.ExecuteC()
	if err == nil {
		return a.code
	}
	if !started {
		err = usageError("see `"+command.CommandPath()+" --help`", "%s", strings.TrimSpace(err.Error()))
	}
	return a.report(err)
}

// version is set by a release build.
var version string

func currentVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

// Commands is the command tree, for writing its documentation.
func Commands() *cobra.Command { return new(app).root() }

const overview = `parley shows a form of questions from an AI coding agent or a script, and returns one exact result.
Try "parley demo", then "parley setup --all" to add it to your agents.

Exit codes: 0 submitted or done, 1 failure, 2 bad input or usage, 3 no way to show the form,
4 pending, 5 sent back, 130 cancelled.`

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:           "parley",
		Short:         "Ask a person several structured questions at once",
		Long:          overview,
		Version:       currentVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetIn(a.In)
	root.SetOut(a.Out)
	root.SetErr(a.Err)
	a.addTo(root)
	root.AddCommand(
		a.demoCommand(), a.askCommand(), a.checkCommand(), a.schemaCommand(),
		a.inboxCommand(), a.webCommand(), a.waitCommand(), a.showCommand(), a.cancelCommand(), a.answerCommand(),
		a.decisionsCommand(), a.amendCommand(), a.forgetCommand(), a.pairCommand(), a.devicesCommand(),
		a.setupCommand(), a.configCommand(), a.doctorCommand(), a.mcpCommand(), a.bridgeCommand(), a.hookCommand(), a.linkCommand(),
		a.notifierCommand(), a.keepBinaryCommand(),
	)
	return root
}

func (a *app) report(err error) int {
	if refused, ok := errors.AsType[*form.Error](err); ok {
		for line := range strings.SplitSeq(refused.Error(), "\n") {
			if !strings.HasPrefix(line, " ") {
				line = "parley: " + line
			}
			_, _ = fmt.Fprintln(a.Err, line)
		}
		return exitUsage
	}
	a.say(err.Error())
	switch known, ok := errors.AsType[*failure](err); {
	case ok:
		return known.code
	case errors.Is(err, place.ErrNowhere), errors.Is(err, plain.ErrNoReply):
		return exitNoSurface
	case errors.Is(err, store.ErrUnknown):
		_, _ = fmt.Fprintln(a.Err, "  hint: `parley inbox --json` lists the waiting forms, and `parley decisions` the past ones")
		return exitUsage
	}
	return exitFailure
}

// say writes a message on stderr.
func (a *app) say(message string) { _, _ = fmt.Fprintln(a.Err, "parley: "+safe.Text(message)) }

func (a *app) print(text string) error {
	if _, err := io.WriteString(a.Out, text); err != nil {
		return fmt.Errorf("cannot write the output: %w", err)
	}
	return nil
}

func (a *app) printJSON(v any) error {
	data, err := safe.JSON(v, "  ")
	if err != nil {
		return err
	}
	return a.print(string(data))
}
