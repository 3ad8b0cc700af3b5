package flat

import (
	"slices"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface/dialog"
)

// entering puts one question's part of a reply into the sheet.
type entering struct {
	sheet      *sheet.Sheet
	question   int
	reply      Reply
	changed    bool  // The sheet is no longer as the dialog showed it.
	blankSkips bool  // Without this, as when the form goes back, a question that is left blank stays open.
	wantsOther bool  // The person has chosen Other, whose text has a dialog of its own.
	mistake    error // This says why the order or the ticks in the reply are no answer.
	problems   []error
}

func (e *entering) page() sheet.Page { return e.sheet.Page(e.question) }

func (e *entering) isFilledIn() bool { return e.reply.has(e.question) }

func (e *entering) lacksOther() bool {
	return e.wantsOther && e.reply.written(otherKey(e.question)) == "" || awaitsOther(e.page())
}

// do acts as if from the review, because the dialog shows every answer at once and no commit in it may submit.
func (e *entering) do(action sheet.Action) {
	action.At = sheet.Position{Page: e.question, FromReview: true}
	_, err := e.sheet.Do(action)
	if err != nil {
		e.refuse(err)
	}
}

func (e *entering) refuse(why error) { e.problems = append(e.problems, why) }

func (e *entering) write(kind sheet.SlotKind, text string) {
	slot := sheet.Slot{Kind: kind, Question: e.question}
	if text == "" {
		return
	}
	old := e.sheet.Read(slot)
	corrects := e.correctsDigits(slot)
	e.do(sheet.Action{Op: sheet.Write, Slot: slot, Text: text, KeepsOld: !corrects})
	if corrects && e.page().Problem != "" && e.sheet.Read(slot) != old {
		// Only a value that is allowed corrects the one before it.
		e.do(sheet.Action{Op: sheet.SetAside, Slot: slot, Text: old})
	}
	if len(text) > form.MaxAnswerBytes {
		// The dialog is gone, and with it the only other copy.
		e.do(sheet.Action{Op: sheet.SetAside, Slot: slot, Text: text})
	}
}

// correctsDigits reports whether a slot holds a number or a date without words, which the dialog showed.
func (e *entering) correctsDigits(slot sheet.Slot) bool {
	input := e.page().Input
	return input != nil && input.Value != nil && slot == input.Slot && !e.changed && !dialog.HasWords(input.Text)
}

func (e *entering) enter() {
	var picked picks
	if page := e.page(); page.Choices != nil && !page.IsRank() {
		picked = e.readPicks(page)
	}
	// The earlier answer comes first, so that anything else in the reply goes on top of it.
	if (picked.offer || e.reply.ticked(offerKey(e.question))) && !e.changed {
		e.do(sheet.Action{Op: sheet.TakeOffer})
	}
	e.write(sheet.QuestionNote, e.reply.written(noteKey(e.question)))
	page := e.page()
	typed := e.reply.written(answerKey(e.question))
	maySkip := page.CanSkip && e.blankSkips
	switch {
	case maySkip && problemOf(e.sheet, page) != "" && !e.isFilledIn() && !e.lacksOther():
		// Nothing else takes back what is not allowed.
		e.do(sheet.Action{Op: sheet.Skip})
	case page.Choices != nil && !page.IsRank():
		e.enterChoices(page, picked)
	case typed == "" && maySkip:
		e.do(sheet.Action{Op: sheet.Keep})
	case typed == "":
	case page.IsRank():
		e.enterOrder(page, typed)
	default:
		e.write(page.Input.Slot.Kind, typed)
		e.takeBackSkip()
	}
}

// takeBackSkip is for a text that is typed again as it was before a skip, which writing alone does not count.
func (e *entering) takeBackSkip() {
	if page := e.page(); page.State == answer.Skipped {
		e.do(sheet.Action{Op: sheet.Revert, Source: answer.FromUser})
	}
}

func (e *entering) enterOrder(page sheet.Page, typed string) {
	order, err := typedOrder(page.Choices, typed)
	if err != nil {
		e.mistake = err
		e.setAside(typed)
		return
	}
	e.do(sheet.Action{Op: sheet.Set, Rows: order})
}

// setAside keeps a text that is no answer beside the question, where the next dialog shows it.
func (e *entering) setAside(text string) {
	e.do(sheet.Action{Op: sheet.SetAside, Slot: sheet.Slot{Kind: sheet.QuestionNote, Question: e.question, Refused: true}, Text: text})
	if e.page().Source == answer.FromDefault {
		// The person has moved off the default, so it must not be sent as one that they left alone.
		e.do(sheet.Action{Op: sheet.Revert})
	}
}

func (e *entering) readPicks(page sheet.Page) picks {
	picked, err := e.reply.picksIn(page)
	typed := e.reply.written(answerKey(e.question))
	switch {
	case err == nil:
	case page.Choices.Several && typed != "":
		e.mistake = err
		e.setAside(typed)
	default:
		// The host has sent something that its list did not have.
		e.refuse(err)
		e.setAside(typed)
	}
	e.wantsOther = e.wantsOther || picked.other
	return picked
}

// enterChoices takes the page as it was before the reply's choices.
func (e *entering) enterChoices(before sheet.Page, picked picks) {
	newOther := e.reply.written(otherKey(e.question))
	e.write(sheet.OtherAnswer, newOther)
	other := chosenOther(e.page().Choices)
	switch {
	case picked.skip:
		e.do(sheet.Action{Op: sheet.Skip})
		return
	case before.Choices.Several:
		e.enterTicks(before, picked, newOther != "", other != "")
	case picked.options != nil:
		e.do(sheet.Action{Op: sheet.Set, Rows: picked.options})
	}
	if picked.other && newOther == "" {
		// The draft has to hold this, since the dialog for the text may be closed or never shown.
		e.do(sheet.Action{Op: sheet.AwaitOther})
	}
	if other != "" && chosenOther(e.page().Choices) == "" {
		e.moveToNote(other)
	}
}

// enterTicks sets a checkbox's rows. The dialog shows it empty in each round, so an empty one takes nothing away.
func (e *entering) enterTicks(before sheet.Page, picked picks, otherIsNew, hasOther bool) {
	rows := slices.Compact(slices.Sorted(slices.Values(picked.options)))
	noneRow, noneIsAnAnswer := before.Choices.Find(sheet.NoneRow)
	// Ticks that the person did not make must not pass for theirs beside a new Other.
	dropsPresets := otherIsNew && !isOwn(before)
	switch {
	case picked.none && (len(rows) > 0 || picked.other):
		// The ticks are kept, and the person sees them in a further dialog.
		e.mistake = sheet.ErrNoneAndMore
	case picked.none && noneIsAnAnswer && !otherIsNew:
		e.do(sheet.Action{Op: sheet.Set, Rows: []int{noneRow}})
		return
	case !picked.none && len(rows) == 0 && !picked.other && !dropsPresets:
		return
	}
	most := before.Choices.Limits.Max
	crowdsOut := most > 0 && len(rows) == most && !picked.other && !otherIsNew
	if hasOther && !crowdsOut {
		otherRow, _ := before.Choices.Find(sheet.OtherRow)
		rows = append(rows, otherRow)
	}
	e.do(sheet.Action{Op: sheet.Set, Rows: rows})
}

// moveToNote keeps an Other text that a choice has replaced. The dialog has no
// review, which would show that the text is left behind.
func (e *entering) moveToNote(other string) {
	note := strings.TrimSuffix(other+"\n"+e.page().Note, "\n")
	e.write(sheet.QuestionNote, note)
	if e.page().Note == note {
		e.do(sheet.Action{Op: sheet.Write, Slot: sheet.Slot{Kind: sheet.OtherAnswer, Question: e.question}})
	}
}
