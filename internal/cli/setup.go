package cli

import (
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"

	setup "github.com/parley/parley/internal/host"
	"github.com/parley/parley/internal/host/doctor"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/text/safe"
	"github.com/parley/parley/internal/tui/terminal"
)

func (a *app) setupCommand() *cobra.Command {
	var names []string
	for _, host := range setup.Hosts() {
		names = append(names, host.Name)
	}
	command := &cobra.Command{
		Use: "setup [" + strings.Join(names, "|") + "]", Short: "Install parley into an agent, or list those found", Args: cobra.MaximumNArgs(1), ValidArgs: names,
	}
	var opts setup.Options
	command.Flags().BoolVar(&opts.Project, "project", false, "install for this directory, not for the user")
	command.Flags().BoolVar(&opts.Remove, "remove", false, "uninstall")
	command.Flags().StringVar(&opts.ToolName, "tool-name", "", "another name for the tool, in pi and Selesai")
	dryRun := command.Flags().Bool("dry-run", false, "say what would change, and change nothing")
	command.RunE = func(_ *cobra.Command, args []string) error {
		if err := locate(&opts); err != nil {
			return err
		}
		if len(args) == 0 {
			return a.print(doctor.Hosts(opts))
		}
		host, known := setup.Find(args[0])
		if !known {
			return usageError("use "+strings.Join(names, ", "), "%q is not a host that parley can set up", args[0])
		}
		return a.setup(host, opts, *dryRun)
	}
	return command
}

func (a *app) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use: "doctor", Short: "Say what works here, and how to mend the rest", Args: cobra.NoArgs,
		RunE: a.withStore(func(st *store.Store, _ []string) error {
			var opts setup.Options
			if err := locate(&opts); err != nil {
				return err
			}
			return a.print(doctor.Report(st, opts, terminal.Is(a.In) || terminal.Is(a.Err)))
		}),
	}
}

func locate(opts *setup.Options) error {
	home, homeErr := os.UserHomeDir()
	directory, err := os.Getwd()
	opts.Home, opts.Directory = home, directory
	return errors.Join(homeErr, err)
}

func (a *app) setup(host setup.Host, opts setup.Options, dryRun bool) error {
	var warning string
	if opts.Command, warning = setup.Command(opts.Project); warning != "" && !opts.Remove {
		a.say(warning)
	}
	changes, err := host.Plan(opts)
	if err != nil {
		return err
	}
	var report []string
	for _, change := range changes {
		verbs := [2]string{"Wrote ", "Would write "}
		if change.Content == nil {
			verbs = [2]string{"Removed ", "Would remove "}
		}
		if dryRun {
			report = append(report, verbs[1]+change.Path)
			continue
		}
		if err := change.Apply(); err != nil {
			return err
		}
		report = append(report, verbs[0]+change.Path)
	}
	switch {
	case len(changes) == 0 && opts.Remove:
		report = append(report, "Nothing to remove: parley is not in "+host.Path(opts))
	case len(changes) == 0:
		report = append(report, "Already set up in "+host.Path(opts))
	case !dryRun && !opts.Remove:
		report = append(report, host.Next)
	}
	if opts.Project && !opts.Remove {
		report = append(report, "If the tool does not appear, trust this project in "+host.Name+": a host may ignore a project's files until then.")
	}
	return a.print(safe.Text(strings.Join(report, "\n")) + "\n")
}
