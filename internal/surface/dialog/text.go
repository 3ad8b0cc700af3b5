package dialog

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/text/safe"
)

// eraseReply empties a note, since a blank reply keeps it.
const eraseReply = "-"

// sendBackReply leads from a text question to the message, also where an input offers no commands.
const sendBackReply = "/" + keySendBack

// TypedLabel stands before a text that was refused.
const TypedLabel = "You typed: "

// HasWords tells a text that is worth keeping after it was refused from a few mistaken digits.
func HasWords(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

// offersCommandsFirst holds from the review, or with an earlier answer to take, since an input dialog has no rows.
func (d *session) offersCommandsFirst(page sheet.Page) bool {
	isCorrection := page.Problem != "" && d.typed[page.Input.Slot] == page.Input.Text
	return (d.at.FromReview || page.Offer != nil) && !isCorrection
}

// askInput asks for a written answer.
func (d *session) askInput(page sheet.Page) {
	if d.offersCommandsFirst(page) {
		key := d.choose(d.questionText(page), append([]Row{{Key: keyWrite, Label: "Write the answer"}}, d.commandRows(page)...))
		if key != keyWrite {
			d.runCommand(page, key)
			return
		}
	}
	prompt := Prompt{Text: d.inputText(page), Rows: d.commandRows(page), Placeholder: page.Placeholder, OneLine: page.Input.Value != nil}
	prompt.Reworded = func() string { return safe.Text(d.inputText(d.sheet.Page(page.Question))) }
	reply, replied := d.input(page.Input.Slot, prompt)
	message, sendsBack := messageIn(reply.Text)
	switch command := commandIn(reply, prompt); {
	case !replied:
	case command != "":
		d.runCommand(page, command)
	case prompt.OneLine && unoffered[commandWord(reply.Text)] != "":
		d.problem = unoffered[commandWord(reply.Text)]
		d.unforeseen = true
	case d.showsExtras[page.Question] && strings.EqualFold(strings.TrimSpace(reply.Text), "/"+keyMore):
		// The extras are in the prompt already, which now comes again.
	case sendsBack && message == "":
		d.runCommand(page, keySendBack)
	case sendsBack:
		d.sendBackWith(sheet.MessageAbout(page.Question), message)
	case strings.TrimSpace(reply.Text) == "":
		d.do(sheet.Action{Op: sheet.Keep})
	default:
		d.answerWithText(page, reply.Text)
	}
}

func (d *session) inputText(page sheet.Page) string {
	text := paragraphs{d.questionText(page)}
	value := page.Input.Value
	if value != nil {
		text.add("For example: ", value.Example)
	}
	switch {
	case page.State == answer.Answered && value != nil:
		text.add("Leave blank to keep: ", value.Reading)
	case isOnlyAttachments(page):
		text.add("", "Leave blank to answer with only what is attached.")
	case page.State == answer.Answered:
		text.add("Leave blank to keep: ", page.Input.Text)
	case page.Problem != "" && page.CanSkip:
		text.add(TypedLabel, page.Input.Text+"\nReply /"+keySkip+" to give no answer.")
	case page.Problem != "":
		text.add(TypedLabel, page.Input.Text)
	case page.CanSkip:
		text.add("", "Leave blank to skip.")
	}
	text.add("", "Reply "+sendBackReply+" to send the form back with a message.")
	return strings.Join(text, "\n\n")
}

// unoffered says why a command has no row at a number or a date. Its word is no answer, nor a text worth keeping.
var unoffered = map[string]string{
	keySkip:   "This question needs an answer, so it cannot be skipped.",
	keyBack:   "There is no question before this one.",
	keyMore:   "This question has no more text.",
	keyOffer:  "This question has no earlier answer.",
	keyReview: "The review comes after the last question.",
}

// commandWord needs no slash, since the name of a command is never a number or a date.
func commandWord(text string) string {
	return strings.TrimPrefix(strings.ToLower(strings.TrimSpace(text)), "/")
}

// commandIn is the key of the row that a reply names, or "". Where the asker
// offers no rows, a text can name one if it would be no answer, or if the prompt names that command.
func commandIn(reply Reply, p Prompt) string {
	if len(reply.Keys) > 0 {
		return reply.Keys[0]
	}
	for _, row := range p.Rows {
		asksForMore := row.Key == keyMore && strings.EqualFold(strings.TrimSpace(reply.Text), "/"+keyMore)
		if asksForMore || p.OneLine && commandWord(reply.Text) == row.Key {
			return row.Key
		}
	}
	return ""
}

// answerWithText stops at the review if a person has not seen how their text was understood.
func (d *session) answerWithText(before sheet.Page, text string) {
	write := d.writing(before.Input.Slot, text)
	if before.Problem != "" && HasWords(before.Input.Text) {
		write.KeepsOld = true
	}
	taken := d.do(write)
	if !taken {
		return
	}
	isInterpreted := d.sheet.Page(before.Question).IsInterpreted()
	d.do(sheet.Action{Op: sheet.Commit, KeepOpen: isInterpreted && !d.sheet.Scripted})
}

// messageIn returns what follows sendBackReply, if a reply starts with that word.
func messageIn(reply string) (message string, sendsBack bool) {
	reply = strings.TrimSpace(reply)
	endsWord := func(r rune) bool { return unicode.IsSpace(r) || r == ':' || r == ',' }
	end := strings.IndexFunc(reply+" ", endsWord)
	return strings.TrimLeftFunc(reply[end:], endsWord), strings.EqualFold(reply[:end], sendBackReply)
}

// sendBackWith stops at the message's prompt if attachments would go along, since that lists them all.
func (d *session) sendBackWith(slot sheet.Slot, message string) {
	taken := d.do(d.writing(slot, message))
	switch {
	case !taken:
	case !d.sheet.Scripted && d.allAttachments() != "":
		d.sendBack(slot)
	default:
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
	if attached := d.allAttachments(); slot.Kind == sheet.Message && attached != "" {
		// The person may not have come to the other questions.
		prompt.Text += "\n\nThese go back with the form:\n" + attached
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
