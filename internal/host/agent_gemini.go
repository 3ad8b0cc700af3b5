package host

import "time"

func init() {
	register(Host{
		Name:        "gemini",
		DisplayName: "Gemini CLI",
		Program:     "gemini",
		rank:        50,
		// Gemini CLI drops a call after 600 seconds.
		client: mcpClient{name: "gemini-cli-mcp-client", slice: 570 * time.Second},
		installer: configFile{
			user:    folderFrom("GEMINI_CLI_HOME", inHome(".")).join(".gemini/settings.json"),
			project: inProject(".gemini/settings.json"),
			format:  jsonFormat{list: "mcpServers", entry: `{"command": COMMAND, "args": ["mcp"]}`},
		},
	})
}
