package graphics

import (
	"fmt"
	"hash/crc32"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

const (
	// kittyChunk is the most data that one sequence may carry.
	kittyChunk = 4096
	// kittyQuiet keeps the terminal from replying, even with an error.
	kittyQuiet = "q=2"
)

// kittyTransmit hands the terminal a PNG file in base 64, without showing it.
func kittyTransmit(id int, content []byte) string {
	var out strings.Builder
	header := fmt.Sprintf("a=t,f=100,i=%d,%s", id, kittyQuiet)
	for len(content) > kittyChunk {
		out.WriteString(ansi.KittyGraphics(content[:kittyChunk], header, "m=1"))
		content = content[kittyChunk:]
		header = kittyQuiet
	}
	out.WriteString(ansi.KittyGraphics(content, header, "m=0"))
	return out.String()
}

// placementID tells a placement from the others of its picture, on this frame and the next, by where it is and what it shows.
func placementID(d drawn) uint32 {
	return 1 + crc32.ChecksumIEEE(fmt.Append(nil, d.At, d.Part))>>2
}

// kittyPlace shows a part of a transmitted picture at the cursor, which stays where it is.
func kittyPlace(d drawn) string {
	columns, rows := d.Picture.Size()
	left := d.Part.Min.X * d.size.X / columns
	right := d.Part.Max.X * d.size.X / columns
	top := d.Part.Min.Y * d.size.Y / rows
	bottom := d.Part.Max.Y * d.size.Y / rows
	place := fmt.Sprintf("a=p,i=%d,p=%d,C=1", d.id, placementID(d))
	crop := fmt.Sprintf("x=%d,y=%d,w=%d,h=%d", left, top, max(right-left, 1), max(bottom-top, 1))
	cells := fmt.Sprintf("c=%d,r=%d", d.Part.Dx(), d.Part.Dy())
	return ansi.KittyGraphics(nil, place, crop, cells, kittyQuiet)
}

// kittyUnplace takes one placement off the screen, and leaves the picture's data in the terminal.
func kittyUnplace(d drawn) string {
	return ansi.KittyGraphics(nil, fmt.Sprintf("a=d,d=i,i=%d,p=%d", d.id, placementID(d)), kittyQuiet)
}

// kittyDelete removes a picture's placements and its data.
func kittyDelete(id int) string {
	return ansi.KittyGraphics(nil, fmt.Sprintf("a=d,d=I,i=%d", id), kittyQuiet)
}
