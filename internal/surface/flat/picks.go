package flat

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface/dialog"
	"github.com/parley/parley/internal/text/markdown"
)

// An earlier release drew a field for each of these, and such a dialog may still be open.
func tickKey(q, option int) string { return fmt.Sprintf("%s_%03d", answerKey(q), option+1) }
func noneKey(q int) string         { return answerKey(q) + "_none" }
func noteKey(q int) string         { return answerKey(q) + "_remark" }

// picks are the entries that a reply names in one question's list.
type picks struct {
	options                  []int
	none, other, skip, offer bool
}

// picksIn reads a question's list. After an error nothing in its field counts.
func (r Reply) picksIn(page sheet.Page) (picks, error) {
	q := page.Question
	found := picks{none: r.ticked(noneKey(q))}
	for option := range page.Choices.Options {
		if r.ticked(tickKey(q, option)) {
			found.options = append(found.options, option)
		}
	}
	var rows []int
	var err error
	ticks, isList := r[answerKey(q)].([]any)
	switch written := r.written(answerKey(q)); {
	case isList:
		rows, err = rowsOf(page.Choices, ticks...)
	case written == "", written == unaskedEntry:
	case page.Choices.Several:
		rows, err = typedRows(page.Choices, written)
	case written == keepEntry, written == skipEntry, written == offerEntry:
		found.skip = written == skipEntry
		found.offer = written == offerEntry
	default:
		rows, err = rowsOf(page.Choices, written)
	}
	for _, row := range rows {
		role := page.Choices.Row(row).Role
		found.other = found.other || role == sheet.OtherRow
		found.none = found.none || role == sheet.NoneRow
		if role == sheet.OptionRow {
			found.options = append(found.options, row)
		}
	}
	return found, err
}

// rowsOf finds the rows whose entries a host has sent back.
func rowsOf(choices *sheet.Choices, values ...any) ([]int, error) {
	entries := rowEntries(choices)
	var rows []int
	for _, value := range values {
		row := slices.IndexFunc(entries, func(listed entry) bool { return value == listed.value })
		if row < 0 {
			return nil, sheet.ErrNotOffered
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// typedOrder reads a rank's options, first to last.
func typedOrder(choices *sheet.Choices, typed string) ([]int, error) {
	return dialog.NamesOf(choices).ReadSureOrder(typed)
}

// typedRows reads rows by their numbers, or by their labels with commas between them.
func typedRows(choices *sheet.Choices, typed string) ([]int, error) {
	isComma := func(r rune) bool { return strings.ContainsRune(",;、\n", r) }
	var rows []int
	for part := range strings.FieldsFuncSeq(norm.NFKC.String(typed), isComma) {
		words := strings.Fields(part)
		if strings.ContainsFunc(part, unicode.IsLetter) {
			words = []string{strings.TrimSpace(part)}
		}
		for _, word := range words {
			row, err := typedRow(choices, word)
			if err != nil {
				return nil, err
			}
			rows = append(rows, row)
		}
	}
	return rows, nil
}

// typedRow refuses a number that could mean two rows. In brackets, as the list shows it, it is always the row's own.
func typedRow(choices *sheet.Choices, word string) (int, error) {
	label := func(row int) string { return norm.NFKC.String(markdown.PlainLabel(choices.Row(row).Label)) }
	number, _ := strconv.Atoi(strings.Trim(word, "[]"))
	isRow := number >= 1 && number <= choices.Len()
	for row := range choices.Len() {
		switch {
		case !isRow && strings.EqualFold(label(row), word):
			return row, nil
		case isRow && sheet.StartsWithWord(label(row), word) && !sheet.StartsWithWord(label(number-1), word):
			return 0, sheet.Refusal(fmt.Sprintf("%s could mean [%d] or [%d]. Type the number in its brackets.", word, number, row+1))
		}
	}
	if !isRow {
		return 0, sheet.Refusal(fmt.Sprintf("Type only numbers from 1 to %d.", choices.Len()))
	}
	return number - 1, nil
}
