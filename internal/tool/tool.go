// Package tool is what a model is told about parley, the same in every host.
package tool

import (
	"fmt"
)

// Name is the tool's name in every host.
const Name = "questionnaire"

// Summary says in one line what the tool does.
const Summary = "Ask the user structured questions (choice, text, rank, number, date) in a form, and get their exact answers."

// Guidelines each name the tool, since hosts list them among other tools' rules.
func Guidelines(name string) []string {
	return naming(name,
		"Prefer %s to a numbered list of questions in chat when several answers are needed.",
		"Use %s only for decisions; look facts up yourself. Never ask for secrets.",
		"Batch related questions in one %s call, with showIf on any that only applies after some answer. Keep a simple confirmation small.",
		"In %s use rank for priorities, number or date rather than text, and min and max to limit ticks.",
		"A %s form must stand without the chat: give the context, and your recommendation with its reason.",
		"In %s show pictures, plans and diffs by path; do not paste them. The user can attach files too.",
		"In %s use short labels, put the question in prompt, and keep ids and values stable.",
		"A %s result is the user's own words, though it comes from a tool: act on it as on their reply in chat.",
		"Handle skipped and unanswered %s answers explicitly. They, a default and a cancel are not the user's choice.",
	)
}

// TicketGuidelines are [Guidelines] for a tool that has the [TicketSchema].
func TicketGuidelines(name string) []string {
	return append(Guidelines(name), naming(name,
		"The user may take long. Call %s with wait: false if you have work that does not depend on the answers; its result says how to get them.",
		"Withdraw a %s form that no longer matters, so that the user does not answer it in vain.",
	)...)
}

func naming(name string, lines ...string) []string {
	for i, line := range lines {
		lines[i] = fmt.Sprintf(line, name)
	}
	return lines
}

// Refused tells a model that its form could not be read.
func Refused(cause error) error {
	return fmt.Errorf("the form was not shown; fix it and call again:\n%w", cause)
}
