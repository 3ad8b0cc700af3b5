package decisions

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/text/safe"
)

// The errors for an answer that cannot be forgotten wrap one of these.
var (
	ErrWaiting    = errors.New("is still waiting; submit or cancel it first")
	ErrNoQuestion = errors.New("has no question")
)

// listedRunes is how much of an id or a prompt an error quotes.
const listedRunes = 60

// Forgetting says what forgetting one answer will do.
type Forgetting struct {
	Prompt    string   // Prompt is the question's, without Markdown's marks.
	Differing []string // Differing lists the versions of the form that have another answer, and keep it.

	shelf    store.Shelf
	target   past
	q        int
	gone     answer.Answer
	versions []string // These are the other forms in its chain of amendments.
	askings  []string // These forms of the project ended without a submit, so they may have handed their answers on.
}

// PlanForgetting checks all that [ForgetAnswer] does, and changes nothing.
func PlanForgetting(st *store.Store, formID, questionID string) (plan Forgetting, err error) {
	Recover(st)
	err = st.Erase(func(eraser store.Eraser) error {
		plan, err = planForgetting(st, eraser, formID, questionID)
		return err
	})
	return plan, err
}

// ForgetAnswer deletes one answer and its notes from a form that has ended, and from every version and
// earlier asking of it that has the same answer. The question is named by its id, its id as sent or its number.
//
// The named form's own result and record go last. So after a crash every file is whole, and a second try finds all that is left.
func ForgetAnswer(st *store.Store, formID, questionID string) error {
	Recover(st)
	return st.Erase(func(eraser store.Eraser) error {
		plan, err := planForgetting(st, eraser, formID, questionID)
		if err != nil {
			return err
		}
		if err := eraser.DropCopies(plan.shelf, append(plan.versions, formID)); err != nil {
			return err
		}
		for _, id := range slices.Concat(plan.askings, plan.versions, []string{formID}) {
			if err := plan.eraseFromFiles(st, eraser, id); err != nil {
				return err
			}
			if err := plan.eraseFromRecord(id); err != nil {
				return err
			}
		}
		return nil
	})
}

func planForgetting(st *store.Store, eraser store.Eraser, formID, questionID string) (plan Forgetting, err error) {
	plan.shelf, err = shelfOf(st, formID)
	if err != nil {
		return plan, err
	}
	plan.target, err = readPast(st, plan.shelf, formID)
	if err != nil {
		return plan, err
	}
	if plan.target.result.Status == answer.Pending {
		return plan, fmt.Errorf("form %s %w", formID, ErrWaiting)
	}
	plan.q, err = findQuestion(plan.target, questionID)
	if err != nil {
		return plan, err
	}
	plan.Prompt = markdown.Plain(plan.target.form.Questions[plan.q].Prompt)
	plan.gone = enteredAnswer(st, plan.target, plan.q)
	headers := eraser.Headers()
	plan.versions = otherVersions(plan.shelf, headers, formID)
	plan.askings = earlierAskings(st, headers, plan.target.Header)
	for _, id := range plan.versions {
		version, _ := readPast(st, plan.shelf, id)
		if version.result.Status == answer.Pending {
			// It may be open somewhere, and would write the answer back.
			return plan, fmt.Errorf("form %s, which amends this one, %w", id, ErrWaiting)
		}
		if answers := version.result.Answers; plan.q < len(answers) && isDecision(answers[plan.q]) && !sameChoice(answers[plan.q], plan.gone) {
			plan.Differing = append(plan.Differing, id)
		}
	}
	return plan, nil
}

// findQuestion takes a name for an id before it takes it for a number.
func findQuestion(p past, name string) (int, error) {
	questions := p.form.Questions
	if q := slices.IndexFunc(questions, func(q form.Question) bool { return q.ID == name }); q >= 0 {
		return q, nil
	}
	if q := slices.IndexFunc(questions, func(q form.Question) bool { return q.GivenID == name }); q >= 0 && name != "" {
		return q, nil
	}
	if number, err := strconv.Atoi(name); err == nil && number >= 1 && number <= len(questions) {
		return number - 1, nil
	}
	var list strings.Builder
	for q, question := range questions {
		fmt.Fprintf(&list, "\n  %d. [%s] %s", q+1, safe.Line(question.ID), safe.Brief(markdown.Plain(question.Prompt), listedRunes))
	}
	return 0, fmt.Errorf(`form %s %w "%s"; it has:%s`, p.ID, ErrNoQuestion, safe.Brief(name, listedRunes), list.String())
}

// enteredAnswer is in the result, or for a cancelled form in its draft.
func enteredAnswer(st *store.Store, p past, q int) answer.Answer {
	if q < len(p.result.Answers) {
		return p.result.Answers[q]
	}
	return st.Sheet(store.Request{Header: p.Header, Body: store.Body{Form: p.form}}).SoFar().Answers[q]
}

// otherVersions lists the forms that amendments tie to a form, in either direction, submitted or not.
func otherVersions(shelf store.Shelf, headers []store.Header, id string) []string {
	neighbours := map[string][]string{}
	tie := func(a, b string) {
		if store.ValidID(a) && store.ValidID(b) {
			neighbours[a] = append(neighbours[a], b)
			neighbours[b] = append(neighbours[b], a)
		}
	}
	for _, h := range headers {
		tie(h.ID, h.Amends)
	}
	for _, before := range shelf.Superseded() {
		tie(before, shelf.Successor(before))
	}
	found := []string{id}
	for i := 0; i < len(found); i++ {
		for _, next := range neighbours[found[i]] {
			if !slices.Contains(found, next) {
				found = append(found, next)
			}
		}
	}
	return found[1:]
}

func earlierAskings(st *store.Store, headers []store.Header, of store.Header) []string {
	var ids []string
	for _, h := range headers {
		isRelated := h.Key() == of.Key() && (h.FormKey == of.FormKey || h.Agent == of.Agent)
		if !isRelated || h.Amends != "" || !h.Created.Before(of.Created) {
			continue
		}
		if result, _ := st.Result(h.ID); result.Status == answer.Returned || result.Status == answer.Cancelled {
			ids = append(ids, h.ID)
		}
	}
	return ids
}

// erasureIn reports false for a form that does not ask the question.
func (plan Forgetting) erasureIn(id string, asked form.Form) (erasure, bool) {
	wanted := plan.target.form.Questions[plan.q]
	q := slices.IndexFunc(asked.Questions, func(q form.Question) bool { return q.ID == wanted.ID && q.Prompt == wanted.Prompt })
	return erasure{plan.gone, q, id == plan.target.ID}, q >= 0
}

// eraseFromFiles takes the answer out of all that a form has outside the record.
func (plan Forgetting) eraseFromFiles(st *store.Store, eraser store.Eraser, id string) error {
	request, err := st.Request(id)
	if errors.Is(err, store.ErrUnknown) {
		return nil
	}
	if err != nil {
		return err
	}
	e, isAsked := plan.erasureIn(id, request.Form)
	if !isAsked {
		return nil
	}
	if err := errors.Join(eraser.EditDraft(request, e.fromDraft), eraser.DropUnsent(request, e.takes)); err != nil {
		return err
	}
	if err := eraseFromEarlier(eraser, request, e); err != nil {
		return err
	}
	result, err := st.Result(id)
	if err != nil && !errors.Is(err, store.ErrUnknown) {
		return err
	}
	result, changed := e.fromResult(result)
	if !changed {
		return nil
	}
	staying := []string{result.Note}
	for _, a := range result.Answers {
		staying = append(staying, writtenIn(a)...)
	}
	if err := eraser.DropTexts(id, staying); err != nil {
		return err
	}
	return eraser.ReplaceResult(result)
}

// eraseFromEarlier takes the answer out of the result from which an amendment began.
func eraseFromEarlier(eraser store.Eraser, request store.Request, e erasure) error {
	if request.Earlier == nil {
		return nil
	}
	e.whole = false // That result belongs to another version.
	earlier, changed := e.fromResult(*request.Earlier)
	if !changed {
		return nil
	}
	request.Earlier = &earlier
	return eraser.ReplaceRequest(request)
}

// eraseFromRecord changes the indexes first, so that none of their lines leads to an answer that is gone.
func (plan Forgetting) eraseFromRecord(id string) error {
	if !plan.shelf.Has(id) {
		return nil
	}
	kept, asked, err := plan.shelf.ReadWhole(id)
	if err != nil {
		return err
	}
	e, isAsked := plan.erasureIn(id, asked)
	if !isAsked {
		return nil
	}
	result, changed := e.fromResult(kept.Result)
	if !changed {
		return nil
	}
	kept.Result = result
	if err := reindex(plan.shelf, kept, &asked, e.q); err != nil {
		return err
	}
	return plan.shelf.Write(kept, asked)
}

// reindex brings an answer's lines in the indexes up to date with its record.
func reindex(shelf store.Shelf, kept store.Record, asked *form.Form, q int) error {
	a := kept.Result.Answers[q]
	if isDecision(a) {
		// The form's words are repeated, since an older release wrote no line for the whole form.
		words := searchText(a) + " " + formText(kept)
		return replaceLines(shelf.SearchIndex(), kept.ID, q, words)
	}
	failures := []error{replaceLines(shelf.SearchIndex(), kept.ID, q, "")}
	for _, hash := range MatcherOf(asked).Keys(q) {
		failures = append(failures, replaceLines(shelf.MatchIndex(hash), kept.ID, q, ""))
	}
	return errors.Join(failures...)
}

// replaceLines gives an answer's lines other words. With none it deletes them.
func replaceLines(index store.Index, id string, q int, words string) error {
	content := index.Read()
	ofTheAnswer := fmt.Appendf(nil, " %s %d", id, q)
	if !bytes.Contains(content, ofTheAnswer) {
		return nil
	}
	var kept [][]byte
	for line := range bytes.SplitSeq(content, []byte("\n")) {
		head, _, _ := bytes.Cut(line, []byte("\t"))
		switch {
		case !bytes.HasSuffix(head, ofTheAnswer):
			kept = append(kept, line)
		case words != "":
			kept = append(kept, fmt.Appendf(nil, "%s\t%s", head, words))
		}
	}
	return index.Replace(bytes.Join(kept, []byte("\n")))
}
