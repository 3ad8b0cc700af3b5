package tool

import (
	"fmt"

	"github.com/google/jsonschema-go/jsonschema"
)

// DecisionsSummary says what the decisions tool does.
const DecisionsSummary = "Search what the user has already answered in this project, in any agent or conversation. Latest answers only; read-only."

// DecisionsSchema describes the decisions tool's arguments.
func DecisionsSchema() *jsonschema.Schema {
	query := &jsonschema.Schema{Type: "string", Description: "Words that must all occur. Leave it out for the newest."}
	return &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{"query": query}}
}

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
