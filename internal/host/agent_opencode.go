package host

import "time"

func init() {
	register(Host{
		Name:        "opencode",
		DisplayName: "opencode",
		Program:     "opencode",
		rank:        60,
		// opencode drops a call after 60 seconds without progress.
		client: mcpClient{name: "opencode", slice: 20 * time.Minute, needsProgress: true},
		installer: configFile{
			user:    opencodeConfigIn(folderFrom("XDG_CONFIG_HOME", inHome(".config")).join("opencode")),
			project: opencodeConfigIn(inProject(".")),
			format:  jsonFormat{list: "mcp", entry: `{"type": "local", "command": [COMMAND, "mcp"]}`},
		},
	})
}

// opencodeConfigIn is a folder's opencode.jsonc if it has one, and otherwise its opencode.json.
func opencodeConfigIn(folder location) location {
	return func(opts Options) string {
		withComments := folder.join("opencode.jsonc")(opts)
		if exists(withComments) {
			return withComments
		}
		return folder.join("opencode.json")(opts)
	}
}
