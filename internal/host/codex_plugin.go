package host

import (
	"slices"
	"strings"
)

// codexStartSeconds leaves the launcher time to fetch parley. By default Codex gives up on a server after 10.
const codexStartSeconds = 120

// codexForLauncher names the variables by which the launcher finds parley, or npx reaches its registry.
var codexForLauncher = []string{
	"PARLEY_BIN", "npm_config_registry", "NPM_CONFIG_REGISTRY", "NODE_EXTRA_CA_CERTS",
	"HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy", "NO_PROXY", "no_proxy",
}

func codexPlugin() pluginPackage {
	return pluginPackage{
		noun:      "plugin",
		manifests: codexManifests,
		state:     codexPluginState,
		uninstall: "codex plugin remove " + pluginID,
		clone:     codexClone,
		// Codex still starts the server, from its own copy.
		withoutClone: "Codex cannot list or update its plugins",
	}
}

// codexClone is "" for a marketplace that Codex has fetched by itself.
func codexClone(opts Options) string {
	marketplace, _ := lookUp(readCodexConfig(opts, false), "marketplaces", serverName).(map[string]any)
	if marketplace["source_type"] != "local" {
		return ""
	}
	source, _ := marketplace["source"].(string)
	return source
}

// codexManifests carries the launcher's text in a variable. Codex tells a server where
// its plugin is only by starting it in that folder, and parley has to start in the project.
func codexManifests(h Host, kit pluginKit) map[string]object {
	server := object{
		"env":                 object{"PARLEY_LAUNCHER": withoutComments(kit.launcher)},
		"env_vars":            slices.Concat(codexForwarded, codexForLauncher),
		codexOmitted.key:      codexOmitted.names,
		codexTimeoutKey:       codexTimeout,
		"startup_timeout_sec": codexStartSeconds,
	}
	path := codexResultLimit.path()
	var nested any = codexResultLimit.value
	for _, key := range slices.Backward(path[1:]) {
		nested = object{key: nested}
	}
	server[path[0]] = nested
	return map[string]object{"plugin/.codex-plugin/plugin.json": kit.manifest(h, server, "-c", `eval "$PARLEY_LAUNCHER"`, serverName)}
}

func withoutComments(script string) string {
	var kept strings.Builder
	for line := range strings.Lines(script) {
		if text := strings.TrimSpace(line); text != "" && !strings.HasPrefix(text, "#") {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

func codexPluginState(opts Options) pluginState {
	if lookUp(readCodexConfig(opts, false), "plugins", pluginID) == nil {
		return pluginAbsent
	}
	switches := [][]string{{"features", "plugins"}, {"plugins", pluginID, "enabled"}, {"plugins", pluginID, codexTable, serverName, "enabled"}}
	if slices.ContainsFunc(switches, func(path []string) bool { return codexValue(opts, path...) == false }) {
		return pluginOff
	}
	return pluginOn
}

// codexPluginTokens is the limit of a result from the plugin's server. The user's config can lower the manifest's.
func codexPluginTokens(opts Options) float64 {
	inManifest := float64(codexResultLimit.value)
	own := codexNumber(opts, slices.Concat([]string{"plugins", pluginID, codexTable, serverName}, codexResultLimit.path())...)
	if own > 0 {
		return min(own, inManifest)
	}
	return inManifest
}
