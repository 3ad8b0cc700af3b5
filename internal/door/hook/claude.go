package hook

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/broker"
	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/text/safe"
)

type object = map[string]any

const (
	// ownMark goes out with parley's answers and comes back with them, so that they are not recorded again as the dialog's.
	ownMark = "parley"
	// noPreference is what Claude Code fills in for a question that the person passed over.
	noPreference = "[No preference]"
	// itemSeparator joins the items of a multiple choice.
	itemSeparator = ", "
	// attendedVariable is 1 when Claude Code has its screen, and 0 when it has none. Older releases do not set it.
	attendedVariable = "CLAUDE_CODE_SESSION_ATTENDED"
)

func serveClaude(ctx context.Context, in io.Reader, out io.Writer, forms *broker.Broker) error {
	event, err := readClaudeEvent(in)
	if err != nil {
		return err
	}
	switch event.Get("hook_event_name").Str {
	case "PreToolUse":
		return introduceClaude(event, forms)
	case "SessionEnd":
		// A background hook outlasts /clear, and would wake the next conversation in this one's place.
		return forms.Dismiss(claudeConversation(event))
	}
	// With nobody attending there is no dialog, so a waiting hook would hang the run, and an answer is a program's.
	if event.Get("tool_name").Str != "AskUserQuestion" || os.Getenv(attendedVariable) == "0" {
		return nil
	}
	asked, err := readQuestion("claude", event.Get("tool_input.questions"), event.Get("cwd").Str, claudeConversation(event))
	if err != nil {
		return err
	}
	switch event.Get("hook_event_name").Str {
	case "PermissionRequest":
		return asked.mirror(ctx, forms, func(delivery broker.Delivery) error {
			decision := claudeDecision(asked, event, delivery)
			return printJSON(out, object{"hookSpecificOutput": object{"hookEventName": "PermissionRequest", "decision": decision}})
		})
	case "PostToolUse":
		return hearClaude(asked, event, out, forms)
	}
	return nil
}

func readClaudeEvent(in io.Reader) (gjson.Result, error) {
	input, err := io.ReadAll(io.LimitReader(in, form.MaxBytes))
	return gjson.ParseBytes(input), err
}

func claudeConversation(event gjson.Result) string {
	conversation := event.Get("session_id").Str
	if subagent := event.Get("agent_id").Str; subagent != "" {
		conversation += "/" + subagent
	}
	return conversation
}

// claudeDecision answers the question, or else refuses it with a text for the model.
func claudeDecision(asked question, event gjson.Result, delivery broker.Delivery) object {
	if delivery.Result.Status != answer.Submitted {
		return object{"behavior": "deny", "message": delivery.Text()}
	}
	answers := object{}
	annotations := object{}
	for index, given := range asked.forHost(delivery) {
		key := asked.sent[index].Get("question").Str
		switch {
		case len(given.items) == 0:
		case asked.asking.Form.Questions[index].Type == form.Checkbox:
			answers[key] = joinItems(given.items)
		default:
			answers[key] = given.items[0]
		}
		if files.Attached(delivery.Result) != nil && given.notes != "" {
			given.notes += "\n" // Claude Code puts a full stop after the notes, which would read as part of a path.
		}
		if given.notes != "" {
			annotations[key] = object{"notes": given.notes}
		}
	}
	return object{"behavior": "allow", "updatedInput": object{
		"questions":   json.RawMessage(event.Get("tool_input.questions").Raw),
		"answers":     answers,
		"annotations": annotations,
		"metadata":    object{"source": ownMark},
	}}
}

// hearClaude takes note of how Claude Code's own dialog has ended.
func hearClaude(asked question, event gjson.Result, out io.Writer, forms *broker.Broker) error {
	response := event.Get("tool_response")
	if event.Get("tool_input.metadata.source").Str == ownMark {
		return nil
	}
	answers := response.Get("answers").Map()
	annotations := response.Get("annotations").Map()
	var given []hostAnswer
	for index, sent := range asked.sent {
		key := sent.Get("question").Str
		chosen := answers[key].String()
		one := hostAnswer{notes: annotations[key].Get("notes").Str}
		switch {
		case chosen == "", chosen == noPreference, isSet(annotations[key].Get("unanswered")):
		case asked.asking.Form.Questions[index].Type == form.Checkbox:
			one.items = splitItems(chosen, asked.labels(index))
		default:
			one.items = []string{chosen}
		}
		given = append(given, one)
	}
	hasAnswer := slices.ContainsFunc(given, func(one hostAnswer) bool { return len(one.items) > 0 })
	if !hasAnswer || isSet(response.Get("afkTimeoutMs")) || isSet(response.Get("unanswered")) {
		return forms.ClosedInHost(asked.asking)
	}
	warning, err := forms.AnsweredInHost(asked.asking, cmp.Or(event.Get("tool_use_id").Str, rand.Text()), asked.fromHost(given))
	if warning == "" {
		return err
	}
	return errors.Join(err, printJSON(out, object{"systemMessage": warning}))
}

// isSet is false for a field that is absent, null, false or an empty list.
func isSet(field gjson.Result) bool {
	return field.Type != gjson.False && len(field.Array()) > 0
}

// joinItems writes a multiple choice as Claude Code does: an item with a comma or a quote is a JSON string.
func joinItems(items []string) string {
	var written []string
	for _, item := range items {
		if strings.ContainsAny(item, `,"`) {
			quoted, _ := safe.JSON(item, "")
			item = strings.TrimSpace(string(quoted))
		}
		written = append(written, item)
	}
	return strings.Join(written, itemSeparator)
}

// splitItems undoes joinItems. It also knows the labels, because older releases of Claude Code quote nothing.
func splitItems(joined string, labels []string) []string {
	var items []string
	for rest := joined; rest != ""; {
		item, length := firstItem(rest, labels)
		items = append(items, item)
		rest = strings.TrimPrefix(rest[length:], itemSeparator)
	}
	return items
}

// firstItem returns the item that opens a text, and how many bytes it takes there.
func firstItem(text string, labels []string) (item string, length int) {
	opens := func(start string) bool { return text == start || strings.HasPrefix(text, start+itemSeparator) }
	if first := gjson.Parse(text); text[0] == '"' && gjson.Valid(first.Raw) && opens(first.Raw) {
		return first.Str, len(first.Raw)
	}
	for _, label := range labels {
		if opens(label) && len(label) > len(item) && !isListOf(label, labels) {
			item = label
		}
	}
	// The person's own words come last, so all that follows the labels is theirs.
	item = cmp.Or(item, text)
	return item, len(item)
}

// isListOf reports whether a label reads like several other labels, as "A, B" does beside "A" and "B".
func isListOf(label string, labels []string) bool {
	parts := strings.Split(label, itemSeparator)
	isOwnWords := func(part string) bool { return !slices.Contains(labels, part) }
	return len(parts) > 1 && !slices.ContainsFunc(parts, isOwnWords)
}
