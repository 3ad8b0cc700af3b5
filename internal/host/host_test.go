package host

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	. "github.com/parley/parley/internal/testkit"
)

// scratchOptions install into an empty home and project, on a machine that has no host.
func scratchOptions(t *testing.T) Options {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	t.Setenv("APPDATA", filepath.Join(home, "AppData", "Roaming"))
	t.Setenv("PATH", "")
	for _, variable := range strings.Fields("PI_CODING_AGENT_DIR SELESAI_CODING_AGENT_DIR CLAUDE_CONFIG_DIR CODEX_HOME GEMINI_CLI_HOME XDG_CONFIG_HOME") {
		t.Setenv(variable, "")
	}
	opts := Options{Home: home, Directory: filepath.Join(home, "project"), Command: filepath.Join(home, "bin", ProgramName)}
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
		for _, name := range host.client.names {
			if clientNames[name] || host.client.slice == 0 {
				t.Errorf("%s needs a client name of its own and a slice", host.Name)
			}
			clientNames[name] = true
		}
	}
}

func TestOfClient(t *testing.T) {
	opts := scratchOptions(t)
	for _, test := range []struct {
		clientName    string
		sendsProgress bool
		want          string
	}{
		{"claude-code", false, "Claude Code 1m50s 90000"},
		{"codex-mcp-client", true, "Codex 4m40s 0"},
		{"gemini-cli-mcp-client", false, "Gemini CLI 9m30s 36000"},
		{"opencode", true, "opencode 20m0s 46000"},
		{"opencode", false, "opencode 50s 46000"},
		{"Visual Studio Code", false, "VS Code 20m0s 8000"},
		{"VSCodium - Insiders", false, "VS Code 20m0s 8000"},
		{"codex", true, "codex 50s 0"},
		{"", true, "an agent 50s 0"},
	} {
		client := OfClient(test.clientName, test.sendsProgress, opts)
		equal(t, fmt.Sprint(client.Name, " ", client.Slice, client.ResultBytes), test.want)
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

// filesIn maps each file under a folder to its content.
func filesIn(t *testing.T, folder string) map[string]string {
	found := map[string]string{}
	Must(t, filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			found[path] = readFile(t, path)
		}
		return err
	}))
	return found
}

func TestEachHostIsSetUpAndRemoved(t *testing.T) {
	for _, host := range Hosts() {
		t.Run(host.Name, func(t *testing.T) {
			opts := scratchOptions(t)
			equal(t, host.status(opts).String(), "not found")
			if host.Name == "codex" {
				writeFile(t, host.Path(opts), "projects."+quote(opts.Directory)+".trust_level = 'trusted'\n")
			}
			before := filesIn(t, opts.Home)
			fileCount := 1 + min(1, len(host.hooks))

			equal(t, setUp(t, host, opts), fileCount)
			equal(t, setUp(t, host, opts), 0)
			equal(t, host.status(opts).String(), "set up for the user")
			equal(t, host.status(opts).Working(), true)

			opts.Project = true
			equal(t, setUp(t, host, opts), fileCount)
			equal(t, host.status(opts).String(), "set up for the project")

			Must(t, os.Remove(opts.Command))
			delete(before, opts.Command)
			Contains(t, host.status(opts).String(), "which is missing; run `parley setup "+host.Name+" --project`")
			equal(t, host.status(opts).Working(), false)

			opts.Remove = true
			equal(t, setUp(t, host, opts), fileCount)
			opts.Project = false
			equal(t, setUp(t, host, opts), fileCount)
			equal(t, setUp(t, host, opts), 0)
			equal(t, fmt.Sprint(filesIn(t, opts.Home)), fmt.Sprint(before))

			writeFile(t, host.Path(opts), "")
			equal(t, host.status(opts).String(), "found, but not set up; run `parley setup "+host.Name+"`")
		})
	}
}

func TestATildeInAVariableIsTheHomeFolder(t *testing.T) {
	opts := scratchOptions(t)
	t.Setenv("PI_CODING_AGENT_DIR", "~/elsewhere")
	equal(t, named(t, "pi").Path(opts), filepath.Join(opts.Home, "elsewhere/extensions/questionnaire.ts"))
	t.Setenv("CODEX_HOME", "~")
	equal(t, named(t, "codex").Path(opts), filepath.Join(opts.Home, "config.toml"))
}

func TestOpencodesEntryIsFoundInEitherFile(t *testing.T) {
	opts := scratchOptions(t)
	opencode := named(t, "opencode")
	plain := opencode.Path(opts)
	writeFile(t, plain, `{"theme": "dark"}`)
	before := filesIn(t, opts.Home)
	opts.Allow = true
	setUp(t, opencode, opts)

	for _, withComments := range []string{"// Mine.\n{}", `{"mcp": {"parley": {"command": ["parley", "mcp"]}}}`} {
		opts.Remove = false
		setUp(t, opencode, opts)
		writeFile(t, plain+"c", withComments)
		equal(t, opencode.status(opts).Found, true)
		opts.Remove = true
		setUp(t, opencode, opts)
		Lacks(t, readFile(t, plain+"c"), "parley")
		Must(t, os.Remove(plain+"c"))
		equal(t, fmt.Sprint(filesIn(t, opts.Home)), fmt.Sprint(before))
	}
}

func TestVSCodeIsSetUpInEachBuildThatIsThere(t *testing.T) {
	opts := scratchOptions(t)
	vscode := named(t, "vscode")
	root, err := os.UserConfigDir()
	Must(t, err)
	t.Setenv("PATH", filepath.Dir(opts.Command))
	writeFile(t, filepath.Join(filepath.Dir(opts.Command), "code-insiders"+filepath.Ext(ProgramName)), "")
	equal(t, vscode.status(opts).Found, true)
	equal(t, setUp(t, vscode, opts), 1)
	Lacks(t, readFile(t, filepath.Join(root, "Code - Insiders/User/mcp.json")), "workspaceFolder")
	equal(t, exists(filepath.Join(root, "Code")), false)

	writeFile(t, filepath.Join(root, "VSCodium/User/settings.json"), "{}")
	Contains(t, vscode.status(opts).String(), filepath.FromSlash("VSCodium/User/mcp.json has no entry"))
	equal(t, setUp(t, vscode, opts), 1)
	equal(t, vscode.status(opts).Working(), true)
}

func TestAnEditorsEntryGainsTheWorkspace(t *testing.T) {
	for name, list := range map[string]string{"cursor": "mcpServers", "vscode": "servers"} {
		opts := scratchOptions(t)
		opts.Project = true
		host := named(t, name)
		writeFile(t, host.Path(opts), `{"`+list+`": {"parley": {"command": `+quote(opts.Command)+`, "args": ["mcp", "--ui=inbox"]}}}`)
		Contains(t, host.status(opts).String(), "args lacks --directory")
		setUp(t, host, opts)
		Contains(t, readFile(t, host.Path(opts)), `["mcp", "--ui=inbox", "--directory", "${workspaceFolder}"]`)
		equal(t, host.status(opts).Working(), true)
	}
}
