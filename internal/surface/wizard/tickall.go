package wizard

import (
	"fmt"
	"strconv"
	"time"

	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface"
	"github.com/parley/parley/internal/text/fuzzy"
	"github.com/parley/parley/internal/tui/keys"
)

// This file ticks all the options of a checkbox, or all that its filter shows.

// star is a printable key that has ticked a filter's matches, and may yet turn out to be part of the query.
type star struct {
	text   string
	at     time.Time
	before sheet.Draft
}

func (w *Wizard) inCheckbox() bool {
	return !w.at.OnReview() && w.page().Choices != nil && w.page().Choices.Several
}

// tickAll unticks the options if all of them are ticked. With nil it takes every option.
func (w *Wizard) tickAll(options []int) {
	if !w.inCheckbox() {
		return
	}
	taken := w.do(sheet.Action{Op: sheet.TickAll, Rows: options, On: !w.page().Choices.AllTicked(options)})
	choices := w.page().Choices
	if !taken || choices.Limits != (sheet.TickLimits{}) {
		return // With limits, the count always stands under the list.
	}
	w.notice = fmt.Sprintf(sheet.NowTicked, strconv.Itoa(choices.TickedOptions()), strconv.Itoa(len(choices.Options)))
}

// tickMatches leaves the filter open, so that the person sees what is ticked. In a radio the key edits the query.
func (w *Wizard) tickMatches(event keys.Event) {
	w.refilter()
	if !w.inCheckbox() || len(w.filter.matches) == 0 {
		w.editQuery(event)
		return
	}
	if printable(event) {
		w.filter.star = &star{event.Text, event.At, w.sheet.Draft()}
	}
	w.mayBeUnmeant = w.mayBeUnmeant || fuzzy.HasGuess(w.page().Choices.Options, w.filter.matches, w.filter.query.Text())
	w.tickAll(w.filter.matches)
}

// retypeStar takes the ticks back if the person types straight on, as in "*.go", and puts the star into the query.
func (w *Wizard) retypeStar(command config.Command, event keys.Event) {
	last := w.filter.star
	w.filter.star = nil
	if last == nil || command != config.NoCommand || event.Text == "" || event.At.Sub(last.at) >= surface.Pause {
		return
	}
	w.sheet.Restore(last.before)
	w.redraw()
	w.showRefusal(w.filter.query.Update(keys.OfPaste(last.text)))
}
