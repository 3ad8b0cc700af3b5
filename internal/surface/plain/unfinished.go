package plain

import (
	"context"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/parley/parley/internal/surface"
	"github.com/parley/parley/internal/text/safe"
	"github.com/parley/parley/internal/tui/terminal"
)

// A terminal holds a line back until Enter. If the form has to close first, that
// line would be lost, and its rest would go to the shell. Raw mode makes the terminal give it up.

// handOverTime is how long the terminal gets to do so.
const handOverTime = 50 * time.Millisecond

// recorder passes input on, and keeps what has come since the last line break.
type recorder struct {
	io.Reader
	mutex sync.Mutex
	line  string
}

func (r *recorder) Read(buffer []byte) (int, error) {
	size, err := r.Reader.Read(buffer)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.line += string(buffer[:size])
	r.line = r.line[strings.LastIndexByte(r.line, '\n')+1:]
	return size, err
}

func (r *recorder) unfinished() string {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.line
}

// takeUnfinished returns the line that the person is in the middle of, once they have stopped typing.
// After ctx has ended, it waits for that only for a while.
func (l *Lines) takeUnfinished(ctx context.Context) string {
	if l.tty == nil {
		return ""
	}
	lastRound := time.Now().Add(terminal.LongestStay - surface.Pause)
	mayStay := func() bool { return ctx.Err() == nil || time.Now().Before(lastRound) }
	l.tty.WhileRaw(func() {
		time.Sleep(handOverTime)
		for last := l.taken; l.recorded.unfinished() != last && mayStay(); {
			last = l.recorded.unfinished()
			time.Sleep(surface.Pause)
		}
	})
	text := strings.TrimPrefix(l.recorded.unfinished(), l.taken)
	l.taken += text
	return asTyped(text)
}

// asTyped does for raw input what the terminal does for a line: Enter breaks it, and Backspace erases.
func asTyped(raw string) string {
	var typed []rune
	for _, key := range safe.Newlines(raw) {
		switch key {
		case ansi.DEL, ansi.BS:
			typed = typed[:max(len(typed)-1, 0)]
		case ansi.NUL, ansi.EOT, ansi.ETX:
			// These are what is left of Ctrl+D and Ctrl+C.
		default:
			typed = append(typed, key)
		}
	}
	return string(typed)
}
