package store

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/sameness"
	"github.com/parley/parley/internal/sheet"
)

// recalled is one question of a record, with its answer.
type recalled struct {
	id, agent, title string
	decided          time.Time
	question         form.Question
	answer           answer.Answer
}

// Recall offers each question the newest answer to the same question in its project.
func (s *Store) Recall(r Request, filled *sheet.Sheet) {
	project := Key(r.Project)
	if r.Amends != "" || r.Demo || !exists(s.Path(decisionsDir, project)) || !s.Remembering() {
		return
	}
	records := map[string][]byte{}
	for q := range r.Form.Questions {
		var newest *recalled
		for _, key := range sameness.Keys(&r.Form, q) {
			id, position, found := s.lastMatch(project, Key(key))
			if !found || !ValidID(id) || newest != nil && newest.id == id {
				continue
			}
			if _, read := records[id]; !read {
				records[id], _ = os.ReadFile(s.recordPath(project, id))
			}
			if earlier := recall(records[id], position); earlier != nil && (newest == nil || earlier.decided.After(newest.decided)) {
				newest = earlier
			}
		}
		// A superseded answer that is still the newest was withdrawn, not changed.
		if newest != nil && s.successor(project, newest.id) == "" {
			filled.SetOffer(q, newest.offer(r.Form.Title, &r.Form.Questions[q]))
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

// recall decodes no more of a record than one question, since the first frame
// waits for it. It is nil for a record that is not whole; listing sets that aside.
func recall(record []byte, q int) *recalled {
	first, second, _ := bytes.Cut(record, []byte("\n"))
	head, body := gjson.ParseBytes(first), gjson.ParseBytes(second)
	r := &recalled{id: head.Get("id").Str, agent: head.Get("agent").Str, title: body.Get("title").Str, decided: head.Get("decided").Time()}
	if head.Get("version").Int() != Version ||
		json.Unmarshal([]byte(head.Get(fmt.Sprint("result.answers.", q)).Raw), &r.answer) != nil ||
		json.Unmarshal([]byte(body.Get(fmt.Sprint("questions.", q)).Raw), &r.question) != nil {
		return nil
	}
	return r
}

// offer restates an answer in terms of a question whose options may stand in another order.
func (r *recalled) offer(title string, now *form.Question) sheet.Offer {
	then, places := sameness.OptionNames(r.question.Options), map[string]int{}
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
	offer := sheet.Offer{Answer: r.answer, When: r.decided, Agent: r.agent}
	offer.Answer.Selected, offer.Answer.NotChosen = moved(offer.Answer.Selected), moved(offer.Answer.NotChosen)
	for _, part := range [][3]string{
		{"Asked as", offer.Answer.Prompt, now.Prompt}, {"In the form", r.title, title}, {"With the context", r.question.Context, now.Context},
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
