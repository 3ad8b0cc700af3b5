package wizard

import (
	"fmt"
	"strconv"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/tui/screen"
)

// tabSpot is where a tab was drawn, for clicks.
type tabSpot struct{ page, from, to, y int }

func (w *Wizard) header() ([]screen.Line, []tabSpot) {
	var rows []screen.Line
	if w.sheet.Form.Title != "" || w.opts.Origin != "" {
		rows = append(rows, w.titleRow())
	}
	bar, spots := w.tabBar(len(rows))
	if rows = append(rows, bar); w.roomy() {
		rows = append(rows, nil)
	}
	return rows, spots
}

func (w *Wizard) origin() screen.Line {
	room := max(w.width/3, w.width-2*margin-2-screen.Text(w.sheet.Form.Title, screen.Plain).Clip(w.width, "").Width())
	return screen.Text(w.opts.Origin, screen.Dim).Clip(room, w.glyphs.Ellipsis)
}

func (w *Wizard) titleRoom() int {
	room := w.width - 2*margin
	if w.opts.Origin != "" {
		room -= w.origin().Width() + 2
	}
	return max(room, 0)
}

func (w *Wizard) titleRow() screen.Line {
	title, origin := screen.Text(w.sheet.Form.Title, screen.Bold).Clip(w.titleRoom(), w.glyphs.Ellipsis), w.origin()
	return screen.Join(screen.Spaces(margin), title, screen.Spaces(w.width-2*margin-title.Width()-origin.Width()), origin)
}

func (w *Wizard) stateMark(q int) screen.Line {
	switch {
	case w.sheet.State(q) == answer.Skipped:
		return screen.Text(w.glyphs.Skipped, screen.Dim)
	case w.sheet.State(q) == answer.Unanswered:
		return screen.Text(w.glyphs.Open, screen.Plain)
	case w.sheet.Source(q) == answer.FromDefault:
		return screen.Text(w.glyphs.Default, screen.Green)
	}
	return screen.Text(w.glyphs.Answered, screen.Green)
}

// tabLabelRoom leaves space for a tab's mark and number and the counts at both ends.
func (w *Wizard) tabLabelRoom() int { return max(min(maxTabLabel, w.width-22), 1) }

func (w *Wizard) tab(page int) screen.Line {
	name := screen.Text("Review", screen.Plain)
	if page < w.sheet.Len() {
		label := markdown.Label(w.sheet.Question(page).Label, screen.Plain).Clip(w.tabLabelRoom(), w.glyphs.Ellipsis)
		number := strconv.Itoa(page + 1)
		if label.String() != "Q"+number {
			label = screen.Join(screen.Text(number+" ", screen.Plain), label)
		}
		name = screen.Join(w.stateMark(page), screen.Spaces(1), label)
	}
	if page != w.page {
		return screen.Join(screen.Spaces(1), name, screen.Spaces(1))
	}
	return screen.Text("["+name.String()+"]", screen.Accent|screen.Bold)
}

// tabBar grows outward from the current tab, and counts the tabs left out.
func (w *Wizard) tabBar(y int) (screen.Line, []tabSpot) {
	ends := func(first, last int) (left, right screen.Line) {
		if first > 0 {
			left = screen.Text(fmt.Sprintf("%s%d ", w.glyphs.Left, first), screen.Dim)
		}
		if hidden := len(w.pages) - 1 - last; hidden > 0 {
			right = screen.Text(fmt.Sprintf(" %d%s", hidden, w.glyphs.Right), screen.Dim)
		}
		return left, right
	}
	first, last, used := w.page, w.page, w.tab(w.page).Width()
	grow := func(page int) bool {
		if page < 0 || page >= len(w.pages) {
			return false
		}
		left, right := ends(min(first, page), max(last, page))
		width := w.tab(page).Width() + 1
		if used+width+left.Width()+right.Width() > w.width-margin {
			return false
		}
		first, last, used = min(first, page), max(last, page), used+width
		return true
	}
	for grew := true; grew; {
		grew = grow(last + 1)
		grew = grow(first-1) || grew
	}
	left, right := ends(first, last)
	bar := screen.Join(screen.Spaces(margin), left)
	var spots []tabSpot
	for page := first; page <= last; page++ {
		if page > first {
			bar = screen.Join(bar, screen.Spaces(1))
		}
		from := bar.Width()
		bar = screen.Join(bar, w.tab(page))
		spots = append(spots, tabSpot{page, from, bar.Width(), y})
	}
	return screen.Join(bar, right), spots
}
