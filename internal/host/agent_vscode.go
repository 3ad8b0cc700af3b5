package host

import (
	"os"
	"path/filepath"
	"time"
)

func init() {
	register(Host{
		Name:        "vscode",
		DisplayName: "VS Code",
		Program:     "code",
		rank:        80,
		// VS Code sets no limit on a call.
		client: mcpClient{name: "Visual Studio Code", slice: 20 * time.Minute},
		installer: configFile{
			user:    vscodeUserConfig,
			project: inProject(".vscode/mcp.json"),
			format:  jsonFormat{list: "servers", entry: `{"type": "stdio", "command": COMMAND, "args": ["mcp"]}`},
		},
	})
}

func vscodeUserConfig(Options) string {
	folder, _ := os.UserConfigDir()
	return filepath.Join(folder, "Code", "User", "mcp.json")
}
