package host

import "time"

func init() {
	register(Host{
		Name:        "codex",
		DisplayName: "Codex",
		Program:     "codex",
		rank:        40,
		// Codex drops a call after tool_timeout_sec.
		client: mcpClient{name: "codex-mcp-client", slice: 280 * time.Second},
		installer: configFile{
			user:    folderFrom("CODEX_HOME", inHome(".codex")).join("config.toml"),
			project: inProject(".codex/config.toml"),
			format: tomlFormat{
				table: "mcp_servers",
				lists: []tomlList{{key: "env_vars", names: codexForwarded}},
				// This is Codex's default, but older releases have a shorter one.
				defaults: []string{"tool_timeout_sec = 300"},
			},
		},
	})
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
	"VISUAL", "EDITOR", "NO_COLOR", "ACCESSIBLE", "LC_CTYPE",
	// These say where answers are kept, and whether they are.
	"PARLEY_STATE_DIR", "PARLEY_NO_STORE",
}
