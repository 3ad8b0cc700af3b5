// Package film turns the screens of an emulated terminal into an animated SVG.
package film

import (
	"fmt"
	"html"
	"slices"
	"strings"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
)

// These sizes are in pixels.
const (
	cellWidth     = 9
	cellHeight    = 19
	padding       = 14
	captionHeight = 40
)

// Film is a series of screens of one size. Its zero value is empty.
type Film struct {
	width, height int
	rows          []string // Each different row is drawn once, and the frames refer to it.
	frames        []frame
	length        time.Duration
}

type frame struct {
	start   time.Duration
	rows    []int // These index Film.rows, from the top of the screen.
	caption string
}

// Add films the screen as it is now. It will be shown for the given time, above a caption.
func (f *Film) Add(screen *vt.Emulator, caption string, stay time.Duration) {
	f.width = screen.Width()*cellWidth + 2*padding
	f.height = screen.Height()*cellHeight + 2*padding + captionHeight
	added := frame{start: f.length, caption: caption}
	for y := range screen.Height() {
		row := drawRow(screen, y)
		if !slices.Contains(f.rows, row) {
			f.rows = append(f.rows, row)
		}
		added.rows = append(added.rows, slices.Index(f.rows, row))
	}
	f.frames = append(f.frames, added)
	f.length += stay
}

// SVG draws the frames side by side, and moves from each to the next in a loop.
// A reader who has asked for less motion sees only the first.
func (f *Film) SVG() string {
	var out strings.Builder
	const font = `font-family="ui-monospace,Menlo,Consolas,DejaVu Sans Mono,monospace" font-size="15"`
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" %s fill="#d5d9e8">`+"\n", f.width, f.height, font)
	f.writeAnimation(&out)
	out.WriteString(`<rect width="100%" height="100%" rx="8" fill="#1a1b26"/>` + "\n")
	fmt.Fprintf(&out, `<path d="M0 %dH%d" stroke="#414868"/>`+"\n<defs>\n", f.height-captionHeight, f.width)
	for i, row := range f.rows {
		fmt.Fprintf(&out, `<g id="r%d">%s</g>`+"\n", i, row)
	}
	out.WriteString("</defs>\n" + `<svg><g id="film">` + "\n")
	for i, shown := range f.frames {
		fmt.Fprintf(&out, `<g transform="translate(%d)">`, i*f.width)
		for y, row := range shown.rows {
			fmt.Fprintf(&out, `<use href="#r%d" y="%d"/>`, row, padding+(y+1)*cellHeight-5)
		}
		const caption = `<text x="%d" y="%d" text-anchor="middle" font-family="sans-serif" font-size="17">%s</text></g>` + "\n"
		fmt.Fprintf(&out, caption, f.width/2, f.height-padding, html.EscapeString(shown.caption))
	}
	out.WriteString("</g></svg>\n</svg>\n")
	return out.String()
}

func (f *Film) writeAnimation(out *strings.Builder) {
	out.WriteString("<style>\n@keyframes play {\n")
	for i, shown := range f.frames {
		percent := 100 * shown.start.Seconds() / f.length.Seconds()
		fmt.Fprintf(out, "%.2f%% { transform: translateX(%dpx) }\n", percent, -i*f.width)
	}
	const loop = "}\n@media (prefers-reduced-motion: no-preference) { #film { animation: play %dms step-end infinite } }\n</style>\n"
	fmt.Fprintf(out, loop, f.length.Milliseconds())
}

// drawRow makes one text element of each run of visible cells in one style.
// Each cell has its own position, so the columns hold in any font.
func drawRow(screen *vt.Emulator, y int) string {
	var out strings.Builder
	for x := 0; x < screen.Width(); {
		style := screen.CellAt(x, y).Style
		var text string
		var columns []string
		for ; x < screen.Width() && continuesRun(screen.CellAt(x, y), style); x++ {
			text += screen.CellAt(x, y).Content
			columns = append(columns, fmt.Sprint(padding+x*cellWidth))
		}
		if text == "" {
			x++
			continue
		}
		fmt.Fprintf(&out, `<text x="%s"%s>%s</text>`, strings.Join(columns, " "), attributes(style), html.EscapeString(text))
	}
	return out.String()
}

func continuesRun(cell *uv.Cell, style uv.Style) bool {
	return cell.Content != " " && cell.Style.Equal(&style)
}

var palette = map[ansi.BasicColor]string{1: "#f7768e", 2: "#9ece6a", 3: "#e0af68", 4: "#7aa2f7", 5: "#bb9af7", 6: "#7dcfff"}

func attributes(style uv.Style) (out string) {
	if colour, ok := style.Fg.(ansi.BasicColor); ok {
		out += ` fill="` + palette[colour] + `"`
	}
	if style.Attrs&uv.AttrBold != 0 {
		out += ` font-weight="bold"`
	}
	if style.Attrs&uv.AttrFaint != 0 {
		out += ` opacity=".65"`
	}
	if style.Attrs&uv.AttrItalic != 0 {
		out += ` font-style="italic"`
	}
	return out
}
