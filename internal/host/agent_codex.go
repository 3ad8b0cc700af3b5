package host

import (
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/surface/flat"
)

const (
	codexTable = "mcp_servers"
	// codexTimeout is the default of tool_timeout_sec. Older releases have a shorter one, so setup writes it.
	codexTimeout    = 300
	codexTimeoutKey = "tool_timeout_sec"
)

var (
	codexResultLimit = tomlNumber{key: "tools.questionnaire.output_token_limit", value: 25_000}
	// Without this list, Codex's models find the tool only by a search, or call it from a script that gives up early.
	codexOmitted = tomlList{key: "omit_tools_from", names: []string{"deferred", "code_mode"}}
)

func init() {
	register(Host{
		Name:        "codex",
		DisplayName: "Codex",
		Program:     "codex",
		rank:        40,
		client: mcpClient{
			names: []string{"codex-mcp-client"},
			// Codex drops a call after tool_timeout_sec.
			slice:     280 * time.Second,
			configure: configureCodex,
			dialog:    flat.Stepped,
			waking:    codexWaking,
		},
		installer: configFile{
			files: codexConfig().alone,
			format: tomlFormat{
				table: codexTable,
				lists: []tomlList{
					{key: "env_vars", names: codexForwarded, optional: []string{"PARLEY_PICTURES", "PARLEY_CONFIG"}},
					codexOmitted,
				},
				numbers:  []tomlNumber{codexResultLimit},
				defaults: []string{codexTimeoutKey + " = " + strconv.Itoa(codexTimeout)},
			},
		},
		plugin:  codexPlugin(),
		ownTool: "request_user_input",
		only: parts{tomlBlock{
			file:  codexConfig(),
			lines: []string{"# Added by `parley setup codex --only`.", "[tools.experimental_request_user_input]", "enabled = false"},
			needless: func(config map[string]any) bool {
				return lookUp(config, "tools", "experimental_request_user_input", "enabled") == false
			},
		}},
		obstacles:      []obstacle{codexDistrust, codexDisabled},
		tellsTrust:     true,
		ownEnvironment: "codex --no-daemon",
	})
}

func codexConfig() location {
	return byScope(folderFrom("CODEX_HOME", inHome(".codex")), inProject(".codex")).join("config.toml")
}

// readCodexConfig is empty if the file is missing or cannot be read.
func readCodexConfig(opts Options, project bool) map[string]any {
	opts.Project = project
	source, _ := readIfThere(codexConfig()(opts))
	config, _ := parseTOML(source)
	return config
}

// codexDistrust says that Codex does not read the project's config, or is "" if it does.
// Codex goes by what the user said of the directory, or else of its repository.
func codexDistrust(opts Options) string {
	if !opts.Project {
		return ""
	}
	config := readCodexConfig(opts, false)
	resolved, _ := filepath.EvalSymlinks(opts.Directory)
	for _, folder := range []string{opts.Directory, resolved, osutil.FindProject(opts.Directory).Root} {
		level := lookUp(config, "projects", folder, "trust_level")
		if level == "trusted" {
			return ""
		}
		if level != nil {
			break
		}
	}
	return "Codex ignores this config until you trust the project; start Codex here, and accept when it asks"
}

func codexDisabled(opts Options) string {
	if lookUp(readCodexConfig(opts, opts.Project), codexTable, serverName, "enabled") == false {
		return codexConfig()(opts) + " has enabled = false in parley's entry"
	}
	return ""
}

// codexValue is a setting of Codex's, where a trusted project's goes before the user's. It is nil if it is not set.
func codexValue(opts Options, path ...string) any {
	opts.Project = true
	if inProject := lookUp(readCodexConfig(opts, true), path...); inProject != nil && codexDistrust(opts) == "" {
		return inProject
	}
	return lookUp(readCodexConfig(opts, false), path...)
}

// codexSetting is a number in parley's entry.
func codexSetting(opts Options, key ...string) float64 {
	return codexNumber(opts, slices.Concat([]string{codexTable, serverName}, key)...)
}

// codexNumber is zero if the setting is not set.
func codexNumber(opts Options, path ...string) float64 {
	value := codexValue(opts, path...)
	if whole, isWhole := value.(int64); isWhole {
		return float64(whole)
	}
	number, _ := value.(float64)
	return number
}

// configureCodex keeps a call within the limits that parley's entry sets, or else the plugin's manifest.
func configureCodex(client *Client, opts Options) {
	// Codex counts four bytes as a token, and escapes take some of them.
	const bytesPerToken = 3
	if opts.Plugin {
		client.ResultBytes = int(codexPluginTokens(opts)) * bytesPerToken
		return
	}
	client.ResultBytes = int(codexSetting(opts, codexResultLimit.path()...)) * bytesPerToken
	if timeout := codexSetting(opts, codexTimeoutKey); timeout > 0 && timeout < codexTimeout {
		client.Slice = time.Duration(timeout * 5 / 6 * float64(time.Second))
	}
}

// codexForwarded names the variables that the server needs to reach the person
// and to honour their wishes. Codex passes a server only these and a few basics,
// such as HOME, PATH, TERM, TMPDIR, LANG and LC_ALL.
var codexForwarded = []string{
	// These open a pane or popup.
	"TMUX", "TMUX_PANE", "ZELLIJ", "ZELLIJ_SESSION_NAME", "ZELLIJ_PANE_ID",
	// These open a browser.
	"DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS", "BROWSER",
	"WSL_DISTRO_NAME", "WSL_INTEROP",
	// These say that the person is not at this machine's screen.
	"SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY",
	// These are handed on to a pane or popup.
	"VISUAL", "EDITOR", "NO_COLOR", "ACCESSIBLE", "LC_CTYPE", "PARLEY_PICTURES",
	// These say where answers are kept, and whether they are.
	"PARLEY_STATE_DIR", "PARLEY_NO_STORE",
	// This names parley's settings file.
	"PARLEY_CONFIG",
	// This leads to the config that says how long a result may be.
	"CODEX_HOME",
}
