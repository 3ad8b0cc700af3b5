package host

import (
	"os"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/internal/opencode/plugin"
)

var opencodeFormat = jsonFormat{list: "mcp", entry: `{"type": "local", "command": [COMMAND, "mcp"]}`}

func init() {
	register(Host{
		Name:        "opencode",
		DisplayName: "opencode",
		Program:     "opencode",
		rank:        60,
		client: mcpClient{
			names: []string{"opencode"},
			// opencode drops a call after 60 seconds without progress, and cuts a result at 50 KB or 2,000 lines.
			slice:         20 * time.Minute,
			needsProgress: true,
			resultBytes:   46_000,
			resultLines:   1900,
			waking:        Waking{CallKey: func(_ gjson.Result, arguments []byte) string { return OpencodeCallKey(arguments) }},
		},
		installer: configFile{files: opencodeConfigs, format: opencodeFormat},
		ownTool:   "question",
		hooks: parts{script{
			file:   byScope(opencodeUserFolder(), inProject(".opencode")).join("plugins/parley.ts"),
			mark:   "// parley's plugin for opencode.",
			source: plugin.Source,
		}},
		allow: parts{
			jsonSetting{files: opencodeConfigs, path: []string{"permission", "parley_questionnaire"}, value: `"allow"`},
			jsonSetting{files: opencodeConfigs, path: []string{"permission", "parley_decisions"}, value: `"allow"`},
		},
		obstacles: []obstacle{
			jsonObstacle(opencodeConfigs, []string{"mcp", serverName, "enabled"}, isFalse, `has "enabled": false in parley's entry`),
		},
	})
}

// OpencodeCallKey is the key of a call. opencode tells a server no id, so the key is the arguments, with the process that sends them.
func OpencodeCallKey(arguments []byte) string {
	return "opencode " + os.Getenv("OPENCODE_PID") + " " + string(arguments)
}

func opencodeUserFolder() location {
	return folderFrom("XDG_CONFIG_HOME", inHome(".config")).join("opencode")
}

// opencodeConfigs are those of opencode's two config files that have parley's entry.
// If neither has, it is the one that allows comments if that exists, and else the other.
func opencodeConfigs(opts Options) []string {
	folder := byScope(opencodeUserFolder(), inProject("."))
	withComments := folder.join("opencode.jsonc")(opts)
	plain := folder.join("opencode.json")(opts)
	var withEntry []string
	for _, path := range []string{withComments, plain} {
		if _, entry, _ := readEntry(&files{}, path, opencodeFormat); entry != nil {
			withEntry = append(withEntry, path)
		}
	}
	switch {
	case withEntry != nil:
		return withEntry
	case exists(withComments):
		return []string{withComments}
	}
	return []string{plain}
}
