package decisions

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/sheet"
)

// This file takes one answer out of results, drafts and unsent text. It does no I/O.

// forgottenWarning stands in a result for an answer that was taken out. The answer itself becomes
// unanswered, so that every program and every older release reads it as neither a skip nor a choice.
func forgottenWarning(q int) form.Warning {
	return form.Warning{
		Path:    fmt.Sprintf("answers[%d]", q),
		Message: fmt.Sprintf("The user has since deleted their answer to question %d. It was not skipped; assume nothing, and ask again if you need it.", q+1),
	}
}

func isForgotten(result answer.Result, q int) bool {
	path := forgottenWarning(q).Path
	return slices.ContainsFunc(result.Warnings, func(w form.Warning) bool { return w.Path == path })
}

// blanked keeps only what an answer says about its question.
func blanked(a answer.Answer) answer.Answer {
	return answer.Answer{ID: a.ID, GivenID: a.GivenID, Label: a.Label, Prompt: a.Prompt, Type: a.Type, Status: answer.Unanswered}
}

// sameChoice compares two answers without their notes and sources.
func sameChoice(a, b answer.Answer) bool {
	sameOption := func(x, y answer.Choice) bool { return x.Value == y.Value }
	return a.Status == b.Status && a.Text == b.Text && a.Other == b.Other && slices.EqualFunc(a.Selected, b.Selected, sameOption)
}

// writtenIn lists what the person wrote in an answer.
func writtenIn(a answer.Answer) []string {
	texts := []string{a.Text, a.Other, a.Note}
	for _, c := range slices.Concat(a.Selected, a.NotChosen) {
		texts = append(texts, c.ResponseNote)
	}
	return slices.DeleteFunc(texts, func(text string) bool { return strings.TrimSpace(text) == "" })
}

// notAsked is the place of a question in a form that does not have it.
const notAsked = -1

// erasure takes an answer out of one form.
type erasure struct {
	gone answer.Answer
	q    int // This is the question's place in that form.
	// whole says that all goes that was entered for the question. Otherwise only copies of the answer and its notes go.
	whole bool
	// isRound marks another round of the form, which may keep the texts beside other fields.
	isRound bool
}

// isCopy reports whether an answer has to go whole.
func (e erasure) isCopy(a answer.Answer) bool {
	return e.whole || a.Status == answer.Answered && sameChoice(a, e.gone)
}

func (e erasure) isCopiedText(text string) bool {
	isSame := func(gone string) bool { return strings.TrimSpace(gone) == strings.TrimSpace(text) }
	return slices.ContainsFunc(writtenIn(e.gone), isSame)
}

func (e erasure) unlessCopied(text string) string {
	if e.isCopiedText(text) {
		return ""
	}
	return text
}

// fromResult returns the result without the answer, and whether that differs.
func (e erasure) fromResult(result answer.Result) (answer.Result, bool) {
	if e.q == notAsked || e.q >= len(result.Answers) {
		return result, false
	}
	before := result.Answers[e.q]
	after := e.withoutCopiedNotes(before)
	if e.isCopy(before) {
		after = blanked(before)
	}
	if reflect.DeepEqual(before, after) {
		return result, false
	}
	result.Answers = slices.Clone(result.Answers)
	result.Answers[e.q] = after
	if e.isCopy(before) {
		// It goes first, because a result's text lists only the first few warnings.
		result.Warnings = append([]form.Warning{forgottenWarning(e.q)}, result.Warnings...)
	}
	return result, true
}

func (e erasure) withoutCopiedNotes(a answer.Answer) answer.Answer {
	a.Note = e.unlessCopied(a.Note)
	a.Selected = slices.Clone(a.Selected)
	for i, c := range a.Selected {
		a.Selected[i].ResponseNote = e.unlessCopied(c.ResponseNote)
	}
	a.NotChosen = slices.DeleteFunc(slices.Clone(a.NotChosen), func(c answer.Choice) bool { return e.isCopiedText(c.ResponseNote) })
	return a
}

// fromDraft returns a sheet's draft without the answer.
func (e erasure) fromDraft(filled *sheet.Sheet) sheet.Draft {
	draft := filled.Draft()
	draft.Spares = slices.DeleteFunc(slices.Clone(draft.Spares), func(spare sheet.Spare) bool { return e.takes(spare.Writing) })
	if e.q == notAsked {
		return draft
	}
	entry := draft.Entries[e.q]
	entry.Text = e.unlessCopied(entry.Text)
	entry.Other = e.unlessCopied(entry.Other)
	entry.Note = e.unlessCopied(entry.Note)
	notes := map[int]string{}
	for option, note := range entry.OptionNotes {
		if !e.isCopiedText(note) {
			notes[option] = note
		}
	}
	entry.OptionNotes = notes
	if e.isCopy(filled.SoFar().Answers[e.q]) {
		entry = sheet.Entry{}
	}
	draft.Entries[e.q] = entry
	return draft
}

// fromRound returns a round without the earlier choice that it quotes for the question, and whether it had one.
func (e erasure) fromRound(round sheet.Round) (sheet.Round, bool) {
	at := slices.IndexFunc(round.Changes, func(change sheet.Change) bool { return change.Question == e.q && change.Before != "" })
	if at < 0 {
		return round, false
	}
	round.Changes = slices.Clone(round.Changes)
	round.Changes[at].Before = ""
	return round, true
}

// takes reports whether an unsent text goes with the answer.
func (e erasure) takes(w sheet.Writing) bool {
	isBesideIt := w.OnQuestion() && w.Question == e.q
	if isBesideIt && e.whole || (isBesideIt || e.isRound) && e.isCopiedText(w.Text) {
		return true
	}
	// A text of a word or two can be part of anything.
	isQuoted := func(gone string) bool { return len(gone) >= sheet.MinLooseBytes && strings.Contains(w.Text, gone) }
	return (isBesideIt || !w.IsField()) && slices.ContainsFunc(writtenIn(e.gone), isQuoted)
}
