package mcp

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// ticket is how a model comes back to a form. Its round differs in each reply,
// because some hosts stop a model that repeats a call.
type ticket struct {
	id    string
	round int
}

func (t ticket) String() string { return fmt.Sprintf("ticket=%s.%d", t.id, t.round) }

// ticketIn reads a call's ticket, also with the quotes or the name that a model
// may copy along. Its id is empty if the call has none.
func ticketIn(arguments []byte) ticket {
	text := strings.Trim(gjson.GetBytes(arguments, "ticket").String(), " \"'`")
	id, digits, _ := strings.Cut(strings.TrimPrefix(text, "ticket="), ".")
	round, _ := strconv.Atoi(digits)
	return ticket{id, round}
}

// mayHoldQuestions lists the arguments beside a ticket in which the model may
// have sent questions, whatever their names. Only a call without any such
// argument just waits, so that an old answer never passes for a new one.
func mayHoldQuestions(arguments []byte) []string {
	var names []string
	for name, value := range gjson.ParseBytes(arguments).ForEach {
		switch name.Str {
		case "ticket", "title", "description":
			continue
		case "answers":
			continue // A model may try to answer its own form, which has no effect.
		}
		if holdsText(value) {
			names = append(names, name.Str)
		}
	}
	return names
}

// holdsText looks into lists and objects, also those that came as a string of
// JSON. A flag, a number or a span of time is no text, even in quotes.
func holdsText(value gjson.Result) bool {
	if value.Type == gjson.String && gjson.Valid(value.Str) {
		return holdsText(gjson.Parse(value.Str))
	}
	if value.Type == gjson.JSON {
		for _, member := range value.ForEach {
			if holdsText(member) {
				return true
			}
		}
		return false
	}
	_, notADuration := time.ParseDuration(value.Str)
	return strings.TrimSpace(value.Str) != "" && notADuration != nil
}
