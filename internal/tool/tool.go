// Package tool is what a model is told about parley, the same in every host.
package tool

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/form"
)

// Name is the tool's name in every host.
const Name = "questionnaire"

// Summary says in one line what the tool does.
const Summary = "Ask the user one or more structured questions (radio, checkbox, text) in a form, and get their exact answers."

// Guidelines each name the tool, since hosts list them among other tools' rules.
func Guidelines(name string) []string {
	lines := []string{
		"Prefer %s to a numbered list of questions in chat when several answers are needed.",
		"Use %s only for decisions; look facts up yourself. Never ask for secrets.",
		"Batch related questions whose answers don't depend on each other in one %s call, but keep a simple confirmation small.",
		"A %s form must stand without the chat: give the context, and your recommendation with its reason.",
		"In %s use short labels, put the question in prompt, and keep ids and values stable.",
		"Handle skipped and unanswered %s answers explicitly. They, a default and a cancel are not the user's choice.",
	}
	for i, line := range lines {
		lines[i] = fmt.Sprintf(line, name)
	}
	return lines
}

// Schema is the form's schema in the flat shape that every host takes: one
// type to a field, allowed values in descriptions, and nothing for a host to
// refuse before parley has read the call. more is further properties, as JSON members.
func Schema(more ...string) json.RawMessage {
	return json.RawMessage(flatten(gjson.ParseBytes(form.Schema()), more))
}

func flatten(schema gjson.Result, more []string) string {
	kinds := schema.Get("type").Array()
	members := []string{`"type":` + kinds[len(kinds)-1].Raw}
	if description := schema.Get("description"); description.Exists() {
		members = append(members, `"description":`+description.Raw)
	}
	if items := schema.Get("items"); items.Exists() {
		members = append(members, `"items":`+flatten(items, nil))
	}
	var properties []string
	for name, property := range schema.Get("properties").ForEach {
		if name.Exists() {
			properties = append(properties, name.Raw+":"+flatten(property, nil))
		}
	}
	if properties != nil {
		members = append(members, `"properties":{`+strings.Join(slices.Concat(properties, more), ",")+"}")
	}
	return "{" + strings.Join(members, ",") + "}"
}
