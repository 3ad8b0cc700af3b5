//go:build e2e

package e2e

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	. "github.com/parley/parley/internal/testkit"
)

// session is a host with its own screen, in tmux, and the person's terminal that is attached to it.
type session struct {
	*World
	host   mcpHost
	tmux   *Tmux
	person *Screen
	model  *model

	decided atomic.Int32 // This counts all requests, and turns those that offer tools.
	turns   atomic.Int32
	next    atomic.Pointer[call] // The model makes this call in its next turn.
}

// interactive sets parley up with flags, and starts the host. before comes in front of its command.
func (h mcpHost) interactive(t testing.TB, before []string, flags ...string) *session {
	s := &session{World: NewWorld(t), host: h}
	t.Cleanup(s.killLeftovers)
	s.model = newModel(t, func(_ int, request gjson.Result) []call {
		defer s.decided.Add(1)
		tools := toolsIn(request)
		if !strings.Contains(tools, `"name"`) {
			return nil // This is a side question, such as for a title.
		}
		defer s.turns.Add(1)
		next := s.next.Load()
		if next == nil {
			return asTold(h.toolPrefix, request)
		}
		if !strings.Contains(tools, next.name+`"`) {
			return nil
		}
		s.next.Store(nil)
		return []call{*next}
	})
	env, command := h.prepare(s.World, s.model.url)
	s.Run(0, "", append([]string{"setup", h.name}, flags...)...)
	s.tmux = s.With(env...).Tmux(100, 40, slices.Concat([]string{"env"}, before, command)...)
	s.person = s.OnScreen(100, 40, s.ToTerminal(s.tmux.Program, "-u", "-S", s.tmux.Socket, "attach"))
	s.person.Shows(h.ready)
	return s
}

// killLeftovers ends every process of this world, since Codex leaves a daemon.
func (s *session) killLeftovers() {
	for _, pid := range s.processesWith("") {
		_ = syscall.Kill(pid, syscall.SIGKILL)
	}
}

// processesWith lists the processes that have this world's HOME and a text in their command line.
func (s *session) processesWith(text string) (pids []int) {
	processes, _ := filepath.Glob("/proc/[0-9]*")
	for _, process := range processes {
		environment, _ := os.ReadFile(filepath.Join(process, "environ"))
		command, _ := os.ReadFile(filepath.Join(process, "cmdline"))
		if bytes.Contains(environment, []byte("HOME="+s.Home+"\x00")) && bytes.Contains(command, []byte(text)) {
			pid, _ := strconv.Atoi(filepath.Base(process))
			pids = append(pids, pid)
		}
	}
	return pids
}

// write types a text into the host's field and sends it. Without the End key, a host takes a quick Enter for part of a paste.
func (s *session) write(text string) {
	s.tmux.Press(text).Shows(text).Press("End", "Enter")
}

// calls has the person send a message, to which the model replies with a call. A host takes
// messages before its servers have started, so they are sent until the model is shown the tool.
func (s *session) calls(made call) {
	// The model may still be deciding on a request that the test has already seen.
	Until(s.T, func() bool { return int(s.decided.Load()) == len(s.model.sent()) }, s.tmux.Text)
	s.next.Store(&made)
	for range 20 {
		turns := s.turns.Load()
		s.write(fmt.Sprint("message-", turns))
		// On a busy machine, Gemini CLI may still take the Enter for part of a paste.
		s.pressUntil("Enter", 5*time.Second, time.Now(), func() bool { return s.turns.Load() > turns })
		if s.next.Load() == nil {
			return
		}
		s.tmux.Shows(fmt.Sprint("Reply ", len(s.model.sent())))
	}
	s.T.Fatalf("the model is never shown %s", made.name)
}

// closeDialog presses a key until the host's own dialog has gone, since Claude Code ignores keys in its first moments.
func (s *session) closeDialog(key, part string) {
	s.pressUntil(key, 500*time.Millisecond, time.Time{}, func() bool { return !strings.Contains(s.tmux.Text(), part) })
}

// pressUntil waits for a state, and presses a key again whenever a pause has passed since it was last pressed.
func (s *session) pressUntil(key string, pause time.Duration, pressed time.Time, reached func() bool) {
	Until(s.T, func() bool {
		isReached := reached()
		if !isReached && time.Since(pressed) > pause {
			s.tmux.Press(key)
			pressed = time.Now()
		}
		return isReached
	}, s.tmux.Text)
}

func (s *session) asks(form string) { s.calls(call{s.host.toolPrefix + "questionnaire", form}) }

// hears waits until the model is sent every part, and returns that request.
func (s *session) hears(parts ...string) (request string) {
	s.T.Helper()
	Until(s.T, func() bool {
		request = s.model.lastWith(parts...)
		return request != ""
	}, func() string {
		return fmt.Sprint(parts, " to reach the model\n", s.tmux.Text(), s.model.last()[max(len(s.model.last())-1500, 0):])
	})
	return request
}

// twoLogs is a choice between two options of 400 KB each, and a question for a long text.
func twoLogs() string {
	log := func(name string) string {
		return name + strings.Repeat(`\nan ordinary line of the log`, 15_000) + name + "-END"
	}
	return `{"title":"Logs","questions":[{"id":"log","prompt":"Which log?","options":[{"value":"first","label":"` + log("FIRST") +
		`"},{"value":"second","label":"` + log("SECOND") + `"}]},{"id":"pasted","prompt":"Paste one"},{"id":"ship","prompt":"Ship?","options":[{"label":"hold"}]}]}`
}

func TestEachHostsPersonAnswersInAPaneAndLongAnswersArrive(t *testing.T) {
	t.Parallel()
	// Each host passes more than an unknown one does.
	passes := map[string]int{"claude": 80_000, "codex": 65_000, "gemini": 30_000, "opencode": 40_000}
	for _, host := range mcpHosts {
		t.Run(host.name, func(t *testing.T) {
			t.Parallel()
			s := host.interactive(t, nil, "--allow")
			s.asks(queueForm)
			s.person.Shows("Which broker?", "We replay events.", "? keys").KeepQuiet().Send(Down, Enter, "deadlines", Enter, Enter)
			s.hears("Selected: NATS (value: nats)", "Text: deadlines")
			s.tmux.Shows("Reply")
			Until(t, func() bool { return strings.Count(s.tmux.Do("list-panes"), "\n") == 1 }, s.person.Text)

			// A model could not write so much, so the form comes from a script, and the model collects it.
			id := s.Post(twoLogs())
			pasted := "PASTED" + strings.Repeat(`\nsome words that were pasted here`, 13_000) + "PASTED-END"
			s.Run(0, `{"log":"second","pasted":"`+pasted+`","ship":"hold"}`, "answer", id)
			s.asks(`{"ticket":"` + id + `"}`)
			request := s.hears("Selected: option 2", "Selected: hold")
			result := request[strings.LastIndex(request, "A script, not the user"):]
			files := regexp.MustCompile(`The whole text is in the file (\S+) `).FindAllStringSubmatch(result, -1)
			Equal(t, len(files), 2)
			result, _, _ = strings.Cut(result, files[1][0])
			Lacks(t, result, "truncated", "persisted-output", "characters omitted")
			if len(result) < passes[host.name] {
				t.Errorf("only %d bytes reached the model", len(result))
			}
			for i, ending := range []string{"SECOND-END", "PASTED-END"} {
				whole, err := os.ReadFile(files[i][1])
				Must(t, err)
				Equal(t, len(whole) > 400_000 && strings.HasSuffix(string(whole), ending), true)
			}
			// Gemini CLI lets its model read no file outside the project, so the rest also comes in pages.
			s.asks(Bookmark(result))
			s.hears("Bytes 1 to ", "To read on, call")
		})
	}
}

func TestAHostsOwnQuestionIsAnsweredInEitherPlace(t *testing.T) {
	t.Parallel()
	const questions = `{"questions":[{"header":"Broker","question":"Which broker?","multiSelect":false,"options":[
		{"label":"Kafka","description":"Three nodes."},{"label":"NATS (Recommended)","description":"One binary."}]}]}`
	for tool, host := range map[string]mcpHost{"AskUserQuestion": claudeCode, "question": opencode} {
		t.Run(host.name, func(t *testing.T) {
			t.Parallel()
			s := host.interactive(t, nil, "--allow")
			inbox := s.Open("inbox").Shows("No form is waiting")
			ask := func() {
				s.calls(call{tool, questions})
				s.person.Shows("One binary.")
				inbox.Shows("1 waiting", host.agent)
				Equal(t, strings.Count(s.tmux.Do("list-panes"), "\n"), 1)
			}

			ask()
			inbox.Send(Enter).Shows("Three nodes.").KeepQuiet().Send(Down, "nit is small", Enter, Enter).Shows("Submit").Send(Enter)
			s.hears("NATS (Recommended)", "Response note: it is small")
			s.tmux.Hides("One binary.")

			ask()
			s.closeDialog("Enter", "One binary.")
			s.hears(`\"Which broker?\"=\"Kafka\"`)
			inbox.Shows("No form is waiting")
			decisions := s.Run(0, "", "decisions")
			Equal(t, strings.Count(decisions, "asked by "+host.agent), 2)
			Contains(t, decisions, "Selected: Kafka")

			ask()
			inbox.Send(Enter).Shows("Your earlier answer", "Kafka").KeepQuiet().Send(Tab).Shows("send back").Send("b").Send(Paste("what is NATS?"), Enter)
			s.hears("The user sent back", "what is NATS?")
			s.tmux.Hides("One binary.")

			ask()
			s.closeDialog("Escape", "One binary.")
			inbox.Shows("No form is waiting")
			Equal(t, s.Run(0, "", "decisions"), decisions)

			Equal(t, s.model.lastWith(notice), "")
			inDialog := gjson.Get(s.Run(0, "", "decisions", "--json"), "0.id").Str
			s.Open("amend", inDialog).Shows("Kafka").KeepQuiet().Send(Down, Enter).Shows("[ Submit ]").Send(Enter).Exits(0)
			s.hears(notice, "Go by the new ones")

			ask()
			answerWithScreenshot(s.World)
			Equal(t, Looks(originalsNamed(t, gjson.Parse(s.hears("Attachment: shot.png")))[0]), "30x20 green/green")
		})
	}
}

const dialogForm = `{"title":"Queue","questions":[{"prompt":"Which broker?","context":"We replay events.","options":[{"label":"Kafka"},{"label":"NATS"}]},
	{"prompt":"Which features?","type":"checkbox","options":[{"label":"Retries"},{"label":"Replay"}]}]}`

// outsideTmux leaves the host's dialog as the only place for a form.
var outsideTmux = []string{"-u", "TMUX", "-u", "TMUX_PANE"}

func TestClaudeCodesDialogIsReadableAndAccepted(t *testing.T) {
	t.Parallel()
	s := claudeCode.interactive(t, outsideTmux, "--allow")
	s.asks(dialogForm)
	s.tmux.Shows("Context: We replay events.", "1. Which broker?", "2. Which features?")
	Lacks(t, s.tmux.Text(), "\ufffd", "more lines")
	s.tmux.Press("Right").Shows("❯ ◯ Kafka").Press("Down").Shows("❯ ◯ NATS").Press("Space").Shows("▸ NATS")
	s.tmux.Press("Down").Shows("❯ 2.").Press("Right").Shows("☐ Retries").Press("Space").Shows("☒ Retries").Press("Left").Hides("☐ Replay")
	s.tmux.Press("Down").Shows("❯ A note").Press("Down").Shows("❯ Accept")
	s.closeDialog("Enter", "❯ Accept")
	s.hears("Selected: NATS", "Selected: Retries")
}

func TestCodexsDialogIsReadableAndAccepted(t *testing.T) {
	t.Parallel()
	s := codex.interactive(t, outsideTmux)
	s.asks(dialogForm)
	s.tmux.Shows("Field 1/3", "Context: We replay events.", "1. Which broker?").Press("Down", "Down").Shows("› 3. Other").Press("Enter")
	s.tmux.Shows("Field 2/3", "[2] Replay")
	s.write("2, 1")
	s.tmux.Shows("Field 3/3").Press("Enter").Shows("You chose Other")
	s.write("RabbitMQ")
	s.rests("Other: RabbitMQ", "Selected: Retries", "Selected: Replay")

	s.asks(nameForm)
	s.tmux.Shows("Field 1/2", "What name?")
	s.write("/return whose name?")
	s.tmux.Shows("Field 2/2").Press("Enter")
	s.hears("The user sent back", "Their message: whose name?")
}

func TestOnlyTurnsOffTheHostsOwnTool(t *testing.T) {
	t.Parallel()
	for tool, host := range map[string]mcpHost{`"name":"request_user_input`: codex, `"name":"ask_user"`: gemini} {
		for flag, isOffered := range map[string]bool{"--allow": true, "--only": false} {
			t.Run(host.name+flag, func(t *testing.T) {
				t.Parallel()
				s := host.interactive(t, nil, "--allow", flag)
				s.calls(call{host.toolPrefix + "decisions", "{}"})
				request := gjson.Parse(s.hears("earlier answer"))
				Equal(t, strings.Contains(toolsIn(request), tool), isOffered)
			})
		}
	}
}

func TestAPaneOpensForABinaryWithAnEqualsSignInItsPath(t *testing.T) {
	t.Parallel()
	inEachTmux(t, func(t *testing.T, d desk) {
		program, err := os.ReadFile(Binary)
		Must(t, err)
		copied := d.inside.Write("a=b/parley", string(program))
		client := d.attach()
		for _, place := range []string{"pane", "popup"} {
			asker := Launch(t, d.inside.Command(copied, "ask", "--ui", place, d.inside.Write("form.json", nameForm)))
			client.Shows("What name?").KeepQuiet().Send("Ada", Enter)
			Contains(t, asker.Exits(0), `"text": "Ada"`)
			Until(t, func() bool { return !strings.Contains(client.Text(), "What name?") }, client.Text)
		}
	})
}
