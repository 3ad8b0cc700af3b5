package host

import (
	"time"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/internal/surface/flat"
	"github.com/parley/parley/internal/tool"
)

const (
	claudeOwnTool = "AskUserQuestion"
	// claudePrefix opens the names that Claude Code gives to the tools of setup's entry.
	claudePrefix = "mcp__parley__"
)

// ClaudeResultSize is the size of result that parley's tool asks Claude Code to pass on, in characters.
const ClaudeResultSize = 100_000

const (
	weekInSeconds = 7 * 24 * 60 * 60
	// longestHook stays below the 24 days past which a JavaScript timer fires at once.
	longestHook = 3 * weekInSeconds
)

// claudeHooks are the hooks of both setup and the plugin, which differ in the prefix of the tools' names.
func claudeHooks(prefix string) []claudeHook {
	parleyTool := prefix + tool.Name
	return []claudeHook{
		// The first hook waits for the person. The second hears of an answer in Claude Code's own dialog.
		{event: "PermissionRequest", matcher: claudeOwnTool, seconds: weekInSeconds},
		{event: "PostToolUse", matcher: claudeOwnTool, seconds: 10},
		// The first hook tells parley's server whose call is coming. The second waits behind the conversation, to wake it.
		{event: "PreToolUse", matcher: parleyTool, seconds: 10},
		{event: "PostToolUse", matcher: parleyTool + "|" + claudeOwnTool, seconds: longestHook, wakes: true},
		// These stop the waiting when the conversation is closed, and start it again when that is resumed.
		{event: "SessionEnd", seconds: 10},
		{event: "SessionStart", matcher: "resume", seconds: longestHook, wakes: true},
	}
}

func init() {
	var hooks parts
	for _, hook := range claudeHooks(claudePrefix) {
		hooks = append(hooks, hook)
	}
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
			files:  byScope(claudeUserConfig(), inProject(".mcp.json")).alone,
			format: jsonFormat{list: "mcpServers", entry: `{"type": "stdio", "command": COMMAND, "args": ["mcp"]}`},
		},
		plugin:  claudePlugin(),
		entries: claudeEntries,
		ownTool: claudeOwnTool,
		hooks:   hooks,
		allow:   claudeApprovals(claudePrefix),
		obstacles: []obstacle{
			jsonObstacle(claudeSettings().alone, []string{"permissions", "deny"}, claudeDeniesParley,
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
	return byScope(claudeFolder(), inProject(".claude")).join("settings.json")
}

func claudeFolder() location { return folderFrom("CLAUDE_CONFIG_DIR", inHome(".claude")) }

// claudeApprovals approve the two tools whose names have a prefix.
func claudeApprovals(prefix string) parts {
	allowed := []string{"permissions", "allow"}
	return parts{
		jsonName{file: claudeSettings(), list: allowed, name: prefix + "decisions"},
		jsonName{file: claudeSettings(), list: allowed, name: prefix + tool.Name},
	}
}

func claudeDeniesParley(denied gjson.Result) bool {
	return lists("mcp__parley", claudePrefix+"*", claudePrefix+tool.Name)(denied)
}
