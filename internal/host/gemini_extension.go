package host

import (
	"path/filepath"
	"strings"
)

// geminiManifests makes the whole repository the extension, since Gemini CLI installs nothing less.
// It finds the skill through the link skills at the root.
func geminiManifests(h Host, kit pluginKit) map[string]object {
	return map[string]object{"gemini-extension.json": kit.manifest(h, object{}, "${extensionPath}/plugin/"+launcherName)}
}

// geminiExtensionState goes by the last rule that covers the directory. A rule is a folder, with
// a ! before it if it turns the extension off, and a * after it if it also covers the folders below.
func geminiExtensionState(opts Options) pluginState {
	extensions := geminiFolder().join("extensions")
	if !exists(extensions.join(serverName)(opts)) {
		return pluginAbsent
	}
	here := strings.TrimSuffix(filepath.ToSlash(opts.Directory), "/") + "/"
	state := pluginOn
	for _, rule := range readJSON(extensions.join("extension-enablement.json")(opts)).get(serverName, "overrides").Array() {
		pattern, turnsOff := strings.CutPrefix(rule.Str, "!")
		folder, coversBelow := strings.CutSuffix(pattern, "*")
		covers := here == folder || coversBelow && strings.HasPrefix(here, folder)
		switch {
		case covers && turnsOff:
			state = pluginOff
		case covers:
			state = pluginOn
		}
	}
	return state
}
