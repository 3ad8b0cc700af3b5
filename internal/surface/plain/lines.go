// Package plain asks with numbered lines and typed replies: no cursor movement
// and no colour, for screen readers and dumb terminals.
package plain

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/surface"
	"github.com/parley/parley/internal/text/safe"
	"github.com/parley/parley/internal/tui/terminal"
)

// ErrNoReply means that the input ended before anything was typed.
var ErrNoReply = errors.New("the input ended before any reply")

// Wanted reports whether the environment asks for plain mode.
func Wanted(getenv func(string) string) bool {
	return getenv("TERM") == "dumb" || getenv("ACCESSIBLE") != ""
}

// Lines is a line-by-line conversation.
type Lines struct {
	in          *bufio.Reader
	out         io.Writer
	onTerminal  bool
	tty         *terminal.Terminal // This is nil unless the lines come from a real terminal.
	recorded    *recorder
	taken       string    // This start of the next line has been used already.
	next        chan line // This is set while a read is under way.
	replied     bool
	guard       surface.Guard
	enterGuard  surface.Guard
	enterNotice string // This says why enterGuard drops a line.
	unasked     bool   // A form has opened by itself, and no line has been taken since.
}

type line struct {
	text string
	err  error
}

// New talks on two streams. onTerminal says that a person is typing into the first.
func New(in io.Reader, out io.Writer, onTerminal bool) *Lines {
	return &Lines{in: bufio.NewReader(in), out: out, onTerminal: onTerminal}
}

// Open talks on in and stderr. A nil in stands for the terminal. The caller calls done when it has finished.
func Open(in io.Reader, stderr io.Writer) (lines *Lines, done func(), err error) {
	if in != nil && !terminal.Is(in) {
		return New(in, stderr, false), func() {}, nil
	}
	tty, err := terminal.Open(in, stderr)
	if err != nil {
		return nil, nil, err
	}
	if terminal.Is(stderr) {
		stderr = tty.Writer()
	}
	typed, err := tty.Reader()
	if err != nil {
		tty.Close()
		return nil, nil, err
	}
	recorded := &recorder{Reader: typed}
	lines = New(recorded, stderr, true)
	lines.tty = tty
	lines.recorded = recorded
	return lines, tty.Close, nil
}

// Terminal writes to the person's terminal. It is nil where the lines come from a script.
func (l *Lines) Terminal() io.Writer {
	if l.tty == nil {
		return nil
	}
	return l.tty.Writer()
}

// OnTerminal reports whether a person is typing the lines.
func (l *Lines) OnTerminal() bool { return l.onTerminal }

// Say prints untrusted text, and a line break.
func (l *Lines) Say(format string, args ...any) { l.print(fmt.Sprintf(format, args...) + "\n") }

// print ignores a failure: the input fails too when the terminal is gone.
func (l *Lines) print(text string) { _, _ = io.WriteString(l.out, safe.Text(text)) }

// Bell rings the bell.
func (l *Lines) Bell() { _, _ = l.out.Write([]byte{ansi.BEL}) }

// Guard drops lines until the keyboard has been quiet, for a form that opened by itself.
// An empty line that comes first after that is dropped too.
func (l *Lines) Guard() {
	l.guard.Start(osutil.Now())
	l.unasked = true
}

// GuardEnter drops empty lines until the keyboard has been quiet since the previous form closed, or another line has come.
func (l *Lines) GuardEnter(previousClosed time.Time) {
	l.guardEnter(previousClosed, surface.EnterIgnored)
}

func (l *Lines) guardEnter(from time.Time, notice string) {
	l.enterGuard.Start(from)
	l.enterNotice = notice
}

// Read waits for a line. ok is false if wake or an error came first, or if the guard dropped
// the line, whose text is still returned. The error at the end of input is io.EOF, or ErrNoReply.
func (l *Lines) Read(ctx context.Context, wake <-chan struct{}) (text string, ok bool, err error) {
	if l.next == nil {
		next := make(chan line, 1)
		l.next = next
		go func() { next <- readLine(l.in) }()
	}
	select {
	case <-wake:
		return "", false, nil
	case <-ctx.Done():
		return "", false, ctx.Err()
	case got := <-l.next:
		l.next = nil
		got.text = strings.TrimPrefix(got.text, strings.TrimSuffix(l.taken, "\r"))
		l.taken = ""
		switch {
		case got.err != nil && !l.replied:
			return "", false, ErrNoReply
		case got.err != nil:
			return "", false, got.err
		case l.guard.Covers(osutil.Now()):
			l.Guard()
			l.Say("That was ignored, as the form had just opened.")
			return got.text, false, nil
		case got.text == "" && l.enterGuard.Covers(osutil.Now()):
			l.enterGuard.Start(osutil.Now())
			l.Say("%s", l.enterNotice)
			return "", false, nil
		case l.unasked && strings.TrimSpace(got.text) == "":
			l.unasked = false
			l.Say("%s Enter alone keeps a text that is filled in, or skips an optional one.", surface.OpenedByItself)
			return "", false, nil
		}
		l.unasked = false
		l.enterGuard = surface.Guard{}
		l.replied = true
		return got.text, true, nil
	}
}

// readLine keeps no more of a line than it takes to know that it is too long.
func readLine(in *bufio.Reader) line {
	var text []byte
	for more := true; more; {
		part, continues, err := in.ReadLine()
		if err != nil && text == nil {
			return line{err: err}
		}
		more = continues
		if len(text) <= form.MaxAnswerBytes {
			text = append(text, part...)
		}
	}
	return line{text: strings.ToValidUTF8(string(text), "\ufffd")}
}
