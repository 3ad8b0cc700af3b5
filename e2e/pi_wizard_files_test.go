//go:build e2e

package e2e

import (
	"testing"

	. "github.com/parley/parley/internal/testkit"
)

func TestPiDrawsPicturesAndTakesCtrlV(t *testing.T) {
	t.Parallel()
	const mockUps = `{"prompt":"Which mock-up?","options":[{"label":"Red","file":"red.png"},{"label":"Green","file":"green.png"}]}`
	inEachPi(t, []call{ask(mockUps)}, func(t *testing.T, h *piHost) {
		h.Write("red.png", string(PNG(1600, 400, RedPixel)))
		h.Write("green.png", string(PNG(400, 400, GreenPixel)))
		h.World = h.WithClipboard(PNG(30, 20, BluePixel))
		screen := opened(h.interactive("go"), "Which mock-up?", "red.png", "▀▀▀▀▀▀▀▀")
		// pi ends with an error if it is given a line that is too wide.
		screen.Do("resize-window", "-x", "44", "-y", "36")
		screen.Shows(" │ ▀▀▀▀▀▀▀▀").Press("Down").Shows("green.png", "▀▀▀▀")
		screen.Press("C-v").Shows(`Attached "clipboard.png"`).KeepQuiet().Press("Enter").Shows("not seen the pasted picture").KeepQuiet().Press("Enter").Shows("Reply 2")
		Contains(t, h.model.request(2).Raw, "Selected: Green", "clipboard.png")
	})
}
