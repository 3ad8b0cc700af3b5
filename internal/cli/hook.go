package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/door/hook"
	"github.com/parley/parley/internal/host"
	"github.com/parley/parley/internal/osutil"
)

func (a *app) hookCommand() *cobra.Command {
	command := &cobra.Command{
		Use:    "hook claude|opencode [wake]",
		Short:  "Make an agent's own question a form too, or wake its conversation",
		Hidden: true,
		Args:   cobra.ArbitraryArgs,
	}
	// This command never fails, because a host may take an exit code for an answer to its question.
	command.Run = func(_ *cobra.Command, args []string) {
		osutil.DelayStops()
		untilTold, stop := untilSignal()
		defer stop()
		ctx, hostIsGone := context.WithCancel(untilTold)
		defer hostIsGone()
		if output, isFile := a.Out.(*os.File); isFile {
			osutil.OnHangUp(output, hostIsGone)
		}
		hostName, job, _ := strings.Cut(strings.Join(args, " "), " ")
		a.storeAsTheServerOf(hostName)
		toModel := a.Err
		if job == "wake" {
			// A wake-up is all that was written to stderr, and must hold only its fixed words.
			a.Err = io.Discard
		}
		a.unsaid = a.atStart.Findings()
		forms := a.brokerForAsking()
		defer forms.Close()
		err := hook.Serve(ctx, args, a.In, a.Out, forms)
		if wakeUp, wakes := errors.AsType[hook.WakeUp](err); wakes {
			_, _ = fmt.Fprintln(toModel, wakeUp)
			a.code = host.ClaudeWakeCode
		} else if err != nil {
			a.say(err.Error())
		}
	}
	return command
}

// runningHost is the host that has started this process, with the folders in which its config is found.
func runningHost(hostName string) (agent host.Host, opts host.Options, known bool) {
	agent, known = host.Find(hostName)
	if !known || fillInFolders(&opts) != nil {
		return agent, opts, false
	}
	// Claude Code starts a hook wherever its shell has gone to.
	opts.Directory = cmp.Or(os.Getenv("CLAUDE_PROJECT_DIR"), opts.Directory)
	return agent, opts, true
}

// storeAsTheServerOf takes over the store's settings from parley's entry in a host, which the host gives to no hook or plugin.
func (a *app) storeAsTheServerOf(hostName string) {
	agent, opts, known := runningHost(hostName)
	if !known {
		return
	}
	storing := agent.Storing(opts)
	a.stateDir = cmp.Or(a.stateDir, storing.StateDir)
	if a.isOffByFile && storing.On {
		a.noStore = false
	}
	a.noStore = a.noStore || storing.Off
}
