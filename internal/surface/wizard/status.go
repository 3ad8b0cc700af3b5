package wizard

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/tui/screen"
)

// This file says, under a question's control, how what is entered is understood, or why it is no answer.

// status takes at most limit rows. A text that has to be cut is whole on the review.
func (w *Wizard) status(limit int) []screen.Line {
	if w.coversPage() || w.at.OnReview() || w.onHiddenPage() {
		return nil
	}
	var rows []screen.Line
	switch page := w.page(); {
	case w.inRank():
		rows = w.rankStatus()
	case page.Choices != nil:
		rows = w.tickStatus()
	case page.Input.Value != nil && w.isInput(w.shownField()):
		rows = w.valueStatus(page.Input.Value)
	}
	limit = max(limit, 0)
	if limit > 0 && len(rows) > limit {
		rows[limit-1] = screen.Join(rows[limit-1], screen.Text(" "+w.glyphs.Ellipsis, screen.Dim))
	}
	return rows[:min(len(rows), limit)]
}

func (w *Wizard) statusRows(text string, style screen.Style) []screen.Line {
	return screen.WrapText(text, style, min(w.width-margin, maxProseWidth))
}

// problemRows has a mark, so that an alarm also shows without colour.
func (w *Wizard) problemRows(alarms bool) []screen.Line {
	if alarms {
		return w.statusRows("! "+w.page().Problem, screen.Red|screen.Bold)
	}
	return w.statusRows(w.page().Problem, screen.Dim)
}

func (w *Wizard) valueStatus(value *sheet.Value) []screen.Line {
	switch {
	case w.page().Problem != "":
		return w.problemRows(!w.midway || w.field == nil)
	case w.page().State == answer.Skipped:
		return nil
	case value.Reading != "":
		return w.readingRows(value.Reading)
	case value.Example != "":
		return w.statusRows("Type one like "+value.Example+".", screen.Dim)
	}
	return w.statusRows("Type "+value.Wanted+".", screen.Dim)
}

// readingRows explains a selected value where that takes no further row.
func (w *Wizard) readingRows(reading string) []screen.Line {
	rows := w.statusRows("Read as "+reading, screen.Green)
	explained := appendRemark(slices.Clone(rows), screen.Text("(typing replaces it)", screen.Dim), w.width-margin)
	if w.inValue() && w.field.editor.Selected() && len(explained) == len(rows) {
		return explained
	}
	return rows
}

func (w *Wizard) tickStatus() []screen.Line {
	limits := w.page().Choices.Limits
	if limits == (sheet.TickLimits{}) || w.page().State == answer.Skipped {
		return nil
	}
	ticks := w.tickCount()
	if w.page().Problem != "" {
		// Everyone has too few ticks on the way to their answer.
		return w.problemRows(!w.midway || ticks > limits.Min)
	}
	style := screen.Dim
	if w.page().State == answer.Answered {
		style = screen.Green
	}
	return w.statusRows(fmt.Sprintf("Choose %s. You have ticked %d.", limits, ticks), style)
}

// tickCount counts Other too, but not "None of these".
func (w *Wizard) tickCount() int {
	choices := w.page().Choices
	ticks := choices.TickedOptions()
	if other, found := choices.Find(sheet.OtherRow); found && choices.Row(other).Chosen {
		ticks++
	}
	return ticks
}

// statusSays reports whether a refusal is the problem that the page shows anyway.
func (w *Wizard) statusSays(refusal error) bool {
	return !w.at.OnReview() && w.page().Problem != "" && strings.HasSuffix(refusal.Error(), w.page().Problem)
}
