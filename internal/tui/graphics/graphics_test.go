package graphics

import (
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/parley/parley/internal/testkit"
	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/screen"
)

func supportOf(env string) Support {
	values := map[string]string{}
	for setting := range strings.FieldsSeq(env) {
		name, value, _ := strings.Cut(setting, "=")
		values[name] = value
	}
	return FromEnv(func(name string) string { return values[name] }, values["SSH_TTY"] != "")
}

func TestTheProtocolComesFromTheEnvironmentOrTheTerminal(t *testing.T) {
	const plain, withSixels = "\x1b[?62;22c", "\x1b[?62;4;22c"
	named := func(name string) string { return "\x1bP>|" + name + "\x1b\\" }
	for _, c := range []struct {
		env, replies string // Without replies, nothing may be asked.
		want         protocol
	}{
		{"TERM=xterm-kitty", "", kitty},
		{"TERM=xterm-ghostty", "", kitty},
		{"TERM=wezterm", "", iterm},
		{"TERM=linux", "", blocks},
		{"TERM=xterm-kitty ZELLIJ=0", "", blocks},
		{"TERM=tmux-256color SSH_TTY=1", "", blocks},
		{"TERM=xterm-256color TMUX=1 PARLEY_PICTURES=kitty", "", blocks},
		{"TERM=xterm PARLEY_PICTURES=iTerm", "", iterm},
		{"TERM=xterm-kitty PARLEY_PICTURES=off", "", blocks},
		{"TERM=xterm-kitty PARLEY_PICTURES=blocks", "", blocks},
		{"TERM=xterm PARLEY_PICTURES=sixel", plain, sixels},
		{"TERM=xterm KITTY_WINDOW_ID=1 TERM_PROGRAM=WezTerm", named("XTerm(379)") + plain, blocks},
		{"TERM=xterm", withSixels, sixels},
		{"TERM=xterm", "\x1b[?4;6c", blocks},
		{"TERM=xterm-256color", named("iTerm2 3.5.0") + withSixels, iterm},
		{"TERM=xterm-kitty SSH_TTY=1", named("kitty(0.26.5)") + "\x1b[?62;c", kitty},
		{"TERM=xterm-kitty SSH_TTY=1", named("Zellij(4301)") + withSixels, blocks},
	} {
		t.Run(c.env, func(t *testing.T) {
			support := supportOf(c.env)
			testkit.Equal(t, support.query() != "", c.replies != "")
			decoder := keys.Decoder{Other: support.Hear}
			for _, b := range []byte(c.replies) {
				testkit.Equal(t, len(decoder.Feed([]byte{b})), 0)
			}
			testkit.Equal(t, support.protocol, c.want)
			testkit.Equal(t, support.Awaited(), 0)
		})
	}
}

func TestAWrongSettingIsNamedOnceAPictureIsShown(t *testing.T) {
	layer := Layer{Support: supportOf("TERM=linux PARLEY_PICTURES=sixle")}
	testkit.Equal(t, layer.Mistake(), "")
	layer.Update([]screen.Placement{{}}, 24, func() image.Point { return image.Point{} })
	testkit.Contains(t, layer.Mistake(), `PARLEY_PICTURES is "sixle"`, "sixel")
	testkit.Equal(t, layer.Mistake(), "")
}

func TestANoisyPictureGivesUpDetailToKeepWithinItsBound(t *testing.T) {
	noise := image.NewRGBA(image.Rect(0, 0, 200, 120))
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	for alpha := 3; alpha < len(noise.Pix); alpha += 4 {
		noise.Pix[alpha] = 0xff
	}
	whole := screen.Placement{Picture: screen.NewPicture(noise, 20, 6), Part: image.Rect(0, 0, 20, 6)}
	for _, way := range []protocol{kitty, sixels, iterm} {
		within := func(bound int) int {
			to := target{protocol: way, cell: image.Pt(10, 20), maxSide: maxSide, maxBytes: bound}
			return len(jobFor(whole, to).encode(1).sequence)
		}
		full := within(maxBytes)
		if coarse := within(full / 2); coarse == 0 || coarse > full/2 {
			t.Errorf("%s takes %d bytes, with a bound of %d", way, coarse, full/2)
		}
		testkit.Equal(t, within(10), 0)
	}
}
