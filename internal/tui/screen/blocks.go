package screen

import (
	"image"
	"image/color"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// pictureRow is one row of a picture's cells. It is rendered beforehand, since every frame needs it.
type pictureRow struct {
	of                  *Picture
	y                   int
	upper, lower        []color.RGBA
	trueColour, indexed string
}

// newPictureRow takes its cells from the picture scaled to two pixels a cell.
func newPictureRow(of *Picture, y int, coarse *image.RGBA) pictureRow {
	row := pictureRow{of: of, y: y}
	for x := range of.columns {
		row.upper = append(row.upper, coarse.RGBAAt(x, 2*y))
		row.lower = append(row.lower, coarse.RGBAAt(x, 2*y+1))
	}
	row.trueColour = row.blocks(0, of.columns, true)
	row.indexed = row.blocks(0, of.columns, false)
	return row
}

// blocks renders some of the row's cells, and leaves the terminal in the colours of the last.
func (r *pictureRow) blocks(from, to int, trueColour bool) string {
	var out strings.Builder
	var foreground, background ansi.Color
	for x := from; x < to; x++ {
		upper := terminalColour(r.upper[x], trueColour)
		lower := terminalColour(r.lower[x], trueColour)
		var change ansi.Style
		if upper != foreground {
			change = change.ForegroundColor(upper)
		}
		if lower != background {
			change = change.BackgroundColor(lower)
		}
		if len(change) > 0 {
			out.WriteString(change.String())
		}
		out.WriteString(halfBlock)
		foreground = upper
		background = lower
	}
	return out.String()
}

func terminalColour(pixel color.RGBA, trueColour bool) ansi.Color {
	pixel.A = 0xff
	if trueColour {
		return ansi.RGBColor{R: pixel.R, G: pixel.G, B: pixel.B}
	}
	return ansi.Convert256(pixel)
}

// DrawsPictures reports whether a picture's lines would show anything.
func (t Theme) DrawsPictures() bool { return t.SharpPictures || t.drawsBlocks() }

func (t Theme) drawsBlocks() bool { return !t.NoColour && !t.ASCII && !t.NoPictures }

// renderPicture renders a span of a picture, from the plain style.
func (t Theme) renderPicture(span Span) string {
	row := span.picture
	switch from := int(span.column); {
	case !t.drawsBlocks():
		return strings.Repeat(" ", span.width())
	case span.width() < row.of.columns:
		return row.blocks(from, from+span.width(), t.TrueColour)
	case t.TrueColour:
		return row.trueColour
	}
	return row.indexed
}
