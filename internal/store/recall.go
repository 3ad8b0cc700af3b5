package store

import (
	"bytes"
	"cmp"
	"os"
	"slices"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/sameness"
	"github.com/parley/parley/internal/sheet"
)

type recalled struct {
	Record
	form form.Form
}

// Recall offers each question the newest answer to the same question in its project.
func (s *Store) Recall(r Request, filled *sheet.Sheet) {
	project := Key(r.Project)
	if r.Amends != "" || r.Demo || !exists(s.Path(decisionsDir, project)) || !s.Remembering() {
		return
	}
	records := map[string]*recalled{}
	for q := range r.Form.Questions {
		var newest *recalled
		var at int
		for _, key := range sameness.Keys(&r.Form, q) {
			id, position, found := s.lastMatch(project, Key(key))
			if _, known := records[id]; found && !known {
				records[id] = s.recall(project, id)
			}
			if earlier := records[id]; found && earlier != nil && position < len(earlier.Result.Answers) &&
				(newest == nil || earlier.Decided.After(newest.Decided)) {
				newest, at = earlier, position
			}
		}
		// A superseded answer that is still the newest was withdrawn, not changed.
		if newest != nil && s.successor(project, newest.ID) == "" {
			filled.SetOffer(q, newest.offer(at, r.Form.Title, &r.Form.Questions[q]))
		}
	}
}

func (s *Store) lastMatch(projectKey, key string) (id string, q int, found bool) {
	index, _ := os.ReadFile(s.matchPath(projectKey, key))
	if at := bytes.LastIndex(index, []byte("\n"+key)); at >= 0 {
		line, _, _ := bytes.Cut(index[at+1:], []byte("\n"))
		return indexed(line)
	}
	return "", 0, false
}

func (s *Store) recall(projectKey, id string) *recalled {
	var r recalled
	var err error
	if r.Record, err = s.readRecord(projectKey, id, &r.form); err != nil {
		s.warn(err)
		return nil
	}
	return &r
}

// offer restates an answer in terms of a question whose options may stand in another order.
func (r *recalled) offer(q int, title string, now *form.Question) sheet.Offer {
	then, places := sameness.OptionNames(r.form.Questions[q].Options), map[string]int{}
	for i, name := range sameness.OptionNames(now.Options) {
		places[name] = i + 1
	}
	moved := func(choices []answer.Choice) []answer.Choice {
		choices = slices.Clone(choices)
		for i, c := range choices {
			if choices[i].Index, choices[i].PresenterNote = 0, ""; c.Index >= 1 && c.Index <= len(then) {
				choices[i].Index = places[then[c.Index-1]]
			}
		}
		slices.SortFunc(choices, func(a, b answer.Choice) int { return a.Index - b.Index })
		return choices
	}
	offer := sheet.Offer{Answer: r.Result.Answers[q], When: r.Decided, Agent: r.Agent}
	offer.Answer.Selected, offer.Answer.NotChosen = moved(offer.Answer.Selected), moved(offer.Answer.NotChosen)
	for _, part := range [][3]string{
		{"Asked as", offer.Answer.Prompt, now.Prompt}, {"In the form", r.form.Title, title}, {"With the context", r.form.Questions[q].Context, now.Context},
	} {
		if part[1] != "" && sameness.Fold(part[1]) != sameness.Fold(part[2]) {
			offer.Asked = append(offer.Asked, sheet.Item{Label: part[0], Text: part[1], Aside: true})
		}
	}
	return offer
}

// Decision is one answer in the record.
type Decision struct {
	*Record
	Answer       answer.Answer
	SupersededBy string
}

// Query picks decisions.
type Query struct {
	Project string // "" for every project
	Words   string // all must occur, ignoring case
	Limit   int    // 0 for no limit
	Current bool   // leave out what was superseded
}

// Decisions lists matches, newest first, and counts those past the limit.
func (s *Store) Decisions(query Query) (found []Decision, more int) {
	projects := []string{Key(query.Project)}
	if query.Project == "" {
		projects = names(s.Path(decisionsDir))
	}
	hits, records := s.search(projects, query.Words), map[string]*Record{}
	for i, hit := range hits {
		if query.Limit > 0 && len(found) == query.Limit {
			return found, len(hits) - i
		}
		id, q, ok := indexed(hit.line)
		if ok && records[id] == nil {
			record, err := s.readRecord(hit.project, id, nil)
			if s.warn(err); err != nil {
				continue
			}
			records[id] = &record
		}
		if next := s.successor(hit.project, id); ok && q < len(records[id].Result.Answers) && (next == "" || !query.Current) {
			found = append(found, Decision{records[id], records[id].Result.Answers[q], next})
		}
	}
	return found, 0
}

type hit struct {
	project string
	line    []byte // starts with the time
}

const timeDigits = 19

func (s *Store) search(projects []string, query string) (hits []hit) {
	var words [][]byte
	for word := range strings.FieldsSeq(sameness.Fold(query)) {
		words = append(words, []byte(word))
	}
	for _, project := range projects {
		index, _ := os.ReadFile(s.Path(decisionsDir, project, searchFile))
		for line := range bytes.SplitSeq(index, []byte("\n")) {
			_, text, whole := bytes.Cut(line, []byte("\t"))
			if whole && len(line) > timeDigits && !slices.ContainsFunc(words, func(word []byte) bool { return !bytes.Contains(text, word) }) {
				hits = append(hits, hit{project, line})
			}
		}
	}
	if slices.Reverse(hits); len(projects) > 1 {
		slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Compare(string(b.line[:timeDigits]), string(a.line[:timeDigits])) })
	}
	return hits
}
