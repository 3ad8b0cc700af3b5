package terminal

import (
	"image"

	"github.com/charmbracelet/x/ansi"

	"github.com/parley/parley/internal/tui/graphics"
	"github.com/parley/parley/internal/tui/screen"
)

// painter rewrites the rows that differ from the last frame. Each row is placed
// and cleared by itself, so a terminal that measures an emoji differently
// shifts only that row.
type painter struct {
	shown  []string // These are the rows on the screen, as rendered.
	known  bool     // With known, shown describes the whole screen.
	buffer []byte   // Every frame reuses the buffer.
	row    []byte   // Every row reuses this one, so that a row which stays the same allocates nothing.

	pictures graphics.Layer
}

// forget makes the next paint clear the screen and draw every row.
func (p *painter) forget() {
	p.shown = nil
	p.known = false
}

// paint returns the bytes that turn the last frame into this one. They are valid
// until the next call. size counts the screen's cells, and cell gives the pixels of one.
func (p *painter) paint(frame screen.Frame, theme screen.Theme, size image.Point, cell func() image.Point) []byte {
	out := append(p.buffer[:0], ansi.SetModeSynchronizedOutput+ansi.HideCursor...)
	if !p.known {
		out = append(out, p.pictures.Wipe()...)
	}
	pictures := p.pictures.Update(frame.Placements(), size.Y, cell)
	out = append(out, pictures.Output...)
	if pictures.Wiped {
		p.shown = nil
	}
	for y := range max(len(frame.Lines), len(p.shown)) {
		row := p.row[:0]
		holes := holesIn(pictures.Holes, y)
		if len(holes) > 0 {
			row = append(row, renderAround(frame.Lines[y], holes, size.X, theme)...)
		} else if y < len(frame.Lines) {
			row = theme.Append(row, frame.Lines[y])
		}
		p.row = row
		if y == len(p.shown) {
			p.shown = append(p.shown, "")
		}
		if string(row) != p.shown[y] {
			out = append(out, ansi.CursorPosition(1, y+1)...)
			if len(holes) == 0 {
				out = append(out, ansi.EraseEntireLine...)
			}
			out = append(out, row...)
			p.shown[y] = string(row)
		}
	}
	if frame.Caret != nil {
		out = append(out, ansi.CursorPosition(frame.Caret.X+1, frame.Caret.Y+1)...)
		out = append(out, ansi.ShowCursor...)
	}
	out = append(out, ansi.ResetModeSynchronizedOutput...)
	p.buffer = out
	p.known = true
	return out
}

// leave returns what takes the sharp pictures away. Leaving the alternate screen does not in every terminal.
func (p *painter) leave() string {
	if !p.pictures.Showing() {
		return ""
	}
	return string(p.pictures.Wipe())
}
