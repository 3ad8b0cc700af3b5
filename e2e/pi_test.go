//go:build e2e

package e2e

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/tidwall/gjson"

	. "github.com/parley/parley/internal/testkit"
)

const (
	newPi = "@earendil-works/pi-coding-agent/dist/bundle/cli.js"
	oldPi = "@mariozechner/pi-coding-agent/dist/cli.js"

	queueForm = `{"title":"Queue","questions":[
		{"id":"broker","prompt":"Which broker?","context":"We replay events.","options":[{"value":"kafka","label":"Kafka","details":"Three nodes."},{"value":"nats","label":"NATS"}]},
		{"id":"risks","prompt":"Any risks?","required":false}]}`
	shipForm = `{"questions":"[{\"question\":\"Ship it?\",\"options\":[\"yes\",\"no\"]}]","timeout":5}`
)

func ask(form string) call { return call{"questionnaire", form} }

type piHost struct {
	*World
	model   *model
	command []string
}

func newPiHost(t testing.TB, w *World, script string, decide func(int, gjson.Result) []call) *piHost {
	h := &piHost{World: w.With("PI_OFFLINE=1", "PI_TELEMETRY=0", "PI_SKIP_VERSION_CHECK=1"), model: newModel(t, decide)}
	h.Write("../.pi/agent/models.json", `{"providers":{"mock":{"baseUrl":"`+h.model.url+`/v1","api":"openai-completions","apiKey":"dummy","models":[{"id":"m","input":["text","image"]}]}}}`)
	h.Write("../.pi/agent/settings.json", `{"quietStartup":true,"branchSummary":{"skipPrompt":true}}`)
	h.command = []string{program(t, "node"), installed(t, script), "--provider", "mock", "--model", "m"}
	return h
}

// inEachPi runs a test in both lines of pi, set up for the user.
func inEachPi(t *testing.T, calls []call, test func(*testing.T, *piHost)) {
	for version, script := range map[string]string{"1.10.0": newPi, "0.73.1": oldPi} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			h := newPiHost(t, NewWorld(t), script, calling(calls...))
			h.Run(0, "", "setup", "pi")
			test(t, h)
		})
	}
}

func (h *piHost) isNew() bool { return strings.HasSuffix(h.command[1], newPi) }

func (h *piHost) interactive(args ...string) *Tmux {
	return h.Tmux(100, 36, append(h.command, args...)...)
}

func (h *piHost) print(args ...string) {
	args = slices.Concat(h.command[1:], args, []string{"-p", "go"})
	Launch(h.T, h.Command(h.command[0], args...)).Exits(0)
}

// opened waits for a form to show, and moves the clock past its guard against stray keys.
func opened(screen *Tmux, parts ...string) *Tmux {
	return screen.Shows(append(parts, "ctrl+t fold")...).KeepQuiet()
}

func toolResults(request gjson.Result) string {
	var results []string
	for _, content := range request.Get(`messages.#(role=="tool")#.content`).Array() {
		results = append(results, content.String())
	}
	return strings.Join(results, "\n----\n")
}

func TestPiWizard(t *testing.T) {
	t.Parallel()
	inEachPi(t, []call{ask(queueForm)}, func(t *testing.T, h *piHost) {
		screen := opened(h.interactive("plan the queue"), "Which broker?", "plan the queue")
		first := h.model.request(1)
		Contains(t, first.Raw, "Prefer questionnaire to a numbered list", `"recommendation":{`)

		screen.Press("C-t").Shows("Waiting: Queue").Hides("Which broker?").Press("Enter", "C-t").Shows("❯ 1 ○ Kafka")
		screen.Press("C-o").Shows("shrink", "Queue", "? keys")
		if rows := strings.Split(screen.Text(), "shrink")[1]; strings.Count(strings.Split(rows, "? keys")[0], "\n") < 30 {
			t.Errorf("not grown:\n%s", screen.Text())
		}
		screen.Press("C-o").Shows("ctrl+o grow")
		screen.Do("resize-window", "-x", "44", "-y", "20")
		screen.Shows("│ Three nodes.", "? keys").Press("Down", "Enter").Shows("Any risks?")
		screen.Do("resize-window", "-x", "100", "-y", "50")
		screen.Do("set-buffer", "1\n日本語")
		screen.Do("paste-buffer", "-p")
		Lacks(t, screen.Shows("│ 日本語").Text(), "ctrl+g")
		screen.Press("C-g", "Enter").Shows("[ Submit ]").Press("Enter").Shows("Submitted: Queue", "> NATS", "Reply 2")
		Contains(t, toolResults(h.model.request(2)), "Selected: NATS (value: nats)", "Text: 1\n     | 日本語")

		Lacks(t, screen.Text(), "Three nodes.")
		screen.Press("C-o").Shows("Context: We replay events.", "Three nodes.", "1) Kafka")
		sessions, _ := filepath.Glob(filepath.Join(h.Home, ".pi/agent/sessions/*/*.jsonl"))
		saved, err := os.ReadFile(sessions[0])
		Must(t, err)
		Contains(t, string(saved), `"details":{"form":{"title":"Queue"`, `"result":{"version":1`)
	})
}

func TestPiRegularModeSurvivesShrinking(t *testing.T) {
	t.Parallel()
	h := newPiHost(t, NewWorld(t), newPi, calling(ask(queueForm)))
	h.Run(0, "", "setup", "pi")
	screen := opened(h.interactive("--tui-mode", "regular", "go"), "Which broker?")
	screen.Do("resize-window", "-x", "40", "-y", "20")
	screen.Shows("│ Three nodes.").Press("C-c").Shows("Cancelled: Queue", "Reply 2")
}

func TestPiIgnoresKeysTypedAsTheFormOpens(t *testing.T) {
	t.Parallel()
	inEachPi(t, []call{ask(shipForm)}, func(t *testing.T, h *piHost) {
		screen := h.interactive("go")
		h.model.request(1)
		Until(t, func() bool { return strings.Contains(screen.Press("Enter").Text(), "Keys were ignored") }, screen.Text)
		// Once the form has folded and unfolded, no Enter is still on its way.
		screen.Press("C-t").Shows("Waiting:").Press("C-t").Shows("ctrl+t fold").KeepQuiet()
		screen.Press("Down", "Enter").Shows("Reply 2")
		Contains(t, toolResults(h.model.request(2)), "Selected: no", "timeout: unknown field")
	})
}

func (h *piHost) killBridge(screen *Tmux) {
	pane := strings.TrimSpace(screen.Do("display", "-p", "#{pane_pid}"))
	// One process has the form, and another watches for wake-ups.
	for pid := range strings.FieldsSeq(Launch(h.T, h.Command("pgrep", "-P", pane, "parley")).Exits(0)) {
		bridge, err := strconv.Atoi(pid)
		Must(h.T, err)
		Must(h.T, syscall.Kill(bridge, syscall.SIGKILL))
	}
}

func TestPiTwoCallsARefusalAndACrash(t *testing.T) {
	t.Parallel()
	inEachPi(t, []call{ask(shipForm), ask(`{"questions":[{"type":"slider"}]}`), ask(queueForm), ask(`{"question":"Last?"}`)}, func(t *testing.T, h *piHost) {
		screen := opened(h.interactive("go"), "Ship it?").Press("Enter").Shows("Which broker?")
		h.killBridge(screen)
		opened(screen, "Last?").Press("C-c").Shows("Reply 2")
		results := strings.Split(toolResults(h.model.request(2)), "\n----\n")
		for i, want := range []string{"Selected: yes", `"slider" is not a question type`, "stopped unexpectedly", "The user cancelled"} {
			Contains(t, results[i], want)
		}
		screen.Press("still here", "Enter").Shows("Reply 3")
	})
}

func TestPiAbortClosesTheWizard(t *testing.T) {
	t.Parallel()
	inEachPi(t, []call{ask(shipForm)}, func(_ *testing.T, h *piHost) {
		aborter := h.Write("abort.ts", `export default (pi) => pi.on("agent_start", (_, ctx) => { process.once("SIGUSR2", () => ctx.abort()); });`)
		screen := h.interactive("-e", aborter, "go").Shows("Ship it?")
		screen.Do("run-shell", "kill -USR2 #{pane_pid}")
		screen.Shows("Aborted").Hides("ctrl+t fold").Press("again", "Enter").Shows("again")
	})
}

func goBackTo(screen *Tmux, search string) {
	screen.Press("/tree", "Enter").Shows("Session Tree").Press(search).Shows("Type to search: " + search).Press("Enter")
}

func TestPiRedo(t *testing.T) {
	t.Parallel()
	inEachPi(t, []call{ask(shipForm), ask(`{"question":"Owner?"}`)}, func(t *testing.T, h *piHost) {
		screen := opened(h.interactive("go"), "Ship it?").Press("n", "first", "Enter", "Enter")
		opened(screen, "Owner?").Press("Ada", "Enter").Shows("Reply 2")

		screen.Press("/questionnaire-redo", "Enter")
		opened(screen, "│ Ada").Press("C-c").Hides("ctrl+t fold").Shows("Reply 2")
		screen.Press("/questionnaire-redo", "Enter")
		opened(screen, "│ Ada").Press("C-u", "Grace", "Enter").Shows("Reply 3")
		Contains(t, toolResults(h.model.request(3)), "Selected: yes", "Text: Grace")
		Lacks(t, h.model.request(3).Raw, "Ada", "Reply 2")

		goBackTo(screen, "Selected")
		opened(screen, "❯ 1 ● yes", "Your note: first").Press("Escape").Hides("ctrl+t fold")
		goBackTo(screen, "Grace")
		opened(screen, "│ Grace").Press("C-c").Hides("ctrl+t fold")
		goBackTo(screen, "Selected")
		opened(screen, "❯ 1 ● yes").Press("Down", "Enter").Shows("Reply 4")
		Contains(t, toolResults(h.model.request(4)), "Selected: no", "Text: Ada")
		Lacks(t, h.model.request(4).Raw, "Selected: yes", "Grace")

		goBackTo(screen, "Reply 2")
		screen.Shows("Navigated").Press("and now", "Enter").Shows("Reply 5")
		Contains(t, toolResults(h.model.request(5)), "Selected: yes", "Text: Ada")
	})
}

func TestPiRedoAfterACompaction(t *testing.T) {
	t.Parallel()
	h := newPiHost(t, NewWorld(t), newPi, calling(ask(shipForm)))
	h.Write("../.pi/agent/settings.json", `{"quietStartup":true,"compaction":{"keepRecentTokens":1}}`)
	h.Run(0, "", "setup", "pi")
	screen := opened(h.interactive("go"), "Ship it?").Press("Enter").Shows("Reply 2").Press("more", "Enter").Shows("Reply 3")
	screen.Press("/compact", "Enter").Shows("Compacted").Press("/questionnaire-redo", "Enter")
	opened(screen, "❯ 1 ● yes").Press("Down", "Enter")
	Until(t, func() bool { return strings.Contains(h.model.last(), "Selected: no") }, screen.Text)
	Lacks(t, h.model.last(), "Selected: yes")
}

func TestPiFormsAreInTheInboxAndKeepTheirDraft(t *testing.T) {
	t.Parallel()
	h := newPiHost(t, NewWorld(t), newPi, calling(ask(queueForm), ask(queueForm)))
	h.Run(0, "", "setup", "pi")
	screen := opened(h.interactive("go"), "Which broker?").Press("n", "mine", "C-c").Shows("draft is restored", "Your note: mine")
	h.Run(0, `{"broker":"nats"}`, "answer", h.Inbox(1)[0].ID)
	screen.Shows("submitted by a script", "Reply 2")
}

func TestPiDemoIsEchoedButNotSent(t *testing.T) {
	t.Parallel()
	inEachPi(t, nil, func(t *testing.T, h *piHost) {
		screen := h.interactive("hello").Shows("Reply 1").Press("/questionnaire-demo", "Enter")
		opened(screen, "Which broker").Press("R", "Enter").Shows("Submitted: Queue choice", "> NATS").Press("next", "Enter")
		Lacks(t, h.model.request(2).Raw, "NATS")
	})
}

func TestPiWithoutUI(t *testing.T) {
	t.Parallel()
	for _, mode := range []string{"text", "json"} {
		inEachPi(t, []call{ask(shipForm)}, func(t *testing.T, h *piHost) {
			h.print("--mode", mode)
			Contains(t, toolResults(h.model.request(2)), "has no UI")
			Lacks(t, toolResults(h.model.request(2)), "cancel")
		})
	}
}

func TestPiWithAMissingOrOldBinary(t *testing.T) {
	t.Parallel()
	inEachPi(t, []call{ask(shipForm)}, func(t *testing.T, h *piHost) {
		home := h.World
		h.World = home.With("PARLEY_BIN=" + h.Project + "/gone")
		h.interactive("go").Shows("cannot use", "Reply 2")
		Contains(t, toolResults(h.model.request(2)), "Install or upgrade parley")
		h.World = home.With("PARLEY_BIN=" + h.Write("old", "#!/bin/sh\nexit 2"))
		h.interactive().Shows("too old")
	})
}

func TestPiLoadsOneToolFromAnyInstall(t *testing.T) {
	t.Parallel()
	inEachPi(t, nil, func(t *testing.T, h *piHost) {
		var trust []string
		if h.isNew() {
			trust = []string{"-a"}
		}
		hasOneTool := func(name string) {
			t.Helper()
			h.print(trust...)
			sent := h.model.sent()
			found := sent[len(sent)-1].Get(`tools.#(function.name=="` + name + `")#`).Array()
			if len(found) != 1 {
				t.Fatalf("%d tools named %s", len(found), name)
			}
		}
		h.Run(0, "", "setup", "pi", "--project")
		hasOneTool("questionnaire")
		h.Run(0, "", "setup", "pi", "--remove")
		h.Run(0, "", "setup", "pi", "--project", "--tool-name", "ask_form")
		hasOneTool("ask_form")
		folder, _ := filepath.Abs("../internal/pi/extension")
		Launch(t, h.Command(h.command[0], h.command[1], "install", folder)).Exits(0)
		hasOneTool("questionnaire")
	})
}

func TestPiReloadKeepsTheTool(t *testing.T) {
	t.Parallel()
	inEachPi(t, nil, func(t *testing.T, h *piHost) {
		h.interactive("hello").Shows("Reply 1").Press("/reload", "Enter").Shows("Reloaded").Press("again", "Enter")
		Contains(t, h.model.request(2).Get("tools").Raw, `"questionnaire"`)
	})
}

func TestPiRetryAfterAnAmendmentGetsTheNewAnswer(t *testing.T) {
	t.Parallel()
	mayRetry := make(chan struct{})
	h := newPiHost(t, NewWorld(t), newPi, func(number int, _ gjson.Result) []call {
		if number == 2 {
			select {
			case <-mayRetry:
			case <-t.Context().Done():
			}
		}
		if number > 2 {
			return nil
		}
		return []call{ask(nameForm)}
	})
	h.Run(0, "", "setup", "pi")
	screen := opened(h.interactive("go"), "What name?")
	id := h.Inbox(1)[0].ID
	h.killBridge(screen)
	h.model.request(2)
	h.Open("inbox").Shows("Naming").Send(Enter).Shows("What name?").KeepQuiet().Send("Ada", Enter).Shows("Submitted: Naming")
	h.Open("amend", id).Shows("│ Ada").Send("\x15Grace", Enter, Enter).Exits(0)
	Contains(t, h.Run(4, queueForm, "ask", "--ui", "inbox", "--wait", "0"), "changed their answers")

	close(mayRetry)
	Contains(t, toolResults(h.model.request(3)), "out of date", "Text: Grace")
	screen.Shows("You have amended these answers")
}

// piThatAsksLater has a model that asks dropForm once typed is closed, so that a test can first write half a message.
func piThatAsksLater(t *testing.T, script string) (h *piHost, typed chan struct{}) {
	typed = make(chan struct{})
	h = newPiHost(t, NewWorld(t), script, func(number int, request gjson.Result) []call {
		<-typed
		return calling(ask(dropForm))(number, request)
	})
	h.Run(0, "", "setup", "pi")
	return h, typed
}

func TestPiDoubtsAnEnterThatWasMeantForAMessage(t *testing.T) {
	t.Parallel()
	for _, script := range []string{newPi, oldPi} {
		h, typed := piThatAsksLater(t, script)
		screen := h.interactive("tidy up")
		h.model.request(1)
		screen.Press("and keep the logs").Shows("and keep the logs")
		close(typed)
		opened(screen, "Drop the tables?").Press("Enter").Shows("Enter again").Press("2", "Enter")
		Contains(t, toolResults(h.model.request(2)), "Selected: No")
		screen.Shows("and keep the logs")
	}
}

func TestPiShowsUnsentTextAndKeepsItFromTheModel(t *testing.T) {
	t.Parallel()
	inEachPi(t, []call{ask(queueForm)}, func(t *testing.T, h *piHost) {
		screen := opened(h.interactive("plan the queue"), "Which broker?")
		screen.Do("set-option", "-s", "set-clipboard", "on")
		screen.Press("C-y").Shows("Copied")
		Contains(t, screen.Do("show-buffer"), "Which broker?", "Three nodes.")
		screen.Press("Enter").Shows("Any risks?").Press(strings.Repeat("long rant ", 30) + "the end").Shows("the end")
		id := h.Inbox(1)[0].ID
		h.Run(0, `{"broker":"nats"}`, "answer", id)
		screen.Shows("it was not sent", "2. Any risks?", "the end", "parley show "+id, "Reply 2")
		Lacks(t, h.model.request(2).Raw, "long rant")
	})
}

// Selesai cannot be installed, so pi loads its copy of the extension, beside a stand-in for its own tool.
func TestOnlyTurnsOffSelesaisOwnTool(t *testing.T) {
	t.Parallel()
	const ownTool = `export default (pi) => pi.registerTool({ name: "question", label: "Q", description: "Asks.",
		parameters: { type: "object", properties: {} }, execute: async () => ({ content: [] }) });`
	inEachPi(t, nil, func(t *testing.T, h *piHost) {
		for number, flag := range []string{"--allow", "--only"} {
			h.Run(0, "", "setup", "selesai", flag)
			h.print("-e", h.Write("own.ts", ownTool), "-e", filepath.Join(h.Home, ".selesai/agent/extensions/selesai-questionnaire.ts"))
			tools := h.model.request(number + 1).Get("tools.#.function.name").Raw
			Contains(t, tools, `"questionnaire"`)
			Equal(t, strings.Contains(tools, `"question"`), flag != "--only")
		}
	})
}

func TestPiQuotesWhatCameTogetherWithTheSubmit(t *testing.T) {
	t.Parallel()
	inEachPi(t, []call{ask(dropForm)}, func(t *testing.T, h *piHost) {
		screen := opened(h.interactive("tidy up"), "Drop the tables?")
		id := h.Inbox(1)[0].ID
		screen.Press("2", "Enter", "hasty words").Shows(`"hasty words" was typed as the form closed`, "Reply 2")
		Contains(t, h.Run(0, "", "show", id), "hasty words")
		Lacks(t, h.model.request(2).Raw, "hasty")
	})
}

func TestPiDoesNotSendHalfAMessageForADoubledEnter(t *testing.T) {
	t.Parallel()
	for _, script := range []string{newPi, oldPi} {
		h, typed := piThatAsksLater(t, script)
		// pi has no test clock, so the moment is made to last as long as the test.
		installed := filepath.Join(h.Home, ".pi/agent/extensions/questionnaire.ts")
		source, err := os.ReadFile(installed)
		Must(t, err)
		Must(t, os.WriteFile(installed, bytes.Replace(source, []byte("ENTER_MS = 400"), []byte("ENTER_MS = 400_000"), 1), 0o600))

		screen := h.interactive("tidy up")
		h.model.request(1)
		screen.Press("please do").Shows("please do")
		close(typed)
		opened(screen, "Drop the tables?").Press("2", "Enter").Shows("Reply 2")
		screen.Press("Enter", " not drop them", "Enter")
		Contains(t, h.model.request(3).Raw, "please do not drop them")
	}
}
