package wizard

import (
	"regexp"
	"slices"

	"github.com/parley/parley/internal/text/safe"
	"github.com/parley/parley/internal/tui/screen"
)

// This file shortens names in the middle, since those of screenshots differ at the end.

const (
	// rowsAroundPath are the header, a row each of text and list, the prompt with its caption, and the hints.
	rowsAroundPath = 7
	// shortestName is the least width to which a notice shortens a name.
	shortestName = 14
)

func (w *Wizard) withoutMiddle(name string, width int) string {
	name = safe.Line(name)
	if screen.Width(name) <= width {
		return name
	}
	room := max(width-screen.Width(w.glyphs.Ellipsis), 0)
	start := screen.Text(name, screen.Plain).Clip(room/3, "")
	end := []rune(name)
	end = end[max(len(end)-room, 0):]
	for screen.Width(string(end)) > room-start.Width() {
		end = end[1:]
	}
	return start.String() + w.glyphs.Ellipsis + string(end)
}

// fittedToPath is a notice for the path prompt, and the rows that it may take. Long names give way to the reason.
func (w *Wizard) fittedToPath(notice string) (fitted string, rows int) {
	rows = max(min(w.height-rowsAroundPath-len(w.remarks()), 2*maxNoticeRows), 1)
	fitted = notice
	for _, width := range []int{w.innerWidth(), 2 * shortestName, shortestName} {
		if len(screen.WrapText(fitted, screen.Plain, w.width-margin)) > rows {
			shorten := func(name string) string { return w.withoutMiddle(name, width) }
			fitted = regexp.MustCompile(`"[^"]*"|\S+`).ReplaceAllStringFunc(notice, shorten)
		}
	}
	return fitted, rows
}

// noticeCoversPage reports whether the path prompt's notice is too long for its rows. It then takes the question's place, and scrolls.
func (w *Wizard) noticeCoversPage() bool {
	if w.overlay != pathOverlay || w.notice == "" {
		return false
	}
	fitted, rows := w.fittedToPath(w.notice)
	return len(screen.WrapText(fitted, screen.Plain, w.width-margin)) > rows
}

// firstRows ends with an ellipsis if it leaves some out.
func (w *Wizard) firstRows(rows []screen.Line, limit int) []screen.Line {
	if len(rows) <= limit {
		return rows
	}
	last := screen.Join(rows[limit-1], screen.Text(w.glyphs.Ellipsis, screen.Dim))
	return append(slices.Clone(rows[:limit-1]), last.Clip(w.width-margin, w.glyphs.Ellipsis))
}
