package decisions

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
)

// ForgetAnswer deletes one answer, its notes and its attachments from a form that has ended, and from every version and
// other asking of it that has the same answer. The question is named by its id, its id as sent or its number.
//
// The named form's own result and record go last. So after a crash every file is whole, and a second try finds all that is left.
func ForgetAnswer(st *store.Store, formID, questionID string) error {
	Recover(st)
	return st.Erase(func(eraser store.Eraser) error {
		plan, err := planForgetting(st, eraser, formID, questionID)
		if err != nil {
			return err
		}
		related := slices.Concat(plan.rounds, plan.versions, []string{formID})
		if err := errors.Join(plan.keepReplaced(related), eraser.DropCopies(plan.shelf, related)); err != nil {
			return err
		}
		for _, id := range slices.Concat(plan.askings, related) {
			if err := plan.eraseFromFiles(st, eraser, id); err != nil {
				return err
			}
			if err := plan.eraseFromRecord(id); err != nil {
				return err
			}
			if err := eraser.PruneFiles(id); err != nil {
				return err
			}
		}
		return nil
	})
}

func (plan Forgetting) keepReplaced(ids []string) error {
	var going []place
	for _, id := range ids {
		if _, asked, err := plan.shelf.ReadWhole(id); err == nil {
			if e, _ := plan.erasureIn(id, asked); e.q != notAsked {
				going = append(going, place{id, e.q})
			}
		}
	}
	return newLedger(plan.shelf).keepReplaced(going)
}

// erasureIn reports false for a form that has nothing to do with the answer.
func (plan Forgetting) erasureIn(id string, asked form.Form) (erasure, bool) {
	wanted := plan.target.form.Questions[plan.q]
	q := slices.IndexFunc(asked.Questions, func(q form.Question) bool { return q.ID == wanted.ID && q.Prompt == wanted.Prompt })
	isRound := slices.Contains(plan.rounds, id)
	// Another round may have renumbered the question, reworded it or dropped it.
	if q == notAsked && isRound {
		q = slices.IndexFunc(asked.Questions, func(q form.Question) bool { return q.Prompt == wanted.Prompt })
	}
	// An id such as q1 may be another question's there, which only a written answer could not be mistaken for.
	isWritten := plan.gone.Text+plan.gone.Other+plan.gone.Date != ""
	if q == notAsked && isRound && (isWritten || !saysNothing(wanted.ID)) {
		q = slices.IndexFunc(asked.Questions, func(q form.Question) bool { return q.ID == wanted.ID })
	}
	e := erasure{gone: plan.gone, q: q, whole: id == plan.target.ID, isRound: isRound, attachments: plan.attachments}
	return e, q != notAsked || isRound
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
	if err := eraseFromRequest(eraser, request, e); err != nil {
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
	return eraser.ReplaceResult(request.Header, result)
}

// eraseFromRequest takes the answer out of the result from which an amendment began, and out of what a round quotes.
func eraseFromRequest(eraser store.Eraser, request store.Request, e erasure) error {
	var inEarlier, inRound bool
	if request.Round != nil {
		var round sheet.Round
		round, inRound = e.fromRound(*request.Round)
		request.Round = &round
	}
	if request.Earlier != nil {
		e.whole = false // That result belongs to another version.
		var earlier answer.Result
		earlier, inEarlier = e.fromResult(*request.Earlier)
		request.Earlier = &earlier
	}
	if !inEarlier && !inRound {
		return nil
	}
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
	// The words of a follow-up hold the answer that led to it.
	isTheQuestion := func(opener Opener) bool { return opener.ID == asked.Questions[e.q].ID }
	for q := range asked.Questions {
		if q != e.q && !slices.ContainsFunc(openersIn(&asked, result, q), isTheQuestion) {
			continue
		}
		if err := reindex(plan.shelf, kept, &asked, q); err != nil {
			return err
		}
	}
	return plan.shelf.Write(kept, asked)
}

// reindex brings an answer's lines in the indexes up to date with its record.
func reindex(shelf store.Shelf, kept store.Record, asked *form.Form, q int) error {
	a := kept.Result.Answers[q]
	if isDecision(a) {
		// The form's words are repeated, since an older release wrote no line for the whole form.
		words := searchText(asked, kept.Result, q) + " " + formText(kept)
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
