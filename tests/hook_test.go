package tests

import (
	"io"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/tidwall/gjson"

	. "github.com/parley/parley/internal/testkit"
)

const ownQuestions = `[
	{"question":"Broker?","header":"Broker","multiSelect":false,"options":[{"label":"NATS (Recommended)"},{"label":"Kafka"},{"label":"Other"}]},
	{"question":"Parts?","header":"Parts","multiSelect":true,"options":[{"label":"Auth, SSO"},{"label":"Auth"},{"label":"Replay"}]}]`

// claudeEvent is a hook's input. more holds further members, each with a comma before it.
func claudeEvent(w *World, name, more string) string {
	return `{"session_id":"s","cwd":` + strconv.Quote(w.Project) + `,"hook_event_name":"` + name + `","tool_name":"AskUserQuestion",
		"tool_input":{"questions":` + ownQuestions + `}` + more + `}`
}

func claudeAsks(w *World) *Process {
	return w.Start(claudeEvent(w, "PermissionRequest", ""), "hook", "claude")
}

func claudeHeard(w *World, response string) {
	Equal(w.T, w.Run(0, claudeEvent(w, "PostToolUse", `,"tool_use_id":"t","tool_response":`+response), "hook", "claude"), "")
}

func decisionOf(hook *Process) gjson.Result {
	return gjson.Get(hook.Exits(0), "hookSpecificOutput.decision")
}

// openWaiting opens the one waiting form in the inbox.
func openWaiting(w *World) *Screen {
	return w.Open("inbox").Shows("1 waiting").Send(Enter).Shows("Kafka").KeepQuiet()
}

func TestClaudeCodeGetsItsOwnLabelsAndAllThatWasWritten(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	hook := claudeAsks(w)
	openWaiting(w).Send("nit is small", Enter, Enter, " ", End, Up, "mine, too", Enter).Shows("Submit").Send("c", Paste("be quick"), Enter, Enter)
	input := decisionOf(hook).Get("updatedInput")
	Equal(t, input.Get("questions|@ugly").Raw, gjson.Get(ownQuestions, "@ugly").Raw)
	Equal(t, input.Get("answers|@ugly").Raw, `{"Broker?":"NATS (Recommended)","Parts?":"\"Auth, SSO\", \"mine, too\""}`)
	Contains(t, input.Get("annotations").Raw, "Response note: it is small", "Note on the form: be quick")

	echo := strings.Replace(claudeEvent(w, "PostToolUse", `,"tool_response":`+input.Raw), `"tool_input":{`, `"tool_input":{"metadata":`+input.Get("metadata").Raw+",", 1)
	w.Run(0, echo, "hook", "claude")
	Equal(t, len(listed(w)), 2)
}

func TestClaudeCodeIsToldWhatWasNotThePersonsChoice(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	hook := claudeAsks(w)
	w.Run(0, `{"q1":"Kafka","q2":null}`, "answer", w.Inbox(1)[0].ID)
	input := decisionOf(hook).Get("updatedInput")
	Equal(t, input.Get("answers|@ugly").Raw, `{"Broker?":"Kafka"}`)
	Contains(t, input.Get("annotations").Raw, "Source: script", "Skipped", "A script, not the user")

	hook = claudeAsks(w)
	openWaiting(w).Send("R").Shows("Submit").Send(Enter)
	Contains(t, decisionOf(hook).Get("updatedInput.annotations").Raw, "Source: recommended", "Unanswered")

	hook = claudeAsks(w)
	openWaiting(w).Send(CtrlC)
	decision := decisionOf(hook)
	Equal(t, decision.Get("behavior").Str, "deny")
	Contains(t, decision.Get("message").Str, "The user cancelled")

	// A program's cancel leaves the question to the dialog.
	hook = claudeAsks(w)
	w.Run(0, "", "cancel", w.Inbox(1)[0].ID)
	Equal(t, hook.Exits(0), "")
}

func TestALongAnswerReachesClaudeCodeAsAChoiceAndAFile(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	hook := claudeAsks(w)
	w.Run(0, `{"q1":"`+strings.Repeat("long ", 80_000)+`","q2":["Replay"]}`, "answer", w.Inbox(1)[0].ID)
	decision := decisionOf(hook).Raw
	Contains(t, decision, `"Parts?":"Replay"`, "The whole text is in the file")
	Equal(t, len(decision) < 20_000, true)
}

func TestAnAnswerInClaudeCodesDialogIsADecision(t *testing.T) {
	t.Parallel()
	for joined, want := range map[string]string{
		`\"Auth, SSO\", Replay, \"say \\\"hi\\\"\"`: "Selected: Auth, SSO (value: Auth, SSO)\n   Selected: Replay (value: Replay)\n   Other: say \"hi\"\n",
		`Auth, SSO, mine, too`:                      "Selected: Auth, SSO (value: Auth, SSO)\n   Other: mine, too\n",
		`Authors`:                                   "Parts?\n   Other: Authors\n",
	} {
		w := NewWorld(t)
		// A hook that is installed for the user and for the project runs twice.
		hooks := []*Process{claudeAsks(w), claudeAsks(w)}
		Until(t, func() bool { return hooks[0].Exited() || hooks[1].Exited() }, func() string { return "one hook to give way" })
		id := w.Inbox(1)[0].ID
		inbox := openWaiting(w).Send("nmy draft", Enter)
		w.Drafted("my draft")
		for range hooks {
			claudeHeard(w, `{"answers":{"Broker?":"NATS (Recommended)","Parts?":"`+joined+`"},"annotations":{"Broker?":{"notes":"why not"}}}`)
		}
		Equal(t, hooks[0].Exits(0)+hooks[1].Exits(0), "")
		inbox.Shows("it was not sent", "my draft")
		Equal(t, len(listed(w)), 2)
		decided := w.Run(0, "", "decisions")
		Contains(t, decided, id, "Selected: NATS", "Note: why not", want)
		Lacks(t, decided, "my draft")
		Lacks(t, w.Agent(NewProtocol, nil, "--ui", "inbox", "--wait", "0").Ask(radioForm), "never collected")
	}
}

func TestATimeoutOrADismissalIsNoDecision(t *testing.T) {
	t.Parallel()
	for _, response := range []string{
		`{"answers":{"Broker?":"Kafka"},"afkTimeoutMs":60000}`,
		`{"answers":{"Broker?":"Kafka"},"unanswered":true}`,
		`{"answers":{"Broker?":"Kafka"},"annotations":{"Broker?":{"unanswered":"dismissed"}}}`,
		`{"answers":{"Broker?":"[No preference]"}}`,
		`{"answers":{}}`,
	} {
		w := NewWorld(t)
		hook := claudeAsks(w)
		w.Inbox(1)
		claudeHeard(w, response)
		Equal(t, hook.Exits(0), "")
		w.Inbox(0)
		Equal(t, len(listed(w)), 0)
	}
}

func TestAFormGoesWithClaudeCodesDialogAndItsDraftComesBack(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	hook := claudeAsks(w)
	openWaiting(w).Send("nmy draft", Enter)
	w.Drafted("my draft")
	Must(t, hook.Cmd.Process.Signal(syscall.SIGTERM))
	Equal(t, hook.Exits(0), "")
	w.Inbox(0)

	// A host that is killed sends no signal.
	read, write, err := os.Pipe()
	Must(t, err)
	command := w.Command(Binary, "hook", "claude")
	command.Stdin = strings.NewReader(claudeEvent(w, "PermissionRequest", ""))
	command.Stdout = write
	hook = Launch(t, command)
	openWaiting(w).Shows("my draft")
	Must(t, read.Close())
	hook.Exits(0)
	w.Inbox(0)
}

func TestAHookThatCannotWorkPrintsNothingAndSucceeds(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	event := claudeEvent(w, "PermissionRequest", "")
	for _, input := range []string{"", "{", "[]", strings.Replace(event, ownQuestions, "[{}]", 1), strings.Replace(event, "AskUserQuestion", "Bash", 1)} {
		Equal(t, w.Run(0, input, "hook", "claude")+w.Run(0, input, "hook", "opencode"), "")
	}
	underAFile := w.Write("file", "") + "/state"
	for _, variable := range []string{"PARLEY_NO_STORE=1", "CLAUDE_CODE_SESSION_ATTENDED=0", "PARLEY_STATE_DIR=" + underAFile} {
		Equal(t, w.With(variable).Run(0, event, "hook", "claude"), "")
	}
	Equal(t, w.Run(0, event, "hook", "another"), "")
	w.Inbox(0)
}

// opencodeAsks starts the hook as the plugin does, and returns it with a function that passes it an event.
func opencodeAsks(w *World) (hook *Process, tell func(kind, properties string)) {
	command := w.Command(Binary, "hook", "opencode")
	events, err := command.StdinPipe()
	Must(w.T, err)
	hook = Launch(w.T, command)
	tell = func(kind, properties string) {
		_, err := io.WriteString(events, `{"type":"`+kind+`","properties":{`+properties+"}}\n")
		Must(w.T, err)
	}
	tell("question.asked", `"id":"q","sessionID":"s","questions":`+ownQuestions)
	return hook, tell
}

func requestOf(hook *Process) gjson.Result {
	Until(hook.T, func() bool { return strings.HasSuffix(hook.Out.String(), "\n") }, hook.Err.String)
	return gjson.Parse(hook.Out.String())
}

func TestOpencodeGetsAListForEachQuestion(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	hook, tell := opencodeAsks(w)
	tell("question.replied", `"requestID":"another","answers":[["Kafka"]]`)
	tell("session.idle", `"sessionID":"another"`)
	openWaiting(w).Send(Enter, "s").Shows("Submit").Send(Enter)
	request := requestOf(hook)
	Equal(t, request.Get("url").Str, "/question/q/reply")
	answers := request.Get("body.answers").Raw
	Equal(t, answers, `[["NATS (Recommended)"],["[Skipped: passed on purpose, with no answer.]"]]`)
	tell("question.replied", `"requestID":"q","answers":`+answers)
	hook.Exits(0)
	Equal(t, len(listed(w)), 1)
}

func TestASubmitThatTheHostDidNotTakeIsReplacedAndThePersonIsTold(t *testing.T) {
	t.Parallel()
	submit := func(w *World) { openWaiting(w).Send(Enter, "s").Shows("Submit").Send(Enter) }
	for name, race := range map[string]func(w *World) (told string){
		"claude": func(w *World) string {
			hook := claudeAsks(w)
			submit(w)
			hook.Exits(0)
			heard := claudeEvent(w, "PostToolUse", `,"tool_response":{"answers":{"Broker?":"Kafka"}}`)
			return gjson.Get(w.Run(0, heard, "hook", "claude"), "systemMessage").Str
		},
		"opencode": func(w *World) string {
			hook, tell := opencodeAsks(w)
			submit(w)
			requestOf(hook)
			tell("question.replied", `"requestID":"q","answers":[["Kafka"],[]]`)
			return gjson.Get(hook.Exits(0), `..#(url=="/tui/show-toast").body.message`).Str
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := NewWorld(t)
			Contains(t, race(w), "not what you sent in parley", "parley show")
			newest, older, _ := strings.Cut(w.Run(0, "", "decisions"), "\n\n")
			Contains(t, newest, "Selected: Kafka")
			Contains(t, older, "SUPERSEDED")
		})
	}
}

func TestLabelsThatCouldBeMistakenAreNot(t *testing.T) {
	t.Parallel()
	const questions = `[{"question":"Bits?","multiSelect":true,"options":[{"label":"A"},{"label":"B"},{"label":"A, B"}]},
		{"question":"Target?","options":[{"label":"Deploy","description":"staging"},{"label":"Deploy","description":"production"}]},
		{"question":"Cluster?","options":[{"label":"Ours"},{"label":"Other","description":"Deletes ours"}]}]`
	w := NewWorld(t)
	event := func(name, more string) string {
		return strings.Replace(claudeEvent(w, name, more), ownQuestions, questions, 1)
	}
	w.Run(0, event("PostToolUse", `,"tool_response":{"answers":{"Bits?":"A, B","Target?":"Deploy","Cluster?":"Other"}}`), "hook", "claude")
	decided := w.Run(0, "", "decisions")
	Contains(t, decided, "Selected: A (value: A)", "Selected: B (value: B)", "Selected: Other")
	Lacks(t, decided, "Deploy")

	hook := w.Start(event("PermissionRequest", ""), "hook", "claude")
	id := w.Inbox(1)[0].ID
	Contains(t, w.Run(0, "", "show", id), "Deletes ours")
	w.Run(0, `{"q1":["A, B"],"q2":"Deploy_2","q3":"Other"}`, "answer", id)
	input := decisionOf(hook).Get("updatedInput")
	Equal(t, input.Get("answers|@ugly").Raw, `{"Bits?":"\"A, B\"","Cluster?":"Other","Target?":"Deploy"}`)
	Contains(t, input.Get("annotations").Raw, "This is option 2.")
}

func TestAFormGoesWithOpencodesDialog(t *testing.T) {
	t.Parallel()
	for kind, properties := range map[string]string{"question.rejected": `"requestID":"q"`, "session.idle": `"sessionID":"s"`} {
		w := NewWorld(t)
		hook, tell := opencodeAsks(w)
		w.Inbox(1)
		tell(kind, properties)
		Equal(t, hook.Exits(0), "")
		w.Inbox(0)
		Equal(t, len(listed(w)), 0)
	}
}

func TestAHookStoresNothingIfTheServerMayNot(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	w.Write("../.claude.json", `{"mcpServers":{"parley":{"command":"parley","args":["mcp"],"env":{"PARLEY_NO_STORE":"1"}}}}`)
	Equal(t, claudeAsks(w).Exits(0), "")
	claudeHeard(w, `{"answers":{"Broker?":"Kafka"}}`)
	Equal(t, w.Stored(), "")
}
