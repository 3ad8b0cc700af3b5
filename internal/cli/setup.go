package cli

import (
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/host"
	"github.com/parley/parley/internal/host/doctor"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/text/safe"
)

func (a *app) setupCommand() *cobra.Command {
	var names []string
	for _, agent := range host.Hosts() {
		names = append(names, agent.Name)
	}
	command := &cobra.Command{
		Use:       "setup [" + strings.Join(names, "|") + "]",
		Short:     "Install parley into an agent, or list those found",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: names,
	}
	var opts host.Options
	command.Flags().BoolVar(&opts.Project, "project", false, "install for this directory, not for the user")
	command.Flags().BoolVar(&opts.Remove, "remove", false, "uninstall")
	command.Flags().StringVar(&opts.ToolName, "tool-name", "", "another name for the tool, in "+host.ExtensionHosts())
	command.Flags().BoolVar(&opts.Allow, "allow", false, "approve parley's two tools in advance")
	command.Flags().BoolVar(&opts.Only, "only", false, "turn off the host's own question tool, where parley cannot answer it")
	command.Flags().BoolVar(&opts.NoHooks, "no-hooks", false, "leave the host's own questions alone: install no hook or plugin")
	dryRun := command.Flags().Bool("dry-run", false, "say what would change, and change nothing")
	command.RunE = func(_ *cobra.Command, args []string) error {
		if err := fillInFolders(&opts); err != nil {
			return err
		}
		if len(args) == 0 && command.Flags().NFlag() > 0 {
			a.say("nothing was changed, because no host is named")
		}
		if len(args) == 0 {
			return a.print(doctor.Hosts(opts))
		}
		agent, known := host.Find(args[0])
		if !known {
			return usageError("use "+strings.Join(names, ", "), "%q is not a host that parley can set up", args[0])
		}
		if command.Flags().Changed("no-store") || command.Flags().Changed("state-dir") {
			a.say("setup passes neither --no-store nor --state-dir on to the host; set PARLEY_NO_STORE or PARLEY_STATE_DIR where you start it")
		}
		if why := osutil.UnknownProject(opts.Directory); opts.Project && why != "" {
			a.say("--project is meant for a project's folder, but " + why + "; the files named below may be those of your whole account")
		}
		return a.setup(agent, opts, *dryRun)
	}
	return command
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

func (a *app) setup(agent host.Host, opts host.Options, dryRun bool) error {
	command, warning := host.Command(opts.Project)
	if warning != "" && !opts.Remove {
		a.say(warning)
	}
	opts.Command = command
	changes, err := agent.Plan(opts)
	if err != nil {
		return err
	}
	var report []string
	for _, change := range changes {
		if !dryRun {
			if err := change.Apply(); err != nil {
				return err
			}
		}
		report = append(report, describeChange(change, dryRun))
	}
	switch {
	case len(changes) == 0 && opts.Remove:
		report = append(report, "Nothing to remove: parley is not in "+agent.Path(opts))
	case len(changes) == 0:
		report = append(report, "Already set up in "+agent.Path(opts))
	}
	if !dryRun && !opts.Remove {
		report = append(report, agent.Advice(opts)...)
	}
	if !dryRun && !opts.Remove && len(changes) > 0 {
		report = append(report, agent.NextStep())
	}
	return a.print(safe.Text(strings.Join(report, "\n")) + "\n")
}

func describeChange(change host.Change, dryRun bool) string {
	removes := change.Content == nil
	switch {
	case removes && dryRun:
		return "Would remove " + change.Path
	case removes:
		return "Removed " + change.Path
	case dryRun:
		return "Would write " + change.Path
	default:
		return "Wrote " + change.Path
	}
}
