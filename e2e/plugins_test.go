//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	. "github.com/parley/parley/internal/testkit"
)

// pluginRoute is how a person puts parley into a host by the host's own commands. CLONE stands for the repository.
type pluginRoute struct {
	host       mcpHost
	toolPrefix string
	install    []string
	approve    []string // These arguments let a run with no screen call the tool.
	skill      string   // The model is told this of the skill.
	passes     int      // The model gets at least this many bytes of a long result.
}

var (
	claudePlugin = pluginRoute{
		host:       claudeCode,
		toolPrefix: "mcp__plugin_parley_parley__",
		install:    []string{"plugin marketplace add CLONE", "plugin install parley@parley", "mcp list"},
		approve:    []string{"--allowedTools=mcp__plugin_parley_parley"},
		skill:      "parley:parley: Ask the user",
		passes:     80_000,
	}
	codexPlugin = pluginRoute{
		host:    codex,
		install: []string{"plugin marketplace add CLONE", "plugin add parley@parley"},
		skill:   "skills/parley/SKILL.md",
		passes:  65_000,
	}
	geminiExtension = pluginRoute{
		host:       gemini,
		toolPrefix: gemini.toolPrefix,
		install:    []string{"extensions install CLONE --consent"},
		approve:    []string{"--allowed-tools=mcp_parley_questionnaire"},
		skill:      "skills/parley/SKILL.md",
		passes:     30_000,
	}
)

// cloneIn is where a world has its copy of the repository. A shell would trip over the name.
func cloneIn(w *World) string { return filepath.Join(w.Home, `parley's "clone"`) }

// clone copies the files that git tracks. It leaves out the Go code and its test data, which no host reads and Gemini CLI would take long to copy.
func clone(w *World) {
	const script = `mkdir "$0" && git -c safe.directory='*' ls-files -z . ':!*.go' ':!internal' ':!*testdata*' | tar -c --null -T - | tar -x -C "$0"`
	command := w.Command("sh", "-c", script, cloneIn(w))
	command.Dir = ".."
	Launch(w.T, command).Exits(0)
}

// hostCommand runs one of a host's commands, and returns all that it printed.
func hostCommand(w *World, command []string, arguments string) string {
	w.T.Helper()
	words := strings.Fields(arguments)
	for i, word := range words {
		words[i] = strings.Replace(word, "CLONE", cloneIn(w), 1)
	}
	process := Launch(w.T, w.Command(command[0], slices.Concat(command[1:], words)...))
	return process.Exits(0) + process.Err.String()
}

// installed is the route's host with the plugin in it, on a machine that has Node and no parley.
func (r pluginRoute) installed() mcpHost {
	host := r.host
	host.toolPrefix = r.toolPrefix
	host.prepare = func(w *World, url string) (env, command []string) {
		env, command = r.host.prepare(w, url)
		path := strings.Replace(w.With(env...).Getenv("PATH"), filepath.Dir(Binary), filepath.Dir(program(w.T, "npx")), 1)
		env = slices.Concat(env, stubRegistry(w.T), []string{"PATH=" + path})
		if host.name == codex.name {
			config := strings.Replace(readText(w, host.config), "plugins = false, ", "", 1)
			w.Write("../"+host.config, config)
		}
		clone(w)
		for _, step := range r.install {
			hostCommand(w.With(env...), command, step)
		}
		return env, slices.Concat(command, r.approve)
	}
	return host
}

func readText(w *World, inHome string) string {
	text, err := os.ReadFile(filepath.Join(w.Home, inHome))
	Must(w.T, err)
	return string(text)
}

func questionnairesIn(request string) int {
	return len(regexp.MustCompile(`"name":"\w*questionnaire"`).FindAllString(toolsIn(gjson.Parse(request)), -1))
}

// asksAndCollects is a model that asks queueForm through the tool that it is shown, and then collects another form.
func (r pluginRoute) asksAndCollects(id string) func(int, gjson.Result) []call {
	return func(_ int, request gjson.Result) []call {
		name := r.toolPrefix + "questionnaire"
		if !strings.Contains(toolsIn(request), name+`"`) {
			name = r.host.toolPrefix + "questionnaire"
		}
		switch {
		case questionnairesIn(request.Raw) == 0, strings.Contains(request.Raw, "Selected: hold"):
			return nil
		case strings.Contains(request.Raw, "Selected: NATS"):
			return []call{{name, `{"ticket":"` + id + `"}`}}
		}
		return []call{{name, queueForm}}
	}
}

func TestEachHostsPluginFetchesParleyAndWorksAloneAndBesideSetup(t *testing.T) {
	t.Parallel()
	for _, route := range []pluginRoute{claudePlugin, codexPlugin, geminiExtension} {
		t.Run(route.host.name, func(t *testing.T) {
			t.Parallel()
			w := NewWorld(t)
			host := route.installed()
			logs := w.Post(twoLogs())
			w.Run(0, `{"log":"second","pasted":"none","ship":"hold"}`, "answer", logs)
			m := newModel(t, route.asksAndCollects(logs))
			env, command := host.prepare(w, m.url)
			inbox := w.Open("inbox").Shows("No form is waiting")

			alone := host.oneTurn(w, env, command)
			Equal(t, w.Inbox(1)[0].Project, w.Project)
			host.chooseNATS(inbox)
			alone.Exits(0)
			Lacks(t, strings.ToLower(alone.Err.String()), "hook")
			request := m.last()
			Contains(t, request, "Selected: NATS", "Selected: hold", route.skill)
			result := request[strings.LastIndex(request, "A script, not the user"):strings.LastIndex(request, "The whole text is in the file")]
			Lacks(t, result, "truncated", "persisted-output", "characters omitted")
			if len(result) < route.passes {
				t.Errorf("only %d bytes reached the model", len(result))
			}
			fetched := w.With(env...).Command(filepath.Join(w.Home, ".local/bin/parley"), "doctor")
			Contains(t, Launch(t, fetched).Exits(0), fmt.Sprintf("ok  %-9s set up by parley's", host.name))

			Contains(t, w.Run(0, "", "setup", host.name, "--allow"), "Nothing is asked twice")
			both := host.oneTurn(w, env, command)
			w.Run(0, `{"broker":"nats"}`, "answer", w.Inbox(1)[0].ID)
			both.Exits(0)
			Contains(t, m.last(), "Selected: NATS", "Selected: hold")
			Equal(t, questionnairesIn(m.last()), 1)
		})
	}
}

func TestClaudeCodesPluginAsksOnceAndWakesOnce(t *testing.T) {
	t.Parallel()
	const ownQuestion = `{"questions":[{"header":"Store","question":"Which store?","multiSelect":false,"options":[
		{"label":"Postgres","description":"A server."},{"label":"SQLite","description":"One file."}]}]}`
	for name, test := range map[string]struct{ setupFlag, toolPrefix string }{
		"alone":        {"--dry-run", claudePlugin.toolPrefix},
		"beside setup": {"--allow", claudeCode.toolPrefix},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			host := claudePlugin.installed()
			host.toolPrefix = test.toolPrefix
			s := host.interactive(t, nil, test.setupFlag)
			inbox := s.Open("inbox").Shows("No form is waiting")

			s.asks(withoutWaiting(queueForm))
			turns := s.rests(promise)
			Equal(t, questionnairesIn(s.hears(promise)), 1)
			host.chooseNATS(inbox)
			// One turn reads the wake-up, and one reads the answer.
			Equal(t, s.rests("Selected: NATS"), turns+2)

			s.calls(call{"AskUserQuestion", ownQuestion})
			s.person.Shows("One file.")
			s.Run(0, `{"q1":"SQLite"}`, "answer", s.Inbox(1)[0].ID)
			s.rests(`\"Which store?\"=\"SQLite\"`)

			s.calls(call{"AskUserQuestion", strings.Replace(ownQuestion, "Which store?", "Which cache?", 1)})
			s.Inbox(1)
			s.person.Shows("One file.")
			s.closeDialog("Enter", "One file.")
			const inDialog = `\"Which cache?\"=\"Postgres\"`
			s.rests(inDialog)
			s.Inbox(0)
			Equal(t, strings.Count(s.Run(0, "", "decisions"), "Which cache?"), 1)
			Equal(t, strings.Count(s.hears(inDialog), notice), 1)
			forms, err := os.ReadDir(s.State("requests"))
			Must(t, err)
			Equal(t, len(forms), 3)
		})
	}
}

func TestClaudeCodeKeepsOneToolAsSetupAndThePluginComeAndGo(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	m := newModel(t, calling())
	host := claudePlugin.installed()
	env, command := host.prepare(w, m.url)
	claude := func(arguments string) string { return hostCommand(w.With(env...), command[:1], arguments) }
	offers := func(prefix string) {
		t.Helper()
		host.oneTurn(w, env, command).Exits(0)
		Equal(t, questionnairesIn(m.last()), 1)
		Contains(t, m.last(), `"name":"`+prefix+`questionnaire"`)
	}
	for _, folder := range []string{"CLONE", "CLONE/plugin"} {
		report := claude("plugin validate " + folder)
		Contains(t, report, "Validation passed")
		Lacks(t, report, "passed with warnings")
	}

	// Setup's entry fails to start without its binary, which the launcher then fetches to the same place.
	kept := filepath.Join(w.Home, ".local/bin/parley")
	Launch(t, w.With(env...).Command(kept, "setup", "claude")).Exits(0)
	Must(t, os.Remove(kept))
	offers(claudePlugin.toolPrefix)
	offers(claudeCode.toolPrefix)

	// From here on parley is on PATH, where a project's entry looks for it.
	env = append(env, "PATH="+w.Getenv("PATH"))
	w.Run(0, "", "setup", "claude")
	own := readText(w, host.config)
	w.Write("../"+host.config, strings.Replace(own, `"hasTrustDialogAccepted"`, `"disabledMcpServers":["parley"],"hasTrustDialogAccepted"`, 1))
	offers(claudePlugin.toolPrefix)
	w.Write("../"+host.config, own)
	claude("plugin disable parley@parley")
	offers(claudeCode.toolPrefix)
	w.Run(0, "", "setup", "claude", "--remove")
	Contains(t, w.Run(0, "", "doctor"), "has parley's plugin, but it is turned off")
	claude("plugin enable parley@parley")
	offers(claudePlugin.toolPrefix)

	w.Run(0, "", "setup", "claude", "--project")
	w.Write(".claude/settings.local.json", `{"enabledMcpjsonServers":["parley"]}`)
	offers(claudeCode.toolPrefix)
	w.Write(".claude/settings.local.json", `{"disabledMcpjsonServers":["parley"]}`)
	offers(claudePlugin.toolPrefix)

	w.Run(0, "", "setup", "claude", "--project", "--remove")
	moved := filepath.Join(w.Home, "moved")
	Must(t, os.Rename(cloneIn(w), moved))
	Contains(t, w.Run(0, "", "doctor"), "clone is no longer at "+cloneIn(w))
	Must(t, os.Rename(moved, cloneIn(w)))

	env = append(env, "PARLEY_BIN=/missing")
	Contains(t, claude("mcp list"), "PARLEY_BIN does not name a program")
	Contains(t, host.oneTurn(w, env, command).Exits(0), "Reply")
}
