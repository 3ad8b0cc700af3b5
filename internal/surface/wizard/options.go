package wizard

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/tui/screen"
)

func (w *Wizard) optionList(width int) screen.List {
	return screen.List{Count: w.itemCount(), Item: func(item int) []screen.Line {
		index := w.rowOf(item)
		row := w.page().Choices.Row(index)
		if w.field != nil && w.field.slot == row.Slot {
			row.Written = "" // The open field shows this text.
		}
		key := memoKey{pane: listPane, row: index, focused: index == w.here().focus, chosen: row.Chosen, text: row.Written}
		if w.inRank() {
			key.lead = w.placeLead(index).String()
			key.chosen = w.page().State == answer.Answered
		}
		rows := w.remember(key, func() []screen.Line { return w.optionRows(row, index, width) })
		if w.holdsOnLowScreen() {
			return w.shortened(rows, key.focused, width)
		}
		return rows
	}}
}

// holdsOnLowScreen reports whether the rows should go to the options around one that is picked up.
func (w *Wizard) holdsOnLowScreen() bool { return w.holding && !w.roomy() }

// shortened leaves an option one row, or two if it is the one that is held.
func (w *Wizard) shortened(rows []screen.Line, held bool, width int) []screen.Line {
	count := 1
	if held {
		count = 2
	}
	if len(rows) <= count {
		return rows
	}
	last := screen.Join(rows[count-1], screen.Text(" "+w.glyphs.Ellipsis, screen.Dim))
	return append(slices.Clone(rows[:count-1]), last.Clip(width, w.glyphs.Ellipsis))
}

// optionLead is what stands before a row's label: the focus, its number and its mark.
func (w *Wizard) optionLead(row sheet.Row, index int) screen.Line {
	if w.inRank() {
		return w.placeLead(index)
	}
	choices := w.page().Choices
	off, on := w.glyphs.RadioOff, w.glyphs.RadioOn
	if choices.Several {
		off, on = w.glyphs.BoxOff, w.glyphs.BoxOn
	}
	mark := screen.Text(off+" ", screen.Plain)
	if row.Chosen {
		mark = screen.Text(on+" ", screen.Green|screen.Bold)
	}
	number := fmt.Sprintf("%*d ", len(strconv.Itoa(choices.Len())), index+1)
	return screen.Join(w.focusMark(index == w.here().focus), screen.Text(number, screen.Dim), mark)
}

func (w *Wizard) optionRows(row sheet.Row, index, width int) []screen.Line {
	lead := w.optionLead(row, index)
	width = min(width, maxProseWidth) - lead.Width()
	style := screen.Plain
	if index == w.here().focus {
		style = screen.Accent | screen.Bold
	}
	if index == w.here().focus && w.holding {
		style |= screen.Reverse
	}
	written := answer.Line{Label: "Your note", Text: row.Written, Aside: true}
	if row.OpensField {
		row.Label += w.glyphs.Ellipsis
		written.Label = ""
	}
	rows := screen.Wrap(markdown.Label(row.Label, style), width)
	if row.Recommended {
		rows = appendRemark(rows, screen.Text(w.glyphs.Star+" recommended", screen.Green), width)
	}
	rows = w.withFileMark(rows, index, width)
	rows = w.withAdvisedPlace(rows, index, width)
	if row.Changed {
		rows = withMark(rows, sheet.ChangedMark, width)
	}
	for _, line := range markdown.Captioned(row.Description, width, w.glyphs, picturePaths(w.page().Choices.Files(index))) {
		rows = append(rows, line.Styled(screen.Dim))
	}
	if row.Written != "" {
		rows = append(rows, lineRows(written, width)...)
	}
	return screen.Indent(rows, lead, screen.Spaces(lead.Width()))
}

func (w *Wizard) focusMark(focused bool) screen.Line {
	if focused {
		return screen.Text(w.glyphs.Focus+" ", screen.Accent|screen.Bold)
	}
	return screen.Spaces(2)
}

func detailsKey(row int) memoKey { return memoKey{pane: detailsPane, row: row} }

// details is what shows for a row only while it has the focus.
func (w *Wizard) details(index, width int) []screen.Line {
	if w.itemCount() == 0 {
		return nil
	}
	return w.remember(detailsKey(index), func() []screen.Line {
		row := w.page().Choices.Row(index)
		var note []screen.Line
		if row.Note != "" {
			note = screen.Wrap(screen.Line{{Text: "Note: ", Style: screen.Yellow | screen.Bold}, {Text: row.Note}}, width)
		}
		details, figures := markdown.Illustrated(row.Details, min(width, maxProseWidth), w.glyphs)
		preview := markdown.Preview(row.Preview, width, w.glyphs)
		var d document
		shown := w.page().Choices.Files(index)
		d.add(note, details)
		d.addFigures(figures, shown, 0, width)
		d.add(preview)
		w.addFiles(&d, shown, width)
		if d.files != nil {
			w.setFiles(&d, width, w.detailsRoom())
		}
		return w.join(&d, detailsKey(index), w.width >= wideWidth)
	})
}

// detailsEstimate is about the rows that the tallest details take, found
// without rendering them. It keeps the list still as the focus moves.
func (w *Wizard) detailsEstimate(width int) int {
	options := w.page().Choices.Options
	width = max(width, 1)
	tallest := 0
	for i := range options[:min(len(options), sampledOptions)] {
		rows := 0
		for _, text := range []string{options[i].Note, options[i].Details, options[i].Preview} {
			text = text[:min(len(text), width*w.height)]
			if text != "" {
				rows += max(strings.Count(text, "\n")-strings.Count(text, "```"), len(text)/width) + 1
			}
		}
		tallest = max(tallest, rows)
	}
	return tallest
}
