// Package host holds what parley knows about each agent, and installs parley
// into one.
//
// Each agent has one file, agent_NAME.go, which registers a Host. The other
// files serve every agent alike. Every parley command pays for registering, so
// it must not touch a file or compile a pattern.
package host

import (
	"cmp"
	"slices"
)

// Host is an agent that parley can be installed into.
type Host struct {
	Name        string // Name is the argument of `parley setup`.
	DisplayName string // DisplayName is what people call the host.
	Program     string // Program is the command by which the host is found on PATH.

	rank      int      // Listings show the lowest rank first.
	editions  []string // These are the commands of the host's other builds.
	client    mcpClient
	installer installer
	plugin    pluginPackage
	// entries is for a host that also reads parley's entry from files that setup does not write. It may be nil.
	entries func(Options) []ownEntry

	ownTool string // This is the host's built-in question tool, if it has one.
	hooks   parts  // These make each call of that tool a form too.
	only    parts  // These turn that tool off, where it cannot have hooks.
	allow   parts  // These approve parley's tools in advance.
	// approval says how a host without such parts approves tools. It is "" if the host does not ask.
	approval  string
	obstacles []obstacle
	// tellsTrust says that one of the obstacles is a project that the host does not trust.
	tellsTrust bool
	// ownEnvironment is set for a host whose servers get the environment of an earlier start. It is the command that avoids this.
	ownEnvironment string
}

// installer is one way of giving a host parley's tools. Its methods write no file.
type installer interface {
	// paths are the files that setup writes. There is at least one.
	paths(Options) []string
	// footprint is a file or folder that exists once the user has used the host.
	footprint(Options) string
	// installed describes what an earlier setup left.
	installed(Options) (installation, error)
	// plan installs or removes parley.
	plan(*files, Options) error
	// nextStep tells the person how to make the named host load parley.
	nextStep(hostName string) string
}

// installation is what a host has of parley. It is zero if parley is not set up.
type installation struct {
	command  string   // This is the program that the host will start.
	toolName string   // This is the extension's name for the tool.
	gaps     []string // Each gap names what setup would add today, as in "env_vars lacks TMUX".
}

// registered is the table of hosts, in no particular order.
var registered []Host

func register(host Host) {
	registered = append(registered, host)
}

// Hosts lists every host, always in the same order.
func Hosts() []Host {
	return slices.SortedFunc(slices.Values(registered), func(a, b Host) int {
		return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.Name, b.Name))
	})
}

// Find returns the host of a name.
func Find(name string) (Host, bool) {
	for _, host := range registered {
		if host.Name == name {
			return host, true
		}
	}
	return Host{}, false
}

// Path is the file that gives the host parley's tools.
func (h Host) Path(opts Options) string {
	return h.installer.paths(opts)[0]
}

// NextStep tells the person what to do after installing.
func (h Host) NextStep() string {
	return h.installer.nextStep(h.DisplayName)
}
