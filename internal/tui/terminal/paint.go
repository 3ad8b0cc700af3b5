package terminal

import (
	"github.com/charmbracelet/x/ansi"

	"github.com/parley/parley/internal/tui/screen"
)

// painter rewrites the rows that differ from the last frame. Each row is placed
// and cleared by itself, so a terminal that measures an emoji differently
// shifts only that row.
type painter struct {
	shown  []string // These are the rows on the screen, as rendered.
	known  bool     // With known, shown describes the whole screen.
	buffer []byte   // Every frame reuses the buffer.
}

// forget makes the next paint clear the screen and draw every row.
func (p *painter) forget() {
	p.shown = nil
	p.known = false
}

// paint returns the bytes that turn the last frame into this one. They are valid
// until the next call.
func (p *painter) paint(frame screen.Frame, theme screen.Theme) []byte {
	out := append(p.buffer[:0], ansi.SetModeSynchronizedOutput+ansi.HideCursor...)
	if !p.known {
		out = append(out, ansi.EraseEntireScreen...)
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
			out = append(out, ansi.CursorPosition(1, y+1)...)
			out = append(out, ansi.EraseEntireLine...)
			out = append(out, row...)
			p.shown[y] = row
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
