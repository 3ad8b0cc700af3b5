package host

import (
	"errors"
	"strings"
	"testing"

	. "github.com/parley/parley/internal/testkit"
)

// refusal returns the text with which a host refuses to be set up.
func refusal(t *testing.T, host Host, opts Options) string {
	t.Helper()
	changes, err := host.Plan(opts)
	refused, ok := errors.AsType[*Refusal](err)
	if !ok || changes != nil {
		t.Fatalf("want a refusal and no change, got %v and %d changes", err, len(changes))
	}
	return refused.Error()
}

func TestRemovingGivesEveryByteBack(t *testing.T) {
	for _, test := range []struct{ host, config string }{
		{"claude", "{\n  \"theme\": \"dark\"\n}\n"},
		{"claude", `{"mcpServers": {}}`},
		{"gemini", byteOrderMark + "{\n\t// Mine.\n\t\"mcpServers\": {\n\t\t\"other\": {}, /* kept */\n\t},\n}\n"},
		{"opencode", "{\n    \"mcp\": {\n        \"other\": {\"command\": [\"x\"]}\n    }\n}\n"},
		{"claude", "{}\n"},
		{"claude", ""},
		{"cursor", "{\"mcpServers\": {\n}}"},
		{"codex", ""},
		{"codex", "model = 'm'"},
		{"codex", byteOrderMark + "model = 'm' # Mine.\n\n[mcp_servers.other]\ncommand = 'x'\n"},
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			opts := scratchOptions(t)
			host := named(t, test.host)
			original := strings.ReplaceAll(test.config, "\n", newline)
			writeFile(t, host.Path(opts), original)
			opts.NoHooks = true
			equal(t, setUp(t, host, opts), 1)
			opts.Remove = true
			equal(t, setUp(t, host, opts), 1)
			equal(t, readFile(t, host.Path(opts)), original)
		}
	}
}

func TestAMovedBinaryChangesOnlyTheCommand(t *testing.T) {
	envVars := tomlList{key: "env_vars", names: codexForwarded}.line()
	needed := []string{envVars, `omit_tools_from = ["code_mode", "deferred"]`, "tools.questionnaire.output_token_limit = 9"}
	for _, test := range []struct{ host, config string }{
		{"cursor", `{"mcpServers": {"parley": {/* Mine. */ "command": "/old/parley", "args": ["mcp", "--directory", "/mine"]}}}`},
		{"opencode", `{"mcp": {"parley": {"command": ["/old/parley", "mcp"], "enabled": true}}}`},
		{"codex", "[mcp_servers.parley]\n  command  =  \"/old/parley\" # Mine.\nargs = ['mcp']\n" + strings.Join(needed, "\n") + "\n[mcp_servers.parley.env]\ncommand = 'x'\n"},
		{"codex", "[mcp_servers]\nparley = { command = \"/old/parley\", args = ['mcp'], " + strings.Join(needed, ", ") + " }\n"},
	} {
		opts := scratchOptions(t)
		host := named(t, test.host)
		writeFile(t, host.Path(opts), test.config)
		setUp(t, host, opts)
		equal(t, readFile(t, host.Path(opts)), strings.Replace(test.config, `"/old/parley"`, quote(opts.Command), 1))
	}
}

func TestAConfigThatCannotBeEditedIsRefused(t *testing.T) {
	for _, test := range []struct{ host, config, want string }{
		{"claude", "{\n oops", "cannot parse"},
		{"claude", `{"mcpServers": []}`, "must be objects"},
		{"claude", `{"mcpServers": {"parley": {}}}`, "does not run parley"},
		{"codex", "a = 1\noops", "line 2"},
		{"codex", "[mcp_servers.parley]\ncommand = 'chat'\nargs = ['mcp']\n", "does not run parley"},
		{"codex", "mcp_servers = { other = { command = 'x' } }\n", "edit it by hand"},
	} {
		opts := scratchOptions(t)
		host := named(t, test.host)
		writeFile(t, host.Path(opts), test.config)
		Contains(t, refusal(t, host, opts), test.want)
	}
}

func TestAnMCPHostTakesNoToolName(t *testing.T) {
	opts := scratchOptions(t)
	opts.ToolName = "ask"
	Contains(t, refusal(t, named(t, "claude"), opts), "--tool-name is only for pi and Selesai")
}
