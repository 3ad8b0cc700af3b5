//go:build unix

package tests

import (
	"flag"
	"fmt"
	"html"
	"os"
	"strings"
	"testing"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"

	. "github.com/parley/parley/internal/testkit"
)

var update = flag.Bool("update", false, "rewrite the pictures in docs")

// The README's picture is the real demo, so this fails when the two differ.
func TestPicture(t *testing.T) {
	const path = "../docs/wizard.svg"
	w := NewWorld(t)
	s := w.OnScreen(104, 23, w.Command(Binary, "demo")).Shows("Which broker").Send(Down, " nJetStream on", Enter)
	s.Shows("Your note: JetStream on", "? keys")
	var picture string
	s.Inspect(func(e *vt.Emulator) { picture = svg(e) })
	if *update {
		Must(t, os.WriteFile(path, []byte(picture), 0o644))
	}
	if kept, err := os.ReadFile(path); err != nil || string(kept) != picture {
		t.Errorf("%s is stale; run scripts/pictures. The screen is:\n%s", path, s.Text())
	}
}

var palette = map[ansi.BasicColor]string{1: "#f7768e", 2: "#9ece6a", 3: "#e0af68", 4: "#7aa2f7", 5: "#bb9af7", 6: "#7dcfff"}

func svg(e *vt.Emulator) string {
	const cellWidth, cellHeight, pad = 9, 19, 14
	var out strings.Builder
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="ui-monospace,Menlo,Consolas,DejaVu Sans Mono,monospace" font-size="15" fill="#d5d9e8">
<rect width="100%%" height="100%%" rx="8" fill="#1a1b26"/>
`, e.Width()*cellWidth+2*pad, e.Height()*cellHeight+2*pad)
	for y := range e.Height() {
		for x := 0; x < e.Width(); x++ {
			// Each run of visible cells in one style becomes one text element.
			style := e.CellAt(x, y).Style
			var text string
			var columns []string
			for ; x < e.Width() && e.CellAt(x, y).Content != " " && e.CellAt(x, y).Style.Equal(&style); x++ {
				text += e.CellAt(x, y).Content
				columns = append(columns, fmt.Sprint(pad+x*cellWidth))
			}
			if text != "" {
				fmt.Fprintf(&out, `<text x="%s" y="%d"%s>%s</text>`+"\n", strings.Join(columns, " "), pad+(y+1)*cellHeight-5, attributes(style), html.EscapeString(text))
				x-- // The cell that ended the run may start the next one.
			}
		}
	}
	return out.String() + "</svg>\n"
}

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
