package wizard

import (
	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/tui/keys"
)

// Scrolling a list takes its focus along. Someone who scrolls in order to read does not mean to
// pick the option that it ends on, so their first Enter only says which option that is.

// longList is the number of rows from which people page through a list in order to find an option.
const longList = 30

const scrollingMovedFocus = "Scrolling has moved the focus."

// paging is the scrolling on a question since the person last picked a row.
type paging struct {
	from   int  // This row had the focus before it.
	isRead bool // More than the list was scrolled.
}

// notePaging is called before a pane is scrolled.
func (w *Wizard) notePaging(id paneID) {
	if w.coversPage() {
		return
	}
	here := w.here()
	if here.paging == nil {
		here.paging = &paging{from: here.focus}
	}
	here.paging.isRead = here.paging.isRead || id != listPane
}

// endPaging is called after each event. Only one that shows which row is meant ends the paging.
func (w *Wizard) endPaging(command config.Command, event keys.Event) {
	if w.overlay != noOverlay || w.field != nil || w.inProse() {
		return
	}
	switch command {
	case config.Up, config.Down, config.First, config.Last, config.GoToRow, config.Recommended, config.Tick:
		w.here().paging = nil
	}
	if w.filter != nil && event.Text != "" && w.filter.query.Text() != "" {
		w.here().paging = nil
	}
}

// pagedAway reports whether Enter would choose an option that has the focus only because the person was reading.
func (w *Wizard) pagedAway() bool {
	here := w.here()
	if here.paging == nil || here.paging.from == here.focus || w.at.OnReview() || w.page().Choices == nil {
		return false
	}
	choices := w.page().Choices
	picks := w.overlay == noOverlay && w.field == nil && !w.inProse() && (w.filter == nil || w.filterPicks() && w.itemCount() > 0)
	if !picks || choices.Several || w.inRank() || w.focusedRow().Chosen {
		return false
	}
	return here.paging.isRead || len(choices.Chosen()) > 0 || w.itemCount() < longList
}
