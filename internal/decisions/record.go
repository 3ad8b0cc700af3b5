// Package decisions is the record of past answers: what goes into it, which
// earlier answer a question is offered, searching, amending and forgetting.
// The files belong to package store.
//
// A project has a record for each form and two kinds of index, with a line for
// each answer. So neither opening a form nor searching reads a record that it
// does not need.
package decisions

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/store"
)

// Finish ends a form as [store.Store.Finish] does, and records what the person
// decided. Everything that ends a form goes through here.
func Finish(st *store.Store, request store.Request, result answer.Result) (answer.Result, error) {
	return st.Finish(request, result, func() error {
		if request.Demo || result.Status != answer.Submitted || result.ByScript() {
			return nil
		}
		return errors.Join(supersede(st, request.Header), record(st, request, result))
	})
}

func isDecision(a answer.Answer) bool {
	return a.Status == answer.Answered && a.Source != answer.FromScript
}

func record(st *store.Store, request store.Request, result answer.Result) error {
	if !st.Remembering() || !slices.ContainsFunc(result.Answers, isDecision) {
		return nil
	}
	shelf := st.Shelf(request.Project)
	kept := store.Record{Header: request.Header, Decided: time.Now().UTC(), Result: result}
	if err := shelf.Write(kept, request.Form); err != nil {
		return err
	}
	lines := map[store.Index]string{}
	// An index is read from its end, so writing backwards lists the answers in form order.
	for q, a := range slices.Backward(result.Answers) {
		if !isDecision(a) {
			continue
		}
		when := fmt.Sprintf("%0*d", timeDigits, kept.Decided.UnixNano())
		lines[shelf.SearchIndex()] += indexLine(when, request.ID, q, searchText(kept, a))
		for _, key := range MatchKeys(&request.Form, q) {
			hash := store.Key(key)
			lines[shelf.MatchIndex(hash)] += indexLine(hash, request.ID, q, "")
		}
	}
	var failures []error
	for index, text := range lines {
		failures = append(failures, index.Append(text))
	}
	return errors.Join(failures...)
}

// indexLine starts with its line break, so that a line cut short by a crash spoils no other.
func indexLine(key, id string, q int, words string) string {
	return fmt.Sprintf("\n%s %s %d\t%s", key, id, q, words)
}

// indexed reads which answer a line of either index stands for.
func indexed(line []byte) (id string, q int, ok bool) {
	const longestHead = 64
	head, _, whole := strings.Cut(string(line[:min(len(line), longestHead)]), "\t")
	var key string
	_, err := fmt.Sscan(head, &key, &id, &q)
	return id, q, whole && err == nil && q >= 0
}

func searchText(r store.Record, a answer.Answer) string {
	words := []string{r.ID, r.Result.Title, r.Result.Note, r.Agent, a.ID, a.Label, a.Prompt}
	for _, line := range a.Summary() {
		words = append(words, line.Text)
	}
	for _, c := range a.Selected {
		words = append(words, c.Value)
	}
	return fold(strings.Join(words, " "))
}
