package host

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	. "github.com/parley/parley/internal/testkit"
)

const repository = "../.."

func TestTheCommittedManifestsAreUpToDate(t *testing.T) {
	manifests, err := Manifests(os.DirFS(repository))
	Must(t, err)
	equal(t, len(manifests), 4)
	for _, manifest := range manifests {
		committed, _ := os.ReadFile(filepath.Join(repository, manifest.Path))
		if string(committed) != string(manifest.Content) {
			t.Errorf("%s is out of date; run `go generate ./internal/host` and commit what changes", manifest.Path)
		}
	}
}

func TestClaudeCodesPluginHasSetupsHooksUnderItsOwnNames(t *testing.T) {
	opts := scratchOptions(t)
	opts.Command = "parley"
	setUp(t, named(t, "claude"), opts)
	asInPlugin := strings.NewReplacer("parley hook", `sh \"$CLAUDE_PLUGIN_ROOT/launch.sh\" hook`, claudePrefix, claudePluginPrefix)
	hooksOf := func(text string) (hooks []string) {
		for event, groups := range gjson.Get(text, "hooks").ForEach {
			for _, group := range groups.Array() {
				hooks = append(hooks, fmt.Sprint(event, group.Value()))
			}
		}
		return hooks
	}
	fromSetup := hooksOf(asInPlugin.Replace(readFile(t, claudeSettings()(opts))))
	inPlugin := hooksOf(readFile(t, repository+"/plugin/.claude-plugin/plugin.json"))
	equal(t, len(fromSetup), 6)
	equal(t, len(inPlugin), 6)
	Contains(t, strings.Join(inPlugin, "\n"), fromSetup...)
}

func TestCodexsPluginHasSetupsSettings(t *testing.T) {
	opts := scratchOptions(t)
	setUp(t, named(t, "codex"), opts)
	fromSetup := lookUp(readCodexConfig(opts, false), codexTable, serverName).(map[string]any)
	inPlugin := gjson.Get(readFile(t, repository+"/plugin/.codex-plugin/plugin.json"), "mcpServers.parley")
	for key, value := range fromSetup {
		if key != "command" && key != "args" {
			// The plugin's lists may go on after setup's.
			Contains(t, fmt.Sprint(inPlugin.Get(key).Value()), strings.TrimSuffix(fmt.Sprint(value), "]"))
		}
	}
}

// homeFiles are files under HOME. In their text, PROJECT and PARLEY stand for those paths in JSON.
type homeFiles map[string]string

func (all homeFiles) write(t *testing.T, opts Options) {
	paths := strings.NewReplacer("PROJECT", quote(filepath.ToSlash(opts.Directory)), `"PARLEY"`, quote(opts.Command), "HOME", filepath.ToSlash(opts.Home))
	Must(t, os.MkdirAll(opts.Directory, 0o755))
	for name, text := range all {
		writeFile(t, filepath.Join(opts.Home, name), paths.Replace(text))
	}
}

func TestClaudeCodesPluginGivesWayOnlyToAServerThatWillRun(t *testing.T) {
	const (
		servers  = `"mcpServers": {"parley": {"command": "PARLEY", "args": ["mcp"]}}`
		entry    = "{" + servers + "}"
		broken   = `{"mcpServers": {"parley": {"command": "/gone/parley", "args": ["mcp"]}}}`
		trusted  = `{"projects": {PROJECT: {"hasTrustDialogAccepted": true}}}`
		approval = `{"enabledMcpjsonServers": ["parley"]}`
		user     = ".claude.json"
		project  = "project/.mcp.json"
		local    = "project/.claude/settings.local.json"
	)
	for name, test := range map[string]struct {
		files    homeFiles
		givesWay bool
	}{
		"no entry":                {homeFiles{}, false},
		"the user's":              {homeFiles{user: entry}, true},
		"the user's for here":     {homeFiles{user: `{"projects": {PROJECT: ` + entry + `}}`}, true},
		"another project's":       {homeFiles{user: `{"projects": {"/other": ` + entry + `}}`}, false},
		"a missing program":       {homeFiles{user: broken}, false},
		"a damaged config":        {homeFiles{user: "{" + servers}, false},
		"disabled here":           {homeFiles{user: "{" + servers + `, "projects": {PROJECT: {"disabledMcpServers": ["parley"]}}}`}, false},
		"denied":                  {homeFiles{user: entry, local: `{"permissions": {"deny": ["mcp__parley"]}}`}, false},
		"behind a broken one":     {homeFiles{user: entry, project: broken}, false},
		"an approved project's":   {homeFiles{user: trusted, project: entry, local: approval}, true},
		"an unapproved project's": {homeFiles{user: trusted, project: entry}, false},
		"an untrusted project's":  {homeFiles{project: entry, local: approval}, false},
		"approved by the project": {homeFiles{user: trusted, project: entry, "project/.claude/settings.json": approval}, false},
		"a rejected project's":    {homeFiles{user: trusted, project: entry, ".claude/settings.json": approval, local: `{"disabledMcpjsonServers": ["parley"]}`}, false},
	} {
		t.Run(name, func(t *testing.T) {
			opts := scratchOptions(t)
			opts.Command += ".exe" // Windows starts no program without it.
			writeFile(t, opts.Command, "")
			test.files.write(t, opts)
			equal(t, named(t, "claude").PluginGivesWay(opts), test.givesWay)
		})
	}
}

func TestStoringIsTurnedOffByAnyEntryThatAHostReads(t *testing.T) {
	const entry = `{"mcpServers": {"parley": {"command": "PARLEY", "args": ["mcp", "--no-store"]}}}`
	for name, files := range map[string]homeFiles{
		"claude for one project":   {".claude.json": `{"projects": {PROJECT: ` + entry + `}}`},
		"claude in a folder above": {".mcp.json": entry},
		"codex by a variable":      {"project/.codex/config.toml": "[mcp_servers.parley]\ncommand = 'parley'\nenv.PARLEY_NO_STORE = '1'"},
		"gemini in a project":      {"project/.gemini/settings.json": entry},
	} {
		t.Run(name, func(t *testing.T) {
			opts := scratchOptions(t)
			host := named(t, strings.Fields(name)[0])
			equal(t, host.Storing(opts).Off, false)
			files.write(t, opts)
			equal(t, host.Storing(opts).Off, true)
		})
	}
}

func TestDoctorAndSetupKnowOfAPlugin(t *testing.T) {
	for name, test := range map[string]struct{ on, off homeFiles }{
		"claude": {
			homeFiles{
				".claude/plugins/installed_plugins.json": `{"plugins": {"parley@parley": [{"scope": "user"}]}}`,
				".claude/settings.json":                  `{"enabledPlugins": {"parley@parley": true}}`,
			},
			homeFiles{"project/.claude/settings.local.json": `{"enabledPlugins": {"parley@parley": false}}`},
		},
		"codex": {
			homeFiles{".codex/config.toml": "[plugins.'parley@parley']\nenabled = true\n"},
			homeFiles{".codex/config.toml": "[plugins.'parley@parley']\nenabled = false\n"},
		},
		"gemini": {
			homeFiles{".gemini/extensions/parley/gemini-extension.json": "{}"},
			homeFiles{".gemini/extensions/extension-enablement.json": `{"parley": {"overrides": ["HOME/*", "!HOME/project/*", "HOME/"]}}`},
		},
	} {
		t.Run(name, func(t *testing.T) {
			opts := scratchOptions(t)
			opts.Command += ".exe" // Windows starts no program without it.
			writeFile(t, opts.Command, "")
			host := named(t, name)
			says := func(works bool, words string) {
				t.Helper()
				Contains(t, host.status(opts).String(), words)
				equal(t, host.status(opts).Working(), works)
			}
			test.on.write(t, opts)
			t.Setenv("PARLEY_BIN", "")
			says(false, "finds no parley to start")
			t.Setenv("PARLEY_BIN", opts.Command+".gone")
			says(false, "PARLEY_BIN does not name a program")
			t.Setenv("PARLEY_BIN", opts.Command)
			says(true, "set up by parley's")

			setUp(t, host, opts)
			says(true, "is installed too")
			Contains(t, strings.Join(host.Advice(opts), "\n"), "Nothing is asked twice")
			opts.Remove = true
			setUp(t, host, opts)
			Contains(t, host.PluginAdvice(opts), "goes on working", "run `"+name+" ")
			says(true, "set up by parley's")

			test.off.write(t, opts)
			says(false, "it is turned off")
			equal(t, host.PluginAdvice(opts), "")
		})
	}
}

func TestThePluginsServerKeepsToCodexsLimits(t *testing.T) {
	opts := scratchOptions(t)
	opts.Plugin = true
	codex := named(t, "codex")
	const limit = "plugins.'parley@parley'.mcp_servers.parley.tools.questionnaire.output_token_limit = "
	for config, bytes := range map[string]int{"": 75_000, limit + "3000": 9_000, limit + "90000": 75_000} {
		writeFile(t, codex.Path(opts), config)
		equal(t, codex.Client(false, opts).ResultBytes, bytes)
		equal(t, codex.Client(false, opts).Slice, 280*time.Second)
	}
}

func TestDoctorSaysThatAPluginsCloneHasMoved(t *testing.T) {
	for name, files := range map[string]homeFiles{
		"claude": {
			".claude/plugins/installed_plugins.json":  `{"plugins": {"parley@parley": [{"scope": "user"}]}}`,
			".claude/plugins/known_marketplaces.json": `{"parley": {"source": {"source": "directory", "path": "HOME/clone"}}}`,
			".claude/settings.json":                   `{"enabledPlugins": {"parley@parley": true}}`,
		},
		"codex": {".codex/config.toml": "[marketplaces.parley]\nsource_type = 'local'\nsource = 'HOME/clone'\n[plugins.'parley@parley']\nenabled = true\n"},
	} {
		t.Run(name, func(t *testing.T) {
			opts := scratchOptions(t)
			opts.Command += ".exe" // Windows starts no program without it.
			writeFile(t, opts.Command, "")
			t.Setenv("PARLEY_BIN", opts.Command)
			host := named(t, name)
			files.write(t, opts)
			writeFile(t, filepath.Join(opts.Home, "clone", marketplaceFile), "{}")
			equal(t, host.status(opts).Working(), true)

			Must(t, os.Rename(filepath.Join(opts.Home, "clone"), filepath.Join(opts.Home, "moved")))
			for range []string{"alone", "beside setup"} {
				equal(t, host.status(opts).Working(), false)
				Contains(t, host.status(opts).String(), "no longer at "+filepath.ToSlash(opts.Home)+"/clone", name+" plugin marketplace add")
				setUp(t, host, opts)
			}
		})
	}
}

func TestDoctorAndSetupKnowOfPisPackage(t *testing.T) {
	for listed, words := range map[string]string{
		`"npm:@parley/parley"`:                                       "set up by parley's package",
		`{"source": "npm:@parley/parley@0.1.0", "skills": []}`:       "set up by parley's package",
		`{"source": "npm:@parley/parley", "extensions": []}`:         "it is turned off",
		`{"source": "npm:@parley/parley", "extensions": ["-pi.ts"]}`: "it is turned off",
		`"npm:@parley/parley-linux-x64"`:                             "not ",
	} {
		for _, file := range []string{".pi/agent/settings.json", "project/.pi/settings.json"} {
			opts := scratchOptions(t)
			opts.Remove = true
			homeFiles{file: `{"packages": ["npm:other", ` + listed + `]}`}.write(t, opts)
			pi := named(t, "pi")
			works := strings.HasPrefix(words, "set up")
			Contains(t, pi.status(opts).String(), words)
			equal(t, pi.status(opts).Working(), works)
			equal(t, strings.Contains(pi.PluginAdvice(opts), "`pi remove npm:@parley/parley`"), works)
		}
	}
}
