package host

import "time"

func init() {
	register(Host{
		Name:        "claude",
		DisplayName: "Claude Code",
		Program:     "claude",
		rank:        30,
		// Claude Code moves a call to the background after 120 seconds.
		client: mcpClient{name: "claude-code", slice: 110 * time.Second},
		installer: configFile{
			user:    folderFrom("CLAUDE_CONFIG_DIR", inHome(".")).join(".claude.json"),
			project: inProject(".mcp.json"),
			format:  jsonFormat{list: "mcpServers", entry: `{"type": "stdio", "command": COMMAND, "args": ["mcp"]}`},
		},
	})
}
