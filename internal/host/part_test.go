package host

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	. "github.com/parley/parley/internal/testkit"
)

func TestAllowAndOnlyAreAskedForStayAndGoWithRemove(t *testing.T) {
	for _, test := range []struct{ host, user, project string }{
		{"claude", `"allow": [`, `"mcp__parley__decisions"`},
		{"codex", "[tools.experimental_request_user_input]", "enabled = false"},
		{"gemini", `toolName = "ask_user"`, `"trust": true`},
		{"opencode", `"parley_questionnaire": "allow"`, `"parley_decisions": "allow"`},
		{"selesai", `"turnsOff":"question"`, `"turnsOff":"question"`},
	} {
		for project, want := range map[bool]string{false: test.user, true: test.project} {
			opts := scratchOptions(t)
			opts.Project = project
			host := named(t, test.host)
			everything := func() string { return fmt.Sprint(filesIn(t, opts.Home)) }
			before := everything()
			setUp(t, host, opts)
			Lacks(t, everything(), want)
			Contains(t, strings.Join(host.Advice(opts), " "), "Add --")

			withFlags := opts
			withFlags.Allow = true
			withFlags.Only = true
			setUp(t, host, withFlags)
			Contains(t, everything(), want)
			equal(t, setUp(t, host, withFlags)+setUp(t, host, opts), 0)
			Lacks(t, strings.Join(host.Advice(opts), " "), "Add --")

			opts.Remove = true
			setUp(t, host, opts)
			equal(t, everything(), before)
		}
	}
}

func TestRemovingThePartsGivesEveryByteBack(t *testing.T) {
	for _, test := range []struct{ host, file, config string }{
		{"claude", ".claude/settings.json", ""},
		{"claude", ".claude/settings.json", "{}"},
		{"claude", ".claude/settings.json", "{\n  \"hooks\": {},\n  \"permissions\": {\n    \"allow\": []\n  }\n}\n"},
		{"claude", ".claude/settings.json", `{"hooks":{"PostToolUse":[{"matcher":"AskUserQuestion","hooks":[{"command":"mine"}]}]},"permissions":{"allow":["Bash"]}}`},
		{"claude", ".claude/settings.json", byteOrderMark + "{\n\t\"hooks\": {\n\t\t\"PermissionRequest\": [\n\t\t]\n\t}\n}"},
		{"opencode", ".config/opencode/opencode.jsonc", "// Mine.\n{\n  \"permission\": {\n    \"*\": \"ask\", // All.\n  },\n}\n"},
		{"opencode", ".config/opencode/opencode.json", `{"permission": { }}`},
		{"codex", ".codex/config.toml", "model = 'm'"},
		{"codex", ".codex/config.toml", "[tools]\nweb_search = true\n\n"},
		{"gemini", ".gemini/policies/parley.toml", "# Mine.\n"},
		{"gemini", ".gemini/policies/parley.toml", ""},
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			opts := scratchOptions(t)
			opts.Allow = true
			opts.Only = true
			host := named(t, test.host)
			path := filepath.Join(opts.Home, test.file)
			original := strings.ReplaceAll(test.config, "\n", newline)
			writeFile(t, path, original)
			setUp(t, host, opts)
			Contains(t, readFile(t, path), "parley")
			equal(t, host.status(opts).Working(), true)
			opts.Remove = true
			setUp(t, host, opts)
			equal(t, readFile(t, path), original)
		}
	}
}

func TestOpencodesPermissionComesAfterTheUsersRules(t *testing.T) {
	opts := scratchOptions(t)
	opts.Allow = true
	opencode := named(t, "opencode")
	writeFile(t, opencode.Path(opts), `{"permission": {"*": "ask"}}`)
	setUp(t, opencode, opts)
	equal(t, gjson.Get(readFile(t, opencode.Path(opts)), "permission.@keys").Raw, `["*","parley_questionnaire","parley_decisions"]`)

	for config, want := range map[string]string{`{"permission": "ask"}`: "must be an object", `{"permission": {"parley_decisions": "deny"}}`: "already set"} {
		writeFile(t, opencode.Path(opts), config)
		Contains(t, refusal(t, opencode, opts), want)
	}
}

func TestHooksFollowTheBinaryAndGoWithNoHooks(t *testing.T) {
	for _, name := range []string{"claude", "opencode"} {
		opts := scratchOptions(t)
		host := named(t, name)
		old := opts
		old.Command = "/old/parley"
		setUp(t, host, old)
		equal(t, setUp(t, host, opts), 2)
		Lacks(t, fmt.Sprint(filesIn(t, opts.Home)), old.Command)

		opts.NoHooks = true
		equal(t, setUp(t, host, opts), 1)
		Contains(t, host.status(opts).String(), "a hook for "+host.ownTool+" or for wake-ups is missing")
	}
}

func TestAHookBesideOursStays(t *testing.T) {
	opts := scratchOptions(t)
	opts.Remove = true
	path := claudeSettings()(opts)
	writeFile(t, path, `{"hooks":{"PostToolUse":[{"hooks":[{"command":"parley hook claude"},{"command":"mine"}]}]}}`)
	setUp(t, named(t, "claude"), opts)
	equal(t, readFile(t, path), `{"hooks":{"PostToolUse":[{"hooks":[{"command":"mine"}]}]}}`)
}

func TestAHooksPathStaysTextInTheShell(t *testing.T) {
	NeedsUnix(t, "/bin/sh")
	program := filepath.Join(t.TempDir(), `it's $(a) "b"=c`, "parley")
	writeFile(t, program, "#!/bin/sh\necho \"$@\"\nexit 2\n")
	printed, err := exec.Command("/bin/sh", "-c", claudeHook{}.command(shellWord(program))).Output()
	Must(t, err)
	equal(t, string(printed), "hook claude\n")
}

func TestSetupNeverRemovesALink(t *testing.T) {
	NeedsUnix(t, "symbolic links")
	opts := scratchOptions(t)
	cursor := named(t, "cursor")
	setUp(t, cursor, opts)
	kept := filepath.Join(opts.Home, "dotfiles.json")
	Must(t, os.Rename(cursor.Path(opts), kept))
	Must(t, os.Symlink(kept, cursor.Path(opts)))
	opts.Remove = true
	setUp(t, cursor, opts)
	equal(t, readFile(t, cursor.Path(opts))+readFile(t, kept), "{}\n{}\n")
}

func TestSetupRefusesALinkToNothing(t *testing.T) {
	NeedsUnix(t, "symbolic links")
	opts := scratchOptions(t)
	claude := named(t, "claude")
	Must(t, os.Symlink("dotfiles/claude.json", claude.Path(opts)))
	Contains(t, refusal(t, claude, opts), "is a link to dotfiles/claude.json, which is missing")
}

func TestASettingInTheWayIsNamedAndLeft(t *testing.T) {
	for _, test := range []struct{ host, file, config, says string }{
		{"claude", ".claude/settings.json", `{"permissions":{"deny":["Bash","mcp__parley"]}}`, "permissions.deny"},
		{"claude", ".claude/settings.json", `{"disableAllHooks":true}`, "disableAllHooks"},
		{"codex", ".codex/config.toml", "[mcp_servers.parley]\ncommand = 'parley'\nargs = ['mcp']\nenabled = false\n", "enabled = false"},
		{"gemini", ".gemini/settings.json", `{"mcp":{"excluded":["parley"]}}`, "mcp.excluded"},
		{"gemini", ".gemini/settings.json", `{"mcp":{"allowed":["other"]}}`, "mcp.allowed"},
		{"opencode", ".config/opencode/opencode.json", `{"mcp":{"parley":{"command":["parley","mcp"],"enabled":false}}}`, `"enabled": false`},
	} {
		opts := scratchOptions(t)
		host := named(t, test.host)
		path := filepath.Join(opts.Home, test.file)
		writeFile(t, path, test.config)
		setUp(t, host, opts)
		equal(t, host.status(opts).Working(), false)
		Contains(t, host.status(opts).String(), "set up for the user, but "+path, test.says)
		Contains(t, strings.Join(host.Advice(opts), " "), test.says)
	}
}

func TestAHookStoresAsTheServersEntrySays(t *testing.T) {
	elsewhere := t.TempDir()
	t.Setenv("ELSEWHERE", elsewhere)
	for _, test := range []struct {
		host, user, project string
		want                Storing
	}{
		{host: "claude", user: `"args":["mcp"]`},
		{host: "claude", user: `"args":["mcp","--no-store"]`, want: Storing{Off: true}},
		{host: "claude", user: `"env":{"PARLEY_NO_STORE":"1"}`, want: Storing{Off: true}},
		{host: "claude", user: `"args":["--state-dir","${ELSEWHERE}","mcp"]`, want: Storing{StateDir: elsewhere}},
		{host: "claude", project: `"args":["mcp","--no-store"]`, want: Storing{Off: true}},
		{host: "claude", project: `"args":["mcp","--state-dir=${ELSEWHERE}"]`},
		{host: "opencode", user: `"environment":{"PARLEY_STATE_DIR":` + quote(elsewhere) + `}`, want: Storing{StateDir: elsewhere}},
		{host: "opencode", user: `"command":["parley","mcp","--state-dir={env:HOME}/forms"]`, want: Storing{Off: true}},
	} {
		opts := scratchOptions(t)
		host := named(t, test.host)
		for project, entry := range map[bool]string{false: test.user, true: test.project} {
			opts.Project = project
			writeFile(t, host.Path(opts), `{"mcpServers":{"parley":{`+entry+`}},"mcp":{"parley":{`+entry+`}}}`)
		}
		equal(t, host.Storing(opts), test.want)
	}
}
