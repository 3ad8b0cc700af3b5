package host

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	. "github.com/parley/parley/internal/testkit"
)

// scratchOptions install into an empty home and project, on a machine that has no host.
func scratchOptions(t *testing.T) Options {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("PATH", "")
	for _, variable := range strings.Fields("PI_CODING_AGENT_DIR SELESAI_CODING_AGENT_DIR CLAUDE_CONFIG_DIR CODEX_HOME GEMINI_CLI_HOME XDG_CONFIG_HOME") {
		t.Setenv(variable, "")
	}
	opts := Options{Home: home, Directory: filepath.Join(home, "project"), Command: filepath.Join(home, "bin", "parley")}
	writeFile(t, opts.Command, "")
	return opts
}

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	Must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	Must(t, os.WriteFile(path, []byte(content), 0o755))
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	Must(t, err)
	return string(content)
}

func named(t *testing.T, name string) Host {
	t.Helper()
	host, known := Find(name)
	if !known {
		t.Fatalf("no host is named %s", name)
	}
	return host
}

// setUp does what `parley setup` does, and returns how many files changed.
func setUp(t *testing.T, host Host, opts Options) int {
	t.Helper()
	changes, err := host.Plan(opts)
	Must(t, err)
	for _, change := range changes {
		Must(t, change.Apply())
	}
	return len(changes)
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%v\nwant:\n%v", got, want)
	}
}

func TestListingsKeepTheirOrder(t *testing.T) {
	want := strings.Fields("pi selesai claude codex gemini opencode cursor vscode")
	var got []string
	for _, host := range Hosts() {
		// A new host may go anywhere among these.
		if slices.Contains(want, host.Name) {
			got = append(got, host.Name)
		}
	}
	equal(t, strings.Join(got, " "), strings.Join(want, " "))
}

func TestEachHostIsCompleteAndHasItsOwnFile(t *testing.T) {
	clientNames := map[string]bool{}
	for _, host := range Hosts() {
		Contains(t, readFile(t, "agent_"+host.Name+".go"), quote(host.Name))
		if host.DisplayName == "" || host.Program == "" || host.rank == 0 || host.installer == nil {
			t.Errorf("%s is not complete: %+v", host.Name, host)
		}
		if host.client.name == "" {
			continue
		}
		if clientNames[host.client.name] || host.client.slice == 0 {
			t.Errorf("%s needs a client name of its own and a slice", host.Name)
		}
		clientNames[host.client.name] = true
	}
}

func TestOfClient(t *testing.T) {
	for _, test := range []struct {
		clientName    string
		sendsProgress bool
		want          Client
	}{
		{"claude-code", false, Client{"Claude Code", 110 * time.Second}},
		{"codex-mcp-client", true, Client{"Codex", 280 * time.Second}},
		{"gemini-cli-mcp-client", false, Client{"Gemini CLI", 570 * time.Second}},
		{"opencode", true, Client{"opencode", 20 * time.Minute}},
		{"opencode", false, Client{"opencode", 50 * time.Second}},
		{"Visual Studio Code", false, Client{"VS Code", 20 * time.Minute}},
		{"codex", true, Client{"codex", 50 * time.Second}},
		{"", true, Client{"an agent", 50 * time.Second}},
	} {
		equal(t, OfClient(test.clientName, test.sendsProgress), test.want)
	}
}

func TestWhereEachHostKeepsItsFiles(t *testing.T) {
	for _, test := range []struct{ host, user, project, variable, moved string }{
		{"pi", ".pi/agent/extensions/questionnaire.ts", ".pi/extensions/questionnaire.ts", "PI_CODING_AGENT_DIR", "extensions/questionnaire.ts"},
		{"selesai", ".selesai/agent/extensions/questionnaire.ts", ".selesai/extensions/questionnaire.ts", "SELESAI_CODING_AGENT_DIR", "extensions/questionnaire.ts"},
		{"claude", ".claude.json", ".mcp.json", "CLAUDE_CONFIG_DIR", ".claude.json"},
		{"codex", ".codex/config.toml", ".codex/config.toml", "CODEX_HOME", "config.toml"},
		{"gemini", ".gemini/settings.json", ".gemini/settings.json", "GEMINI_CLI_HOME", ".gemini/settings.json"},
		{"opencode", ".config/opencode/opencode.json", "opencode.json", "XDG_CONFIG_HOME", "opencode/opencode.json"},
		{"cursor", ".cursor/mcp.json", ".cursor/mcp.json", "", ""},
	} {
		t.Run(test.host, func(t *testing.T) {
			opts := scratchOptions(t)
			host := named(t, test.host)
			equal(t, host.Path(opts), filepath.Join(opts.Home, test.user))
			if test.variable != "" {
				elsewhere := t.TempDir()
				t.Setenv(test.variable, elsewhere)
				equal(t, host.Path(opts), filepath.Join(elsewhere, test.moved))
			}
			opts.Project = true
			equal(t, host.Path(opts), filepath.Join(opts.Directory, test.project))
		})
	}
}

func TestOpencodePrefersItsFileWithComments(t *testing.T) {
	opts := scratchOptions(t)
	opencode := named(t, "opencode")
	for _, project := range []bool{false, true} {
		opts.Project = project
		withComments := opencode.Path(opts) + "c"
		writeFile(t, withComments, "{}")
		equal(t, opencode.Path(opts), withComments)
	}
}

func TestEachHostIsSetUpAndRemoved(t *testing.T) {
	for _, host := range Hosts() {
		t.Run(host.Name, func(t *testing.T) {
			opts := scratchOptions(t)
			equal(t, host.status(opts).String(), "not found")

			equal(t, setUp(t, host, opts), 1)
			equal(t, setUp(t, host, opts), 0)
			equal(t, host.status(opts).String(), "set up for the user")
			equal(t, host.status(opts).Working(), true)

			opts.Project = true
			equal(t, setUp(t, host, opts), 1)
			equal(t, host.status(opts).String(), "set up for the project")

			Must(t, os.Remove(opts.Command))
			Contains(t, host.status(opts).String(), "which is missing; run `parley setup "+host.Name+" --project`")
			equal(t, host.status(opts).Working(), false)

			opts.Remove = true
			equal(t, setUp(t, host, opts), 1)
			opts.Project = false
			equal(t, setUp(t, host, opts), 1)
			equal(t, setUp(t, host, opts), 0)
			equal(t, host.status(opts).String(), "found, but not set up; run `parley setup "+host.Name+"`")
		})
	}
}
