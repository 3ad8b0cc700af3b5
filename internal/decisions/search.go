package decisions

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/store"
)

// timeDigits is the width of the time that starts each line of the search index.
const timeDigits = 19

// Decision is one answer in the record.
type Decision struct {
	*store.Record
	Answer       answer.Answer
	SupersededBy string
}

// Query picks decisions.
type Query struct {
	ProjectKey string // ProjectKey names one project, or is "" for every project.
	Words      string // Words must all occur, in any case.
	Limit      int    // Limit is 0 for no limit.
	Current    bool   // Current leaves out what was superseded.
}

// Search lists matches, newest first, and counts those past the limit.
func Search(st *store.Store, query Query) (found []Decision, more int) {
	Recover(st)
	shelves := []store.Shelf{st.Shelf(query.ProjectKey)}
	if query.ProjectKey == "" {
		shelves = st.Shelves()
	}
	hits := matchingLines(shelves, query.Words)
	records := map[string]*store.Record{}
	for i, hit := range hits {
		if query.Limit > 0 && len(found) == query.Limit {
			return found, len(hits) - i
		}
		id, q, whole := indexed(hit.line)
		if !whole {
			continue
		}
		if records[id] == nil {
			record, err := hit.shelf.Read(id)
			st.Report(err)
			if err != nil {
				continue
			}
			records[id] = &record
		}
		answers := records[id].Result.Answers
		successor := hit.shelf.Successor(id)
		if q < len(answers) && (successor == "" || !query.Current) {
			found = append(found, Decision{Record: records[id], Answer: answers[q], SupersededBy: successor})
		}
	}
	return found, 0
}

// hit is a line of a search index.
type hit struct {
	shelf *store.Shelf
	line  []byte
}

// matchingLines lists the index lines that hold every word, newest first.
func matchingLines(shelves []store.Shelf, query string) []hit {
	var words [][]byte
	for word := range strings.FieldsSeq(fold(query)) {
		words = append(words, []byte(word))
	}
	formMark := fmt.Append(nil, " ", wholeForm)
	var hits []hit
	for i, shelf := range shelves {
		var formHead []byte // This is the time and the id in the last line that stood for a whole form.
		var notInForm [][]byte
		for line := range bytes.SplitSeq(shelf.SearchIndex().Read(), []byte("\n")) {
			head, text, whole := bytes.Cut(line, []byte("\t"))
			isPresent := func(word []byte) bool { return bytes.Contains(text, word) }
			isAbsent := func(word []byte) bool { return !isPresent(word) }
			if start, isForm := bytes.CutSuffix(head, formMark); isForm {
				formHead = start
				notInForm = slices.DeleteFunc(slices.Clone(words), isPresent)
				continue
			}
			wanted := words
			if formHead != nil && bytes.HasPrefix(head, formHead) {
				wanted = notInForm
			}
			if whole && len(line) > timeDigits && !slices.ContainsFunc(wanted, isAbsent) {
				hits = append(hits, hit{&shelves[i], line})
			}
		}
	}
	slices.Reverse(hits)
	if len(shelves) > 1 {
		slices.SortStableFunc(hits, func(a, b hit) int { return bytes.Compare(b.line[:timeDigits], a.line[:timeDigits]) })
	}
	return hits
}
