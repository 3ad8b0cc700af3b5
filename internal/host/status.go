package host

import (
	"os"
	"os/exec"
	"path/filepath"
)

// Status is what is known of a host on this machine, without running it.
type Status struct {
	Host    Host
	Found   bool
	Scope   string // "user" or "project", if parley is set up
	Command string
	Problem error
}

// Survey looks for every host.
func Survey(opts Options) []Status {
	var all []Status
	for _, host := range Hosts() {
		opts.Project = false
		_, missing := exec.LookPath(host.Program)
		status := Status{Host: host, Found: missing == nil || hasFiles(host.Path(opts), opts.Home)}
		for _, scope := range []string{"user", "project"} {
			opts.Project = scope == "project"
			if command, err := host.Installed(opts); err != nil {
				status.Problem = err
			} else if command != "" {
				status.Found, status.Scope, status.Command = true, scope, command
			}
		}
		all = append(all, status)
	}
	return all
}

// hasFiles reports whether a host's file, or the folder for it, exists.
func hasFiles(path, home string) bool {
	if dir := filepath.Dir(path); filepath.Base(dir) == "extensions" {
		path = filepath.Dir(dir)
	} else if dir != home {
		path = dir
	}
	_, err := os.Stat(path)
	return err == nil
}

// Working reports whether the host has parley, with a command that can be started.
func (s Status) Working() bool {
	_, err := exec.LookPath(s.Command)
	return s.Problem == nil && err == nil
}

// String says how things stand, and how to mend them.
func (s Status) String() string {
	fix := "run `parley setup " + s.Host.Name + map[string]string{"project": " --project"}[s.Scope] + "`"
	switch {
	case s.Problem != nil:
		return s.Problem.Error()
	case !s.Found:
		return "not found"
	case s.Command == "":
		return "found, but not set up; " + fix
	case !s.Working():
		return "set up to start " + s.Command + ", which is missing; " + fix
	}
	return "set up for the " + s.Scope
}
