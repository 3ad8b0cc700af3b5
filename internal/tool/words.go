package tool

import (
	"fmt"

	"github.com/parley/parley/internal/text/safe"
)

// This file holds what a model is told of a form that it does not wait for. Each function takes the tool's name.

// Outlook is what a model should do while a form waits.
type Outlook int

// The outlooks.
const (
	KeepsWaiting Outlook = iota // The model wants to wait, and has to call again for that.
	ComesBack                   // The model goes on with other work, and nothing will wake it.
	IsWoken                     // The model will be woken.
)

// Pending is the result for a form that has not ended. why says how things stand.
func Pending(name, why string, next Ticket, outlook Outlook) string {
	advice := "To keep waiting, call %s again with only %v"
	switch outlook {
	case ComesBack:
		advice = "Go on with work that does not depend on it. Nothing will tell you of the answer, so before you end your turn call %s with only %v"
	case IsWoken:
		advice = "You will be woken when the user has answered, so do not poll: go on with other work, or end your turn. " +
			"Once woken, call %s with only %v"
	}
	return fmt.Sprintf("Nothing is answered yet. %s Do not assume any answer, and do not act on a guess.\n"+advice+"\n", why, name, next)
}

// WakeUp holds nothing from a form or a person, because some hosts pass it to the model as the user's own message.
func WakeUp(name, id string, amended bool) string {
	news := "a form that you asked has ended"
	if amended {
		news = "the user has changed answers that you were given"
	}
	return fmt.Sprintf("Notice from parley: %s. This notice is no answer. To get the result, call %s with only %v", news, name, Ticket{id, 0})
}

// Withdrawn is the result of taking a form back.
const Withdrawn = "The form is withdrawn. There are no answers; do not assume any.\n"

// TooLateToWithdraw goes before the result of a form that had ended first.
const TooLateToWithdraw = "The form was not withdrawn, because it had already ended.\n"

// BadTicket tells a model that its ticket leads to no form. isUnknown says that there is none, as opposed to one that cannot be read.
func BadTicket(ticket string, cause error, isUnknown bool) error {
	advice := "Tell the user this, and do not assume any answer"
	if isUnknown {
		advice = "There are no answers; send the questions again only if you still need them"
	}
	return fmt.Errorf("ticket %q: %w. %s", safe.Brief(ticket, 40), cause, advice)
}
