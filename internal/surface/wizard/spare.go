package wizard

import (
	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/tui/screen"
)

// This file shows the other versions of a text, and swaps them into their field.

// sparesInFocus are those of the question in view. On the review they are those of the
// question that has the focus, and from the buttons those of the note, or else the form's first.
func (w *Wizard) sparesInFocus() []sheet.Writing {
	switch {
	case !w.at.OnReview():
		return w.sheet.Spares(w.at.Page)
	case w.here().focus >= 0 && w.field == nil:
		return w.sheet.Spares(w.here().focus)
	case w.field != nil || w.sheet.Spares(sheet.ReviewPage) != nil:
		return w.sheet.Spares(sheet.ReviewPage)
	}
	for _, q := range w.sheet.Visible() {
		if spares := w.sheet.Spares(q); spares != nil {
			return spares
		}
	}
	return nil
}

func (w *Wizard) swapSpare() {
	spares := w.sparesInFocus()
	if spares == nil {
		w.showRefusal(sheet.ErrNoSpare)
		return
	}
	taken := w.do(sheet.Action{Op: sheet.Swap, Slot: spares[0].Slot, Text: spares[0].Text})
	if taken {
		w.redraw()
		w.selectValue()
		w.noteChange()
		w.notice = "The two versions have changed places."
	}
}

func (w *Wizard) spareBlocks(width int) [][]screen.Line {
	var blocks [][]screen.Line
	for _, line := range w.sheet.SpareLines(w.at.Page) {
		heading := screen.Text(line.Label, screen.Yellow|screen.Bold)
		blocks = append(blocks, underHeading(heading, screen.WrapText(line.Text, screen.Italic, width-2), width))
	}
	return blocks
}

func (w *Wizard) addSpareHint(f *footer) {
	if w.overlay == noOverlay && !w.inProse() && w.sparesInFocus() != nil {
		f.add(config.Anywhere, config.Swap, "other version")
	}
}
