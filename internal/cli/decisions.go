package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/decisions"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/store"
)

// textListLimit keeps a list for reading short; an export is whole.
const textListLimit = 50

const decisionsHelp = `List and search the past answers in this project.

Every word of the query must occur. A date is found as 2027-03-04, and a follow-up also by
the answer that led to it. ID#2 is the answer that was number 2 in the form ID.`

func (a *app) decisionsCommand() *cobra.Command {
	command := &cobra.Command{Use: "decisions [QUERY]", Short: "List and search the past answers in this project"}
	command.Long = decisionsHelp
	format := addChoice(command, "format", "how to print them", "text", "json", "markdown")
	asJSON := command.Flags().Bool("json", false, "the same as --format json")
	all := command.Flags().Bool("all", false, "search every project")
	limit := command.Flags().Uint("limit", 0, "list at most this many; 0 is all (default 50 as text, else all)")
	off := command.Flags().Bool("off", false, "stop recording and offering decisions")
	on := command.Flags().Bool("on", false, "start again")
	command.RunE = a.withStore(func(st *store.Store, args []string) error {
		if *on && *off {
			return usageError("give one of them", "--on and --off contradict each other")
		}
		if *on || *off {
			return st.SetRemembering(*on)
		}
		query := decisions.Query{Words: strings.Join(args, " "), Limit: int(*limit)}
		if !*all {
			query.ProjectKey = a.currentProjectKey(st)
		}
		if *asJSON {
			format.value = "json"
		}
		if format.value == "text" && !command.Flags().Changed("limit") {
			query.Limit = textListLimit
		}
		return a.printDecisions(st, query, format.value)
	})
	return command
}

// currentProjectKey gives a key also where the project is unknown, since an older release recorded decisions there.
func (a *app) currentProjectKey(st *store.Store) string {
	directory := workingDirectory()
	project := osutil.FindProject(directory)
	if project.Unknown != "" {
		a.say("no decisions are recorded here: " + project.Unknown + "; --all lists every project")
	}
	if a.noStore {
		return st.ProjectKey(project)
	}
	return st.VisitProject(project)
}

func (a *app) printDecisions(st *store.Store, query decisions.Query, format string) error {
	found, more := decisions.Search(st, query)
	if !st.Remembering() {
		a.say("decisions are not being recorded; `parley decisions --on` starts again")
	}
	if more > 0 {
		defer a.say(fmt.Sprintf("%d more match; narrow the query, or use --limit 0", more))
	}
	switch {
	case format == "json":
		return a.printJSON(decisions.Rows(found))
	case format == "markdown":
		return a.print(decisions.Markdown(found, query.ProjectKey == ""))
	case len(found) == 0 && query.Words == "" && query.ProjectKey == "":
		a.say("no answers are recorded yet")
	case len(found) == 0 && query.Words == "":
		a.say("no answers are recorded for this project yet")
	case len(found) == 0:
		a.say("no decision matches")
	}
	return a.print(decisions.Text(found, query.ProjectKey == ""))
}
