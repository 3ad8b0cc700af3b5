package mcp

import (
	"fmt"
	"strconv"
	"strings"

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

// holdsText is false for a flag, a number, and anything that is empty.
func holdsText(value gjson.Result) bool {
	isStructure := value.Type == gjson.String || value.Type == gjson.JSON
	return isStructure && strings.Trim(value.String(), "[]{} \t\r\n") != ""
}
