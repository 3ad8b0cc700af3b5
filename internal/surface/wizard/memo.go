package wizard

import (
	"maps"

	"github.com/parley/parley/internal/tui/screen"
)

// memoKey names rows that were rendered for this page and size.
type memoKey struct {
	pane    paneID
	row     int
	focused bool
	chosen  bool
	lead    string // This stands before the label in a rank, where it changes as options move.
	text    string
}

// remember renders rows once, so that a key costs no more than what it changes.
func (w *Wizard) remember(key memoKey, render func() []screen.Line) []screen.Line {
	rows, known := w.memo[key]
	if known {
		return rows
	}
	if len(w.memo) >= maxRemembered {
		// The question's text stays, because it is the slowest to render.
		maps.DeleteFunc(w.memo, func(old memoKey, _ []screen.Line) bool { return old.pane != textPane })
	}
	rows = render()
	w.memo[key] = rows
	return rows
}
