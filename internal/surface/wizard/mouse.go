package wizard

import (
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/tui/keys"
)

func isMouse(event keys.Event) bool {
	return event.Name == keys.Click || event.Name == keys.WheelUp || event.Name == keys.WheelDown
}

// mouse scrolls the pane under the wheel and moves the focus to a click. It
// never chooses or submits.
func (w *Wizard) mouse(event keys.Event) {
	l := w.arrange()
	id := l.paneAt(event.X, event.Y)
	switch event.Name {
	case keys.Click:
		w.click(l, id, event)
	case keys.WheelUp:
		w.wheel(l, id, up)
	case keys.WheelDown:
		w.wheel(l, id, down)
	}
}

func (w *Wizard) wheel(l *layout, id paneID, direction int) {
	if id == fieldPane {
		l.field.editor.Scroll(direction * wheelRows)
		return
	}
	if window := l.panes[id].window; !window.Above && !window.Below {
		id = w.nextToScroll(l, direction)
	}
	if p := &l.panes[id]; p.window.Above || p.window.Below {
		w.scroll(l, id, direction*min(wheelRows, pageRows(p)))
	}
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
		if item := list.window.At[event.Y-list.y].Item; !w.at.OnReview() || item < len(w.sheet.Visible()) {
			w.field = nil
			w.here().paging = nil
			w.focusItem(item)
		}
	case id == fieldPane:
		if w.field == nil {
			w.openField(l.field.slot)
		}
	case w.at.OnReview() && w.field == nil && event.Y == l.tailY:
		w.focus(submitRow)
		if event.X < margin+len("> "+sendBackLabel) {
			w.focus(w.buttons()[0])
		}
	default:
		for _, tab := range l.tabs {
			if event.Y == tab.y && event.X >= tab.from && event.X < tab.to {
				w.goTo(sheet.Position{Page: tab.page})
			}
		}
	}
}
