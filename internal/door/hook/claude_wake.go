package hook

import (
	"context"
	"io"
	"os"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/internal/broker"
	"github.com/parley/parley/internal/host"
	"github.com/parley/parley/internal/tool"
)

// Claude Code runs one hook before each call of parley's tool, and another in the background after it.
// When that one ends with a certain exit code, Claude Code gives its stderr to the model in a new turn.

// WakeUp is the error by which a hook asks to end in that way. It holds the text for the model.
type WakeUp string

func (w WakeUp) Error() string { return string(w) }

// canWakeClaude is false for a run with no screen and for a subagent, whose last turn is their end.
func canWakeClaude(event gjson.Result) bool {
	return os.Getenv(attendedVariable) == "1" && event.Get("agent_id").Str == "" && event.Get("session_id").Str != ""
}

func introduceClaude(event gjson.Result, forms *broker.Broker) error {
	who := broker.Introduction{Conversation: claudeConversation(event), Wakes: canWakeClaude(event)}
	return forms.Introduce(host.ClaudeCallKey(event.Get("tool_use_id").Str), who)
}

func wakeClaude(ctx context.Context, in io.Reader, forms *broker.Broker) error {
	event, err := readClaudeEvent(in)
	if err != nil || !canWakeClaude(event) || !forms.Keeps() {
		return err
	}
	conversation := claudeConversation(event)
	if event.Get("hook_event_name").Str == "SessionStart" && !forms.Follows(conversation) {
		return nil
	}
	watch, err := forms.Watch()
	if err != nil {
		return err
	}
	leave, err := watch.Enlist(conversation)
	if leave == nil {
		return err
	}
	defer leave()
	for update := range watch.Updates(ctx) {
		var notices []string
		for _, wakeUp := range update.WakeUps {
			notices = append(notices, tool.WakeUp(tool.Name, wakeUp.ID, wakeUp.Amended))
		}
		if notices != nil {
			return WakeUp(strings.Join(notices, "\n"))
		}
	}
	return nil
}
