package decisions

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/text/typed"
)

// This file takes one answer out of results, drafts and unsent text. It does no I/O.

// forgottenWarning stands in a result for an answer that was taken out. The answer itself becomes
// unanswered, so that every program and every older release reads it as neither a skip nor a choice.
func forgottenWarning(result answer.Result, q int) form.Warning {
	const format = "The user has since deleted their answer to question %d. It was not skipped; assume nothing, and ask again if you need it."
	return form.Warning{
		Path:    answerPath(q),
		Message: fmt.Sprintf(format, sheet.Numbers(result.Answers)[q]),
	}
}

func answerPath(q int) string { return fmt.Sprintf("answers[%d]", q) }

func isForgotten(result answer.Result, q int) bool {
	path := answerPath(q)
	return slices.ContainsFunc(result.Warnings, func(w form.Warning) bool { return w.Path == path })
}

// blanked keeps only what an answer says about its question.
func blanked(a answer.Answer) answer.Answer {
	return answer.Answer{ID: a.ID, GivenID: a.GivenID, Label: a.Label, Prompt: a.Prompt, Type: a.Type, Status: answer.Unanswered}
}

// sameChoice compares two answers without their notes and sources. Attachments count only where they are the whole answer.
func sameChoice(a, b answer.Answer) bool {
	sameOption := func(x, y answer.Choice) bool { return x.Value == y.Value }
	sameOptions := slices.EqualFunc(a.Selected, b.Selected, sameOption) && slices.EqualFunc(a.Ranked, b.Ranked, sameOption)
	sameValue := a.Number == b.Number && a.Date == b.Date
	if isOnlyAttachments(a) {
		sameValue = slices.EqualFunc(a.Attachments, b.Attachments, sameAttachment)
	}
	return a.Status == b.Status && a.Text == b.Text && a.Other == b.Other && sameOptions && sameValue
}

// writtenIn lists what the person wrote in an answer.
func writtenIn(a answer.Answer) []string {
	texts := []string{a.Text, a.Other, a.Note}
	for _, c := range slices.Concat(a.Selected, a.Ranked, a.NotChosen) {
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
	// attachments are those of the answer, and any that were left unsent beside it.
	attachments []answer.Attachment
}

// isCopy reports whether an answer has to go whole.
func (e erasure) isCopy(a answer.Answer) bool {
	losesAll := isOnlyAttachments(a) && without(a.Attachments, e.attachments) == nil
	return e.whole || losesAll || a.Status == answer.Answered && sameChoice(a, e.gone)
}

func (e erasure) isCopiedText(text string) bool {
	isSame := func(gone string) bool { return strings.TrimSpace(gone) == strings.TrimSpace(text) }
	return slices.ContainsFunc(writtenIn(e.gone), isSame)
}

// isCopiedValue reports whether a text is the number or the date of the answer, as it may have been typed. A word
// such as "tomorrow" counts from the day writtenOn, and passes for any date if that is "".
func (e erasure) isCopiedValue(text, writtenOn string) bool {
	switch {
	case e.gone.Number != "":
		number, err := typed.Number(text, e.gone.Unit, false)
		return err == nil && typed.Compare(number, e.gone.Number) == 0
	case e.gone.Date != "":
		day, _ := time.Parse(time.DateOnly, writtenOn)
		date, err := typed.Date(text, day)
		if err == nil {
			return date == e.gone.Date
		}
		_, err = typed.Date(text, time.Now())
		return err == nil
	}
	return false
}

func (e erasure) unlessCopied(text string) string {
	if e.isCopiedText(text) {
		return ""
	}
	return text
}

// fromResult returns the result without the answer, and whether that differs.
func (e erasure) fromResult(result answer.Result) (answer.Result, bool) {
	// A hidden answer holds nothing, and must stay hidden so that the others keep their numbers.
	if e.q == notAsked || e.q >= len(result.Answers) || result.Answers[e.q].Status == answer.Hidden {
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
		result.Warnings = append([]form.Warning{forgottenWarning(result, e.q)}, result.Warnings...)
	}
	return result, true
}

func (e erasure) withoutCopiedNotes(a answer.Answer) answer.Answer {
	a.Note = e.unlessCopied(a.Note)
	a.Attachments = without(a.Attachments, e.attachments)
	a.Selected = e.withoutCopiedResponses(a.Selected)
	a.Ranked = e.withoutCopiedResponses(a.Ranked)
	a.NotChosen = slices.DeleteFunc(slices.Clone(a.NotChosen), func(c answer.Choice) bool { return e.isCopiedText(c.ResponseNote) })
	return a
}

func (e erasure) withoutCopiedResponses(choices []answer.Choice) []answer.Choice {
	choices = slices.Clone(choices)
	for i, c := range choices {
		choices[i].ResponseNote = e.unlessCopied(c.ResponseNote)
	}
	return choices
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
	if e.isCopiedValue(entry.Text, entry.WrittenOn) {
		entry.Text = ""
		entry.WrittenOn = ""
	}
	entry.Other = e.unlessCopied(entry.Other)
	entry.Note = e.unlessCopied(entry.Note)
	notes := map[int]string{}
	for option, note := range entry.OptionNotes {
		if !e.isCopiedText(note) {
			notes[option] = note
		}
	}
	entry.OptionNotes = notes
	entry.Attachments = slices.DeleteFunc(slices.Clone(entry.Attachments), func(attached form.Copy) bool { return e.takesFile(attached.ID) })
	if e.isCopy(filled.Unfolded().SoFar().Answers[e.q]) {
		entry = sheet.Entry{}
	}
	draft.Entries[e.q] = entry
	return draft
}

// fromRound returns a round without the earlier choice and the attachments that it quotes for the question, and whether it had any.
func (e erasure) fromRound(round sheet.Round) (sheet.Round, bool) {
	mentioned := len(round.Left)
	round = round.WithoutFiles(e.takesFile)
	at := slices.IndexFunc(round.Changes, func(change sheet.Change) bool { return change.Question == e.q && change.Before != "" })
	if at < 0 {
		return round, len(round.Left) < mentioned
	}
	round.Changes = slices.Clone(round.Changes)
	round.Changes[at].Before = ""
	return round, true
}

func (e erasure) takesFile(id string) bool {
	return slices.ContainsFunc(e.attachments, func(attached answer.Attachment) bool { return files.IDOf(attached) == id })
}

// takes reports whether an unsent text or attachment goes with the answer.
func (e erasure) takes(w sheet.Writing) bool {
	if w.Kind == sheet.Attached {
		return w.Question == e.q && (e.whole || e.takesFile(w.File))
	}
	isBesideIt := w.OnQuestion() && w.Question == e.q
	if isBesideIt && e.whole || (isBesideIt || e.isRound) && e.isCopiedText(w.Text) {
		return true
	}
	// A round that lacks the question keeps its text beside a note. In an answer's field, the same value is another answer.
	if (isBesideIt || e.isRound && w.Kind != sheet.TextAnswer) && e.isCopiedValue(w.Text, "") {
		return true
	}
	if w.Kind == sheet.Loose && slices.Contains(writtenIn(e.gone), strings.TrimSpace(w.Text)) {
		return true
	}
	// A text of a word or two can be part of anything.
	isQuoted := func(gone string) bool { return len(gone) >= sheet.MinPhraseBytes && strings.Contains(w.Text, gone) }
	return (isBesideIt || !w.IsField()) && slices.ContainsFunc(append(writtenIn(e.gone), string(e.gone.Number), e.gone.Date), isQuoted)
}
