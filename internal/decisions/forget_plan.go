package decisions

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/text/safe"
)

// This file finds an answer that is to be forgotten, and the other forms that may hold it.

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
	// TakesAttachments says that files go too: the answer's own, or those of the same answer in another version.
	TakesAttachments bool

	shelf    store.Shelf
	target   past
	q        int
	gone     answer.Answer
	versions []string // These are the other forms in its chain of amendments.
	rounds   []string // These are the other askings that handed answers on to it, or took them from it.
	askings  []string // These forms ended without a submit. An older release did not note to which they handed answers on.
	// attachments are those of the answer, and any that were left unsent beside it.
	attachments []answer.Attachment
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
	drafted, err := st.ReadDraft(store.Request{Header: plan.target.Header, Body: store.Body{Form: plan.target.form}})
	if err != nil {
		return plan, err
	}
	answers := lastAnswers(plan.target, drafted)
	plan.q, err = findQuestion(plan.target, sheet.Numbers(answers), questionID)
	if err != nil {
		return plan, err
	}
	plan.Prompt = markdown.Plain(plan.target.form.Questions[plan.q].Prompt)
	plan.gone = answers[plan.q]
	if plan.gone.Status == answer.Hidden {
		plan.gone = drafted.Unfolded().SoFar().Answers[plan.q]
	}
	plan.attachments = slices.Concat(plan.gone.Attachments, unsentAttachments(st, plan.target, plan.q))
	headers := eraser.Headers()
	plan.versions = otherVersions(plan.shelf, headers, formID)
	plan.rounds = otherRounds(headers, plan.target.Header, plan.versions)
	plan.askings = earlierAskings(st, headers, plan.target.Header)
	for _, id := range slices.Concat(plan.versions, plan.rounds) {
		if result, _ := st.Result(id); result.Status == answer.Pending {
			// It may be open somewhere, and would write the answer back.
			return plan, fmt.Errorf("form %s, which began from this one's answers, %w", id, ErrWaiting)
		}
	}
	plan.TakesAttachments = len(plan.attachments) > 0
	for _, id := range plan.versions {
		version, _ := readPast(st, plan.shelf, id)
		switch answers := version.result.Answers; {
		case plan.q >= len(answers):
		case sameChoice(answers[plan.q], plan.gone):
			plan.TakesAttachments = plan.TakesAttachments || len(answers[plan.q].Attachments) > 0
		case isDecision(answers[plan.q]):
			plan.Differing = append(plan.Differing, id)
		}
	}
	return plan, nil
}

// unsentAttachments gives each only the id of its copy for a path.
func unsentAttachments(st *store.Store, p past, q int) []answer.Attachment {
	var unsent []answer.Attachment
	for _, w := range st.Unsent(store.Request{Header: p.Header, Body: store.Body{Form: p.form}}) {
		if w.Kind == sheet.Attached && w.Question == q {
			unsent = append(unsent, answer.Attachment{Name: w.Text, Path: w.File})
		}
	}
	return unsent
}

// findQuestion takes a name for an id before it takes it for a number. The numbers are those that the person saw.
func findQuestion(p past, numbers []int, name string) (int, error) {
	questions := p.form.Questions
	if q := slices.IndexFunc(questions, func(q form.Question) bool { return q.ID == name }); q >= 0 {
		return q, nil
	}
	if q := slices.IndexFunc(questions, func(q form.Question) bool { return q.GivenID == name }); q >= 0 && name != "" {
		return q, nil
	}
	if number, err := strconv.Atoi(name); err == nil && number >= 1 && slices.Contains(numbers, number) {
		return slices.Index(numbers, number), nil
	}
	var list strings.Builder
	for q, question := range questions {
		line := fmt.Sprintf("[%s] %s", safe.Line(question.ID), safe.Brief(markdown.Plain(question.Prompt), listedRunes))
		if numbers[q] == 0 {
			fmt.Fprintf(&list, "\n  -  %s (not asked)", line)
		} else {
			fmt.Fprintf(&list, "\n  %d. %s", numbers[q], line)
		}
	}
	return 0, fmt.Errorf(`form %s %w "%s"; it has:%s`, p.ID, ErrNoQuestion, safe.Brief(name, listedRunes), list.String())
}

// lastAnswers are in the result, or for a cancelled form in its draft.
func lastAnswers(p past, drafted *sheet.Sheet) []answer.Answer {
	if len(p.result.Answers) == len(p.form.Questions) {
		return p.result.Answers
	}
	return drafted.SoFar().Answers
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

// otherRounds lists the forms that are in one thread with a form or any of its versions, and the amendments of those.
func otherRounds(headers []store.Header, of store.Header, versions []string) []string {
	threadOf := func(h store.Header) string { return cmp.Or(h.Thread, h.ID) }
	threads := map[string]bool{threadOf(of): true}
	for _, h := range headers {
		if slices.Contains(versions, h.ID) {
			threads[threadOf(h)] = true
		}
	}
	var ids []string
	// An amendment is younger than what it amends, so one pass finds a whole chain.
	oldestFirst := func(a, b store.Header) int { return a.Created.Compare(b.Created) }
	for _, h := range slices.SortedFunc(slices.Values(headers), oldestFirst) {
		isRound := threads[threadOf(h)] || slices.Contains(ids, h.Amends)
		if isRound && h.ID != of.ID && !slices.Contains(versions, h.ID) {
			ids = append(ids, h.ID)
		}
	}
	return ids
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
