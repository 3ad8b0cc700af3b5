package dialog

import (
	"strconv"
	"strings"

	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/text/safe"
)

// keySwap, followed by a spare's number among those of some pages, is the key of its row.
const keySwap = "version"

const quotedRunes = 60

func (d *session) sparesOf(pages []int) []sheet.Writing {
	var spares []sheet.Writing
	for _, page := range pages {
		spares = append(spares, d.sheet.Spares(page)...)
	}
	return spares
}

// spareRows come late in a list, so that they change the number of no answer.
func (d *session) spareRows(pages ...int) []Row {
	var rows []Row
	for i, spare := range d.sparesOf(pages) {
		number := strconv.Itoa(i + 1)
		rows = append(rows, Row{Key: keySwap + number, Label: "Use other version " + number + ": " + safe.Brief(spare.Text, quotedRunes)})
	}
	return rows
}

// swapIfAsked does nothing for a key that is not of one of the spareRows of those pages.
func (d *session) swapIfAsked(key string, pages ...int) {
	digits, isSwap := strings.CutPrefix(key, keySwap)
	if isSwap {
		number, _ := strconv.Atoi(digits)
		spare := d.sparesOf(pages)[number-1]
		d.do(sheet.Action{Op: sheet.Swap, Slot: spare.Slot, Text: spare.Text})
	}
}

// writing is the action that replaces a text. A reply cannot be undone, so it keeps any text that was not typed here.
func (d *session) writing(slot sheet.Slot, text string) sheet.Action {
	typedHere := d.typed[slot.Home()] == d.sheet.Read(slot)
	if text != d.sheet.Read(slot) {
		d.typed[slot.Home()] = text
	}
	return sheet.Action{Op: sheet.Write, Slot: slot, Text: text, KeepsOld: !typedHere}
}
