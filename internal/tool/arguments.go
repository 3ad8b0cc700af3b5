package tool

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/text/safe"
)

// Ticket is how a model comes back to a form. Its round differs in each reply,
// because some hosts stop a model that repeats a call.
type Ticket struct {
	ID    string
	Round int
}

func (t Ticket) String() string { return fmt.Sprintf("ticket=%s.%d", t.ID, t.Round) }

// Arguments are those of one call of the tool.
type Arguments struct {
	Ticket   Ticket // The ticket's ID is empty if the call has none.
	Wait     bool
	Withdraw bool

	rest []byte // This is the call without those three.
}

// ReadArguments also takes a flag in quotes, and a ticket with the quotes or the name that a model may copy along.
func ReadArguments(call []byte) Arguments {
	given := Arguments{Wait: true, rest: call}
	object := gjson.ParseBytes(call)
	if !object.IsObject() {
		return given
	}
	var others []string
	for name, value := range object.ForEach {
		text := strings.TrimSpace(value.String())
		flag, notAFlag := strconv.ParseBool(text)
		switch {
		case name.Str == "ticket":
			given.Ticket = readTicket(text)
		case name.Str == "wait" && notAFlag == nil:
			given.Wait = flag
		case name.Str == "withdraw" && notAFlag == nil:
			given.Withdraw = flag
		case (name.Str == "wait" || name.Str == "withdraw") && text == "":
			// Some models send every argument, the unused ones as null.
		default:
			others = append(others, name.Raw+":"+value.Raw)
		}
	}
	given.rest = []byte("{" + strings.Join(others, ",") + "}")
	return given
}

func readTicket(text string) Ticket {
	text = strings.TrimPrefix(strings.Trim(text, " \"'`"), "ticket=")
	id, digits, _ := strings.Cut(text, ".")
	round, _ := strconv.Atoi(digits)
	return Ticket{id, round}
}

// NextTicket is the ticket for a reply to this call that leaves a form waiting.
func (a Arguments) NextTicket(id string) Ticket { return Ticket{id, a.Ticket.Round + 1} }

// OnlyTicket reports whether the call goes back to a form, and asks nothing new.
func (a Arguments) OnlyTicket() bool { return a.Ticket.ID != "" && a.mayHoldQuestions() == nil }

// Form reads the form of a call that has more than a ticket. Its error is worded for the model.
func (a Arguments) Form() (form.Form, []form.Warning, error) {
	if a.Withdraw {
		return form.Form{}, nil, errors.New("nothing was withdrawn or asked. To withdraw a form, send only its ticket and withdraw: true. " +
			"To ask, leave withdraw out")
	}
	parsed, warnings, err := form.Parse(a.rest)
	switch {
	case err == nil:
		return parsed, warnings, nil
	case a.Ticket.ID == "":
		return parsed, nil, Refused(err)
	}
	names := safe.Brief(`"`+strings.Join(a.mayHoldQuestions(), `", "`)+`"`, 200)
	return parsed, nil, fmt.Errorf("the ticket was not used, because the call also has %s. To collect that form, send only the ticket.\n"+
		"If you meant to ask new questions, %w", names, Refused(err))
}

// RefusedFile words the refusal of a file that the call's form shows. A model that sends its questions
// again with their ticket may have moved the file since, while the first form still has its copy.
func (a Arguments) RefusedFile(cause error) error {
	if a.Ticket.ID == "" {
		return Refused(cause)
	}
	return fmt.Errorf("the ticket was not used. To collect that form, send only the ticket.\nIf you meant to ask new questions, %w", Refused(cause))
}

// mayHoldQuestions lists the arguments beside a ticket in which the model may
// have sent questions, whatever their names. Only a call without any such
// argument just waits, so that an old answer never passes for a new one.
func (a Arguments) mayHoldQuestions() []string {
	var names []string
	for name, value := range gjson.ParseBytes(a.rest).ForEach {
		switch name.Str {
		case "title", "description":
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
