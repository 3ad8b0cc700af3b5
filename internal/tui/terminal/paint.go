package terminal

import (
	"fmt"

	"github.com/parley/parley/internal/tui/screen"
)

// painter rewrites the rows that differ from the last frame. Each row is placed
// and cleared by itself, so a terminal that measures an emoji differently
// shifts only that row.
type painter struct {
	shown  []string
	known  bool
	buffer []byte
}

func (p *painter) forget() { p.shown, p.known = nil, false }

func (p *painter) paint(frame screen.Frame, theme screen.Theme) []byte {
	out := append(p.buffer[:0], "\x1b[?2026h\x1b[?25l"...)
	if !p.known {
		out = append(out, "\x1b[2J"...)
	}
	for y := range max(len(frame.Lines), len(p.shown)) {
		row := ""
		if y < len(frame.Lines) {
			row = theme.Render(frame.Lines[y])
		}
		if y == len(p.shown) {
			p.shown = append(p.shown, "")
		}
		if row != p.shown[y] {
			out = fmt.Appendf(out, "\x1b[%dH\x1b[2K%s", y+1, row)
			p.shown[y] = row
		}
	}
	if frame.Caret != nil {
		out = fmt.Appendf(out, "\x1b[%d;%dH\x1b[?25h", frame.Caret.Y+1, frame.Caret.X+1)
	}
	p.buffer, p.known = append(out, "\x1b[?2026l"...), true
	return p.buffer
}
