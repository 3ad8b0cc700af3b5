package flat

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
)

// Reply is what the person entered in a dialog, by the keys of its fields.
type Reply map[string]any

// Hosts do not keep to a field's type: they send null or "" for one that was left alone, and a number for digits.

func (r Reply) ticked(key string) bool { return r[key] == true || r[key] == "true" }

// written is "" for a field that is absent or blank.
func (r Reply) written(key string) string {
	text, _ := r[key].(string)
	if number, isNumber := r[key].(float64); isNumber {
		text = strconv.FormatFloat(number, 'f', -1, 64)
	}
	if strings.TrimSpace(text) == "" {
		return ""
	}
	return text
}

// Empty reports whether nothing was ticked or written.
func (r Reply) Empty() bool {
	for key := range r {
		if r.ticked(key) || r.written(key) != "" {
			return false
		}
	}
	return true
}

// Submit enters a reply and submits the sheet. A field that is blank leaves the
// sheet as it was. After an error the sheet keeps all that could be entered, for another round.
// seen is the [Stamp] of the sheet as the dialog showed it, or "" if that is not known.
func Submit(s *sheet.Sheet, reply Reply, seen string) (answer.Result, error) {
	var problems []error
	changed := seen != "" && seen != Stamp(s)
	if changed {
		problems = append(problems, sheet.ErrChanged)
	}
	for _, q := range s.Visible() {
		e := entering{sheet: s, question: q, reply: reply, changed: changed}
		e.enter()
		problems = append(problems, e.problems...)
	}
	if reply.ticked(dropNoteKey) {
		_, kept := s.Do(sheet.Action{Op: sheet.SetAside, Slot: formNote, Text: s.Read(formNote)})
		_, erased := s.Do(sheet.Action{Op: sheet.Write, Slot: formNote})
		problems = append(problems, kept, erased)
	}
	if err := cmp.Or(errors.Join(problems...), stillOpen(s)); err != nil {
		return s.Pending(), err
	}
	step, err := s.Do(sheet.Action{Op: sheet.Submit, Via: answer.ViaDialog})
	if err != nil {
		return s.Pending(), err
	}
	return *step.Result, nil
}

// entering puts one question's part of a reply into the sheet.
type entering struct {
	sheet    *sheet.Sheet
	question int
	reply    Reply
	changed  bool // The sheet is no longer as the dialog showed it.
	problems []error
}

func (e *entering) page() sheet.Page { return e.sheet.Page(e.question) }

// do acts as if from the review, because the dialog shows every answer at once and no commit in it may submit.
func (e *entering) do(action sheet.Action) {
	action.At = sheet.Position{Page: e.question, FromReview: true}
	_, err := e.sheet.Do(action)
	if err != nil {
		e.refuse(err)
	}
}

func (e *entering) refuse(why error) {
	e.problems = append(e.problems, fmt.Errorf("in question %d: %w", e.page().Number, why))
}

func (e *entering) write(kind sheet.SlotKind, text string) {
	slot := sheet.Slot{Kind: kind, Question: e.question}
	if text != "" {
		e.do(sheet.Action{Op: sheet.Write, Slot: slot, Text: text, KeepsOld: true})
	}
	if len(text) > form.MaxAnswerBytes {
		// The dialog is gone, and with it the only other copy.
		e.do(sheet.Action{Op: sheet.SetAside, Slot: slot, Text: text})
	}
}

func (e *entering) enter() {
	// The earlier answer comes first, so that anything else in the reply goes on top of it.
	if e.reply.ticked(offerKey(e.question)) && !e.changed {
		e.do(sheet.Action{Op: sheet.TakeOffer})
	}
	e.write(sheet.QuestionNote, e.reply.written(noteKey(e.question)))
	page := e.page()
	if page.Choices != nil {
		e.enterChoices(page)
		return
	}
	e.write(page.Input.Slot.Kind, e.reply.written(answerKey(e.question)))
	if page.CanSkip {
		e.do(sheet.Action{Op: sheet.Keep})
	}
}

// enterChoices takes the page as it was before the reply's choices.
func (e *entering) enterChoices(before sheet.Page) {
	newOther := e.reply.written(otherKey(e.question))
	e.write(sheet.OtherAnswer, newOther)
	other := chosenOther(e.page().Choices)
	if before.Choices.Several {
		e.enterTicks(before, newOther != "", other != "")
	} else if chosen := e.reply.written(answerKey(e.question)); chosen != "" {
		// A label that is none of ours gives the row -1, which the sheet refuses.
		e.do(sheet.Action{Op: sheet.Set, Rows: []int{slices.Index(optionLabels(before.Choices), chosen)}})
	}
	if other != "" && chosenOther(e.page().Choices) == "" {
		e.moveToNote(other)
	}
}

// enterTicks sets a checkbox's rows. The dialog shows every box empty in each
// round, so an empty box takes nothing away, and the field "none of these" does.
func (e *entering) enterTicks(before sheet.Page, otherIsNew, hasOther bool) {
	var rows []int
	for option := range before.Choices.Options {
		if e.reply.ticked(tickKey(e.question, option)) {
			rows = append(rows, option)
		}
	}
	none := e.reply.ticked(noneKey(e.question))
	noneRow, noneIsAnAnswer := before.Choices.Find(sheet.NoneRow)
	// Ticks that the person did not make must not pass for theirs beside a new Other.
	dropsPresets := otherIsNew && before.Source != answer.FromUser
	switch {
	case none && len(rows) > 0:
		// The ticks are kept, and the person sees them in another round.
		e.refuse(sheet.ErrNoneAndMore)
	case none && noneIsAnAnswer && !otherIsNew:
		e.do(sheet.Action{Op: sheet.Set, Rows: []int{noneRow}})
		return
	case !none && len(rows) == 0 && !dropsPresets:
		return
	}
	if hasOther {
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
