// Package decisions is the record of past answers: what goes into it, which
// earlier answer a question is offered, which answers still stand, searching, amending and forgetting.
// The files belong to package store.
//
// A project has a record for each form and two kinds of index, with a line for
// each answer. So neither opening a form nor searching reads a record that it
// does not need.
package decisions

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/store"
)

// Finish ends a form as [store.Store.Finish] does, and records what the person
// decided. Everything that ends a form goes through here.
func Finish(st *store.Store, request store.Request, result answer.Result) (answer.Result, error) {
	return st.Finish(request, result, recorder(st))
}

// Recover completes the finishing of any form whose process died halfway. It comes
// before anything that reads the record, and must not be called under the store's lock.
func Recover(st *store.Store) { st.Recover(recorder(st)) }

func recorder(st *store.Store) store.Recorder {
	return func(request store.Request, result answer.Result, again bool) error {
		if request.Demo || result.Status != answer.Submitted || result.ByScript() {
			return nil
		}
		decided := time.Now().UTC()
		if again {
			decided = result.Ended
			if err := unindexAll(st.Shelf(request.Key()), request.ID); err != nil {
				return err
			}
		}
		kept := store.Record{Header: request.Header, Decided: decided, Result: result}
		return errors.Join(supersede(st, request.Header), record(st, kept, &request.Form))
	}
}

func isDecision(a answer.Answer) bool {
	return a.Status == answer.Answered && a.Source != answer.FromScript
}

func record(st *store.Store, kept store.Record, asked *form.Form) error {
	if kept.NoProject || !st.Remembering() || !slices.ContainsFunc(kept.Result.Answers, isDecision) {
		return nil
	}
	shelf := st.Shelf(kept.Key())
	if err := shelf.Write(kept, *asked); err != nil {
		return err
	}
	when := fmt.Sprintf("%0*d", timeDigits, kept.Decided.UnixNano())
	lines := map[store.Index][]string{}
	add := func(index store.Index, line string) { lines[index] = append(lines[index], line) }
	add(shelf.SearchIndex(), indexLine(when, kept.ID, wholeForm, formText(kept)))
	questions := MatcherOf(asked)
	// An index is read from its end, so writing backwards lists the answers in form order.
	for q, a := range slices.Backward(kept.Result.Answers) {
		if !isDecision(a) {
			continue
		}
		add(shelf.SearchIndex(), indexLine(when, kept.ID, q, searchText(asked, kept.Result, q)))
		for _, hash := range questions.Keys(q) {
			add(shelf.MatchIndex(hash), indexLine(hash, kept.ID, q, ""))
		}
	}
	var failures []error
	for index, added := range lines {
		failures = append(failures, index.Append(strings.Join(added, "")))
	}
	return errors.Join(failures...)
}

// wholeForm stands for the question in a line of the search index whose words count for each
// answer of its form. That line comes before theirs. An older release put those words into every line.
const wholeForm = -1

// indexLine starts with its line break, so that a line cut short by a crash spoils no other.
func indexLine(key, id string, q int, words string) string {
	return fmt.Sprintf("\n%s %s %d\t%s", key, id, q, words)
}

// indexed reads which answer a line of either index stands for.
func indexed(line []byte) (id string, q int, ok bool) {
	_, formID, q, ok := splitHead(line)
	return string(formID), q, ok
}

// splitHead is indexed for a reader of many lines, and also gives the line's key.
func splitHead(line []byte) (key, id []byte, q int, ok bool) {
	head, _, whole := bytes.Cut(line, []byte("\t"))
	key, head, _ = bytes.Cut(head, []byte(" "))
	id, head, _ = bytes.Cut(head, []byte(" "))
	q, err := strconv.Atoi(string(head))
	return key, id, q, whole && err == nil && q >= 0
}

func formText(kept store.Record) string {
	return fold(strings.Join([]string{kept.ID, kept.Result.Title, kept.Result.Note, kept.Agent}, " "))
}

// searchText also has what opened a follow-up, so that "postgres version" finds the answer to "Which version?".
func searchText(asked *form.Form, result answer.Result, q int) string {
	a := result.Answers[q]
	words := []string{a.ID, a.Label, a.Prompt, a.Date}
	for _, line := range a.Summary() {
		words = append(words, line.Text)
	}
	for _, c := range slices.Concat(a.Selected, a.Ranked) {
		words = append(words, c.Value)
	}
	openers := openersIn(asked, result, q)
	for _, opener := range openers[:min(len(openers), namedOpeners)] {
		words = append(words, opener.briefPrompt(), opener.briefAnswer())
	}
	return fold(strings.Join(words, " "))
}
