package inbox

import (
	"fmt"

	"github.com/parley/parley/internal/tui/screen"
)

// cursor is the focus in a list of forms, and the part of the list that is in view.
type cursor struct {
	focus int
	top   screen.Position
	rows  screen.Window // These are the rows as last drawn, for clicks.
}

// moveTo stops at the ends of a list of count forms.
func (c *cursor) moveTo(item, count int) { c.focus = max(min(item, count-1), 0) }

// click takes a row of those that were last drawn.
func (c *cursor) click(row, count int) {
	if row >= 0 && row < len(c.rows.At) {
		c.moveTo(c.rows.At[row].Item, count)
	}
}

// reveal returns the rows around the focus. The list must not be empty.
func (c *cursor) reveal(list screen.List, room int) []screen.Line {
	c.top = list.Reveal(c.top, c.focus, room)
	c.rows = list.Window(c.top, room)
	return c.rows.Rows
}

// inView counts the forms that were last drawn.
func (c *cursor) inView() int {
	if len(c.rows.At) == 0 {
		return 0
	}
	return c.rows.At[len(c.rows.At)-1].Item - c.rows.Top.Item + 1
}

// shownRange goes on from a count of the forms. It is "" if all of them are in view.
func (c *cursor) shownRange() string {
	if !c.rows.Above && !c.rows.Below {
		return ""
	}
	return fmt.Sprintf(", %d to %d shown", c.rows.Top.Item+1, c.rows.Top.Item+c.inView())
}
