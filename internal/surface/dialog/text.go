package dialog

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
)

// eraseReply empties a note, since a blank reply keeps it.
const eraseReply = "-"

// sendBackReply leads from a text question to the message, also where an input offers no commands.
const sendBackReply = "/" + keySendBack

// askInput asks straight for a written answer. From the review, or with an
// earlier answer to take, it offers the commands first, since an input dialog cannot.
func (d *session) askInput(page sheet.Page) {
	if d.at.FromReview || page.Offer != nil {
		key := d.choose(d.questionText(page), append([]Row{{Key: keyWrite, Label: "Write the answer"}}, d.commandRows(page)...))
		if key != keyWrite {
			d.runCommand(page, key)
			return
		}
	}
	text := d.questionText(page)
	if page.State == answer.Answered {
		text += "\n\nLeave blank to keep: " + page.Input.Text
	} else if page.CanSkip {
		text += "\n\nLeave blank to skip."
	}
	text += "\n\nReply " + sendBackReply + " to send the form back with a message."
	reply, replied := d.input(page.Input.Slot, Prompt{Text: text, Rows: d.commandRows(page), Placeholder: page.Placeholder})
	message, sendsBack := messageIn(reply.Text)
	switch {
	case !replied:
	case len(reply.Keys) > 0:
		d.runCommand(page, reply.Keys[0])
	case sendsBack && message == "":
		d.runCommand(page, keySendBack)
	case sendsBack:
		d.sendBackWith(sheet.MessageAbout(page.Question), message)
	case strings.TrimSpace(reply.Text) == "":
		d.do(sheet.Action{Op: sheet.Keep})
	default:
		d.doAndCommit(d.writing(page.Input.Slot, reply.Text))
	}
}

// messageIn returns what follows sendBackReply, if a reply starts with that word.
func messageIn(reply string) (message string, sendsBack bool) {
	reply = strings.TrimSpace(reply)
	endsWord := func(r rune) bool { return unicode.IsSpace(r) || r == ':' || r == ',' }
	end := strings.IndexFunc(reply+" ", endsWord)
	return strings.TrimLeftFunc(reply[end:], endsWord), strings.EqualFold(reply[:end], sendBackReply)
}

func (d *session) sendBackWith(slot sheet.Slot, message string) {
	taken := d.do(d.writing(slot, message))
	if taken {
		d.do(sheet.Action{Op: sheet.SendBack, Slot: slot})
	}
}

// askNote first asks what the note is on, if the question has options.
func (d *session) askNote(page sheet.Page) {
	slot := sheet.Slot{Kind: sheet.QuestionNote, Question: page.Question}
	if page.Choices != nil {
		var rows []Row
		for i, option := range page.Choices.Options {
			rows = append(rows, Row{Key: strconv.Itoa(i + 1), Label: option.Label})
		}
		key := d.choose("What is the note on?", append(rows, Row{Key: "question", Label: "The whole question"}, backRow))
		if key == keyBack {
			return
		}
		if index, isOption := rowWithKey(page.Choices, key); isOption {
			slot = page.Choices.Row(index).Slot
		}
	}
	d.askText(slot)
}

// askText asks for the text of a note, a message or Other, until the sheet takes it.
func (d *session) askText(slot sheet.Slot) {
	prompt := Prompt{Text: d.sheet.Caption(slot)}
	if !d.at.OnReview() {
		page := d.sheet.Page(d.at.Page)
		prompt.Text = page.Prompt + "\n\n" + prompt.Text
		if slot.Kind == sheet.OtherAnswer {
			prompt.Placeholder = page.Placeholder
		}
	}
	kept := d.sheet.Read(slot)
	if kept != "" {
		prompt.Text += "\n\nReply " + eraseReply + " to erase, or leave blank to keep: " + kept
	}
	for taken := false; !taken && d.err == nil; {
		reply, _ := d.input(slot, prompt)
		switch {
		case strings.TrimSpace(reply.Text) == "":
			reply.Text = kept
		case reply.Text == eraseReply && kept != "":
			reply.Text = ""
		}
		taken = d.do(d.writing(slot, reply.Text))
	}
}

// input shows an input prompt. What was typed before the asker failed still goes into the draft.
func (d *session) input(slot sheet.Slot, p Prompt) (reply Reply, replied bool) {
	p.Kind = Input
	reply, replied = d.ask(p)
	if !replied && reply.Text != "" {
		_, err := d.sheet.Do(d.writing(slot, reply.Text))
		d.showRefusal(err)
	}
	return reply, replied
}
