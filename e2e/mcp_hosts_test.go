//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	. "github.com/parley/parley/internal/testkit"
)

// mcpHost runs one headless turn of a real agent.
type mcpHost struct {
	name       string // what `parley setup` calls it
	agent      string // what the inbox calls it
	toolPrefix string
	config     string // the file that setup edits, under HOME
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
		prepare: func(w *World, url string) (env, command []string) {
			return []string{"ANTHROPIC_BASE_URL=" + url, "ANTHROPIC_API_KEY=dummy", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_TELEMETRY=1", "DISABLE_AUTOUPDATER=1"},
				[]string{installed(w.T, "@anthropic-ai/claude-code-"+platform+"/claude"), "-p", "go", "--allowedTools", "mcp__parley"}
		},
	}
	codex = mcpHost{
		name:       "codex",
		agent:      "Codex",
		toolPrefix: "",
		config:     ".codex/config.toml",
		prepare: func(w *World, url string) (env, command []string) {
			w.Write("../.codex/config.toml", `model = "m"
model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features = { plugins = false, apps = false }
model_providers.mock = { name = "mock", base_url = "`+url+`/v1", wire_api = "responses", env_key = "MOCK_KEY" }
projects."`+w.Project+`".trust_level = "trusted"
`)
			return []string{"MOCK_KEY=dummy"}, []string{program(w.T, "node"), installed(w.T, "@openai/codex/bin/codex.js"), "exec", "--skip-git-repo-check", "go"}
		},
	}
	gemini = mcpHost{
		name:       "gemini",
		agent:      "Gemini CLI",
		toolPrefix: "mcp_parley_",
		config:     ".gemini/settings.json",
		prepare: func(w *World, url string) (env, command []string) {
			w.Write("../.gemini/settings.json", `{"security":{"auth":{"selectedType":"gemini-api-key"}},"telemetry":{"enabled":false},
			"general":{"enableAutoUpdate":false,"enableAutoUpdateNotification":false},"privacy":{"usageStatisticsEnabled":false}}`)
			return []string{"GEMINI_API_KEY=dummy", "GOOGLE_GEMINI_BASE_URL=" + url, "GEMINI_CLI_TRUST_WORKSPACE=true", "GEMINI_CLI_NO_RELAUNCH=true"},
				[]string{program(w.T, "node"), installed(w.T, "@google/gemini-cli/bundle/gemini.js"), "-m", "gemini-2.5-flash",
					"--allowed-tools", "mcp_parley_questionnaire,mcp_parley_decisions", "-p", "go"}
		},
	}
	opencode = mcpHost{
		name:       "opencode",
		agent:      "opencode",
		toolPrefix: "parley_",
		config:     ".config/opencode/opencode.json",
		prepare: func(w *World, url string) (env, command []string) {
			w.Write("../.config/opencode/opencode.json", `{"model":"mock/m","autoupdate":false,"share":"disabled","enabled_providers":["mock"],
			"provider":{"mock":{"npm":"@ai-sdk/openai-compatible","options":{"baseURL":"`+url+`/v1","apiKey":"dummy"},"models":{"m":{}}}}}`)
			for _, feature := range strings.Fields("AUTOUPDATE MODELS_FETCH DEFAULT_PLUGINS LSP_DOWNLOAD CLAUDE_CODE") {
				env = append(env, "OPENCODE_DISABLE_"+feature+"=1")
			}
			return append(env, "OPENCODE_PURE=1"), []string{installed(w.T, "opencode-"+platform+"/bin/opencode"), "run", "go"}
		},
	}
)

// model starts a mock model. For each request that offers parley's tools, it makes
// the call that turn returns, if any.
func (h mcpHost) model(t testing.TB, turn func(request string) *call) *model {
	return newModel(t, func(_ int, request gjson.Result) []call {
		if strings.Contains(request.Get("tools").Raw, "questionnaire") {
			if next := turn(request.Raw); next != nil {
				return []call{{h.toolPrefix + next.name, next.arguments}}
			}
		}
		return nil
	})
}

// start sets parley up for the user and starts a turn. Each flag is added to the server's command line.
func (h mcpHost) start(w *World, turn func(request string) *call, flags ...string) (*Process, *model) {
	m := h.model(w.T, turn)
	env, command := h.prepare(w, m.url)
	w.Run(0, "", "setup", h.name)
	if flags != nil {
		path := filepath.Join(w.Home, h.config)
		config, err := os.ReadFile(path)
		Must(w.T, err)
		withFlags := strings.Replace(string(config), `"mcp"]`, `"mcp", "`+strings.Join(flags, `", "`)+`"]`, 1)
		Must(w.T, os.WriteFile(path, []byte(withFlags), 0o600))
	}
	return Launch(w.T, w.With(env...).Command(command[0], command[1:]...)), m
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
		case strings.Contains(request, "The user submitted"), strings.Contains(request, "was not seen"):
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
	for _, host := range []mcpHost{claudeCode, codex, gemini, opencode} {
		t.Run(host.name, func(t *testing.T) {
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
	for _, host := range []mcpHost{claudeCode, codex, gemini, opencode} {
		t.Run(host.name, func(t *testing.T) {
			w := NewWorld(t)
			inbox := w.Open("inbox").Shows("No form is waiting")
			m := host.model(t, asksAndWaits(queueForm))
			env, command := host.prepare(w, m.url)
			w.Run(0, "", "setup", host.name, "--project")
			agent := Launch(t, w.With(env...).Command(command[0], command[1:]...))
			host.chooseNATS(inbox)
			m.hears(agent, "Selected: NATS (value: nats)")
			agent.Exits(0)
		})
	}
}

func TestAHeadlessHostsDeclineIsNotTheUsers(t *testing.T) {
	for _, host := range []mcpHost{claudeCode, codex} {
		t.Run(host.name, func(t *testing.T) {
			w := NewWorld(t)
			agent, m := host.start(w, asksAndWaits(queueForm))
			m.hears(agent, "the host closed its dialog at once")
			agent.Exits(0)
			w.Inbox(1)
		})
	}
}
