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

func (r Reply) ticked(key string) bool {
	return r[key] == true || r[key] == "true" || r[key] == yesEntry
}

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
	for key, value := range r {
		ticks, _ := value.([]any)
		if r.ticked(key) || r.written(key) != "" || len(ticks) > 0 {
			return false
		}
	}
	return true
}

// Unwritten is the error for questions whose answer is to be Other, but has no text yet. [DrawOthers] asks for it.
type Unwritten struct{ Questions []int }

func (*Unwritten) Error() string { return "Other was chosen, but nothing is written for it." }

// Showing is what a dialog showed of a sheet.
type Showing struct {
	Stamp  string // Stamp is the sheet's [Stamp] at the time, or "" if that is not known.
	Others []int  // Others are the questions that [DrawOthers] was given, if it drew the dialog.
}

// Submit enters a reply, and submits the sheet or sends it back. A field that is blank leaves
// the sheet as it was. After an error the sheet keeps all that could be entered, for another round.
func Submit(s *sheet.Sheet, reply Reply, shown Showing) (answer.Result, error) {
	var problems []error
	changed := shown.Stamp != "" && shown.Stamp != Stamp(s)
	if changed {
		problems = append(problems, sheet.ErrChanged)
	}
	reply, messages := reply.takeMessages(s)
	sendsBack := messages != nil
	var unwritten []int
	for _, q := range s.Visible() {
		e := entering{sheet: s, question: q, reply: reply, changed: changed, sendsBack: sendsBack}
		e.wantsOther = slices.Contains(shown.Others, q)
		e.enter()
		problems = append(problems, e.problems...)
		if e.wantsOther && reply.written(otherKey(q)) == "" {
			unwritten = append(unwritten, q)
		}
	}
	if reply.ticked(dropNoteKey) {
		_, kept := s.Do(sheet.Action{Op: sheet.SetAside, Slot: formNote, Text: s.Read(formNote)})
		_, erased := s.Do(sheet.Action{Op: sheet.Write, Slot: formNote})
		problems = append(problems, kept, erased)
	}
	problems = append(problems, addTo(s, formNote, reply.written(formNoteKey)))
	problems = append(problems, enterMessages(s, messages)...)
	if sendsBack && errors.Join(problems...) == nil {
		return end(s, sheet.Action{Op: sheet.SendBack, Slot: messages[0].slot})
	}
	if unwritten != nil && errors.Join(problems...) == nil {
		return s.Pending(), &Unwritten{unwritten}
	}
	if err := cmp.Or(errors.Join(problems...), stillOpen(s)); err != nil {
		return s.Pending(), err
	}
	return end(s, sheet.Action{Op: sheet.Submit})
}

func end(s *sheet.Sheet, action sheet.Action) (answer.Result, error) {
	action.Via = answer.ViaDialog
	step, err := s.Do(action)
	if err != nil {
		return s.Pending(), err
	}
	return *step.Result, nil
}

// addTo puts a text after the note or the message that the dialog showed.
func addTo(s *sheet.Sheet, slot sheet.Slot, text string) error {
	if text == "" {
		return nil
	}
	note := strings.TrimPrefix(s.Read(slot)+"\n"+text, "\n")
	_, err := s.Do(sheet.Action{Op: sheet.Write, Slot: slot, Text: note})
	if err != nil {
		// The dialog is gone, and with it the only other copy.
		_, _ = s.Do(sheet.Action{Op: sheet.SetAside, Slot: slot, Text: text})
	}
	return err
}

// entering puts one question's part of a reply into the sheet.
type entering struct {
	sheet      *sheet.Sheet
	question   int
	reply      Reply
	changed    bool // The sheet is no longer as the dialog showed it.
	sendsBack  bool // The form goes back, so a question that is left blank is open and not skipped.
	wantsOther bool // The person has chosen Other, whose text has a dialog of its own.
	problems   []error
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
	var picked picks
	if page := e.page(); page.Choices != nil {
		picked = e.readPicks(page)
	}
	// The earlier answer comes first, so that anything else in the reply goes on top of it.
	if (picked.offer || e.reply.ticked(offerKey(e.question))) && !e.changed {
		e.do(sheet.Action{Op: sheet.TakeOffer})
	}
	e.write(sheet.QuestionNote, e.reply.written(noteKey(e.question)))
	page := e.page()
	if page.Choices != nil {
		e.enterChoices(page, picked)
		return
	}
	e.write(page.Input.Slot.Kind, e.reply.written(answerKey(e.question)))
	if page.CanSkip && !e.sendsBack {
		e.do(sheet.Action{Op: sheet.Keep})
	}
}

// readPicks keeps a text that names no row beside the question, where the next dialog shows it.
func (e *entering) readPicks(page sheet.Page) picks {
	picked, err := e.reply.picksIn(page)
	if err != nil {
		e.refuse(err)
		slot := sheet.Slot{Kind: sheet.QuestionNote, Question: e.question}
		e.do(sheet.Action{Op: sheet.SetAside, Slot: slot, Text: e.reply.written(answerKey(e.question))})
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
	if other != "" && chosenOther(e.page().Choices) == "" {
		e.moveToNote(other)
	}
}

// enterTicks sets a checkbox's rows. The dialog shows it empty in each round, so an empty one takes nothing away.
func (e *entering) enterTicks(before sheet.Page, picked picks, otherIsNew, hasOther bool) {
	rows := picked.options
	noneRow, noneIsAnAnswer := before.Choices.Find(sheet.NoneRow)
	// Ticks that the person did not make must not pass for theirs beside a new Other.
	dropsPresets := otherIsNew && before.Source != answer.FromUser
	switch {
	case picked.none && (len(rows) > 0 || picked.other):
		// The ticks are kept, and the person sees them in another round.
		e.refuse(sheet.ErrNoneAndMore)
	case picked.none && noneIsAnAnswer && !otherIsNew:
		e.do(sheet.Action{Op: sheet.Set, Rows: []int{noneRow}})
		return
	case !picked.none && len(rows) == 0 && !picked.other && !dropsPresets:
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
