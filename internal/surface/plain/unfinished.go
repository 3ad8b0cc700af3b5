package plain

import (
	"io"
	"strings"
	"sync"
	"time"

	"github.com/parley/parley/internal/surface"
)

// A terminal holds a line back until Enter. If the form ends elsewhere first, that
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
func (l *Lines) takeUnfinished() string {
	if l.tty == nil {
		return ""
	}
	l.tty.WhileRaw(func() {
		time.Sleep(handOverTime)
		for last := l.taken; l.recorded.unfinished() != last; {
			last = l.recorded.unfinished()
			time.Sleep(surface.Pause)
		}
	})
	text := strings.TrimPrefix(l.recorded.unfinished(), l.taken)
	l.taken += text
	return strings.ToValidUTF8(text, "\ufffd")
}
