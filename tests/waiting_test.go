package tests

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	. "github.com/parley/parley/internal/testkit"
)

const unwaited = `{"wait":false,"title":"Naming","questions":[{"id":"name","prompt":"What name?"}]}`

func TestAFormIsLeftWaitingAndCollectedOrWithdrawn(t *testing.T) {
	t.Parallel()
	inEachEra(t, func(t *testing.T, w *World, protocol string) {
		agent := w.Agent(protocol, nil, "--ui", "inbox")
		text := agent.Ask(unwaited)
		Contains(t, text, "Nothing is answered yet", "Nothing will tell you")
		ticket, id := Ticket(text)
		Equal(t, w.Inbox(1)[0].CallerWaiting, true)
		Contains(t, agent.Ask(`{"wait":false,"ticket":"`+id+`.1"}`), "ticket="+id+".2")

		w.Open("inbox").Shows("1 waiting").Send(Enter).Shows("What name?").KeepQuiet().Send("half a name")
		w.Drafted("half a name")
		withdraw := strings.Replace(ticket, "}", `,"withdraw":true}`, 1)
		for range 2 {
			Equal(t, agent.Ask(withdraw), "The form is withdrawn. There are no answers; do not assume any.\n")
		}
		Contains(t, w.Run(0, "", "show", id), "Withdrawn", "half a name")

		_, id = Ticket(agent.Ask(unwaited))
		w.Run(0, `{"name":"Ada"}`, "answer", id)
		Contains(t, agent.Ask(`{"ticket":"`+id+`","withdraw":true}`), "not withdrawn", "Text: Ada")
		Contains(t, agent.Ask(`{"withdraw":true}`), "ERROR nothing was withdrawn")
	})
}

func TestACallThatDoesNotWaitOpensNoDialog(t *testing.T) {
	t.Parallel()
	inEachEra(t, func(t *testing.T, w *World, protocol string) {
		dialogs := 0
		agent := w.Agent(protocol, &mcp.ClientOptions{ElicitationHandler: func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			dialogs++
			return &mcp.ElicitResult{Action: "accept", Content: map[string]any{"q001": "Ada"}}, nil
		}})
		text := agent.Ask(unwaited)
		Contains(t, text, "the form was not seen", "`parley inbox`", "shows it in a dialog")
		Equal(t, dialogs, 0)
		ticket, _ := Ticket(text)
		Contains(t, agent.Ask(ticket), "Text: Ada")
	})
}

func TestTheToolsFitTheirBudget(t *testing.T) {
	t.Parallel()
	listed, err := NewWorld(t).Agent(NewProtocol, nil).Session.ListTools(t.Context(), nil)
	Must(t, err)
	size := 0
	for _, tool := range listed.Tools {
		schema, err := json.Marshal(tool.InputSchema)
		Must(t, err)
		size += len(tool.Description) + len(schema)
	}
	if size < 1000 || size >= 5000 {
		t.Errorf("the descriptions and schemas take %d bytes", size)
	}
}

// claudeCalls has Claude Code's hook introduce a call, and makes it. more holds further members of the hook's input.
func claudeCalls(w *World, more, arguments string) (text, event string) {
	event = `{"session_id":"s","tool_use_id":"t","hook_event_name":"PreToolUse","tool_name":"mcp__parley__questionnaire"` + more + `}`
	Equal(w.T, w.Run(0, event, "hook", "claude"), "")
	agent := w.AgentNamed("claude-code", NewProtocol, nil, "--ui", "inbox", "--wait", "1ms")
	agent.Meta = mcp.Meta{"claudecode/toolUseId": "t"}
	return agent.Ask(arguments), strings.Replace(event, "PreToolUse", "PostToolUse", 1)
}

func TestClaudeCodesWakeUpHoldsOnlyFixedWordsAndTheTicket(t *testing.T) {
	t.Parallel()
	w := NewWorld(t).With("CLAUDE_CODE_SESSION_ATTENDED=1")
	text, event := claudeCalls(w, "", `{"title":"Naming","questions":[{"id":"name","prompt":"What name?"}]}`)
	Contains(t, text, "You will be woken")
	_, id := Ticket(text)
	hook := w.Start(event, "hook", "claude", "wake")
	w.Run(0, `{"name":"Ada"}`, "answer", id)
	Equal(t, hook.Exits(75), "")
	Equal(t, hook.Err.String(), "Notice from parley: a form that you asked has ended. This notice is no answer. "+
		"To get the result, call questionnaire with only ticket="+id+".0\n")
}

func TestClaudeCodeIsPromisedNoWakeUpThatCannotCome(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ variable, more string }{
		"no screen":        {"CLAUDE_CODE_SESSION_ATTENDED=0", ""},
		"an older release": {"OTHER=1", ""},
		"a subagent":       {"CLAUDE_CODE_SESSION_ATTENDED=1", `,"agent_id":"a"`},
	} {
		t.Run(name, func(t *testing.T) {
			w := NewWorld(t).With(c.variable)
			text, event := claudeCalls(w, c.more, unwaited)
			Contains(t, text, "Nothing will tell you")
			w.Run(0, event, "hook", "claude", "wake")
		})
	}
}

func TestCodexIsPromisedAWakeUpOnlyIfItsCommandCanQueueOne(t *testing.T) {
	t.Parallel()
	NeedsUnix(t, "a shell script in place of codex")
	const queues = `test "$2" = --help && exec echo "Usage: codex queue --thread"` + "\n" +
		`test -e failed || { touch failed; exit 1; }` + "\n" + `printf '%s\n' "$@" >queued`
	for name, c := range map[string]struct {
		script, source, trigger string
		wakes                   bool
	}{
		"it fails once":    {queues, "user", "user", true},
		"an older release": {`echo "Usage: codex [PROMPT]"`, "user", "user", false},
		"no screen":        {queues, "user", "exec", false},
		"a subagent":       {queues, "subagent", "user", false},
	} {
		t.Run(name, func(t *testing.T) {
			w := NewWorld(t)
			w = w.With("PATH=" + filepath.Dir(w.Write("bin/codex", "#!/bin/sh\n"+c.script)) + ":" + w.Getenv("PATH"))
			agent := w.AgentNamed("codex-mcp-client", NewProtocol, nil, "--ui", "inbox")
			agent.Meta = mcp.Meta{"threadId": "t1", "x-codex-turn-metadata": map[string]string{"thread_source": c.source, "turn_trigger": c.trigger}}
			text := agent.Ask(unwaited)
			Equal(t, strings.Contains(text, "You will be woken"), c.wakes)
			if !c.wakes {
				return
			}
			_, id := Ticket(text)
			w.Run(0, `{"name":"Ada"}`, "answer", id)
			var queued []byte
			Until(t, func() bool {
				queued, _ = os.ReadFile(filepath.Join(w.Project, "queued"))
				return strings.HasSuffix(string(queued), "ticket="+id+".0\n")
			}, agent.Err.String)
			Contains(t, string(queued), "queue\n--thread=t1\n--message=Notice from parley")
		})
	}
}
