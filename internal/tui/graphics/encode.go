package graphics

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/png"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/ansi/iterm2"
	"github.com/charmbracelet/x/ansi/sixel"
	"golang.org/x/image/draw"

	"github.com/parley/parley/internal/files/picture"
	"github.com/parley/parley/internal/tui/screen"
)

const (
	// maxBytes bounds one picture's sequence, because the next frame waits until it is written.
	maxBytes       = 1_000_000
	maxRemoteBytes = 250_000
	// maxSide bounds a picture's width and height in pixels. xterm cuts off what is past its own bound.
	maxSide      = 4096
	xtermMaxSide = 1000
	// maxCoarseness is how many times less detail a picture may get, before half blocks are as good.
	maxCoarseness = 6
	// sixelBand is how many rows of pixels a sixel holds. Part of a band could spill into the next line of text.
	sixelBand = 6
)

// target is the terminal for which a picture is encoded.
type target struct {
	protocol protocol
	cell     image.Point // This counts pixels.
	maxSide  int
	maxBytes int
}

// job names one encoding of a picture.
type job struct {
	target
	picture *screen.Picture
	part    image.Rectangle // This counts cells.
}

// jobFor names what a placement needs. kitty crops by itself, so it gets the whole picture.
func jobFor(placement screen.Placement, to target) job {
	if to.protocol == kitty {
		columns, rows := placement.Picture.Size()
		return job{to, placement.Picture, image.Rect(0, 0, columns, rows)}
	}
	return job{to, placement.Picture, placement.Part}
}

// encoded is a job's outcome.
type encoded struct {
	job      job
	sequence string      // This is empty if the picture has to stay in half blocks.
	size     image.Point // This counts the pixels that were encoded.
	id       int         // kitty knows the picture by this number.
}

// encode gives up detail until the sequence is within its bound. It is slow.
func (j job) encode(id int) encoded {
	canvas := j.canvas()
	if canvas.Rect.Empty() {
		return encoded{job: j}
	}
	for coarseness := 1; coarseness <= maxCoarseness; coarseness += (coarseness + 1) / 2 {
		pixels := canvas
		if coarseness > 1 {
			size := canvas.Rect.Size().Div(coarseness)
			pixels = picture.Scale(canvas, max(size.X, 1), max(size.Y, 1))
		}
		var sequence string
		switch j.protocol {
		case kitty:
			sequence = kittyTransmit(id, asPNG(pixels))
		case iterm:
			sequence = itermSequence(asPNG(pixels), j.part.Size())
		default:
			sequence = sixelSequence(pixels, canvas.Rect.Size())
		}
		if len(sequence) <= j.maxBytes {
			return encoded{job: j, sequence: sequence, size: pixels.Rect.Size(), id: id}
		}
	}
	return encoded{job: j}
}

// canvas is the pixels of the job's cells. The picture keeps its shape whatever the shape
// of a cell, so a margin at the right or the bottom may be transparent, or for sixels left out.
func (j job) canvas() *image.RGBA {
	columns, rows := j.picture.Size()
	if j.protocol == kitty && rows*j.cell.Y > j.maxSide {
		// kitty stretches what it gets over the cells, so a tall picture is sent as if they were smaller.
		height := max(j.maxSide/rows, 1)
		j.cell = image.Pt(max((j.cell.X*height+j.cell.Y/2)/j.cell.Y, 1), height)
	}
	room := image.Pt(min(columns*j.cell.X, j.maxSide), min(rows*j.cell.Y, j.maxSide))
	if rows > columns && j.part.Dy() < rows && j.part.Dy()*j.cell.Y <= j.maxSide {
		room.Y = rows * j.cell.Y // Of a tall picture that scrolls, only the part in view has to be within the bound.
	}
	if j.protocol == sixels {
		room.Y -= room.Y % sixelBand
	}
	whole := fitted(j.picture.Pixels(), room)
	visible := image.Rect(j.part.Min.X*j.cell.X, j.part.Min.Y*j.cell.Y, j.part.Max.X*j.cell.X, j.part.Max.Y*j.cell.Y)
	if j.protocol == sixels {
		visible.Max.Y -= visible.Dy() % sixelBand
		visible = visible.Intersect(whole.Rect)
	}
	canvas := image.NewRGBA(image.Rectangle{Max: visible.Size()})
	draw.Draw(canvas, canvas.Rect, whole, visible.Min, draw.Src)
	return canvas
}

// fitted scales pixels up or down to the largest size of their shape that has room.
func fitted(pixels *image.RGBA, room image.Point) *image.RGBA {
	size := pixels.Rect.Size()
	width := min(room.X, size.X*room.Y/size.Y)
	height := min(room.Y, size.Y*room.X/size.X)
	return picture.Scale(pixels, max(width, 1), max(height, 1))
}

// asPNG returns pixels as a PNG file in base 64.
func asPNG(pixels *image.RGBA) []byte {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	_ = encoder.Encode(&file, pixels) // Only an empty picture can fail.
	return base64.StdEncoding.AppendEncode(nil, file.Bytes())
}

func itermSequence(content []byte, cells image.Point) string {
	return ansi.ITerm2(iterm2.File{
		Inline:            true,
		Width:             iterm2.Cells(cells.X),
		Height:            iterm2.Cells(cells.Y),
		IgnoreAspectRatio: true,
		Content:           content,
	})
}

// sixelSequence draws pixels in a size. No terminal scales sixels, so coarse
// pixels are repeated, which the encoding makes short.
func sixelSequence(pixels *image.RGBA, size image.Point) string {
	full := image.NewRGBA(image.Rectangle{Max: size})
	draw.NearestNeighbor.Scale(full, full.Rect, pixels, pixels.Rect, draw.Src, nil)
	var payload bytes.Buffer
	_ = new(sixel.Encoder).Encode(&payload, full) // A buffer takes every write.
	// A line break after the last band could scroll the screen.
	bands := bytes.TrimSuffix(payload.Bytes(), []byte{sixel.LineBreak})
	const keepBackground = 1
	return ansi.SixelGraphics(0, keepBackground, 0, bands)
}
