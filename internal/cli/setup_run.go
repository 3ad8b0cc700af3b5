package cli

import (
	"fmt"
	"strings"

	"github.com/parley/parley/internal/host"
	"github.com/parley/parley/internal/host/lasting"
	"github.com/parley/parley/internal/text/safe"
)

// setupRun is one run of `parley setup` that installs or removes.
type setupRun struct {
	*app
	opts   host.Options
	dryRun bool
	kept   *lasting.Copy // This is nil unless hosts are to start a copy of this binary.
}

// one sets up a host that was named. If the host's files are refused, the binary is not copied either.
func (r *setupRun) one(agent host.Host) error {
	if err := r.chooseCommand(); err != nil {
		return err
	}
	changes, err := agent.Plan(r.opts)
	if err != nil {
		return err
	}
	if err := r.keepBinary(); err != nil {
		return err
	}
	report, err := r.apply(agent, changes)
	if printErr := r.printLines("", report...); printErr != nil {
		return printErr
	}
	if err != nil {
		return err
	}
	return r.advisePath()
}

// all sets up the hosts that were found. One that fails does not stop the others.
func (r *setupRun) all(agents []host.Host) error {
	if len(agents) == 0 {
		return r.noneFound()
	}
	if err := r.chooseCommand(); err != nil {
		return err
	}
	if err := r.keepBinary(); err != nil {
		return err
	}
	var failed []string
	for _, agent := range agents {
		if err := r.printLines("", agent.DisplayName); err != nil {
			return err
		}
		report, err := r.planAndApply(agent)
		if printErr := r.printLines("  ", report...); printErr != nil {
			return printErr
		}
		if err != nil {
			r.say(agent.Name + ": " + err.Error())
			failed = append(failed, agent.Name)
		}
	}
	if err := r.advisePath(); err != nil {
		return err
	}
	if failed != nil {
		message := fmt.Sprintf("setup failed for %s (%d of %d found)", strings.Join(failed, ", "), len(failed), len(agents))
		return &failure{exitFailure, message, "fix the problems above, and run this again"}
	}
	return nil
}

func (r *setupRun) noneFound() error {
	message := "no agent was found, so nothing was changed; parley looked for " + strings.Join(hostNames(), ", ")
	if r.opts.Remove {
		r.say(message)
		return nil
	}
	return &failure{exitFailure, message, "install one of them, or name yours as in `parley setup claude`"}
}

// chooseCommand decides how the hosts will start parley.
func (r *setupRun) chooseCommand() error {
	command, warning := host.Command(r.opts.Project)
	r.opts.Command = command
	if r.opts.Remove {
		return nil
	}
	var err error
	r.kept, err = planCopy(r.opts.Home)
	if err != nil {
		return err
	}
	if r.kept != nil {
		r.opts.Command, warning = host.CommandOfCopy(*r.kept, r.opts.Project)
	}
	if warning != "" {
		r.say(warning)
	}
	return nil
}

func (r *setupRun) keepBinary() error {
	switch {
	case r.kept == nil:
		return nil
	case r.dryRun && r.kept.IsDue():
		return r.printLines("", "Would copy parley to "+r.kept.Path)
	}
	if err := r.makeCopy(*r.kept); err != nil || !r.kept.IsDue() {
		return err
	}
	return r.printLines("", "Copied parley to "+r.kept.Path)
}

// advisePath comes last, where it is seen.
func (r *setupRun) advisePath() error {
	if r.kept == nil || r.dryRun {
		return nil
	}
	advice := r.kept.PathAdvice()
	if advice == "" {
		return nil
	}
	return r.printLines("", "", advice)
}

func (r *setupRun) planAndApply(agent host.Host) (report []string, err error) {
	opts := r.opts
	if !agent.LoadsExtension() {
		opts.ToolName = ""
	}
	changes, err := agent.Plan(opts)
	if err != nil {
		return nil, err
	}
	return r.apply(agent, changes)
}

// apply makes a host's changes. With an error, the report names those that were made before it.
func (r *setupRun) apply(agent host.Host, changes []host.Change) (report []string, err error) {
	for _, change := range changes {
		if !r.dryRun {
			if err := change.Apply(); err != nil {
				return report, err
			}
		}
		report = append(report, describeChange(change, r.dryRun))
	}
	switch {
	case len(changes) == 0 && r.opts.Remove:
		report = append(report, "Nothing to remove: parley is not in "+agent.Path(r.opts))
	case len(changes) == 0:
		report = append(report, "Already set up in "+agent.Path(r.opts))
	}
	if advice := agent.PluginAdvice(r.opts); r.opts.Remove && advice != "" {
		report = append(report, advice)
	}
	if r.dryRun || r.opts.Remove {
		return report, nil
	}
	report = append(report, agent.Advice(r.opts)...)
	if len(changes) > 0 {
		report = append(report, agent.NextStep())
	}
	return report, nil
}

func (r *setupRun) printLines(indent string, lines ...string) error {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(indent + safe.Text(line) + "\n")
	}
	return r.print(text.String())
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
