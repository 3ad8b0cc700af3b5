package host

import (
	"time"

	"github.com/parley/parley/internal/surface/flat"
)

const claudeOwnTool = "AskUserQuestion"

// ClaudeResultSize is the size of result that parley's tool asks Claude Code to pass on, in characters.
const ClaudeResultSize = 100_000

func init() {
	const week = 7 * 24 * 60 * 60
	allowed := []string{"permissions", "allow"}
	register(Host{
		Name:        "claude",
		DisplayName: "Claude Code",
		Program:     "claude",
		rank:        30,
		client: mcpClient{
			names: []string{"claude-code"},
			// Claude Code moves a call to the background after 120 seconds.
			slice:       110 * time.Second,
			resultBytes: ClaudeResultSize * 9 / 10,
			dialog:      flat.Clipped,
		},
		installer: configFile{
			files:  byScope(folderFrom("CLAUDE_CONFIG_DIR", inHome(".")).join(".claude.json"), inProject(".mcp.json")).alone,
			format: jsonFormat{list: "mcpServers", entry: `{"type": "stdio", "command": COMMAND, "args": ["mcp"]}`},
		},
		ownTool: claudeOwnTool,
		hooks: parts{
			// The first hook waits for the person. The second hears of an answer in Claude Code's own dialog.
			claudeHook{event: "PermissionRequest", seconds: week},
			claudeHook{event: "PostToolUse", seconds: 10},
		},
		allow: parts{
			jsonName{file: claudeSettings(), list: allowed, name: "mcp__parley__decisions"},
			jsonName{file: claudeSettings(), list: allowed, name: "mcp__parley__questionnaire"},
		},
		obstacles: []obstacle{
			jsonObstacle(claudeSettings().alone, []string{"permissions", "deny"}, lists("mcp__parley", "mcp__parley__*", "mcp__parley__questionnaire"),
				"has parley's tool in permissions.deny"),
			jsonObstacle(claudeSettings().alone, []string{"disableAllHooks"}, isTrue,
				"has disableAllHooks, so the questions of "+claudeOwnTool+" do not reach parley"),
		},
	})
}

func claudeSettings() location {
	return byScope(folderFrom("CLAUDE_CONFIG_DIR", inHome(".claude")), inProject(".claude")).join("settings.json")
}
