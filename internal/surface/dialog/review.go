package dialog

import (
	"fmt"
	"strconv"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
)

const (
	keySubmit = "submit"
	keyReturn = "return"
	keyCancel = "cancel"
)

func (d *session) review() (result answer.Result, ended bool) {
	d.form.Sync()
	rows := []Row{{keySubmit, "Submit"}}
	for q := range d.sheet.Len() {
		rows = append(rows, Row{strconv.Itoa(q + 1), "Change " + d.sheet.Question(q).Label})
	}
	rows = append(rows, Row{keyNote, "Add a note on the form..."}, Row{keyReturn, "Send back with a message..."}, Row{keyCancel, "Cancel the form"})
	key, note := d.choose(d.reviewText(), rows), sheet.Slot{Kind: sheet.FormNote}
	if number, err := strconv.Atoi(key); err == nil {
		d.change(number - 1)
	}
	if (key == keySubmit || key == keyReturn) && d.changedElsewhere() {
		return answer.Result{}, false
	}
	var err error
	switch key {
	case keySubmit:
		if result, err = d.sheet.Submit(d.opts.Via); err == nil {
			return result, true
		}
		d.problem = fmt.Sprintf("Question %d is required. Answer it to submit.", d.sheet.FirstMissing()+1)
		d.change(d.sheet.FirstMissing())
	case keyReturn:
		if d.write(note, "Your message, to go back with the form", ""); d.err == nil {
			result, err = d.sheet.Return(d.opts.Via)
			return result, d.ok(err)
		}
	case keyNote:
		d.write(note, "Your note on the form", "")
	case keyCancel:
		d.err = ErrCancelled
	}
	return answer.Result{}, false
}

func (d *session) change(q int) {
	for next := stay; next == stay && d.err == nil; {
		next = d.question(q, true)
	}
}

// changedElsewhere keeps the form from ending on answers that the person has not seen together.
func (d *session) changedElsewhere() bool {
	changed := d.form.SyncNow()
	if changed {
		d.problem = sheet.ErrChanged.Error()
	}
	return changed
}
