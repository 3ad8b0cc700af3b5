//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	. "github.com/parley/parley/internal/testkit"
)

// mcpHost runs a real agent. None is told which model to use, except opencode, which has no default.
type mcpHost struct {
	name       string // what `parley setup` calls it
	agent      string // what the inbox calls it
	toolPrefix string
	config     string   // the file that setup edits, under HOME
	headless   []string // These arguments run one turn with no screen.
	ready      string   // The screen shows this once it takes a message.
	// prepare writes the host's own settings, and returns its environment and command.
	prepare func(w *World, url string) (env, command []string)
}

// platform is how the hosts' packages name this system.
var platform = runtime.GOOS + "-" + strings.Replace(runtime.GOARCH, "amd64", "x64", 1)

var (
	claudeCode = mcpHost{
		name:       "claude",
		agent:      "Claude Code",
		toolPrefix: "mcp__parley__",
		config:     ".claude.json",
		headless:   []string{"-p", "go"},
		ready:      "shift+tab to cycle",
		prepare: func(w *World, url string) (env, command []string) {
			w.Write("../.claude.json", `{"hasCompletedOnboarding":true,"hasSeenAutoDefaultNotice":true,"customApiKeyResponses":{"approved":["dummy"]},
			"projects":{"`+w.Project+`":{"hasTrustDialogAccepted":true}}}`)
			return []string{"ANTHROPIC_BASE_URL=" + url, "ANTHROPIC_API_KEY=dummy", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_TELEMETRY=1", "DISABLE_AUTOUPDATER=1"},
				[]string{installed(w.T, "@anthropic-ai/claude-code-"+platform+"/claude")}
		},
	}
	codex = mcpHost{
		name:       "codex",
		agent:      "Codex",
		toolPrefix: "",
		config:     ".codex/config.toml",
		headless:   []string{"exec", "--skip-git-repo-check", "go"},
		ready:      "default · ~/billing-api",
		prepare: func(w *World, url string) (env, command []string) {
			w.Write("../.codex/config.toml", `model_provider = "mock"
check_for_update_on_startup = false
# On a busy machine a server can take longer to start than the second that the first turn waits by default.
mcp_optional_startup_grace_ms = 0
analytics.enabled = false
feedback.enabled = false
features = { plugins = false, apps = false }
model_providers.mock = { name = "mock", base_url = "`+url+`/v1", wire_api = "responses", env_key = "MOCK_KEY" }
projects."`+w.Project+`".trust_level = "trusted"
`)
			command = []string{program(w.T, "node"), installed(w.T, "@openai/codex/bin/codex.js")}
			// parley wakes Codex through the one on PATH.
			onPath := w.Write("../bin/codex", "#!/bin/sh\nexec '"+strings.Join(command, "' '")+`' "$@"`+"\n")
			return []string{"MOCK_KEY=dummy", "PATH=" + filepath.Dir(onPath) + ":" + w.Getenv("PATH")}, command
		},
	}
	gemini = mcpHost{
		name:       "gemini",
		agent:      "Gemini CLI",
		toolPrefix: "mcp_parley_",
		config:     ".gemini/settings.json",
		headless:   []string{"-p", "go"},
		ready:      "Type your message",
		prepare: func(w *World, url string) (env, command []string) {
			w.Write("../.gemini/settings.json", `{"security":{"auth":{"selectedType":"gemini-api-key"}},"telemetry":{"enabled":false},
			"general":{"enableAutoUpdate":false,"enableAutoUpdateNotification":false},"privacy":{"usageStatisticsEnabled":false}}`)
			return []string{"GEMINI_API_KEY=dummy", "GOOGLE_GEMINI_BASE_URL=" + url, "GEMINI_CLI_TRUST_WORKSPACE=true", "GEMINI_CLI_NO_RELAUNCH=true"},
				[]string{program(w.T, "node"), installed(w.T, "@google/gemini-cli/bundle/gemini.js")}
		},
	}
	opencode = mcpHost{
		name:       "opencode",
		agent:      "opencode",
		toolPrefix: "parley_",
		config:     ".config/opencode/opencode.json",
		headless:   []string{"run", "go"},
		ready:      "Ask anything",
		prepare: func(w *World, url string) (env, command []string) {
			w.Write("../.config/opencode/opencode.json", `{"model":"mock/claude-opus-5-6","autoupdate":false,"share":"disabled","enabled_providers":["mock"],
			"provider":{"mock":{"npm":"@ai-sdk/openai-compatible","options":{"baseURL":"`+url+`/v1","apiKey":"dummy"},
			"models":{"claude-opus-5-6":{"modalities":{"input":["text","image"],"output":["text"]}}}}}}`)
			for _, feature := range strings.Fields("AUTOUPDATE MODELS_FETCH DEFAULT_PLUGINS LSP_DOWNLOAD CLAUDE_CODE") {
				env = append(env, "OPENCODE_DISABLE_"+feature+"=1")
			}
			// With a plugin, opencode first tries to install a package of types. The mock refuses that at once.
			return append(env, "npm_config_registry="+url), []string{installed(w.T, "opencode-"+platform+"/bin/opencode")}
		},
	}
)

var mcpHosts = []mcpHost{claudeCode, codex, gemini, opencode}

// model starts a mock model. For each request that offers parley's tools, it makes
// the call that turn returns, if any.
func (h mcpHost) model(t testing.TB, turn func(request string) *call) *model {
	return newModel(t, func(_ int, request gjson.Result) []call {
		if strings.Contains(toolsIn(request), `questionnaire"`) {
			if next := turn(request.Raw); next != nil {
				return []call{{h.toolPrefix + next.name, next.arguments}}
			}
		}
		return nil
	})
}

// toolsIn is the JSON of the tools that a model is shown. Codex lists them in the conversation.
func toolsIn(request gjson.Result) string {
	return request.Get("tools").Raw + request.Get(`input.#(type=="additional_tools")#`).Raw
}

// oneTurn starts the host with no screen.
func (h mcpHost) oneTurn(w *World, env, command []string) *Process {
	return Launch(w.T, w.With(env...).Command(command[0], slices.Concat(command[1:], h.headless)...))
}

// start sets parley up for the user and starts a turn. Each flag is added to the server's command line.
func (h mcpHost) start(w *World, turn func(request string) *call, flags ...string) (*Process, *model) {
	m := h.model(w.T, turn)
	env, command := h.prepare(w, m.url)
	w.Run(0, "", "setup", h.name, "--allow")
	if flags != nil {
		path := filepath.Join(w.Home, h.config)
		config, err := os.ReadFile(path)
		Must(w.T, err)
		withFlags := strings.Replace(string(config), `"mcp"]`, `"mcp", "`+strings.Join(flags, `", "`)+`"]`, 1)
		Must(w.T, os.WriteFile(path, []byte(withFlags), 0o600))
	}
	return h.oneTurn(w, env, command), m
}

func (m *model) last() string {
	if sent := m.sent(); len(sent) > 0 {
		return sent[len(sent)-1].Raw
	}
	return ""
}

// hears waits until the model is sent a text.
func (m *model) hears(host *Process, text string) {
	m.t.Helper()
	Until(m.t, func() bool { return strings.Contains(m.last(), text) }, func() string {
		return text + " to reach the model\n" + host.Out.String() + host.Err.String() + m.last()[max(len(m.last())-1500, 0):]
	})
}

// asksAndWaits asks a form, then follows each ticket until there is an answer.
func asksAndWaits(form string) func(string) *call {
	return func(request string) *call {
		ticket, _ := Ticket(request)
		switch {
		case strings.Contains(request, " submitted the form"), strings.Contains(request, "was not seen"):
			return nil
		case ticket != "":
			form = ticket
		}
		return new(ask(form))
	}
}

// chooseNATS answers the host's queueForm in the inbox.
func (h mcpHost) chooseNATS(inbox *Screen) {
	inbox.Shows("Queue", h.agent).Send(Enter).Shows("Which broker?")
	inbox.KeepQuiet()
	inbox.Send(Down, Enter, "deadlines", Enter, Enter)
}

func TestEachHostGetsAnAnswerGivenAfterSeveralSlices(t *testing.T) {
	t.Parallel()
	for _, host := range mcpHosts {
		t.Run(host.name, func(t *testing.T) {
			t.Parallel()
			w := NewWorld(t)
			inbox := w.Open("inbox").Shows("No form is waiting")
			agent, m := host.start(w, asksAndWaits(queueForm), "--wait", "400ms")
			m.hears(agent, "Nothing is answered yet")
			m.hears(agent, w.Inbox(1)[0].ID+".6")
			host.chooseNATS(inbox)
			m.hears(agent, "Selected: NATS (value: nats)")
			Contains(t, agent.Exits(0), "Reply")
		})
	}
}

func TestEachHostFindsAProjectsConfig(t *testing.T) {
	t.Parallel()
	for _, host := range mcpHosts {
		t.Run(host.name, func(t *testing.T) {
			t.Parallel()
			w := NewWorld(t)
			inbox := w.Open("inbox").Shows("No form is waiting")
			m := host.model(t, asksAndWaits(queueForm))
			env, command := host.prepare(w, m.url)
			w.Run(0, "", "setup", host.name, "--project", "--allow")
			agent := host.oneTurn(w, env, command)
			host.chooseNATS(inbox)
			m.hears(agent, "Selected: NATS (value: nats)")
			agent.Exits(0)
		})
	}
}

func TestAHeadlessHostsDeclineIsNotTheUsers(t *testing.T) {
	t.Parallel()
	for _, host := range []mcpHost{claudeCode, codex} {
		t.Run(host.name, func(t *testing.T) {
			t.Parallel()
			w := NewWorld(t)
			agent, m := host.start(w, asksAndWaits(queueForm))
			m.hears(agent, "the host closed its dialog at once")
			agent.Exits(0)
			w.Inbox(1)
		})
	}
}
