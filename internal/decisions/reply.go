package decisions

import (
	"fmt"
	"strings"

	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/store"
)

// The bounds of a reply from the decisions tool.
const (
	maxDecisions    = 20
	maxReplyBytes   = 8000
	maxDecisionText = 1500
)

// Reply is what the decisions tool tells a model. The store may be nil.
func Reply(st *store.Store, project osutil.Project, query string) string {
	if st == nil || !st.Remembering() {
		return "The user has turned the record of decisions off."
	}
	if project.Unknown != "" {
		return "No decisions are recorded or offered here, because the project is not known: " + project.Unknown + "."
	}
	found, more := Search(st, Query{ProjectKey: st.VisitProject(project), Words: query, Limit: maxDecisions, Current: true})
	if len(found) == 0 {
		return "No earlier answer in this project matches."
	}
	text := ""
	for i := range found {
		entry := cutShort(Text(found[i:i+1], false))
		if len(text)+len(entry) > maxReplyBytes-200 {
			more += len(found) - i
			break
		}
		text += "\n" + entry
	}
	if more > 0 {
		text += fmt.Sprintf("\nUp to %d more match; narrow the query.\n", more)
	}
	return "Earlier answers in this project, newest first:\n" + text
}

// cutShort bounds the text of one answer. It keeps the line that names a source,
// which must never be lost to a long text.
func cutShort(text string) string {
	if len(text) <= maxDecisionText {
		return text
	}
	kept := strings.ToValidUTF8(text[:maxDecisionText], "") + " [cut short; `parley decisions` has all of it]\n"
	for line := range strings.Lines(text[maxDecisionText:]) {
		if strings.HasPrefix(line, "   Source: ") {
			return kept + line
		}
	}
	return kept
}
