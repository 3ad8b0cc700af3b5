package flat

import (
	"fmt"
	"slices"

	"github.com/charmbracelet/x/ansi"

	"github.com/parley/parley/internal/sheet"
)

// A Clipped host shows little of the message, but a line of each field's title and description.
// So a rank's options stand in fields of their own under the one in which the order is typed.

const (
	// maxRowFields keeps the next question within reach. Longer lists stay in the message.
	maxRowFields = 12
	// rowsEntry is the only entry of such a field, which therefore takes no text that could be lost.
	rowsEntry = "Only to read. Type the order above."
)

// rowsKey sorts right after the question's own key. It is no part of the question's reply.
func rowsKey(q, index int) string { return fmt.Sprintf("%s-rows%02d", answerKey(q), index+1) }

// addOptionRows reports whether it has taken some rank's options out of the message.
func (f fields) addOptionRows(s *sheet.Sheet, asked []int) (moved bool) {
	for _, q := range asked {
		page := s.Page(q)
		if !page.IsRank() || f.byKey[rowsKey(q, 0)] != nil {
			continue
		}
		lines := append(optionLines(page.Choices), suggestedOrders(page)...)
		pairs := slices.Collect(slices.Chunk(lines, 2))
		if len(pairs) > maxRowFields || len(f.byKey)+len(pairs) > maxFields {
			continue
		}
		for index, pair := range pairs {
			field := f.add(rowsKey(q, index), pair[0])
			field.Enum = []any{rowsEntry}
			if len(pair) > 1 {
				field.Description = pair[1]
			}
		}
		isCut := func(line string) bool { return !f.showsWhole(line) }
		f.listsRows[q] = !slices.ContainsFunc(lines, isCut)
		moved = moved || f.listsRows[q]
	}
	return moved
}

// optionLines puts as many whole options on each line as the host shows.
func optionLines(choices *sheet.Choices) []string {
	var lines []string
	for index, listed := range rowEntries(choices) {
		option := fmt.Sprintf("[%d] %s", index+1, listed.title)
		if last := len(lines) - 1; last >= 0 && ansi.StringWidth(lines[last]+" "+option) <= clippedWidth {
			lines[last] += " " + option
		} else {
			lines = append(lines, option)
		}
	}
	return lines
}
