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

// codexForwarded is what parley needs to reach the person. Codex passes a server almost nothing else.
var codexForwarded = []string{
	"TMUX", "TMUX_PANE", "ZELLIJ", "ZELLIJ_SESSION_NAME",
	"DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS", "BROWSER",
	"SSH_CONNECTION", "WSL_DISTRO_NAME", "WSL_INTEROP",
	"VISUAL", "EDITOR", "NO_COLOR", "ACCESSIBLE",
	"PARLEY_STATE_DIR",
}
