package screen_test

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/parley/parley/internal/testkit"
	"github.com/parley/parley/internal/tui/screen"
)

// row makes a picture of one row of cells, with a column for each colour.
func row(colours ...color.RGBA) screen.Line {
	pixels := image.NewRGBA(image.Rect(0, 0, len(colours), 2))
	for x, colour := range colours {
		pixels.SetRGBA(x, 0, colour)
		pixels.SetRGBA(x, 1, colour)
	}
	return screen.NewPicture(pixels, len(colours), 1).Lines()[0]
}

func TestAPictureKeepsItsShapeWithinItsBound(t *testing.T) {
	for given, want := range map[[4]int][2]int{
		{1600, 900, 80, 40}:  {80, 23},
		{1600, 900, 80, 9}:   {32, 9},
		{16, 16, 200, 50}:    {16, 8},
		{64, 64, 200, 50}:    {16, 8},
		{1, 1, 200, 50}:      {1, 1},
		{10000, 1, 80, 20}:   {80, 1},
		{1, 10000, 80, 20}:   {1, 20},
		{1600, 900, -3, -10}: {1, 1},
	} {
		columns, rows := screen.PictureSize(given[0], given[1], given[2], given[3])
		testkit.Equal(t, [2]int{columns, rows}, want)
	}
}

func TestHalfBlocksSuitTheTerminal(t *testing.T) {
	line := row(color.RGBA{R: 255, A: 255}, color.RGBA{B: 255, A: 255})
	trueColour := screen.Theme{TrueColour: true}
	testkit.Contains(t, trueColour.Render(line), "38;2;255;0;0;48;2;255;0;0m▀", "38;2;0;0;255;48;2;0;0;255m▀\x1b[0m")
	testkit.Contains(t, screen.Theme{}.Render(line), "38;5;196;48;5;196m▀")
	testkit.Lacks(t, trueColour.Render(line.Clip(1, "")), "0;0;255m")
	_, second, _ := line.Split(1)
	testkit.Contains(t, trueColour.Render(second), "0;0;255m▀")
	for _, theme := range []screen.Theme{{NoColour: true}, {ASCII: true}, {NoPictures: true}} {
		testkit.Equal(t, theme.DrawsPictures(), false)
		testkit.Lacks(t, theme.Render(line), "▀", "38;")
	}
}

func TestTransparentPixelsGetAGroundThatShowsTheRest(t *testing.T) {
	theme := screen.Theme{TrueColour: true}
	testkit.Contains(t, theme.Render(row(color.RGBA{A: 255}, color.RGBA{})), "48;2;255;255;255m")
	testkit.Contains(t, theme.Render(row(color.RGBA{255, 255, 255, 255}, color.RGBA{})), "48;2;48;48;48m")
}

func TestAFrameSaysWhichPartOfAPictureIsVisible(t *testing.T) {
	picture := screen.NewPicture(image.NewRGBA(image.Rect(0, 0, 40, 40)), 10, 6)
	indent := screen.Text("語 ", screen.Bold)
	lines := screen.Indent(picture.Lines()[1:], indent, indent)
	lines[2] = screen.Text(strings.Repeat("overlay", 3), screen.Plain)
	found := screen.Frame{Lines: lines}.Clipped(9, 4).Placements()
	testkit.Equal(t, len(found), 2)
	testkit.Equal(t, found[0], screen.Placement{Picture: picture, Part: image.Rect(0, 1, 6, 3), At: screen.Point{X: 3}})
	testkit.Equal(t, found[1], screen.Placement{Picture: picture, Part: image.Rect(0, 4, 6, 5), At: screen.Point{X: 3, Y: 3}})
}
