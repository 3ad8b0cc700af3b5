package screen

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"strings"

	"github.com/parley/parley/internal/files/picture"
)

const (
	// halfBlock shows two pixels in one cell: the upper in its colour, and the lower in its background.
	halfBlock = "▀"
	// pixelsPerColumn is about half of a cell's width, so a picture grows to about twice its own size at most.
	pixelsPerColumn = 4
	// iconColumns is the size up to which each pixel of a tiny picture gets a column of its own.
	iconColumns = 16
)

// PictureSize is the cells that a picture takes within a bound. It keeps the picture's
// shape, for cells twice as tall as they are wide, and it is at least one cell.
func PictureSize(pixelWidth, pixelHeight, maxColumns, maxRows int) (columns, rows int) {
	width := float64(max(pixelWidth, 1))
	height := float64(max(pixelHeight, 1))
	iconScale := min(1, iconColumns/max(width, height))
	scale := max(1.0/pixelsPerColumn, iconScale)
	scale = min(scale, float64(maxColumns)/width, float64(2*maxRows)/height)
	return max(1, int(math.Round(width*scale))), max(1, int(math.Round(height*scale/2)))
}

// Picture is pixels laid out in cells. It never changes, so goroutines may share it.
type Picture struct {
	pixels  *image.RGBA
	columns int
	rows    []pictureRow
}

// NewPicture lays pixels out in cells, and keeps them, so the caller must not change them
// afterwards. It can be slow, so it must not run where a key would wait for it.
func NewPicture(pixels *image.RGBA, columns, rows int) *Picture {
	p := &Picture{pixels: onGround(pixels), columns: max(columns, 1), rows: make([]pictureRow, max(rows, 1))}
	coarse := picture.Scale(p.pixels, p.columns, 2*len(p.rows))
	for y := range p.rows {
		p.rows[y] = newPictureRow(p, y, coarse)
	}
	return p
}

// Pixels are the picture in full, with nothing transparent. They must not be changed.
func (p *Picture) Pixels() *image.RGBA { return p.pixels }

// Size is the cells that the picture takes.
func (p *Picture) Size() (columns, rows int) { return p.columns, len(p.rows) }

// Lines returns the picture as new lines of half blocks, which can be laid out like text.
func (p *Picture) Lines() []Line {
	text := strings.Repeat(halfBlock, p.columns)
	lines := make([]Line, len(p.rows))
	for y := range lines {
		lines[y] = Line{{Text: text, picture: &p.rows[y]}}
	}
	return lines
}

// onGround puts a picture with transparent parts on white, or on dark grey if it is very light
// itself. The terminal's own background could be the very colour of what is drawn.
func onGround(pixels *image.RGBA) *image.RGBA {
	if pixels.Opaque() {
		return pixels
	}
	ground := color.Gray{Y: 0xff}
	if isVeryLight(pixels) {
		ground = color.Gray{Y: 0x30}
	}
	flat := image.NewRGBA(pixels.Bounds())
	draw.Draw(flat, flat.Bounds(), image.NewUniform(ground), image.Point{}, draw.Src)
	draw.Draw(flat, flat.Bounds(), pixels, pixels.Bounds().Min, draw.Over)
	return flat
}

// isVeryLight judges the parts of a picture that are not transparent.
func isVeryLight(pixels *image.RGBA) bool {
	var light, cover float64
	for y := pixels.Rect.Min.Y; y < pixels.Rect.Max.Y; y++ {
		for x := pixels.Rect.Min.X; x < pixels.Rect.Max.X; x++ {
			pixel := pixels.RGBAAt(x, y)
			light += 0.3*float64(pixel.R) + 0.6*float64(pixel.G) + 0.1*float64(pixel.B)
			cover += float64(pixel.A)
		}
	}
	return light > 0.75*cover
}

// Placement is a rectangle of a picture that is visible in a frame.
type Placement struct {
	Picture *Picture
	Part    image.Rectangle // Part counts the picture's own cells.
	At      Point           // At is where the top left of Part is in the frame.
}

// Placements finds the visible parts of the frame's pictures.
func (f Frame) Placements() []Placement {
	var found []Placement
	for y, line := range f.Lines {
		for i, span := range line {
			if span.picture == nil || span.Text == "" {
				continue
			}
			left := int(span.column)
			part := image.Rect(left, span.picture.y, left+span.width(), span.picture.y+1)
			found = addRow(found, Placement{span.picture.of, part, Point{line[:i].Width(), y}})
		}
	}
	return found
}

// addRow adds one row to the placement that it continues, or else as a new one.
func addRow(placements []Placement, row Placement) []Placement {
	for i, above := range placements {
		next := above
		next.Part.Min.Y = above.Part.Max.Y
		next.Part.Max.Y++
		next.At.Y += above.Part.Dy()
		if next == row {
			placements[i].Part.Max.Y++
			return placements
		}
	}
	return append(placements, row)
}
