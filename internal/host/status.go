package host

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/tool"
)

// Status is what is known of a host on this machine, without running it.
type Status struct {
	Host  Host
	Found bool

	inForce  *scopedInstallation // This is the project's if there is one, else the user's, else nil.
	outdated *scopedInstallation // This one lacks something, even if the other is in force here.
	problem  error               // This says why one of the host's files cannot be read.

	namesake string // This is the program that the installation in force starts, if that is not parley.

	plugin    pluginState
	launch    launch // This is zero unless the plugin is on.
	lostClone string // This says that the plugin's clone is gone.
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
	status := Status{Host: h, Found: osutil.CanStart(h.Program) || slices.ContainsFunc(h.editions, osutil.CanStart) || exists(h.installer.footprint(opts))}
	status.plugin = h.pluginState(opts)
	if status.plugin == pluginOn {
		status.launch = h.pluginLaunch(opts)
		status.lostClone = h.lostClone(opts)
	}
	status.Found = status.Found || status.plugin != pluginAbsent
	for _, project := range []bool{false, true} {
		if project && (opts.Directory == opts.Home || opts.Directory == "") {
			break // Here there is no project, and its files would be the user's.
		}
		opts.Project = project
		installed, err := h.installed(opts)
		if err != nil {
			status.problem = err
			continue
		}
		if installed.command == "" {
			continue
		}
		status.Found = true
		status.inForce = &scopedInstallation{installation: installed, opts: opts}
		status.namesake = namesakeBehind(installed.command, opts)
		if len(installed.gaps) > 0 {
			status.outdated = status.inForce
		}
	}
	return status
}

// installed adds the state of the hooks to what the installer finds.
func (h Host) installed(opts Options) (installation, error) {
	found, err := h.installer.installed(opts)
	if err != nil || found.command == "" {
		return found, err
	}
	opts.Command = found.command
	planned := &files{}
	if err := h.hooks.add(planned, opts); err != nil {
		return found, err
	}
	if len(planned.changes()) > 0 {
		found.gaps = append(found.gaps, "a hook for "+h.ownTool+" or for wake-ups is missing (as after --no-hooks) or out of date")
	}
	return found, nil
}

// obstacle says why the host does not use the installation that is in force, or is "".
func (s Status) obstacle() string {
	if s.inForce == nil {
		return ""
	}
	return s.Host.obstacleTo(s.inForce.opts)
}

func whyNotStarting(program string) string {
	if filepath.IsAbs(program) && exists(program) {
		return "is not executable"
	}
	return "is missing"
}

// Working reports whether the host has parley, with nothing to mend.
func (s Status) Working() bool {
	if s.problem != nil || s.lostClone != "" {
		return false
	}
	if s.inForce == nil {
		return s.launch.starts
	}
	return s.namesake == "" && s.outdated == nil && osutil.CanStart(s.inForce.command) && s.obstacle() == ""
}

// UnheardSetting warns of a variable of this process that the host may not pass on to parley. It is "" if there is none.
func (s Status) UnheardSetting() string {
	if s.Host.ownEnvironment == "" || !s.Working() {
		return ""
	}
	for _, name := range []string{"PARLEY_NO_STORE", "PARLEY_STATE_DIR", "PARLEY_CONFIG"} {
		if os.Getenv(name) != "" {
			return name + " may not reach parley, because " + s.Host.DisplayName + "'s background server keeps the environment in which it " +
				"first started; use the usual settings file, or run `" + s.Host.ownEnvironment + "`"
		}
	}
	return ""
}

// String says how things stand, and how to mend them.
func (s Status) String() string {
	switch {
	case s.problem != nil:
		return s.problem.Error()
	case !s.Found:
		return "not found"
	case s.inForce == nil:
		return s.withoutSetup()
	case !osutil.CanStart(s.inForce.command):
		return "set up to start " + s.inForce.command + ", which " + whyNotStarting(s.inForce.command) + "; " + s.runSetup(s.inForce)
	case s.namesake != "":
		return "set up to start " + s.namesake + ", which is another program with the same name; rename that, and " + s.runSetup(s.inForce)
	case s.outdated != nil:
		gaps := strings.Join(s.outdated.gaps, " and ")
		return "set up for the " + s.outdated.opts.scope() + ", but " + gaps + "; " + s.runSetup(s.outdated) + " to fix it"
	case s.obstacle() != "":
		return "set up for the " + s.inForce.opts.scope() + ", but " + s.obstacle()
	default:
		return "set up for the " + s.inForce.opts.scope() + s.Host.extras(s.inForce.opts) + s.besidePlugin()
	}
}

// withoutSetup describes a host that has nothing from `parley setup`.
func (s Status) withoutSetup() string {
	const showParley = "put parley on PATH or name it in PARLEY_BIN"
	plugin := "parley's " + s.Host.plugin.noun
	runSetup := s.runSetup(&scopedInstallation{})
	switch {
	case s.lostClone != "":
		return "has " + plugin + ", but " + s.lostClone
	case s.launch.starts && s.launch.namesake != "":
		return "set up by " + plugin + ", which passes over " + s.launch.namesake + ", another program with the same name"
	case s.launch.starts:
		return "set up by " + plugin
	case s.launch.namesake != "":
		return "has " + plugin + ", which finds only " + s.launch.namesake + ", and that is another program; " + showParley + ", or " + runSetup
	case s.plugin == pluginOn && os.Getenv("PARLEY_BIN") != "":
		return "has " + plugin + ", but PARLEY_BIN does not name a program; set it to the path of parley, or unset it"
	case s.plugin == pluginOn:
		return "has " + plugin + ", which finds no parley to start; " + showParley + ", or " + runSetup
	case s.plugin == pluginOff:
		return "has " + plugin + ", but it is turned off; turn it on in " + s.Host.DisplayName + ", or " + runSetup
	}
	return "found, but not set up; " + runSetup
}

// besidePlugin is the end of the sentence about a setup that works.
func (s Status) besidePlugin() string {
	if s.plugin != pluginOn {
		return ""
	}
	if s.lostClone != "" {
		return ", but " + s.lostClone
	}
	return "; parley's " + s.Host.plugin.noun + " is installed too, and nothing is asked twice"
}

func (s Status) runSetup(installed *scopedInstallation) string {
	return s.runSetupOf("parley", installed)
}

func (s Status) runSetupOf(program string, installed *scopedInstallation) string {
	command := program + " setup " + s.Host.Name
	if installed.opts.Project {
		command += " --project"
	}
	if installed.toolName != "" && installed.toolName != tool.Name {
		command += " --tool-name " + installed.toolName
	}
	return "run `" + command + "`"
}

// extras names the flags whose parts are installed, as the end of a sentence.
func (h Host) extras(opts Options) string {
	var flags []string
	if h.allow.present(opts) {
		flags = append(flags, "--allow")
	}
	if h.only.present(opts) {
		flags = append(flags, "--only")
	}
	if flags == nil {
		return ""
	}
	return ", with " + strings.Join(flags, " and ")
}
