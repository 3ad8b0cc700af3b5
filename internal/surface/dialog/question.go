package dialog

import (
	"slices"
	"strconv"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
)

// The keys of the rows that do something to a question, as opposed to answering it.
const (
	keyDone   = "done"
	keyKeep   = "keep"
	keyOffer  = "earlier"
	keyWrite  = "write"
	keyNote   = "note"
	keySkip   = "skip"
	keyBack   = "back"
	keyReview = "review"
	keyMore   = "more"
)

const moreLabel = "Show more text"

var (
	backRow     = Row{Key: keyBack, Label: "Go back"}
	sendBackRow = Row{Key: keySendBack, Label: "Send back with a message..."}
)

// question shows one prompt for a page, and acts on the reply.
func (d *session) question(page sheet.Page) {
	if page.Problem != "" && !strings.Contains(d.problem, page.Problem) {
		d.problem = strings.TrimSpace(d.problem + "\n" + page.Problem)
	}
	switch {
	case page.Input != nil:
		d.askInput(page)
	case page.IsRank():
		d.askRank(page)
	case page.Choices.Several && d.opts.Multiselect:
		d.askSeveral(page)
	default:
		d.askOneRow(page)
	}
}

// commandRows lists what can be done on a page besides answering it.
func (d *session) commandRows(page sheet.Page) []Row {
	var rows []Row
	if page.Offer != nil {
		rows = append(rows, Row{Key: keyOffer, Label: "Take your earlier answer"})
	}
	rows = append(rows, Row{Key: keyNote, Label: "Add a note..."})
	if page.CanSkip {
		rows = append(rows, Row{Key: keySkip, Label: "Skip this question"})
	}
	if _, exists := d.sheet.Previous(d.at); exists {
		rows = append(rows, backRow)
	}
	rows = append(rows, d.spareRows(page.Question)...)
	// Scripts pick rows by number, so these stand after all the others.
	rows = append(rows, sendBackRow)
	if d.sheet.Revised() {
		rows = append(rows, Row{Key: keyReview, Label: "Go to the review, keeping the other answers"})
	}
	if page.Extras != nil && !d.showsExtras[page.Question] {
		rows = append(rows, Row{Key: keyMore, Label: moreLabel})
	}
	return rows
}

func (d *session) runCommand(page sheet.Page, key string) {
	switch key {
	case keyDone:
		d.do(sheet.Action{Op: sheet.Commit})
	case keyKeep:
		d.do(sheet.Action{Op: sheet.Keep})
	case keySkip:
		d.do(sheet.Action{Op: sheet.Skip})
	case keyOffer:
		d.doAndCommit(sheet.Action{Op: sheet.TakeOffer})
	case keyBack:
		d.at, _ = d.sheet.Previous(d.at)
	case keyReview:
		d.at = sheet.Position{Page: sheet.ReviewPage}
	case keyMore:
		d.showsExtras[page.Question] = true
	case keyNote:
		d.askNote(page)
	case keySendBack:
		d.sendBack(sheet.MessageAbout(page.Question))
	default:
		d.swapIfAsked(key, page.Question)
	}
}

// sendBack asks for the message first. Without one, the form stays open.
func (d *session) sendBack(message sheet.Slot) {
	d.askText(message)
	d.do(sheet.Action{Op: sheet.SendBack, Slot: message})
}

// doAndCommit is for a row that both answers and goes on, which takes two keys on a screen.
func (d *session) doAndCommit(action sheet.Action) {
	taken := d.do(action)
	if taken {
		d.do(sheet.Action{Op: sheet.Commit})
	}
}

// rowKey is an option's number, or the word for Other or for "None of these".
func rowKey(row sheet.Row, index int) string {
	if row.Role == sheet.OptionRow {
		return strconv.Itoa(index + 1)
	}
	return string(row.Role)
}

// rowWithKey is the reverse of rowKey. The key of a command finds no row.
func rowWithKey(choices *sheet.Choices, key string) (index int, found bool) {
	if number, err := strconv.Atoi(key); err == nil {
		return number - 1, true
	}
	return choices.Find(sheet.Role(key))
}

// askOneRow shows a list as a select. A checkbox then takes one tick for each prompt.
func (d *session) askOneRow(page sheet.Page) {
	rows := d.choiceRows(page)
	if page.Choices.Several {
		rows = append(rows, Row{Key: keyDone, Label: "Done"})
	}
	key := d.choose(d.questionText(page), append(rows, d.commandRows(page)...))
	index, isChoice := rowWithKey(page.Choices, key)
	switch {
	case !isChoice:
		d.runCommand(page, key)
	case page.Choices.Several:
		d.tickRow(page, index)
	case page.Choices.Row(index).OpensField:
		slot := page.Choices.Row(index).Slot
		d.askText(slot)
		d.do(sheet.Action{Op: sheet.EnterField, Slot: slot})
	default:
		d.do(sheet.Action{Op: sheet.Enter, Row: index})
	}
}

func (d *session) tickRow(page sheet.Page, index int) {
	row := page.Choices.Row(index)
	switch {
	case row.Role == sheet.NoneRow:
		d.doAndCommit(sheet.Action{Op: sheet.Set, Rows: []int{index}})
	case row.OpensField && !row.Chosen:
		// Writing the text is what ticks the row.
		d.askText(row.Slot)
		if !d.sheet.Page(page.Question).Choices.Row(index).Chosen {
			d.showRefusal(sheet.ErrOtherBlank)
		}
	default:
		d.do(sheet.Action{Op: sheet.Tick, Row: index, On: !row.Chosen})
	}
}

// markedRow is the row that answers with the ticks as they stand, if there are any.
// A refused number of ticks neither adds nor removes it, so that the rows after it keep their numbers.
func (d *session) markedRow(page sheet.Page) []Row {
	var rows []Row
	switch {
	case page.Problem != "":
		return d.markedRows[page.Question]
	case page.State == answer.Answered:
		rows = []Row{{Key: keyKeep, Label: "Keep what is marked"}}
	case len(page.Choices.Chosen()) > 0:
		rows = []Row{{Key: keyDone, Label: "Answer with what is marked"}}
	}
	d.markedRows[page.Question] = rows
	return rows
}

// askSeveral shows a checkbox as a multiselect. A note can go with any other reply.
func (d *session) askSeveral(page sheet.Page) {
	rows := append(d.choiceRows(page), d.markedRow(page)...)
	most := page.Choices.Limits.Max
	notAll := most > 0 && most < len(page.Choices.Options)
	reply, _ := d.ask(Prompt{Kind: Multiselect, Text: d.questionText(page), Rows: append(rows, d.commandRows(page)...), NotAll: notAll})
	var ticked []int
	var commands []string
	for _, key := range reply.Keys {
		if index, isChoice := rowWithKey(page.Choices, key); isChoice {
			ticked = append(ticked, index)
		} else if key != keyNote {
			commands = append(commands, key)
		}
	}
	if len(commands) > 1 || len(commands) == 1 && len(ticked) > 0 {
		d.problem = "Those do not go together. Choose options, or one of the other rows."
		return
	}
	wantsNote := slices.Contains(reply.Keys, keyNote)
	if len(ticked) > 0 {
		d.answerWithRows(page, ticked, wantsNote)
		return
	}
	if wantsNote {
		d.askNote(page)
	}
	switch {
	case len(commands) == 1:
		d.runCommand(page, commands[0])
	case !wantsNote:
		d.do(sheet.Action{Op: sheet.Skip})
	}
}

// answerWithRows asks for the texts before it commits, since the commit may end the form.
func (d *session) answerWithRows(page sheet.Page, ticked []int, wantsNote bool) {
	taken := d.do(sheet.Action{Op: sheet.Set, Rows: ticked})
	if !taken {
		return
	}
	commit := sheet.Action{Op: sheet.Commit}
	for _, index := range ticked {
		if row := page.Choices.Row(index); row.OpensField {
			d.askText(row.Slot)
			commit = sheet.Action{Op: sheet.EnterField, Slot: row.Slot}
		}
	}
	if wantsNote {
		d.askNote(page)
	}
	d.do(commit)
}
