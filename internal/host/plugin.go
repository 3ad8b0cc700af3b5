package host

import (
	"os"
	"path/filepath"
)

// pluginID is the plugin's name, and after the @ that of the marketplace, which is this repository.
const pluginID = "parley@parley"

// marketplaceFile makes a clone a marketplace. Codex reads this file of Claude Code's too.
const marketplaceFile = ".claude-plugin/marketplace.json"

// pluginPackage is parley as a host installs it by its own commands. It is zero for a host that has no such package.
type pluginPackage struct {
	noun string // This is what the host calls such a package.
	// manifests are the host's files of the repository, by path.
	manifests func(Host, pluginKit) map[string]object
	state     func(Options) pluginState
	uninstall string // This is the host's command that removes the package.
	// holdsBinary says that the package brings its own parley, and has no launcher.
	holdsBinary bool
	// clone is the folder that the host goes on reading after the install, or "". It may be nil.
	clone        func(Options) string
	withoutClone string // This says what fails once that folder is gone.
	// givesWay reports whether the host also starts a server from an entry of the user's own.
	// It is nil for a host that then leaves out the plugin's server by itself.
	givesWay func(Options) bool
	allow    parts // These approve the plugin's tools, where they have names of their own.
}

type pluginState int

const (
	pluginAbsent pluginState = iota
	pluginOff
	pluginOn
)

// PluginHosts names the hosts whose plugin starts a server.
func PluginHosts() []string {
	var names []string
	for _, host := range Hosts() {
		if host.plugin.manifests != nil {
			names = append(names, host.Name)
		}
	}
	return names
}

// PluginGivesWay reports whether the plugin's server should offer no tool, because the user's own server
// offers the same. In doubt it is false, since a second tool does less harm than none.
func (h Host) PluginGivesWay(opts Options) bool {
	if os.Getenv(justFetchedVariable) != "" {
		return false
	}
	return h.plugin.givesWay != nil && h.plugin.givesWay(opts)
}

func (h Host) pluginState(opts Options) pluginState {
	if h.plugin.state == nil {
		return pluginAbsent
	}
	return h.plugin.state(opts)
}

// PluginAdvice says what an installed plugin means for a setup that was just made or removed, or is "".
func (h Host) PluginAdvice(opts Options) string {
	installed := "parley's " + h.plugin.noun + " is installed in " + h.DisplayName
	switch {
	case h.pluginState(opts) != pluginOn:
		return ""
	case opts.Remove:
		return installed + ", and goes on working. To remove that too, run `" + h.plugin.uninstall + "`."
	case opts.NoHooks && h.hooks != nil:
		return installed + " too, and its hooks still make forms of the questions of " + h.ownTool + "."
	}
	return installed + " too. Nothing is asked twice, and you can remove either one."
}

// lostClone says that the clone from which the plugin was installed is gone, and how to fix that. Otherwise it is "".
func (h Host) lostClone(opts Options) string {
	if h.plugin.clone == nil {
		return ""
	}
	clone := h.plugin.clone(opts)
	if clone == "" || exists(filepath.Join(clone, marketplaceFile)) {
		return ""
	}
	return "the plugin's clone is no longer at " + clone + ", so " + h.plugin.withoutClone +
		"; move it back, or run `" + h.Program + " plugin marketplace add` with its new path"
}
