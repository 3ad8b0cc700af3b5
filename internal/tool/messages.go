package tool

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/text/safe"
)

// Refused tells a model that its form could not be read.
func Refused(cause error) error {
	return fmt.Errorf("the form was not shown; fix it and call again:\n%w", cause)
}

// News is what to add to a tool's result: the project's amendments, and a line
// for each answer that nobody collected. collect says how to get one, with %s for its id.
func News(st *store.Store, project, collect string) string {
	var out strings.Builder
	for _, notice := range Amendments(st, project) {
		out.WriteString("\n" + notice + "\n")
	}
	for _, h := range st.TakeUntold(project) {
		fmt.Fprintf(&out, "\nAn earlier form in this project, \"%s\", was answered but never collected. If it is yours, %s\n",
			safe.Line(h.Title), fmt.Sprintf(collect, h.ID))
	}
	return out.String()
}

// Amendments says, once, what the person has changed in a project's earlier answers.
func Amendments(st *store.Store, project string) (notices []string) {
	for _, amended := range st.TakeAmended(project) {
		var changes string
		for q, now := range amended.Result.Answers {
			switch earlier := amended.Earlier; {
			case earlier == nil || q >= len(earlier.Answers):
				changes += "Now: " + now.String()
			case !reflect.DeepEqual(earlier.Answers[q], now):
				changes += "Was: " + cut(earlier.Answers[q].String(), maxDecisionText) + "Now: " + now.String()
			}
		}
		if amended.Earlier != nil && amended.Earlier.Note != amended.Result.Note {
			changes += fmt.Sprintf("The note on the form is now: %q\n", amended.Result.Note)
		}
		if changes != "" {
			notices = append(notices, fmt.Sprintf("The user has changed their answers to the earlier form \"%s\" (%s). Go by the new ones.\n%s",
				safe.Line(amended.Title), amended.Amends, strings.TrimSuffix(changes, "\n")))
		}
	}
	return notices
}

// Superseded is the notice for a result that the person has since amended, if they have.
func Superseded(st *store.Store, h store.Header) []string {
	if next := st.SupersededBy(h); next != "" {
		return []string{"These answers are out of date: the user has amended them in form " + safe.Line(next) + "."}
	}
	return nil
}
