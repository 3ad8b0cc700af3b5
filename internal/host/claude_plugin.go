package host

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/parley/parley/internal/osutil"
)

// claudePluginPrefix opens the names that Claude Code gives to the plugin's tools.
const claudePluginPrefix = "mcp__plugin_parley_parley__"

func claudePlugin() pluginPackage {
	return pluginPackage{
		noun:         "plugin",
		manifests:    claudeManifests,
		state:        claudePluginState,
		uninstall:    "claude plugin uninstall " + pluginID,
		clone:        claudeClone,
		withoutClone: "Claude Code does not load the plugin",
		givesWay:     claudeStartsOwnServer,
		allow:        claudeApprovals(claudePluginPrefix),
	}
}

// claudeManifests puts the hooks into the manifest, because Codex would read a file hooks/hooks.json too.
// Where setup's hooks run as well, the store lets only one of each pair act.
func claudeManifests(h Host, kit pluginKit) map[string]object {
	hooks := map[string][]json.RawMessage{}
	for _, hook := range claudeHooks(claudePluginPrefix) {
		// Without braces it is the shell that puts in the path, so no character of that needs an escape.
		group := hook.group(`sh "$CLAUDE_PLUGIN_ROOT/` + launcherName + `"`)
		hooks[hook.event] = append(hooks[hook.event], json.RawMessage(group))
	}
	// With alwaysLoad, the first turn waits up to five seconds for a launcher that is fetching parley.
	manifest := kit.manifest(h, object{"alwaysLoad": true}, "${CLAUDE_PLUGIN_ROOT}/"+launcherName)
	manifest["author"] = object{"name": pluginAuthor}
	manifest["license"] = "MIT"
	manifest["hooks"] = hooks
	return map[string]object{"plugin/.claude-plugin/plugin.json": manifest}
}

// claudeSettingsInForce are the user's settings, the project's, and the user's for this project. A later one beats an earlier.
func claudeSettingsInForce(opts Options) []jsonDocument {
	opts.Project = false
	return []jsonDocument{
		readJSON(claudeSettings()(opts)),
		readJSON(inProject(".claude/settings.json")(opts)),
		readJSON(inProject(".claude/settings.local.json")(opts)),
	}
}

func claudePluginState(opts Options) pluginState {
	installed := readJSON(claudeFolder().join("plugins/installed_plugins.json")(opts))
	if len(installed.get("plugins", pluginID).Array()) == 0 {
		return pluginAbsent
	}
	for _, settings := range slices.Backward(claudeSettingsInForce(opts)) {
		switch enabled := settings.get("enabledPlugins", pluginID); {
		case isTrue(enabled):
			return pluginOn
		case isFalse(enabled):
			return pluginOff
		}
	}
	// It was installed for another project.
	return pluginAbsent
}

// claudeClone is "" for a marketplace that Claude Code has fetched by itself.
func claudeClone(opts Options) string {
	source := readJSON(claudeFolder().join("plugins/known_marketplaces.json")(opts)).get(serverName, "source")
	if source.Get("source").Str != "directory" {
		return ""
	}
	return source.Get("path").Str
}

// claudeStartsOwnServer reports whether Claude Code is sure to give its model the tools of an entry named parley.
func claudeStartsOwnServer(opts Options) bool {
	config := readClaudeConfig(opts)
	settings := claudeSettingsInForce(opts)
	isDenied := slices.ContainsFunc(settings, func(file jsonDocument) bool { return claudeDeniesParley(file.get("permissions", "deny")) })
	if isDenied || config.saysOfProject("disabledMcpServers", lists(serverName)) {
		return false
	}
	starts := false
	for _, entry := range config.entries {
		// Any one of the entries may be the one that Claude Code takes, so each has to work.
		if !entry.servesParley() || namesakeBehind(entry.commandLine[0], opts) != "" {
			return false
		}
		starts = starts || !entry.isShared || claudeApprovesProject(config, settings)
	}
	return starts
}

// servesParley also knows an entry that starts parley through another program, such as npx.
func (e *serverEntry) servesParley() bool {
	namesParley := slices.ContainsFunc(e.commandLine, func(word string) bool { return strings.Contains(word, serverName) })
	return namesParley && slices.Contains(e.commandLine, "mcp") && osutil.CanStart(e.commandLine[0])
}

// claudeApprovesProject reports whether the user has let Claude Code start the entry in a project's file.
func claudeApprovesProject(config claudeConfig, settings []jsonDocument) bool {
	isParley := lists(serverName)
	approves := func(file jsonDocument) bool {
		return isParley(file.get("enabledMcpjsonServers")) || isTrue(file.get("enableAllProjectMcpServers"))
	}
	rejects := func(file jsonDocument) bool {
		return isParley(file.get("disabledMcpjsonServers")) || isFalse(file.get("enableAllProjectMcpServers"))
	}
	isRejected := slices.ContainsFunc(settings, rejects) || config.saysOfProject("disabledMcpjsonServers", isParley)
	// A project's own shared settings are not the user's word.
	isApproved := approves(settings[0]) || approves(settings[2])
	return isApproved && !isRejected && config.saysOfProject("hasTrustDialogAccepted", isTrue)
}
