package host

// Cursor can drop a call after a minute, so it is treated like an unknown MCP client.
func init() {
	register(Host{
		Name:        "cursor",
		DisplayName: "Cursor",
		Program:     "cursor",
		rank:        70,
		installer: configFile{
			user:    inHome(".cursor/mcp.json"),
			project: inProject(".cursor/mcp.json"),
			format:  jsonFormat{list: "mcpServers", entry: `{"type": "stdio", "command": COMMAND, "args": ["mcp"]}`},
		},
	})
}
