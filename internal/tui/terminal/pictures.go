package terminal

import (
	"image"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/screen"
)

// replyEscapeWait replaces keys.EscapeWait while a reply is due, since a slow link may split it after its ESC.
const replyEscapeWait = 500 * time.Millisecond

func (t *Terminal) escapeWait() time.Duration {
	if t.painter.pictures.Awaited() > 0 {
		return replyEscapeWait
	}
	return keys.EscapeWait
}

// takeReplies reads until the replies to a query are in, so that none is left for the shell or the editor.
func (t *Terminal) takeReplies() {
	for t.painter.pictures.Awaited() > 0 {
		select {
		case data, open := <-t.input:
			if !open {
				return
			}
			t.miss(t.decoder.Feed(data))
		case <-time.After(t.painter.pictures.Awaited()):
		}
	}
}

// holesIn returns the holes that cross a row.
func holesIn(holes []image.Rectangle, y int) (crossing []image.Rectangle) {
	for _, hole := range holes {
		if hole.Min.Y <= y && y < hole.Max.Y {
			crossing = append(crossing, hole)
		}
	}
	return crossing
}

// renderAround returns what erases and draws a row from its first cell, but leaves its holes
// untouched. Each hole is one span of the line.
func renderAround(line screen.Line, holes []image.Rectangle, columns int, theme screen.Theme) string {
	var out strings.Builder
	first := 0 // This is the first span that has not been drawn.
	x := 0
	for i := range line {
		width := line[i : i+1].Width()
		for _, hole := range holes {
			if hole.Min.X != x || width == 0 {
				continue
			}
			if before := line[first:i]; before.Width() > 0 {
				out.WriteString(ansi.EraseCharacter(before.Width()))
				out.WriteString(theme.Render(before))
			}
			out.WriteString(ansi.CursorHorizontalAbsolute(hole.Max.X + 1))
			first = i + 1
		}
		x += width
	}
	// After a hole that reaches the edge, the cursor is still inside it.
	if line[:first].Width() < columns {
		out.WriteString(ansi.EraseLineRight)
	}
	out.WriteString(theme.Render(line[first:]))
	return out.String()
}
