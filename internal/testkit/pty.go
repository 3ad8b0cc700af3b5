package testkit

import (
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// Keys as a terminal sends them. Esc is in the kitty encoding, which cannot run into the next key.
const (
	Enter = "\r"
	Tab   = "\t"
	Esc   = "\x1b[27u"
	Up    = "\x1b[A"
	Down  = "\x1b[B"
	End   = "\x1b[F"
	PgDn  = "\x1b[6~"
	CtrlC = "\x03"
)

// Paste is text as a bracketed paste.
func Paste(text string) string { return ansi.BracketedPasteStart + text + ansi.BracketedPasteEnd }

// Screen is a process on a pty. Its stdout is captured apart, as with `> file`.
type Screen struct {
	*Process
	Master, TTY *os.File
	Raw         Buffer // Raw is all that was written to the terminal.

	world    *World
	mutex    sync.Mutex
	emulator *vt.Emulator
	written  chan time.Time // This holds the time at which the newest output arrived.
}

// Open runs parley on an 80x24 terminal.
func (w *World) Open(args ...string) *Screen { return w.OnScreen(80, 24, w.Command(Binary, args...)) }

// OnScreen runs a command with a new terminal as its stdin and stderr.
func (w *World) OnScreen(width, height int, command *exec.Cmd) *Screen {
	master, tty := openTerminal(w.T, command)
	s := &Screen{
		Master:   master,
		TTY:      tty,
		world:    w,
		emulator: vt.NewEmulator(width, height),
		written:  make(chan time.Time, 1),
	}
	s.Resize(width, height)
	w.T.Cleanup(func() {
		_ = s.Master.Close()
		_ = tty.Close()
	})
	// The emulator's replies go to the process, and the process's output to the emulator.
	go func() { _, _ = io.Copy(s.Master, s.emulator) }()
	go func() {
		_, _ = io.Copy(s, s.Master)
		_ = s.emulator.InputPipe().(io.Closer).Close()
	}()
	command.Stdin = tty
	command.Stderr = tty
	s.Process = Launch(w.T, command)
	return s
}

// ToTerminal returns a command for OnScreen whose stdout goes to the terminal too,
// for a program that draws there.
func (w *World) ToTerminal(program ...string) *exec.Cmd {
	return w.Command("/bin/sh", append([]string{"-c", `exec "$@" >&2`, "sh"}, program...)...)
}

// Write takes the process's output and notes when it arrived.
func (s *Screen) Write(data []byte) (int, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	select {
	case <-s.written:
	default:
	}
	s.written <- time.Now()
	_, _ = s.Raw.Write(data)
	return s.emulator.Write(data)
}

// Time sends keys and measures until the output that makes the screen right has arrived.
func (s *Screen) Time(keys string, right func(text string) bool) time.Duration {
	start := time.Now()
	s.Send(keys)
	return s.When(right).Sub(start)
}

// When waits for the screen to be right, and says when the output that made it so arrived.
func (s *Screen) When(right func(text string) bool) time.Time {
	deadline := time.After(Patience)
	for {
		select {
		case at := <-s.written:
			var text string
			s.Inspect(func(e *vt.Emulator) {
				text = e.String()
				// Output that came before the lock was taken is in the text, so its time counts.
				if len(s.written) > 0 {
					at = <-s.written
				}
			})
			if right(text) {
				return at
			}
		case <-deadline:
			s.T.Fatalf("the screen never became right:\n%s", s.Text())
		}
	}
}

// Inspect calls look with the emulator, which takes no output meanwhile.
func (s *Screen) Inspect(look func(*vt.Emulator)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	look(s.emulator)
}

// Text is what the screen shows.
func (s *Screen) Text() (text string) {
	s.Inspect(func(e *vt.Emulator) { text = e.String() })
	return text
}

// Resize changes the terminal's size.
func (s *Screen) Resize(width, height int) {
	s.Inspect(func(e *vt.Emulator) { e.Resize(width, height) })
	_ = pty.Setsize(s.TTY, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)})
}

// Send types keys.
func (s *Screen) Send(keys ...string) *Screen {
	_, err := s.Master.WriteString(strings.Join(keys, ""))
	Must(s.T, err)
	return s
}

// Shows waits until the screen holds every part.
func (s *Screen) Shows(parts ...string) *Screen {
	s.T.Helper()
	Until(s.T, func() bool { return holdsAll(s.Text(), parts) }, func() string { return strings.Join(parts, " + ") + " in:\n" + s.Text() })
	return s
}

// KeepQuiet is [World.KeepQuiet] for the world of this screen.
func (s *Screen) KeepQuiet() *Screen {
	s.world.KeepQuiet()
	return s
}
