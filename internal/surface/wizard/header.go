package wizard

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/tui/screen"
)

// tabSpot is where a tab was drawn, for clicks.
type tabSpot struct{ page, from, to, y int }

func (w *Wizard) header() ([]screen.Line, []tabSpot) {
	var rows []screen.Line
	if w.title != "" || w.opts.Origin != "" {
		rows = append(rows, w.titleRow())
	}
	bar, spots := w.rememberedTabBar(len(rows))
	rows = append(rows, bar)
	if w.roomy() {
		rows = append(rows, nil)
	}
	return rows, spots
}

func (w *Wizard) origin() screen.Line {
	room := max(w.width/3, w.width-2*margin-2-screen.Text(w.title, screen.Plain).Clip(w.width, "").Width())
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
	title := screen.Text(w.title, screen.Bold).Clip(w.titleRoom(), w.glyphs.Ellipsis)
	origin := w.origin()
	return screen.Join(screen.Spaces(margin), title, screen.Spaces(w.width-2*margin-title.Width()-origin.Width()), origin)
}

func (w *Wizard) stateMark(page sheet.Page) screen.Line {
	switch {
	case page.State == answer.Skipped:
		return screen.Text(w.glyphs.Skipped, screen.Dim)
	case page.State == answer.Unanswered:
		return screen.Text(w.glyphs.Open, screen.Plain)
	case page.Source == answer.FromDefault:
		return screen.Text(w.glyphs.Default, screen.Green)
	}
	return screen.Text(w.glyphs.Answered, screen.Green)
}

// tabLabelRoom leaves space for a tab's mark and number and the counts at both ends.
func (w *Wizard) tabLabelRoom() int { return max(min(maxTabLabel, w.width-22), 1) }

// tab draws the tab of a question or of the review.
func (w *Wizard) tab(q int) screen.Line {
	name := screen.Text(sheet.ReviewTitle, screen.Plain)
	if !w.sheet.Shows(q) {
		name = screen.Text(sheet.HiddenHeading, screen.Plain)
	} else if q != sheet.ReviewPage {
		page := w.sheet.Page(q)
		label := markdown.Label(page.Label, screen.Plain).Clip(w.tabLabelRoom(), w.glyphs.Ellipsis)
		if page.HasOwnLabel() {
			label = screen.Join(screen.Text(strconv.Itoa(page.Number)+" ", screen.Plain), label)
		}
		name = screen.Join(w.stateMark(page), screen.Spaces(1), label)
		if page.Mark != "" {
			name = screen.Join(name, screen.Text(changeSign, changeStyle))
		}
	}
	if q != w.at.Page {
		return screen.Join(screen.Spaces(1), name, screen.Spaces(1))
	}
	return screen.Text("["+name.String()+"]", screen.Accent|screen.Bold)
}

// drawnTabs is a tab bar, with all that it depends on.
type drawnTabs struct {
	revision, page, width, y int

	bar   screen.Line
	spots []tabSpot
}

// rememberedTabBar is tabBar, which took a third of each frame, though most keys leave it as it is.
func (w *Wizard) rememberedTabBar(y int) (screen.Line, []tabSpot) {
	last := &w.tabs
	if last.bar == nil || last.revision != w.sheet.Revision() || last.page != w.at.Page || last.width != w.width || last.y != y {
		*last = drawnTabs{revision: w.sheet.Revision(), page: w.at.Page, width: w.width, y: y}
		last.bar, last.spots = w.tabBar(y)
	}
	return last.bar, last.spots
}

// tabBar draws the tabs that fit, and says where each one is.
func (w *Wizard) tabBar(y int) (screen.Line, []tabSpot) {
	pages := w.tabbedPages()
	first, last := w.tabsThatFit(pages)
	left, right := w.hiddenTabs(first, len(pages)-1-last)
	bar := screen.Join(screen.Spaces(margin), left)
	var spots []tabSpot
	for i, page := range pages[first : last+1] {
		if i > 0 {
			bar = screen.Join(bar, screen.Spaces(1))
		}
		from := bar.Width()
		bar = screen.Join(bar, w.tab(page))
		spots = append(spots, tabSpot{page: page, from: from, to: bar.Width(), y: y})
	}
	return screen.Join(bar, right), spots
}

// tabsThatFit grows a range of pages outward from the one in view, a tab on each side in turn.
func (w *Wizard) tabsThatFit(pages []int) (first, last int) {
	first = slices.Index(pages, w.at.Page)
	last = first
	used := w.tab(w.at.Page).Width()
	grow := func(index int) bool {
		if index < 0 || index >= len(pages) {
			return false
		}
		left, right := w.hiddenTabs(min(first, index), len(pages)-1-max(last, index))
		width := w.tab(pages[index]).Width() + 1
		if used+width+left.Width()+right.Width() > w.width-margin {
			return false
		}
		first = min(first, index)
		last = max(last, index)
		used += width
		return true
	}
	for {
		grewRight := grow(last + 1)
		grewLeft := grow(first - 1)
		if !grewRight && !grewLeft {
			return first, last
		}
	}
}

// hiddenTabs draws the counts of the tabs that are left out at each end.
func (w *Wizard) hiddenTabs(before, after int) (left, right screen.Line) {
	if before > 0 {
		left = screen.Text(fmt.Sprintf("%s%d ", w.glyphs.Left, before), screen.Dim)
	}
	if after > 0 {
		right = screen.Text(fmt.Sprintf(" %d%s", after, w.glyphs.Right), screen.Dim)
	}
	return left, right
}

// SetOrigin changes what the heading says of the asker.
func (w *Wizard) SetOrigin(origin string) { w.opts.Origin = origin }
