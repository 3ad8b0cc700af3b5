package wizard

import (
	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/screen"
)

const (
	up   = -1
	down = 1
)

// scrollKey pages through all there is to read, one pane after another.
func (w *Wizard) scrollKey(event keys.Event) bool {
	direction := map[string]int{"pgup": up, "shift+up": up, "pgdown": down, "shift+down": down}[event.Name]
	if w.field == nil && w.filter == nil && direction == 0 {
		direction = map[string]int{"[": up, "]": down}[event.Name]
	}
	if direction == 0 {
		return false
	}
	w.notice = ""
	l := w.arrange()
	switch id := w.nextToScroll(l, direction); {
	case id != noPane:
		w.scroll(l, id, direction*pageRows(&l.panes[id]))
	case w.field != nil:
		w.field.editor.Scroll(direction * pageRows(&l.panes[fieldPane]))
	case direction == up:
		w.reading = noPane
	}
	return true
}

// pageRows leaves one row of overlap, which a pinned prompt may be covering.
func pageRows(p *pane) int { return max(p.height-1, 1) }

// nextToScroll is the pane that a page key would move.
func (w *Wizard) nextToScroll(l *layout, direction int) paneID {
	id := w.reading
	if id == noPane {
		id = map[int]paneID{down: textPane, up: detailsPane}[direction]
	}
	for ; id >= textPane && id <= detailsPane; id += paneID(direction) {
		window := &l.panes[id].window
		more := direction == down && window.Below || direction == up && window.Above
		if more && (id != listPane || w.listTakesPageKeys(l, direction)) {
			return id
		}
	}
	return noPane
}

// listTakesPageKeys keeps the focus still where it has details to page through
// or a field is open: the list then moves only to show the rest of that option.
func (w *Wizard) listTakesPageKeys(l *layout, direction int) bool {
	if w.onReview() || !w.focusIsHeld(l) {
		return true
	}
	list := &l.panes[listPane]
	if direction == up {
		return (screen.Position{Item: w.focusedItem()}).Before(list.window.Top)
	}
	return list.window.At[len(list.window.At)-1].Before(list.list.End(w.focusedItem()))
}

func (w *Wizard) focusIsHeld(l *layout) bool { return l.panes[detailsPane].want > 0 || w.field != nil }

func (w *Wizard) scroll(l *layout, id paneID, rows int) {
	p := &l.panes[id]
	if p.list.Count == 0 {
		return
	}
	w.reading, *w.top(id) = id, p.list.Move(p.window.Top, rows)
	p = &w.arrange().panes[id]
	switch {
	case id == listPane && !w.onReview() && w.field == nil:
		w.focusItem(min(max(w.focusedItem(), p.window.Top.Item), p.window.At[len(p.window.At)-1].Item))
	case id == textPane && !p.window.Below && rows > 0:
		// Text that was read to its end stays there when its pane shrinks.
		*w.top(id) = p.list.End(0)
	}
}

// mouse scrolls the pane under the wheel and moves the focus to a click. It
// never chooses or submits.
func (w *Wizard) mouse(event keys.Event) bool {
	direction := map[string]int{keys.WheelUp: up, keys.WheelDown: down}[event.Name]
	if direction == 0 && event.Name != keys.Click {
		return false
	}
	l := w.arrange()
	id := l.paneAt(event.X, event.Y)
	if direction == 0 {
		w.click(l, id, event)
		return true
	}
	if id == fieldPane {
		l.field.editor.Scroll(direction * wheelRows)
		return true
	}
	if window := l.panes[id].window; !window.Above && !window.Below {
		id = w.nextToScroll(l, direction)
	}
	if p := &l.panes[id]; p.window.Above || p.window.Below {
		w.scroll(l, id, direction*min(wheelRows, pageRows(p)))
	}
	return true
}

func (l *layout) paneAt(x, y int) paneID {
	for id := fieldPane; id > noPane; id-- {
		if p := &l.panes[id]; p.want > 0 && y >= p.y && y < p.y+p.height && x >= p.x-margin {
			return id
		}
	}
	return noPane
}

func (w *Wizard) click(l *layout, id paneID, event keys.Event) {
	list := &l.panes[listPane]
	switch {
	case w.overlay != noOverlay:
	case id == listPane && event.Y-list.y < len(list.window.At):
		if item := list.window.At[event.Y-list.y].Item; !w.onReview() || item < w.sheet.Len() {
			w.field = nil
			w.focusItem(item)
		}
	case id == fieldPane:
		w.field = l.field
	case w.onReview() && w.field == nil && event.Y == l.tailY:
		w.focus(submitRow)
	default:
		for _, tab := range l.tabs {
			if event.Y == tab.y && event.X >= tab.from && event.X < tab.to {
				w.goTo(tab.page)
			}
		}
	}
}
