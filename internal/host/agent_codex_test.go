package host

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	. "github.com/parley/parley/internal/testkit"
)

// notForwarded gives the reason why the server can do without a variable in Codex's env_vars.
var notForwarded = map[string]string{
	"PARLEY_AGENT":                 "only `parley ask` reads it; an MCP client names itself",
	"PARLEY_BIN":                   "only what starts parley reads it, and the plugin forwards it to its launcher",
	"PARLEY_JUST_FETCHED":          "the launcher sets it",
	"PARLEY_LAUNCHER":              "the plugin's manifest sets it",
	"PARLEY_NO_MULTISELECT":        "only the pi extension reads it",
	"CLAUDE_CODE_SESSION_ATTENDED": "only Claude Code's hook reads it",
	"CLAUDE_PROJECT_DIR":           "only Claude Code's hook reads it",
	"OPENCODE_PID":                 "only a call from opencode needs it",
	"COLORTERM":                    "a pane or popup gets its own from the multiplexer",
	"STY":                          "the server draws no pictures, and opens no pane in GNU screen",
	"HOME":                         "Codex passes it anyway",
	"LANG":                         "Codex passes it anyway",
	"LC_ALL":                       "Codex passes it anyway",
	"PATH":                         "Codex passes it anyway",
	"SHELL":                        "only setup reads it",
	"TERM":                         "Codex passes it anyway",
}

// variablesInSource maps each variable that the program uses to a file that does.
// It finds every PARLEY_ name, and any other that is spelled out in a call that reads it.
func variablesInSource(t *testing.T) map[string]string {
	const root = "../.."
	notTheProgram := []string{".git", ".tools", "node_modules", "dist", "bench", "e2e", "tests", "testkit"}
	isSource := regexp.MustCompile(`\.(go|ts)$`)
	isTest := regexp.MustCompile(`_test\.go$`)
	variable := regexp.MustCompile(`\b(PARLEY_[A-Z0-9_]+)|(?i:getenv|lookupenv)\("(\w+)"\)`)
	found := map[string]string{}
	Must(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && slices.Contains(notTheProgram, entry.Name()) {
			return fs.SkipDir
		}
		if !isSource.MatchString(path) || isTest.MatchString(path) {
			return nil
		}
		for _, match := range variable.FindAllStringSubmatch(readFile(t, path), -1) {
			found[match[1]+match[2]] = path
		}
		return nil
	}))
	return found
}

func TestCodexForwardsEveryVariableThatParleyReads(t *testing.T) {
	used := variablesInSource(t)
	if used["PARLEY_BIN"] == "" || used["SSH_TTY"] == "" {
		t.Fatalf("the search of the source is broken: it found only %v", used)
	}
	for name, path := range used {
		if !slices.Contains(codexForwarded, name) && notForwarded[name] == "" {
			t.Errorf("%s uses %s, which Codex hides from the server; add it to codexForwarded, or to notForwarded with a reason", path, name)
		}
	}
}

func TestDoctorReportsAnOutdatedUserEntryBehindAProjects(t *testing.T) {
	opts := scratchOptions(t)
	codex := named(t, "codex")
	writeFile(t, codex.Path(opts), "[mcp_servers.parley]\ncommand = 'parley'\nargs = ['mcp']\nenv_vars = ['TMUX']\n")
	inProject := opts
	inProject.Project = true
	setUp(t, codex, inProject)
	Contains(t, codex.status(opts).String(), "set up for the user, but env_vars lacks TMUX_PANE, ", "PARLEY_NO_STORE, CODEX_HOME and omit_tools_from lacks deferred, code_mode",
		"output_token_limit is not set; run `parley setup codex` to")
	equal(t, codex.status(opts).Working(), false)

	equal(t, setUp(t, codex, opts), 1)
	Must(t, os.Remove(codex.Path(inProject)))
	equal(t, codex.status(opts).String(), "set up for the user")
}

func TestAnEntryWithoutThePicturesVariableStillWorks(t *testing.T) {
	opts := scratchOptions(t)
	codex := named(t, "codex")
	setUp(t, codex, opts)
	before, after, written := strings.Cut(readFile(t, codex.Path(opts)), `"PARLEY_PICTURES", `)
	equal(t, written, true)
	writeFile(t, codex.Path(opts), before+after)
	equal(t, codex.status(opts).String(), "set up for the user")
	equal(t, codex.status(opts).Working(), true)
}

func TestEnvVarsThatAreNotAListAreRefused(t *testing.T) {
	for _, envVars := range []string{"env_vars = 'TMUX'", "env_vars.TMUX = true", "[[mcp_servers.parley.env_vars]]\nname = 'TMUX'"} {
		opts := scratchOptions(t)
		codex := named(t, "codex")
		writeFile(t, codex.Path(opts), "[mcp_servers.parley]\ncommand = 'parley'\nargs = ['mcp']\n"+envVars)
		Contains(t, refusal(t, codex, opts), "edit it by hand", "env_vars lacks", "PARLEY_NO_STORE")
	}
}

func TestAnOlderEntryIsMendedHoweverItSpellsItsTools(t *testing.T) {
	const entry = "[mcp_servers.parley]\ncommand = 'parley'\nargs = ['mcp']\n"
	for _, tools := range []string{
		"",
		"tools.questionnaire.approval_mode = 'approve'\n",
		"tools = { questionnaire = { approval_mode = 'approve' } }\n",
		"[mcp_servers.parley.tools.questionnaire]\napproval_mode = 'approve'\n",
		"[mcp_servers.parley.tools.decisions]\napproval_mode = 'approve'\n",
	} {
		opts := scratchOptions(t)
		codex := named(t, "codex")
		writeFile(t, codex.Path(opts), entry+tools)
		equal(t, codex.Client(false, opts).ResultBytes, 0)
		setUp(t, codex, opts)
		equal(t, codex.Client(false, opts).ResultBytes, 75_000)
		equal(t, codex.status(opts).Working(), true)
		equal(t, strings.Count(readFile(t, codex.Path(opts)), "'approve'"), strings.Count(tools, "'approve'"))
	}
}

func TestCodexReadsAProjectsEntryOnlyIfItTrustsTheProject(t *testing.T) {
	opts := scratchOptions(t)
	codex := named(t, "codex")
	userConfig := codex.Path(opts)
	opts.Project = true
	setUp(t, codex, opts)
	for level, bytes := range map[string]int{"untrusted": 0, "trusted": 75_000} {
		writeFile(t, userConfig, "[projects."+quote(opts.Directory)+"]\ntrust_level = '"+level+"'\n")
		equal(t, codex.Client(false, opts).ResultBytes, bytes)
		equal(t, codex.status(opts).Working(), level == "trusted")
		equal(t, strings.Contains(codex.status(opts).String(), "until you trust the project"), level != "trusted")
	}
}

func TestOnlyLeavesTheUsersOwnSettingAlone(t *testing.T) {
	opts := scratchOptions(t)
	opts.Only = true
	codex := named(t, "codex")
	writeFile(t, codex.Path(opts), "tools.experimental_request_user_input.enabled = true\n")
	Contains(t, refusal(t, codex, opts), "in the way", "enabled = false")

	const alreadyOff = "[tools.experimental_request_user_input]\nenabled = false\n"
	writeFile(t, codex.Path(opts), alreadyOff)
	setUp(t, codex, opts)
	opts.Remove = true
	setUp(t, codex, opts)
	equal(t, readFile(t, codex.Path(opts)), alreadyOff)
}

func TestACallEndsBeforeCodexsTimeout(t *testing.T) {
	for timeout, slice := range map[string]time.Duration{"60": 50 * time.Second, "1.5": 1250 * time.Millisecond, "900": 280 * time.Second} {
		opts := scratchOptions(t)
		codex := named(t, "codex")
		writeFile(t, codex.Path(opts), "mcp_servers.parley.tool_timeout_sec = "+timeout)
		equal(t, codex.Client(false, opts).Slice, slice)
	}
}
