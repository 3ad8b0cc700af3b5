package dialog

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/text/safe"
)

// The keys of the rows that only a rank has.
const (
	keyAdvised = "recommended"
	keyType    = "type"
	keyUndo    = "undo"
)

// askRank shows a rank's options in the form's order, with the rows that give a whole order at once.
func (d *session) askRank(page sheet.Page) {
	prompt := Prompt{Kind: Order, Text: d.questionText(page), Rows: slices.Concat(d.choiceRows(page), wholeOrderRows(page))}
	if !d.opts.Orders {
		prompt.Kind = Select
		prompt.Text += "\n\nWhich comes first?"
		prompt.Rows = append(prompt.Rows, Row{Key: keyType, Label: "Type the whole order..."})
	}
	prompt.Rows = append(prompt.Rows, d.commandRows(page)...)
	reply, replied := d.ask(prompt)
	if !replied {
		return
	}
	switch order := optionsIn(reply.Keys); {
	case order != nil:
		d.pickRest(page, order)
	case reply.Keys[0] == keyAdvised:
		d.giveOrder(page.Choices.AdvisedOrder)
	case reply.Keys[0] == keyKeep && page.State != answer.Answered:
		d.giveOrder(page.Choices.Order)
	case reply.Keys[0] == keyType:
		d.askTypedOrder(page)
	default:
		d.runCommand(page, reply.Keys[0])
	}
}

func wholeOrderRows(page sheet.Page) []Row {
	keep := "Answer with the order "
	if page.State == answer.Answered {
		keep = "Keep your order "
	}
	rows := []Row{{Key: keyKeep, Label: keep + Spelled(page.Choices.Order)}}
	if advised := page.Choices.AdvisedOrder; advised != nil {
		rows = append(rows, Row{Key: keyAdvised, Label: "Take the recommended order " + Spelled(advised)})
	}
	return rows
}

// optionsIn is nil for the key of a command.
func optionsIn(keys []string) []int {
	var options []int
	for _, key := range keys {
		if number, err := strconv.Atoi(key); err == nil {
			options = append(options, number-1)
		}
	}
	return options
}

func (d *session) giveOrder(order []int) { d.doAndCommit(sheet.Action{Op: sheet.Set, Rows: order}) }

// pickRest asks for one place after another. The sheet gets only a whole
// order, since it would take the places that are still open for the person's too.
func (d *session) pickRest(page sheet.Page, placed []int) {
	for len(placed) > 0 && d.err == nil {
		rest := slices.DeleteFunc(slices.Clone(page.Choices.Order), func(option int) bool { return slices.Contains(placed, option) })
		key := keyKeep
		if len(rest) > 1 {
			key = d.askPlace(page, placed, rest)
		}
		switch key {
		case keyKeep:
			d.giveOrder(slices.Concat(placed, rest))
			return
		case keyUndo:
			placed = placed[:len(placed)-1]
		default:
			placed = append(placed, optionsIn([]string{key})...)
		}
	}
}

func (d *session) askPlace(page sheet.Page, placed, rest []int) (key string) {
	var soFar []string
	for place, option := range placed {
		soFar = append(soFar, fmt.Sprintf("Place %d: %s", place+1, page.Choices.Options[option].Label))
	}
	options := d.choiceRows(page)
	var rows []Row
	for _, option := range rest {
		rows = append(rows, options[option])
	}
	rows = append(rows, Row{Key: keyKeep, Label: "Put the rest in the order shown"}, Row{Key: keyUndo, Label: "Take back the last pick"})
	return d.choose(page.Prompt+"\n\n"+strings.Join(soFar, "\n")+"\n\nWhich comes next?", rows)
}

// askTypedOrder asks until it has a whole order, or a blank reply.
func (d *session) askTypedOrder(page sheet.Page) {
	names := NamesOf(page.Choices)
	text := page.Prompt + "\n"
	for _, row := range d.choiceRows(page) {
		text += "\n" + row.Key + ". " + safe.Line(row.Label)
	}
	text += "\n\n" + names.HowToOrder() + " Leave blank to go back."
	for {
		reply, _ := d.ask(Prompt{Kind: Input, Text: text, Placeholder: Spelled(page.Choices.Order)})
		if strings.TrimSpace(reply.Text) == "" {
			return
		}
		order, err := names.ReadSureOrder(reply.Text)
		if err == nil {
			d.giveOrder(order)
			return
		}
		d.problem = err.Error() + "\n" + TypedLabel + reply.Text
		if HasWords(reply.Text) {
			d.form.KeepLoose(reply.Text)
		}
	}
}
