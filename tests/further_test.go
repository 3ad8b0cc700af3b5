package tests

import (
	"context"
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	. "github.com/parley/parley/internal/testkit"
)

const branchingForm = `{"questions":[{"id":"db","prompt":"DB?","options":["pg","lite"]},
	{"id":"size","prompt":"Size?","type":"number","max":8,"unit":"GB","showIf":{"question":"db","is":["pg"]}},
	{"prompt":"Order?","type":"rank","required":false,"options":["a","b","c"],"showIf":{"question":"size"}}]}`

func accepted(key string, value any) *mcp.ElicitResult {
	return &mcp.ElicitResult{Action: "accept", Content: map[string]any{key: value}}
}

// withDialogs is an agent whose person gives one reply to each dialog. shown gathers the dialogs' messages.
func withDialogs(w *World, protocol string, replies ...*mcp.ElicitResult) (agent *Agent, shown *Buffer) {
	shown = &Buffer{}
	queue := make(chan *mcp.ElicitResult, len(replies))
	for _, reply := range replies {
		// The client writes defaults into a reply, which parallel tests may share.
		queue <- &mcp.ElicitResult{Action: reply.Action, Content: maps.Clone(reply.Content)}
	}
	return w.Agent(protocol, &mcp.ClientOptions{ElicitationHandler: func(_ context.Context, request *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
		_, _ = shown.Write([]byte(request.Params.Message + "\n"))
		return <-queue, nil
	}}), shown
}

func TestFollowUpsAndValuesGetFurtherDialogsInOneCall(t *testing.T) {
	t.Parallel()
	inEachEra(t, func(t *testing.T, w *World, protocol string) {
		agent, shown := withDialogs(w, protocol, accepted("q001", "1. pg"), accepted("q002", "9"), accepted("q002", "1,5"), accepted("q003", "3 1 2"))
		text := agent.Ask(branchingForm)
		Contains(t, text, "Selected: pg", "Number: 1.5 GB", "Rank 1: c")
		Lacks(t, text, "also wrote")
		Contains(t, shown.String(), "9 is too large", `"1,5" was read as 1.5 GB`)
	})
}

func TestClosingAFurtherDialogSendsNothingAndKeepsAll(t *testing.T) {
	t.Parallel()
	for _, action := range []string{"cancel", "decline"} {
		t.Run(action, func(t *testing.T) {
			inEachEra(t, func(t *testing.T, w *World, protocol string) {
				agent, shown := withDialogs(w, protocol, accepted("q001", "1. pg"), accepted("q002", "7"), &mcp.ElicitResult{Action: action}, accepted("q003", ""))
				closed := agent.Ask(branchingForm)
				Contains(t, closed, "Nothing is answered yet")
				Lacks(t, closed, "7 GB")
				ticket, _ := Ticket(closed)
				Contains(t, agent.Ask(ticket), "Selected: pg", "Number: 7 GB", "Order?\n   Skipped")
				Contains(t, shown.String(), "Filled in: 7 GB")
			})
		})
	}
}

func TestADefaultDoesNotComeBackAfterOtherInAnotherProcess(t *testing.T) {
	t.Parallel()
	const form = `{"questions":[{"id":"db","prompt":"Drop the table?","options":["Yes","No"],"default":"Yes"},
		{"prompt":"Back up to where?","showIf":{"question":"db","is":["Yes"]}}]}`
	inEachEra(t, func(t *testing.T, w *World, protocol string) {
		other := accepted("q001", "Other (you write it next)")
		other.Content["q002"] = "the attic"
		first, _ := withDialogs(w, protocol, other, &mcp.ElicitResult{Action: "decline"})
		ticket, _ := Ticket(first.Ask(form))
		second, shown := withDialogs(w, protocol, accepted("q001", "Keep the answer that is filled in"), accepted("q001_other", "rename it"))
		text := second.Ask(ticket)
		Contains(t, text, "Other: rename it", "Hidden")
		Lacks(t, text+shown.String(), "Selected: Yes", "Filled in: Yes", "Text: the attic")
	})
}

func TestADoubledEnterInCodexChoosesNothingInAFurtherDialog(t *testing.T) {
	t.Parallel()
	const form = `{"questions":[{"id":"db","prompt":"DB?"},{"prompt":"Version?","options":["15","16"],"showIf":{"question":"db"}}]}`
	for pause, want := range map[time.Duration]string{-time.Minute: "Nothing is answered yet", time.Second: "Selected: 15"} {
		w := NewWorld(t)
		answer := func(_ context.Context, request *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			if !strings.Contains(request.Params.Message, "opened more") {
				return accepted("q001", "pg"), nil
			}
			// A clock that goes back makes the reply a quick one on any machine.
			w.Advance(pause)
			return accepted("q002", "1. 15"), nil
		}
		Contains(t, w.AgentNamed("codex-mcp-client", NewProtocol, &mcp.ClientOptions{ElicitationHandler: answer}).Ask(form), want)
	}
}

func TestAChainThatIsTooLongForOneCallGoesOnByTicket(t *testing.T) {
	t.Parallel()
	questions := []string{`{"id":"n1","prompt":"Why?"}`}
	replies := []*mcp.ElicitResult{accepted("q001", "so")}
	for n := 2; n <= 12; n++ {
		questions = append(questions, fmt.Sprintf(`{"id":"n%d","prompt":"Why?","required":false,"showIf":{"question":"n%d"}}`, n, n-1))
		replies = append(replies, accepted(fmt.Sprintf("q%03d", n), "so"))
	}
	inEachEra(t, func(t *testing.T, w *World, protocol string) {
		agent, _ := withDialogs(w, protocol, replies...)
		ticket, _ := Ticket(agent.Ask(`{"questions":[` + strings.Join(questions, ",") + `]}`))
		Equal(t, strings.Count(agent.Ask(ticket), "Text: so"), 12)
	})
}

func TestAScriptPipesEveryKindOfAnswer(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	result := w.Start("1\n9\n1,5\n3 1\n3 1 2\nsubmit\n", "ask", "--ui", "plain", w.Write("form.json", branchingForm)).Result(0)
	Contains(t, result.Text(), "Number: 1.5 GB", "Rank 1: c", "Source: script")
}

func TestLinesTypedAheadOfARefusedValueDoNotTakeItsPlace(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	form := w.Write("form.json", `[{"prompt":"Workers?","type":"number"},{"prompt":"Which?","options":["a","b"]},{"prompt":"Name?"}]`)
	s := w.Open("ask", "--ui", "plain", form).Shows("Workers?").Send("forty\r2\rAda Lovelace\r").Shows("typed ahead is not taken", "You typed: forty")
	s.Send("40\r1\rBea\r").Shows("1. Submit").Send("1\r")
	Contains(t, s.Exits(0), `"number": 40`, `"value": "a"`, `"text": "Bea"`)
	Contains(t, s.Raw.String(), "it was not sent")
	Contains(t, w.Stored("unsent"), "forty", "Ada Lovelace")
}

func TestAHostsOwnQuestionAsksOnlyWhatItsDialogCan(t *testing.T) {
	t.Parallel()
	const questions = `[{"id":"a","question":"First?","type":"rank","options":[{"label":"x"},{"label":"y"}]},
		{"id":"b","question":"Parts?","multiSelect":true,"max":1,"showIf":{"question":"a"},"options":[{"label":"p"},{"label":"q"}]},
		{"id":"c","question":"Size?","type":"number"},{"id":"d","question":"Day?","type":"date"}]`
	w := NewWorld(t)
	event := func(name, more string) string {
		return strings.Replace(claudeEvent(w, name, more), ownQuestions, questions, 1)
	}
	hook := w.Start(event("PermissionRequest", ""), "hook", "claude")
	w.Run(0, `{"a":null,"b":["p","q"],"c":"1,5","d":"4 March 2027"}`, "answer", w.Inbox(1)[0].ID)
	input := decisionOf(hook).Get("updatedInput")
	Equal(t, input.Get("answers|@ugly").Raw, `{"Day?":"2027-03-04","Parts?":"p, q","Size?":"1.5"}`)

	w.Run(0, event("PostToolUse", `,"tool_use_id":"t","tool_response":{"answers":{"First?":"y","Parts?":"p, q","Size?":"1 000","Day?":"soon"}}`), "hook", "claude")
	Contains(t, w.Run(0, "", "decisions"), "Selected: y", "Selected: q", "Number: 1000")
	Equal(t, len(gjson.Parse(w.Run(0, "", "decisions", "--json")).Array()), 3)
}
