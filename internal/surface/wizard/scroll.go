package wizard

import (
	"github.com/parley/parley/internal/tui/screen"
)

const (
	up   = -1
	down = 1
)

// scrollPage pages through all there is to read, one pane after another.
func (w *Wizard) scrollPage(direction int) {
	if !w.noticeCoversPage() {
		w.notice = ""
	}
	l := w.arrange()
	switch id := w.nextToScroll(l, direction); {
	case id != noPane:
		w.scroll(l, id, direction*pageRows(&l.panes[id]))
	case w.field != nil:
		w.field.editor.Scroll(direction * pageRows(&l.panes[fieldPane]))
	case direction == up:
		w.reading = noPane
	}
}

// pageRows leaves one row of overlap, which a pinned prompt may be covering.
func pageRows(p *pane) int { return max(p.height-1, 1) }

// nextToScroll is the pane that a page key would move.
func (w *Wizard) nextToScroll(l *layout, direction int) paneID {
	id := w.reading
	if id == noPane && direction == down {
		id = textPane
	} else if id == noPane {
		id = detailsPane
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
	if w.at.OnReview() || !w.focusIsHeld(l) {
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
	if id == textPane && rows > 0 && w.promptCoversText(l) {
		rows = 0 // What the prompt has covered comes first.
	}
	w.notePaging(id)
	w.reading = id
	*w.top(id) = p.list.Move(p.window.Top, rows)
	p = &w.arrange().panes[id]
	switch {
	case id == listPane && !w.at.OnReview() && w.field == nil && !w.holding:
		w.focusItem(min(max(w.focusedItem(), p.window.Top.Item), p.window.At[len(p.window.At)-1].Item))
	case id == textPane && !p.window.Below && rows > 0:
		// Text that was read to its end stays there when its pane shrinks.
		*w.top(id) = p.list.End(0)
	}
}
