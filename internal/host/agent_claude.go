package host

import (
	"time"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/internal/surface/flat"
)

const (
	claudeOwnTool    = "AskUserQuestion"
	claudeParleyTool = "mcp__parley__questionnaire"
)

// ClaudeResultSize is the size of result that parley's tool asks Claude Code to pass on, in characters.
const ClaudeResultSize = 100_000

const (
	weekInSeconds = 7 * 24 * 60 * 60
	// longestHook stays below the 24 days past which a JavaScript timer fires at once.
	longestHook = 3 * weekInSeconds
)

var (
	claudeQuestionHooks = parts{
		// The first hook waits for the person. The second hears of an answer in Claude Code's own dialog.
		claudeHook{event: "PermissionRequest", matcher: claudeOwnTool, seconds: weekInSeconds},
		claudeHook{event: "PostToolUse", matcher: claudeOwnTool, seconds: 10},
	}
	claudeWakeHooks = parts{
		// The first hook tells parley's server whose call is coming. The second waits behind the conversation, to wake it.
		claudeHook{event: "PreToolUse", matcher: claudeParleyTool, seconds: 10},
		claudeHook{event: "PostToolUse", matcher: claudeParleyTool + "|" + claudeOwnTool, seconds: longestHook, wakes: true},
	}
	claudeSessionHooks = parts{
		// These stop the waiting when the conversation is closed, and start it again when that is resumed.
		claudeHook{event: "SessionEnd", seconds: 10},
		claudeHook{event: "SessionStart", matcher: "resume", seconds: longestHook, wakes: true},
	}
)

func init() {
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
			waking:      Waking{CallKey: claudeCallKey},
		},
		installer: configFile{
			files:  byScope(folderFrom("CLAUDE_CONFIG_DIR", inHome(".")).join(".claude.json"), inProject(".mcp.json")).alone,
			format: jsonFormat{list: "mcpServers", entry: `{"type": "stdio", "command": COMMAND, "args": ["mcp"]}`},
		},
		ownTool: claudeOwnTool,
		hooks:   parts{claudeQuestionHooks, claudeWakeHooks, claudeSessionHooks},
		allow: parts{
			jsonName{file: claudeSettings(), list: allowed, name: "mcp__parley__decisions"},
			jsonName{file: claudeSettings(), list: allowed, name: claudeParleyTool},
		},
		obstacles: []obstacle{
			jsonObstacle(claudeSettings().alone, []string{"permissions", "deny"}, lists("mcp__parley", "mcp__parley__*", claudeParleyTool),
				"has parley's tool in permissions.deny"),
			jsonObstacle(claudeSettings().alone, []string{"disableAllHooks"}, isTrue,
				"has disableAllHooks, so the questions of "+claudeOwnTool+" do not reach parley, and an answer wakes no conversation"),
		},
	})
}

func claudeCallKey(meta gjson.Result, _ []byte) string {
	return ClaudeCallKey(meta.Get("claudecode/toolUseId").Str)
}

// ClaudeCallKey is the key of a call, from the id that Claude Code gives both to a hook and to the server.
func ClaudeCallKey(toolUseID string) string { return "claude " + toolUseID }

func claudeSettings() location {
	return byScope(folderFrom("CLAUDE_CONFIG_DIR", inHome(".claude")), inProject(".claude")).join("settings.json")
}
