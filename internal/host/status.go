package host

import (
	"os/exec"
	"strings"
)

// Status is what is known of a host on this machine, without running it.
type Status struct {
	Host  Host
	Found bool

	inForce  *scopedInstallation // This is the project's if there is one, else the user's, else nil.
	outdated *scopedInstallation // This one lacks something, even if the other is in force here.
	problem  error               // This says why one of the host's files cannot be read.
}

// scopedInstallation is an installation, with the options under which it was found.
type scopedInstallation struct {
	installation
	opts Options
}

// Survey looks for every host.
func Survey(opts Options) []Status {
	var all []Status
	for _, host := range Hosts() {
		all = append(all, host.status(opts))
	}
	return all
}

func (h Host) status(opts Options) Status {
	status := Status{Host: h, Found: canStart(h.Program) || exists(h.installer.footprint(opts))}
	for _, project := range []bool{false, true} {
		opts.Project = project
		installed, err := h.installer.installed(opts)
		if err != nil {
			status.problem = err
			continue
		}
		if installed.command == "" {
			continue
		}
		status.Found = true
		status.inForce = &scopedInstallation{installation: installed, opts: opts}
		if len(installed.gaps) > 0 {
			status.outdated = status.inForce
		}
	}
	return status
}

func canStart(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

// Working reports whether the host has parley, with nothing to mend.
func (s Status) Working() bool {
	return s.problem == nil && s.outdated == nil && s.inForce != nil && canStart(s.inForce.command)
}

// String says how things stand, and how to mend them.
func (s Status) String() string {
	switch {
	case s.problem != nil:
		return s.problem.Error()
	case !s.Found:
		return "not found"
	case s.inForce == nil:
		return "found, but not set up; " + s.runSetup(Options{})
	case !canStart(s.inForce.command):
		return "set up to start " + s.inForce.command + ", which is missing; " + s.runSetup(s.inForce.opts)
	case s.outdated != nil:
		gaps := strings.Join(s.outdated.gaps, " and ")
		return "set up for the " + s.outdated.opts.scope() + ", but " + gaps + "; " + s.runSetup(s.outdated.opts) + " to mend it"
	default:
		return "set up for the " + s.inForce.opts.scope()
	}
}

func (s Status) runSetup(opts Options) string {
	command := "parley setup " + s.Host.Name
	if opts.Project {
		command += " --project"
	}
	return "run `" + command + "`"
}
