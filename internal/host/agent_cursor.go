package host

func init() {
	register(Host{
		Name:        "cursor",
		DisplayName: "Cursor",
		Program:     "cursor",
		rank:        70,
		// Cursor can drop a call after a minute.
		client: mcpClient{names: []string{"cursor-vscode"}, slice: defaultSlice},
		installer: configFile{
			files:  byScope(inHome(".cursor"), inProject(".cursor")).join("mcp.json").alone,
			format: jsonFormat{list: "mcpServers", entry: `{"type": "stdio", "command": COMMAND, "args": ["mcp", ` + workspaceArguments + `]}`},
		},
		// Cursor's file of permissions would take the place of the list that the person keeps in the editor.
		approval: "Setup cannot approve tools in Cursor, even with --allow. To do that, add parley:* to the MCP allowlist in Cursor's settings.",
	})
}
