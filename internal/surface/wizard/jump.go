package wizard

import (
	"slices"

	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/tui/screen"
)

// This file jumps between a question's files, so that a long one does not bury the next.

func nextFileKey() string { return config.Name(config.Key(config.Anywhere, config.NextFile)) }

func (w *Wizard) jumpToFile(direction int) {
	if w.at.OnReview() || len(w.listedFiles()) == 0 {
		w.notice = "There is no file here to jump to."
		return
	}
	w.notePaging(textPane)
	w.reading = textPane
	text := &w.arrange().panes[textPane]
	spots := slices.Clone(w.spots[memoKey{pane: textPane}])
	if direction == up {
		slices.Reverse(spots)
	}
	for _, s := range spots {
		isAhead := direction*(s.start-text.window.Top.Row) > 0
		if isAhead && s.file.Within == "" && (direction == up || text.window.Below) {
			w.jumpedTo = &s
			*w.top(textPane) = screen.Position{Row: s.start}
			return
		}
	}
	w.reading = noPane
	*w.top(textPane) = screen.Position{}
	if direction == down {
		*w.top(textPane) = text.list.End(0)
	}
}

// followJump keeps that file at the top while those above it are loaded and grow.
func (w *Wizard) followJump() {
	for _, s := range w.spots[memoKey{pane: textPane}] {
		if w.jumpedTo != nil && s.file == w.jumpedTo.file {
			w.here().tops[textPane] = screen.Position{Row: s.start}
			return
		}
	}
}

func (w *Wizard) addJumpHint(f *footer, l *layout) {
	if w.overlay == noOverlay && !w.at.OnReview() && l.panes[textPane].window.Below && len(w.listedFiles()) > 1 {
		f.add(config.Anywhere, config.NextFile, "next file")
	}
}
