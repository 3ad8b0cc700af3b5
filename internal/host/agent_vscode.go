package host

import (
	"os"
	"path/filepath"
	"time"

	"github.com/parley/parley/internal/osutil"
)

// vscodeBuilds are the builds of VS Code. Each has a config folder of its own.
var vscodeBuilds = []struct{ clientName, folder, program string }{
	{"Visual Studio Code", "Code", "code"},
	{"Visual Studio Code - Insiders", "Code - Insiders", "code-insiders"},
	{"VSCodium", "VSCodium", "codium"},
	{"VSCodium - Insiders", "VSCodium - Insiders", "codium-insiders"},
	{"Code - OSS", "Code - OSS", "code-oss"},
}

func init() {
	var clientNames, programs []string
	for _, build := range vscodeBuilds {
		clientNames = append(clientNames, build.clientName)
		programs = append(programs, build.program)
	}
	register(Host{
		Name:        "vscode",
		DisplayName: "VS Code",
		Program:     programs[0],
		editions:    programs[1:],
		rank:        80,
		// VS Code sets no limit on a call, and puts a result of over 8,192 characters in a file.
		client: mcpClient{names: clientNames, slice: 20 * time.Minute, resultBytes: 8000},
		installer: configFile{
			files: vscodeConfigs,
			// In the user's config, ${workspaceFolder} keeps the server from starting. There it asks for the roots instead.
			format:        jsonFormat{list: "servers", entry: `{"type": "stdio", "command": COMMAND, "args": ["mcp"]}`},
			projectFormat: jsonFormat{list: "servers", entry: `{"type": "stdio", "command": COMMAND, "args": ["mcp", ` + workspaceArguments + `]}`},
		},
	})
}

// vscodeConfigs are the configs of every build that the user has run. Failing that, they are
// those of the builds on PATH, and failing that too, the usual build's.
func vscodeConfigs(opts Options) []string {
	if opts.Project {
		return []string{inProject(".vscode/mcp.json")(opts)}
	}
	root, _ := os.UserConfigDir()
	var all, used, installed []string
	for _, build := range vscodeBuilds {
		config := filepath.Join(root, build.folder, "User", "mcp.json")
		all = append(all, config)
		if exists(filepath.Join(root, build.folder)) {
			used = append(used, config)
		}
		if osutil.CanStart(build.program) {
			installed = append(installed, config)
		}
	}
	switch {
	case used != nil:
		return used
	case installed != nil:
		return installed
	}
	return all[:1]
}
