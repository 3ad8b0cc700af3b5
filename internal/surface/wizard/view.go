package wizard

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parley/parley/internal/tui/screen"
)

// View draws the wizard within a size. Its cost follows the rows on screen.
func (w *Wizard) View(width, height int) screen.Frame {
	width = max(width, 0)
	height = max(height, 0)
	if width != w.width || height != w.height {
		w.width, w.height = width, height
		w.tallest = 0
		clear(w.memo)
	}
	l := w.arrange()
	w.glance.drawn = true
	w.wantFiles(l)
	w.noteFilesInView(l)
	if w.opts.Inline {
		w.tallest = max(w.tallest, l.bottom+len(l.footer))
		height = min(height, w.tallest)
	}
	frame := screen.Frame{Lines: make([]screen.Line, max(height, l.bottom+len(l.footer)))}
	copy(frame.Lines, l.header)
	w.pinPrompt(l)
	if l.field != nil {
		w.fillField(l, &frame)
	}
	for id := textPane; id < paneCount; id++ {
		if l.panes[id].want > 0 {
			w.drawPane(l, id, frame.Lines)
		}
	}
	if list := &l.panes[listPane]; w.leadRows(l)[listPane] > 0 {
		row, column := w.filterRow(list.width)
		frame.Lines[list.y-1] = w.inset(row)
		frame.Caret = &screen.Point{X: margin + column, Y: list.y - 1}
	}
	for i, row := range l.tail {
		frame.Lines[l.tailY+i] = w.inset(row)
	}
	for i, row := range l.footer {
		frame.Lines[len(frame.Lines)-len(l.footer)+i] = w.inset(row)
	}
	return frame.Clipped(width, height)
}

// SetInline switches between taking only the rows needed and taking them all.
func (w *Wizard) SetInline(inline bool) { w.opts.Inline = inline }

func (w *Wizard) inset(row screen.Line) screen.Line {
	return screen.Join(screen.Spaces(margin), row.Clip(max(w.width-margin, 0), w.glyphs.Ellipsis))
}

// pinPrompt shows the start of a prompt that long context has pushed out of view.
func (w *Wizard) pinPrompt(l *layout) {
	text := &l.panes[textPane]
	if w.promptCoversText(l) {
		rows := text.list.Item(0)[l.promptRow:]
		copy(text.window.Rows, rows)
		return
	}
	if last := len(text.window.Rows) - 1; last > 0 && text.window.At[last].Row < l.promptRow {
		prompt := screen.Join(text.list.Item(0)[l.promptRow], screen.Text(" "+w.glyphs.Ellipsis, screen.Dim))
		text.window.Rows[last] = prompt.Clip(text.width, w.glyphs.Ellipsis)
	}
}

// promptCoversText holds where the rows are too few for anything but the prompt, until the person scrolls.
func (w *Wizard) promptCoversText(l *layout) bool {
	text := &l.panes[textPane]
	fillsPane := text.list.Count > 0 && len(text.list.Item(0))-l.promptRow >= text.height
	return text.height <= promptOnlyRows && text.window.Top.Row < l.promptRow && fillsPane && w.reading != textPane
}

func (w *Wizard) fillField(l *layout, frame *screen.Frame) {
	p := &l.panes[fieldPane]
	var caret screen.Point
	p.window, caret = l.field.editor.View(p.height)
	if hint := w.placeholder(l.field, p.width-2); hint != nil {
		p.window.Rows = hint[:1]
	}
	if l.caption != nil {
		frame.Lines[p.y-1] = w.inset(l.caption)
	}
	if w.field != nil && w.overlay == noOverlay || w.overlay == pathOverlay {
		frame.Caret = &screen.Point{X: p.x + 2 + caret.X, Y: p.y + caret.Y}
	}
}

func (w *Wizard) drawPane(l *layout, id paneID, lines []screen.Line) {
	p := &l.panes[id]
	blank := screen.Spaces(p.x)
	place := func(y int, row screen.Line) {
		left := blank
		if len(lines[y]) > 0 {
			left = lines[y].Pad(p.x)
		}
		lines[y] = w.joinedAt(y, left, row)
	}
	for y := range p.height {
		var row screen.Line
		if id == fieldPane && (w.field != nil || w.path != nil) {
			row = screen.Text(w.glyphs.Bar+" ", screen.Accent|screen.Bold)
		} else if id == fieldPane || id == detailsPane && (l.beside || y < len(p.window.Rows)) {
			row = screen.Text(w.glyphs.Bar+" ", screen.Dim)
		}
		if y < len(p.window.Rows) && row == nil {
			row = p.window.Rows[y].Clip(p.width, "")
		} else if y < len(p.window.Rows) {
			row = screen.Join(row, p.window.Rows[y]).Clip(p.width, "")
		}
		if arrow := w.arrow(p, y); arrow != "" {
			row = screen.Join(row.Pad(p.width+1), screen.Text(arrow, screen.Accent|screen.Bold))
		}
		place(p.y+y, row)
	}
	if sign := w.moreSign(l, id); sign != "" && w.roomy() {
		row := screen.Text(sign, screen.Dim).Clip(p.width+gutter, "")
		place(p.y+p.height, screen.Join(screen.Spaces(p.width+gutter-row.Width()), row))
	}
}

// joinedAt is screen.Join for a row of the screen. It gives the last frame's line again if that is the same, as most are.
func (w *Wizard) joinedAt(y int, left, right screen.Line) screen.Line {
	for len(w.joined) <= y {
		w.joined = append(w.joined, nil)
	}
	last := w.joined[y]
	if len(last) < len(left) || !slices.Equal(last[:len(left)], left) || !slices.Equal(last[len(left):], right) {
		w.joined[y] = screen.Join(left, right)
	}
	return w.joined[y]
}

func (w *Wizard) arrow(p *pane, y int) string {
	switch {
	case y == p.height-1 && p.window.Below:
		return w.glyphs.Down
	case y == 0 && p.window.Above:
		return w.glyphs.Up
	}
	return ""
}

// moreSign says in words how much of a pane is out of view, and the key for it.
func (w *Wizard) moreSign(l *layout, id paneID) string {
	p := &l.panes[id]
	if id == fieldPane || !p.window.Above && !p.window.Below {
		return ""
	}
	first, last := p.window.Top, p.window.At[len(p.window.At)-1]
	above, below := first.Row, p.list.End(0).Row-last.Row
	if id == listPane {
		above, below = first.Item, p.list.Count-1-last.Item
	}
	describe := func(count, direction int, where string) string {
		part := "more " + where
		if count > 0 {
			part = fmt.Sprintf("%d %s", count, part)
		}
		if w.nextToScroll(l, direction) == id && p.width >= wideWidth/2 {
			part += " (" + w.scrollKeyName(direction) + ")"
		}
		return part
	}
	var parts []string
	if p.window.Above {
		parts = append(parts, describe(above, up, "above"))
	}
	if p.window.Below {
		parts = append(parts, describe(below, down, "below"))
	}
	return strings.Join(parts, " "+w.glyphs.Dot+" ")
}

// noticeRows starts with the warning, which no key takes away.
func (w *Wizard) noticeRows() []screen.Line {
	message := w.notice
	if message == "" && w.onHiddenPage() {
		message = hiddenNotice
	}
	if w.confirming() {
		message = w.confirmQuestion()
	}
	rows := func(text string, style screen.Style, limit int) []screen.Line {
		if text == "" {
			return nil
		}
		wrapped := screen.WrapText(text, style|screen.Bold, w.width-margin)
		return w.firstRows(wrapped, limit)
	}
	if w.noticeCoversPage() {
		message = ""
	}
	messageRows := maxNoticeRows
	if w.overlay == pathOverlay {
		message, messageRows = w.fittedToPath(message)
	}
	warningRows := 2
	if w.roomy() {
		warningRows = maxNoticeRows
	}
	return append(rows(w.warning(), screen.Red, warningRows), rows(message, screen.Yellow, messageRows)...)
}
