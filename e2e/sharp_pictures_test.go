//go:build e2e

package e2e

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/parley/parley/internal/testkit"
)

// stripeCount is more than the 80 columns of the terminals, so half blocks cannot show the stripes.
const stripeCount = 120

// stripedPicture has upright stripes of magenta and green.
func stripedPicture(t *testing.T) []byte {
	const stripeWidth = 6
	stripes := image.NewPaletted(image.Rect(0, 0, stripeCount*stripeWidth, 120), color.Palette{
		color.RGBA{R: 255, B: 255, A: 255}, color.RGBA{G: 255, A: 255},
	})
	for i := range stripes.Pix {
		stripes.Pix[i] = uint8(i / stripeWidth % 2)
	}
	var file bytes.Buffer
	Must(t, png.Encode(&file, stripes))
	return file.Bytes()
}

// desktop is a world with an X server of its own.
type desktop struct{ *World }

func newDesktop(t *testing.T) desktop {
	w := NewWorld(t)
	// The server picks a free display, and leaves no socket file behind.
	server := Launch(t, w.Command(program(t, "Xvfb"), "-displayfd", "1", "-screen", "0", "900x600x24", "-nolisten", "tcp", "-nolisten", "unix", "-noreset"))
	Until(t, func() bool { return strings.HasSuffix(server.Out.String(), "\n") }, server.Err.String)
	return desktop{w.With("DISPLAY=:"+strings.TrimSpace(server.Out.String()), "LIBGL_ALWAYS_SOFTWARE=1")}
}

// press sends keys to the window under the pointer.
func (d desktop) press(keys ...string) {
	args := append([]string{"mousemove", "100", "100", "key"}, keys...)
	Launch(d.T, d.Command(program(d.T, "xdotool"), args...)).Exits(0)
}

// stripes is the most stripes that any row of a screenshot crosses.
func (d desktop) stripes() (most int) {
	file := Launch(d.T, d.Command(program(d.T, "import"), "-silent", "-window", "root", "png:-")).Exits(0)
	shot, err := png.Decode(strings.NewReader(file))
	Must(d.T, err)
	for y := range shot.Bounds().Dy() {
		most = max(most, stripesInRow(shot, y))
	}
	return most
}

func stripesInRow(shot image.Image, y int) (count int) {
	const low, high = 0x4000, 0xc000
	inMagenta := false
	for x := range shot.Bounds().Dx() {
		r, g, b, _ := shot.At(x, y).RGBA()
		magenta := r > high && g < low && b > high
		green := r < low && g > high && b < low
		if magenta && !inMagenta || green && inMagenta {
			inMagenta = magenta
			count++
		}
	}
	return count
}

func (d desktop) showsStripes(want int, terminal *Process) {
	d.T.Helper()
	Until(d.T, func() bool { return d.stripes() == want }, func() string {
		return fmt.Sprintf("%d stripes; there are %d\n%s", want, d.stripes(), terminal.Err.String())
	})
}

func TestAPictureIsSharpInARealTerminalAndLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	for name, args := range map[string][]string{
		"kitty": {"-o", "remember_window_size=no", "-o", "initial_window_width=80c", "-o", "initial_window_height=24c"},
		"xterm": {"-ti", "vt340", "-geometry", "80x24", "-e"},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesktop(t)
			PutFile(t, d.Project, "stripes.png", stripedPicture(t))
			d.Write("form.json", `{"questions": [
				{"id": "look", "type": "text", "question": "How does it look?", "files": ["stripes.png"]},
				{"id": "more", "type": "text", "question": "Anything else?"}]}`)
			shell := []string{"sh", "-c", "parley ask form.json >result.json; cat >shell.txt"}
			terminal := Launch(t, d.Command(program(t, name), append(args, shell...)...))

			d.showsStripes(stripeCount, terminal)
			d.press("Tab")
			d.showsStripes(0, terminal)
			d.press("shift+Tab")
			d.showsStripes(stripeCount, terminal)

			d.press("ctrl+c")
			shellInput := func() string {
				text, err := os.ReadFile(filepath.Join(d.Project, "shell.txt"))
				if err != nil {
					return err.Error()
				}
				return string(text)
			}
			Until(t, func() bool { return shellInput() == "" }, shellInput)
			d.showsStripes(0, terminal)
			d.press("x", "Return")
			Until(t, func() bool { return shellInput() != "" }, shellInput)
			Equal(t, shellInput(), "x\n")
		})
	}
}
