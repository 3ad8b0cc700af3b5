//go:build unix

package terminal

import (
	"image"
	"io"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"

	"github.com/parley/parley/internal/testkit"
	"github.com/parley/parley/internal/tui/graphics"
	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/screen"
)

const (
	sixelReplies = "\x1bP>|Some 1.0\x1b\\\x1b[6;20;10t\x1b[?62;4c"
	kittyData    = "\x1b_Ga=t"
	sixelData    = "\x1bP0;1q"
	itermData    = "\x1b]1337;File="
)

func supportFor(setting string) graphics.Support {
	env := map[string]string{"TERM": "xterm", "PARLEY_PICTURES": setting}
	return graphics.FromEnv(func(name string) string { return env[name] }, false)
}

// easel is a painter with an emulated screen of 40x12, which shows text and ignores pictures.
type easel struct {
	painter
	screen *vt.Emulator
}

func newEasel(setting string) *easel {
	e := &easel{screen: vt.NewEmulator(40, 12)}
	e.pictures.Support = supportFor(setting)
	return e
}

// show paints one frame, and answers a query as a terminal with sixels.
func (e *easel) show(lines []screen.Line) string {
	out := string(e.paint(screen.Frame{Lines: lines}, screen.Theme{}, image.Pt(40, 12), func() image.Point { return image.Point{} }))
	_, _ = e.screen.WriteString(regexp.MustCompile("\x1b\\[(>q|16t|c)").ReplaceAllString(out, ""))
	if strings.Contains(out, ansi.RequestPrimaryDeviceAttributes) {
		decoder := keys.Decoder{Other: e.pictures.Hear}
		decoder.Feed([]byte(sixelReplies))
	}
	return out
}

// settle paints a frame again for as long as the painter asks for that. It needs synctest.
func (e *easel) settle(lines []screen.Line) string {
	out := e.show(lines) + e.show(lines)
	for {
		select {
		case <-e.pictures.Ready():
			out += e.show(lines)
		case <-time.After(time.Minute):
			return out
		}
	}
}

func blankPicture() *screen.Picture {
	return screen.NewPicture(image.NewRGBA(image.Rect(0, 0, 200, 120)), 20, 6)
}

// between puts a picture's rows between two columns of text.
func between(left string, rows []screen.Line, right string) (lines []screen.Line) {
	for _, row := range rows {
		lines = append(lines, screen.Join(screen.Text(left, screen.Bold), row, screen.Text(right, screen.Plain)))
	}
	return lines
}

func TestAPictureIsSentOnceCroppedAndTakenAway(t *testing.T) {
	for setting, want := range map[string]struct{ data, whole, cropped, gone string }{
		"kitty": {kittyData, "x=0,y=0,w=200,h=120,c=20,r=6", "x=0,y=40,w=200,h=80,c=20,r=4", "a=d,d=I,i="},
		"auto":  {sixelData, `"1;1;200;120`, `"1;1;200;78`, ansi.EraseEntireScreen},
		"iterm": {itermData, "width=20;height=6", "width=20;height=4", ansi.EraseEntireScreen},
	} {
		t.Run(setting, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				e := newEasel(setting)
				testkit.Lacks(t, e.settle([]screen.Line{screen.Text("text", screen.Plain)}), "\x1b[c", "\x1b_")
				rows := blankPicture().Lines()
				page := between("one ", rows, " a long end")
				testkit.Lacks(t, e.show(page), want.data)
				testkit.Contains(t, e.screen.String(), "one ▀▀")

				out := e.settle(page)
				testkit.Contains(t, out, "\x1b[1;5H"+want.data, want.whole)
				testkit.Equal(t, strings.Count(out, want.data), 1)
				testkit.Lacks(t, e.screen.String(), "▀")

				// The mark stands for the picture, which text beside it must not erase.
				_, _ = e.screen.WriteString("\x1b[2;5H" + strings.Repeat("#", 20))
				testkit.Lacks(t, e.settle(between("two ", rows, " end")), want.data, "\x1b_")
				testkit.Contains(t, e.screen.String(), "two "+strings.Repeat("#", 20)+" end")
				testkit.Lacks(t, e.screen.String(), "long")

				out = e.settle(between("two ", rows[2:], ""))
				testkit.Contains(t, out, want.cropped)
				testkit.Equal(t, strings.Contains(out, want.data), setting != "kitty")
				testkit.Equal(t, strings.Contains(out, "a=d,d=i,"), setting == "kitty")
				testkit.Lacks(t, e.screen.String(), "#")

				testkit.Contains(t, e.show(nil), want.gone)
				testkit.Equal(t, e.leave(), "")

				e.settle(page)
				e.forget()
				testkit.Contains(t, e.settle(page), want.gone, want.data)
				testkit.Contains(t, e.leave(), want.gone)
			})
		})
	}
}

func TestALargePictureWaitsUntilScrollingRests(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		noise := image.NewRGBA(image.Rect(0, 0, 200, 120))
		_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
		rows := screen.NewPicture(noise, 20, 6).Lines()
		e := newEasel("iterm")
		e.settle(rows)
		for range 4 {
			rows = append([]screen.Line{nil}, rows...)
			testkit.Lacks(t, e.show(rows), itermData)
			testkit.Contains(t, e.screen.String(), "▀")
			time.Sleep(30 * time.Millisecond)
		}
		testkit.Equal(t, strings.Count(e.settle(rows), itermData), 1)
	})
}

func TestSixelsStayOffTheLastRow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		e := newEasel("sixel")
		testkit.Lacks(t, e.settle(append(make([]screen.Line, 6), blankPicture().Lines()...)), sixelData)
		testkit.Contains(t, e.screen.String(), "▀")
	})
}

// gallery shows a picture until q is pressed, and notes the keys.
type gallery struct {
	Model
	picture *screen.Picture
	keys    testkit.Buffer
}

func (g *gallery) View(int, int) screen.Frame { return screen.Frame{Lines: g.picture.Lines()} }
func (g *gallery) Update(event keys.Event)    { _, _ = g.keys.Write([]byte(event.Name)) }
func (g *gallery) Done() bool                 { return strings.HasSuffix(g.keys.String(), "q") }
func (*gallery) EditRequest() (string, bool)  { return "", false }
func (*gallery) CopyRequest() (string, bool)  { return "", false }

func TestRepliesAreNeitherKeysNorLeftForTheShell(t *testing.T) {
	for name, c := range map[string]struct{ first, rest string }{
		"split after an escape": {"a\x1b", sixelReplies[1:] + "q"},
		"split in the name":     {"a" + sixelReplies[:6], sixelReplies[6:] + "q"},
		"after the last key":    {"aq", sixelReplies},
	} {
		t.Run(name, func(t *testing.T) {
			master, tty, err := pty.Open()
			testkit.Must(t, err)
			defer func() { _ = tty.Close() }()
			var written testkit.Buffer
			go func() { _, _ = io.Copy(&written, master) }()
			terminal := &Terminal{In: tty, Out: tty}
			terminal.painter.pictures.Support = supportFor("auto")
			model := &gallery{picture: blankPicture()}
			ended := make(chan error, 1)
			go func() { ended <- terminal.Run(t.Context(), model, nil) }()

			testkit.Until(t, func() bool { return strings.Contains(written.String(), "\x1b[c") }, written.String)
			_, _ = master.WriteString(c.first)
			testkit.Until(t, func() bool { return model.keys.String() != "" }, written.String)
			select {
			case <-ended:
				t.Fatal("the run ended with replies still to come")
			case <-time.After(3 * keys.EscapeWait): // This is the slow link.
			}
			_, _ = master.WriteString(c.rest)
			testkit.Must(t, <-ended)
			testkit.Equal(t, model.keys.String(), "aq")
			testkit.Equal(t, terminal.TakeWaiting(0), "")
		})
	}
}

func TestTextTypedWhileAReplyIsDueIsKept(t *testing.T) {
	tty := &Terminal{input: make(chan []byte, 1)}
	tty.painter.pictures.Support = supportFor("auto")
	tty.decoder = keys.Decoder{Other: tty.painter.pictures.Hear}
	tty.painter.paint(screen.Frame{Lines: blankPicture().Lines()}, screen.Theme{}, image.Pt(40, 12), func() image.Point { return image.Point{} })
	tty.input <- []byte("one more" + sixelReplies)
	tty.takeReplies()
	missed := ""
	for _, event := range tty.missed {
		missed += event.Text
	}
	testkit.Equal(t, missed, "one more")
}
