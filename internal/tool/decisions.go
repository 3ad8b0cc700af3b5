package tool

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/parley/parley/internal/decisions"
	"github.com/parley/parley/internal/store"
)

// DecisionsSummary says what the decisions tool does.
const DecisionsSummary = "Search what the user has already answered in this project, in any agent or conversation. Newest first; read-only."

// The bounds of a reply from the decisions tool.
const (
	maxDecisions    = 20
	maxReplyBytes   = 8000
	maxDecisionText = 1500
)

// DecisionsSchema describes the decisions tool's arguments.
var DecisionsSchema = json.RawMessage(
	`{"type":"object","properties":{"query":{"type":"string","description":"Words that must all occur. Leave it out for the newest."}}}`)

// DecisionsName is the decisions tool's name beside a questionnaire tool of a name.
func DecisionsName(questionnaire string) string {
	if questionnaire == Name {
		return "decisions"
	}
	return questionnaire + "_decisions"
}

// DecisionsGuideline says when to use the decisions tool.
func DecisionsGuideline(questionnaire string) string {
	return fmt.Sprintf("Look in %s before asking with %s, and do not ask again what is settled there.", DecisionsName(questionnaire), questionnaire)
}

// Decisions is the decisions tool's reply. The store may be nil.
func Decisions(st *store.Store, project, query string) string {
	if st == nil || !st.Remembering() {
		return "The user has turned the record of decisions off."
	}
	found, more := st.Decisions(store.Query{Project: project, Words: query, Limit: maxDecisions, Current: true})
	if len(found) == 0 {
		return "No earlier answer in this project matches."
	}
	text := ""
	for i := range found {
		entry := cut(decisions.Text(found[i:i+1], false), maxDecisionText)
		if len(text)+len(entry) > maxReplyBytes-200 {
			more += len(found) - i
			break
		}
		text += "\n" + entry
	}
	if more > 0 {
		text += fmt.Sprintf("\nUp to %d more match; narrow the query.\n", more)
	}
	return "Earlier answers in this project, newest first:\n" + text
}

// cut keeps the line that names a source, which must never be lost to a long text.
func cut(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	kept := strings.ToValidUTF8(text[:limit], "") + " [cut short; `parley decisions` has all of it]\n"
	for line := range strings.Lines(text[limit:]) {
		if strings.HasPrefix(line, "   Source: ") {
			return kept + line
		}
	}
	return kept
}
