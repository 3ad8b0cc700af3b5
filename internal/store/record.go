package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/sameness"
	"github.com/parley/parley/internal/sheet"
)

// A project's decisions are a record for each form and two indexes, which are
// only appended to: one line for each answer, so that neither opening a form
// nor searching reads records that it does not need.
const (
	decisionsDir = "decisions"
	searchFile   = "search"
	matchDir     = "match"
	offFile      = "decisions-off"
)

// Record is a form that a person submitted. It does not expire.
type Record struct {
	Header
	Decided time.Time     `json:"decided"`
	Result  answer.Result `json:"result"`
}

// IsDecision reports whether an answer belongs in the record.
func IsDecision(a answer.Answer) bool {
	return a.Status == answer.Answered && a.Source != answer.FromScript
}

// Remembering reports whether decisions are recorded and offered.
func (s *Store) Remembering() bool { return !exists(s.Path(offFile)) }

// SetRemembering turns that on or off. It deletes nothing.
func (s *Store) SetRemembering(on bool) error {
	if !on {
		return mark(s.Path(offFile), "")
	}
	return os.RemoveAll(s.Path(offFile))
}

func (s *Store) recordPath(projectKey, id string) string {
	return s.Path(decisionsDir, projectKey, id+".jsonl")
}

func (s *Store) successorPath(projectKey, id string) string {
	return s.Path(decisionsDir, projectKey, id+".superseded")
}

// matchPath spreads the keys over 256 files.
func (s *Store) matchPath(projectKey, key string) string {
	return s.Path(decisionsDir, projectKey, matchDir, key[:2])
}

// successor is the id of the form whose answers replace a form's, or "".
func (s *Store) successor(projectKey, id string) string {
	next, _ := os.ReadFile(s.successorPath(projectKey, id))
	return string(next)
}

// readRecord also reads the record's form, if f is not nil.
func (s *Store) readRecord(projectKey, id string, f *form.Form) (r Record, err error) {
	if !ValidID(id) {
		return r, fs.ErrNotExist
	}
	values := []any{&r}
	if f != nil {
		values = append(values, f)
	}
	err = s.read(s.recordPath(projectKey, id), func() bool { return r.ID == id && (f == nil || len(f.Questions) == len(r.Result.Answers)) }, values...)
	return r, err
}

// record needs the store's lock.
func (s *Store) record(r Request, result answer.Result) error {
	project := Key(r.Project)
	if r.Demo || result.Status != answer.Submitted || result.Via == answer.ViaScript {
		return nil
	}
	var failures []error
	if ValidID(r.Amends) && exists(s.recordPath(project, r.Amends)) {
		failures = append(failures, mark(s.successorPath(project, s.latest(project, r.Amends)), r.ID))
	}
	if !s.Remembering() || !slices.ContainsFunc(result.Answers, IsDecision) {
		return errors.Join(failures...)
	}
	record := Record{r.Header, time.Now().UTC(), result}
	if err := write(s.recordPath(project, r.ID), record, r.Form); err != nil {
		return err
	}
	lines := map[string]string{}
	for q, a := range slices.Backward(result.Answers) { // read from the end, they are in form order
		if !IsDecision(a) {
			continue
		}
		lines[s.Path(decisionsDir, project, searchFile)] += fmt.Sprintf("\n%019d %s %d\t%s", record.Decided.UnixNano(), r.ID, q, searchText(record, a))
		for _, key := range sameness.Keys(&r.Form, q) {
			key = Key(key)
			lines[s.matchPath(project, key)] += fmt.Sprintf("\n%s %s %d\t", key, r.ID, q)
		}
	}
	for path, text := range lines {
		failures = append(failures, inDir(path, func() error { return appendTo(path, text) }))
	}
	return errors.Join(failures...)
}

// appendTo takes lines that start with a line break, so that one cut short by a crash spoils no other.
func appendTo(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}

// indexed reads which answer a line of either index stands for.
func indexed(line []byte) (id string, q int, ok bool) {
	head, _, whole := strings.Cut(string(line[:min(len(line), 64)]), "\t")
	var first string
	_, err := fmt.Sscan(head, &first, &id, &q)
	return id, q, whole && err == nil && q >= 0
}

func searchText(r Record, a answer.Answer) string {
	words := []string{r.ID, r.Result.Title, r.Result.Note, r.Agent, a.ID, a.Label, a.Prompt}
	for _, item := range sheet.Summary(a) {
		words = append(words, item.Text)
	}
	for _, c := range a.Selected {
		words = append(words, c.Value)
	}
	return sameness.Fold(strings.Join(words, " "))
}

// latest follows a form's amendments to the last one that still has a record.
func (s *Store) latest(projectKey, id string) string {
	for next := s.successor(projectKey, id); ValidID(next) && exists(s.recordPath(projectKey, next)); next = s.successor(projectKey, id) {
		id = next
	}
	return id
}
