package decisions

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/text/safe"
)

// The bounds of a reply from the decisions tool.
const (
	maxDecisions  = 20
	maxReplyBytes = 8000
)

const cutNotice = "\nSome notes or other texts are cut short or left out. A query such as \"%s\" gives one answer, by its form and number, " +
	"with more room. `parley show FORM` prints all of a form.\n"

// Reply is what the decisions tool tells a model. The store may be nil.
func Reply(st *store.Store, project osutil.Project, query string) string {
	if st == nil || !st.Remembering() {
		return "The user has turned the record of decisions off."
	}
	if project.Unknown != "" {
		return "No decisions are recorded or offered here, because the project is not known: " + project.Unknown + "."
	}
	found := search(st, Query{ProjectKey: st.VisitProject(project), Words: query, Limit: maxDecisions, Current: true})
	if len(found.decisions) == 0 {
		return "No earlier answer in this project matches."
	}
	// The answers take their room first. The notes and prompts then share what is left.
	r := reply{total: len(found.decisions) + found.more, isEstimate: found.isEstimate}
	for _, d := range found.decisions {
		next := entry{Decision: d, drafted: draftAnswer(d.Answer, d.ID)}
		if !r.add(next) {
			next.isLeftOut = true
			if !r.add(next) {
				break
			}
		}
	}
	return roomiest(maxReplyBytes, r.text)
}

// reply is the answers that fit into a reply.
type reply struct {
	entries    []entry
	total      int
	isEstimate bool
}

// entry is one decision in a reply.
type entry struct {
	Decision
	drafted draftedAnswer
	// isLeftOut says that there is room for the question, but not for its answer.
	isLeftOut bool
}

// add reports whether there was room for an entry. There always is for the first.
func (r *reply) add(e entry) bool {
	longer := *r
	longer.entries = append(slices.Clone(r.entries), e)
	if len(r.entries) > 0 && len(longer.text(0)) > maxReplyBytes {
		return false
	}
	*r = longer
	return true
}

// text gives each note and prompt about share bytes.
func (r reply) text(share int) string {
	var out strings.Builder
	var c clipper
	out.WriteString("Earlier answers in this project, newest first:\n")
	example := ""
	for i, e := range r.entries {
		if i == 0 || r.entries[i-1].ID != e.ID {
			out.WriteString(e.formLine(share, &c))
		}
		out.WriteString(e.text(share, &c))
		if isLastOfForm := i+1 == len(r.entries) || r.entries[i+1].ID != e.ID; isLastOfForm {
			out.WriteString(formNote(c.note(e.Result.Note, share)))
		}
		if c.hasCut && example == "" {
			example = e.reference()
		}
	}
	if c.hasCut {
		fmt.Fprintf(&out, cutNotice, example)
	}
	if more := r.total - len(r.entries); more > 0 && r.isEstimate {
		fmt.Fprintf(&out, "\nUp to %d more match; narrow the query.\n", more)
	} else if more > 0 {
		fmt.Fprintf(&out, "\n%d more match; narrow the query.\n", more)
	}
	return out.String()
}

func (e entry) formLine(share int, c *clipper) string {
	const longestAgent = 60
	title := c.clip(e.Result.Title, max(share, leastOfAName))
	return fmt.Sprintf("\n%s (form %s, asked by %s)\n", heading(e.Decided, title), e.ID, safe.Line(c.clip(e.Agent, longestAgent)))
}

// formNote is not indented, so that it cannot pass for a note on the answer above it.
func formNote(note string) string {
	if note == "" {
		return ""
	}
	return "Note on the form: " + safe.Continued(note, "   ") + "\n"
}

// reference is the query that finds just this decision.
func (e entry) reference() string {
	return fmt.Sprintf("%s#%d", e.ID, sheet.Numbers(e.Result.Answers)[e.Question])
}

func (e entry) text(share int, c *clipper) string {
	if e.isLeftOut {
		const leftOut = "   Not shown: the reply is cut short before this long answer. The query \"%s\" gives it.\n"
		return questionLine(e.Answer) + fmt.Sprintf(leftOut, e.reference())
	}
	text := e.drafted.within(share, c) + item(followUpRemark(e.FollowUpTo)) + item(shownRemark(e.Shown))
	if e.StandsIn {
		text += "   Latest: this replaces an older answer, which is what matched the query.\n"
	}
	if e.LaterIn != "" {
		text += item(laterRemark(e.Decision))
	}
	return text
}
