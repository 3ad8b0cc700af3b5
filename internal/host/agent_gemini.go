package host

import (
	"time"

	"github.com/tidwall/gjson"
)

const geminiOwnTool = "ask_user"

func init() {
	folder := geminiFolder()
	settings := byScope(folder, inProject(".gemini")).join("settings.json")
	policy := folder.join("policies/parley.toml")
	register(Host{
		Name:        "gemini",
		DisplayName: "Gemini CLI",
		Program:     "gemini",
		rank:        50,
		client: mcpClient{
			names: []string{"gemini-cli-mcp-client"},
			// Gemini CLI drops a call after 600 seconds, and cuts a result of 40,000 characters.
			slice:       570 * time.Second,
			resultBytes: 36_000,
		},
		installer: configFile{
			files:  settings.alone,
			format: jsonFormat{list: "mcpServers", entry: `{"command": COMMAND, "args": ["mcp"]}`},
		},
		plugin:  pluginPackage{noun: "extension", manifests: geminiManifests, state: geminiExtensionState, uninstall: "gemini extensions uninstall parley"},
		ownTool: geminiOwnTool,
		// Gemini CLI reads policies only from the user's folder, so a project gets settings instead.
		only: parts{scopedPart{
			user: tomlBlock{file: policy, lines: []string{
				"# Added by `parley setup gemini --only`.", "[[rule]]", `toolName = "` + geminiOwnTool + `"`, `decision = "deny"`, "priority = 900",
			}},
			project: jsonName{file: settings, list: []string{"tools", "exclude"}, name: geminiOwnTool},
		}},
		allow: parts{scopedPart{
			user: tomlBlock{file: policy, lines: []string{
				"# Added by `parley setup gemini --allow`.", "[[rule]]", `mcpName = "parley"`, `toolName = "*"`, `decision = "allow"`, "priority = 900",
			}},
			project: jsonSetting{files: settings.alone, path: []string{"mcpServers", serverName, "trust"}, value: "true"},
		}},
		obstacles: []obstacle{
			jsonObstacle(settings.alone, []string{"mcp", "excluded"}, lists(serverName), "has parley in mcp.excluded"),
			jsonObstacle(settings.alone, []string{"mcp", "allowed"}, listsOnlyOthers, "has a list mcp.allowed that lacks parley"),
		},
	})
}

func geminiFolder() location { return folderFrom("GEMINI_CLI_HOME", inHome(".")).join(".gemini") }

func listsOnlyOthers(servers gjson.Result) bool {
	return len(servers.Array()) > 0 && !lists(serverName)(servers)
}
