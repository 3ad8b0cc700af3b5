package dialog

import (
	"slices"
	"strconv"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
)

// The keys of the rows that are not options.
const (
	keyOther = "other"
	keyNone  = "none"
	keyDone  = "done"
	keyKeep  = "keep"
	keyOffer = "earlier"
	keyWrite = "write"
	keyNote  = "note"
	keySkip  = "skip"
	keyBack  = "back"
)

// eraseReply empties a note, since a blank reply keeps it.
const eraseReply = "-"

func (d *session) question(q int, fromReview bool) step {
	d.form.Sync()
	actions := []Row{{keyNote, "Add a note..."}}
	if d.sheet.Offer(q) != nil {
		actions = append([]Row{{keyOffer, "Take your earlier answer"}}, actions...)
	}
	if d.sheet.CanSkip(q) {
		actions = append(actions, Row{keySkip, "Skip this question"})
	}
	if q > 0 || fromReview {
		actions = append(actions, Row{keyBack, "Go back"})
	}
	switch {
	case d.sheet.IsText(q):
		return d.text(q, actions, fromReview)
	case d.sheet.Several(q) && d.opts.Multiselect:
		return d.multiselect(q, actions)
	case d.sheet.Several(q):
		actions = append([]Row{{keyDone, "Done"}}, actions...)
	}
	return d.act(q, d.choose(d.questionText(q), append(d.choiceRows(q), actions...)))
}

func (d *session) act(q int, key string) step {
	if number, err := strconv.Atoi(key); err == nil {
		return d.picked(q, d.sheet.Pick(q, number-1))
	}
	switch key {
	case keyOther:
		if d.sheet.Several(q) && d.sheet.OtherChosen(q) {
			return d.picked(q, d.sheet.PickOther(q))
		}
		return d.picked(q, d.other(q))
	case keyNone:
		if !d.sheet.NoneChosen(q) {
			return d.settled(d.sheet.PickNone(q))
		}
		return forward
	case keyDone, keyKeep:
		return d.settled(d.sheet.Commit(q))
	case keyOffer:
		return d.settled(d.sheet.TakeOffer(q))
	case keySkip:
		return d.settled(d.sheet.Skip(q))
	case keyBack:
		return backward
	case keyNote:
		d.note(q)
	}
	return stay
}

// picked ends a radio; a checkbox stays for more ticks.
func (d *session) picked(q int, err error) step {
	if !d.ok(err) || d.sheet.Several(q) {
		return stay
	}
	return forward
}

func (d *session) multiselect(q int, actions []Row) step {
	if d.sheet.State(q) == answer.Answered {
		actions = append([]Row{{keyKeep, "Keep what is marked"}}, actions...)
	}
	reply, replied := d.ask(Prompt{Kind: Multiselect, Text: d.questionText(q), Rows: append(d.choiceRows(q), actions...)})
	var options []int
	for _, key := range reply.Keys {
		if number, err := strconv.Atoi(key); err == nil {
			options = append(options, number-1)
		}
	}
	wantsOther, wantsNote := slices.Contains(reply.Keys, keyOther), slices.Contains(reply.Keys, keyNote)
	commands := slices.DeleteFunc(slices.Clone(reply.Keys), func(key string) bool {
		return !slices.Contains([]string{keyNone, keyKeep, keyOffer, keySkip, keyBack}, key)
	})
	ticks := len(options) > 0 || wantsOther
	next := stay
	switch {
	case !replied:
	case len(commands) > 1 || len(commands) == 1 && ticks:
		d.problem = "Those do not go together. Choose options, or one of the other rows."
		return stay
	case len(commands) == 1:
		next = d.act(q, commands[0])
	case ticks:
		if d.ok(d.sheet.PickOnly(q, options, false)) && (!wantsOther || d.ok(d.other(q))) {
			next = forward
		}
	case !wantsNote:
		next = d.settled(d.sheet.Skip(q))
	}
	if wantsNote {
		d.note(q)
	}
	return next
}

// text asks straight for the answer. From the review, or with an earlier answer
// to take, it offers the actions first, since an input dialog cannot.
func (d *session) text(q int, actions []Row, fromReview bool) step {
	if fromReview || d.sheet.Offer(q) != nil {
		if key := d.choose(d.questionText(q), append([]Row{{keyWrite, "Write the answer"}}, actions...)); key != keyWrite {
			return d.act(q, key)
		}
	}
	text, kept := d.questionText(q), d.sheet.State(q) == answer.Answered
	if kept {
		text += "\n\nLeave blank to keep: " + d.sheet.Entry(q).Text
	} else if d.sheet.CanSkip(q) {
		text += "\n\nLeave blank to skip."
	}
	slot := sheet.Slot{Kind: sheet.TextAnswer, Question: q}
	reply, replied := d.input(slot, Prompt{Text: text, Rows: actions, Placeholder: d.sheet.Question(q).Placeholder})
	switch {
	case !replied:
		return stay
	case len(reply.Keys) > 0:
		return d.act(q, reply.Keys[0])
	case strings.TrimSpace(reply.Text) == "" && kept:
		return forward
	case strings.TrimSpace(reply.Text) == "":
		return d.settled(d.sheet.Skip(q))
	case d.ok(d.sheet.Write(slot, reply.Text)):
		return d.settled(d.sheet.Commit(q))
	}
	return stay
}

// other asks for the Other text and chooses it.
func (d *session) other(q int) error {
	slot := sheet.Slot{Kind: sheet.OtherAnswer, Question: q}
	if !d.write(slot, "Your own answer to: "+d.sheet.Question(q).Prompt, d.sheet.Question(q).Placeholder) {
		return sheet.ErrOtherBlank
	}
	return nil
}

func (d *session) note(q int) {
	question, slot := d.sheet.Question(q), sheet.Slot{Kind: sheet.QuestionNote, Question: q}
	subject := question.Prompt
	if len(question.Options) > 0 {
		var rows []Row
		for i, o := range question.Options {
			rows = append(rows, Row{strconv.Itoa(i + 1), o.Label})
		}
		key := d.choose("What is the note on?", append(rows, Row{"question", "The whole question"}, Row{keyBack, "Go back"}))
		if number, err := strconv.Atoi(key); err == nil {
			slot.Kind, slot.Option, subject = sheet.OptionNote, number-1, question.Options[number-1].Label
		} else if key == keyBack {
			return
		}
	}
	d.write(slot, "Your note on: "+subject, "")
}

// write asks for a slot's text, and reports whether the slot then has any.
func (d *session) write(slot sheet.Slot, text, placeholder string) bool {
	kept := d.sheet.Read(slot)
	if kept != "" {
		text += "\n\nReply " + eraseReply + " to erase, or leave blank to keep: " + kept
	}
	for {
		reply, replied := d.input(slot, Prompt{Text: text, Placeholder: placeholder})
		switch {
		case !replied:
			return false
		case strings.TrimSpace(reply.Text) == "":
			reply.Text = kept
		case reply.Text == eraseReply && kept != "":
			reply.Text = ""
		}
		if d.ok(d.sheet.Write(slot, reply.Text)) {
			return strings.TrimSpace(reply.Text) != ""
		}
	}
}
