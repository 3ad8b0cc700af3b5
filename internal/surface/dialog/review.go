package dialog

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/parley/parley/internal/sheet"
)

// The keys of the review's rows.
const (
	keySubmit   = "submit"
	keySendBack = "return"
	keyCancel   = "cancel"
)

func (d *session) review() {
	questions := d.sheet.Visible()
	rows := []Row{{Key: keySubmit, Label: "Submit"}}
	for i, q := range questions {
		rows = append(rows, Row{Key: strconv.Itoa(i + 1), Label: "Change " + d.sheet.Page(q).Label})
	}
	rows = append(rows,
		Row{Key: keyNote, Label: "Add a note on the form..."},
		sendBackRow,
		Row{Key: keyCancel, Label: "Cancel the form"},
	)
	key := d.choose(d.reviewText(), append(rows, d.spareRows(d.sheet.Pages()...)...))
	d.swapIfAsked(key, d.sheet.Pages()...)
	switch key {
	case keySubmit:
		d.do(sheet.Action{Op: sheet.Submit})
	case keySendBack:
		d.sendBack(sheet.Slot{Kind: sheet.Message})
	case keyNote:
		d.askText(sheet.Slot{Kind: sheet.FormNote})
	case keyCancel:
		d.do(sheet.Action{Op: sheet.Cancel})
	default:
		if number, err := strconv.Atoi(key); err == nil {
			d.at = sheet.Position{Page: questions[number-1], FromReview: true}
		}
	}
}

func (d *session) reviewText() string {
	var text paragraphs
	text.add("", d.sheet.Form.Title)
	text.add("", sheet.ReviewTitle)
	if d.sheet.Revised() {
		text.add("", d.sheet.RoundLine().String())
	}
	for _, q := range d.sheet.Visible() {
		page := d.sheet.Page(q)
		lines := append(d.sheet.Review(q), d.sheet.SpareLines(q)...)
		text.add("", fmt.Sprintf("Question %d%s: %s\n%s", page.Number, Mark(page), page.Prompt, Indented(lines)))
	}
	text.add(sheet.FormNoteLabel+": ", d.sheet.Read(sheet.Slot{Kind: sheet.FormNote}))
	text.add("", sheet.Joined(d.sheet.SpareLines(sheet.ReviewPage)))
	return strings.Join(text, "\n\n")
}
