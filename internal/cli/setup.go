package cli

import (
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/host"
	"github.com/parley/parley/internal/host/doctor"
	"github.com/parley/parley/internal/osutil"
)

func (a *app) setupCommand() *cobra.Command {
	names := hostNames()
	command := &cobra.Command{
		Use:       "setup [" + strings.Join(names, "|") + "]",
		Short:     "Add parley to your agents, or list the agents on this machine",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: names,
	}
	opts := host.Options{Version: currentVersion()}
	command.Flags().BoolVar(&opts.Project, "project", false, "install for this directory, not for the user")
	command.Flags().BoolVar(&opts.Remove, "remove", false, "uninstall")
	command.Flags().StringVar(&opts.ToolName, "tool-name", "", "another name for the tool, in "+host.ExtensionHosts())
	command.Flags().BoolVar(&opts.Allow, "allow", false, "approve parley's two tools in advance")
	command.Flags().BoolVar(&opts.Only, "only", false, "turn off the agent's built-in question tool, if its questions cannot reach parley")
	command.Flags().BoolVar(&opts.NoHooks, "no-hooks", false, "install no hook or plugin; built-in questions stay out of the inbox, and the agent is not woken")
	dryRun := command.Flags().Bool("dry-run", false, "say what would change, and change nothing")
	all := command.Flags().Bool("all", false, "set up every agent on this machine")
	command.RunE = func(_ *cobra.Command, args []string) error {
		if err := fillInFolders(&opts); err != nil {
			return err
		}
		if len(args) == 0 && !*all {
			if command.Flags().NFlag() > 0 {
				a.say("nothing was changed, because no agent is named; name one, or add --all")
			}
			return a.print(doctor.Hosts(opts) + "`parley setup --all` sets up every agent on this machine, and `parley setup AGENT` sets up one.\n")
		}
		agents, err := chosenHosts(args, *all, opts)
		if err != nil {
			return err
		}
		if command.Flags().Changed("no-store") || command.Flags().Changed("state-dir") {
			a.say("setup passes neither --no-store nor --state-dir on to the agent; set PARLEY_NO_STORE or PARLEY_STATE_DIR where you start it")
		}
		if why := osutil.UnknownProject(opts.Directory); opts.Project && why != "" {
			a.say("--project is meant for a project's folder, but " + why + "; the files named below may be those of your whole account")
		}
		run := &setupRun{app: a, opts: opts, dryRun: *dryRun}
		if *all {
			return run.all(agents)
		}
		return run.one(agents[0])
	}
	return command
}

func hostNames() []string {
	var names []string
	for _, agent := range host.Hosts() {
		names = append(names, agent.Name)
	}
	return names
}

// chosenHosts is the host that is named, or with all every one that is found.
func chosenHosts(args []string, all bool, opts host.Options) ([]host.Host, error) {
	if all && len(args) > 0 {
		return nil, usageError("leave out one of them", "--all cannot go with an agent's name, such as %q", args[0])
	}
	if all {
		return foundHosts(opts), nil
	}
	agent, known := host.Find(args[0])
	if !known {
		return nil, usageError("use "+strings.Join(hostNames(), ", ")+", or --all", "%q is not an agent that parley can set up", args[0])
	}
	return []host.Host{agent}, nil
}

func foundHosts(opts host.Options) []host.Host {
	var found []host.Host
	for _, status := range host.Survey(opts) {
		if status.Found {
			found = append(found, status.Host)
		}
	}
	return found
}

// fillInFolders sets the home folder and the working directory.
func fillInFolders(opts *host.Options) error {
	var homeErr, directoryErr error
	opts.Home, homeErr = os.UserHomeDir()
	opts.Directory, directoryErr = os.Getwd()
	if !opts.Project {
		// Only a project's installation needs the directory, which may have been deleted.
		return homeErr
	}
	return errors.Join(homeErr, directoryErr)
}
