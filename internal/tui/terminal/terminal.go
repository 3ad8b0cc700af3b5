// Package terminal drives a tty: raw mode, keys, drawing, signals and $EDITOR.
package terminal

import (
	"context"
	"errors"
	"io"
	"os"
	"sync"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/term"

	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/screen"
)

// The alternate screen, no auto-wrap, bracketed paste, mouse buttons, and the
// two key protocols that tell Shift+Enter from Enter. None of them is a query.
const (
	enterModes = "\x1b[?1049h\x1b[?7l\x1b[?2004h\x1b[?1000h\x1b[?1006h\x1b[>4;2m\x1b[>1u"
	leaveModes = "\x1b[<u\x1b[>4m\x1b[?1006l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[0m\x1b[?1049l\x1b[?25h"
)

// Errors of Open and Run.
var (
	ErrNone = errors.New("there is no terminal")
	ErrGone = errors.New("the terminal went away")
)

// Model is what a terminal shows. Its methods are called on Run's goroutine.
type Model interface {
	Update(keys.Event)
	// Wake takes in whatever Run's wake channel announced.
	Wake()
	View(width, height int) screen.Frame
	Done() bool
	// EditRequest returns, once, a text to open in the person's editor.
	EditRequest() (text string, wanted bool)
	// Edited takes the editor's text, or says why it cannot.
	Edited(text string) error
	// Notify shows a message.
	Notify(message string)
}

// Terminal is an open tty.
type Terminal struct {
	In, Out *os.File
	Theme   screen.Theme

	opened  []*os.File
	saved   *term.State
	input   chan []byte
	stop    func() // ends the reading of input
	painter painter
}

// Is reports whether a stream is a terminal.
func Is(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(file.Fd())
}

// Open uses stdin and stderr where they are terminals, and the controlling
// terminal for whichever is not.
func Open(stdin io.Reader, stderr io.Writer) (*Terminal, error) {
	t := &Terminal{Theme: screen.ThemeFromEnv(os.Getenv)}
	if Is(stdin) {
		t.In = stdin.(*os.File)
	}
	if Is(stderr) {
		t.Out = stderr.(*os.File)
	}
	if t.In == nil || t.Out == nil {
		in, out, err := uv.OpenTTY()
		if err == nil {
			t.opened = []*os.File{in, out}
		} else if in, out = t.Out, t.In; in == nil && out == nil {
			return nil, ErrNone
		}
		if t.In == nil {
			t.In = in
		}
		if t.Out == nil {
			t.Out = out
		}
	}
	return t, nil
}

// Close closes what Open opened.
func (t *Terminal) Close() {
	for _, file := range t.opened {
		_ = file.Close()
	}
}

// Run shows the model until it is done, ctx ends or the terminal goes away.
// The terminal is restored on every way out, a panic included.
func (t *Terminal) Run(ctx context.Context, model Model, wake <-chan struct{}) error {
	resized, continued, stopWatching := watch(t.Out)
	defer stopWatching()
	defer t.release()
	if err := t.acquire(); err != nil {
		return err
	}
	var decoder keys.Decoder
	for !model.Done() {
		if len(t.input) == 0 {
			if err := t.draw(model); err != nil {
				return ErrGone
			}
		}
		var escapeDue <-chan time.Time
		if decoder.Waiting() && len(t.input) == 0 {
			escapeDue = time.After(keys.EscapeWait)
		}
		var err error
		select {
		case data, open := <-t.input:
			if !open {
				return ErrGone
			}
			err = t.deliver(ctx, model, decoder.Feed(data), continued)
		case <-escapeDue:
			err = t.deliver(ctx, model, decoder.Flush(), continued)
		case <-wake:
			model.Wake()
		case <-resized:
			t.painter.forget()
		case <-continued:
			t.release()
			err = t.acquire()
		case <-ctx.Done():
			err = ctx.Err()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *Terminal) deliver(ctx context.Context, model Model, events []keys.Event, continued <-chan os.Signal) error {
	for _, event := range events {
		if model.Done() {
			break
		}
		if event.Name == "ctrl+z" {
			t.release()
			suspend(continued)
			return t.acquire()
		}
		model.Update(event)
		if text, wanted := model.EditRequest(); wanted {
			t.release()
			if err := t.edit(ctx, text, model.Edited); err != nil {
				model.Notify(err.Error())
			}
			return t.acquire()
		}
	}
	return nil
}

func (t *Terminal) draw(model Model) error {
	width, height, err := term.GetSize(t.Out.Fd())
	if err != nil || width == 0 || height == 0 {
		width, height = 80, 24
	}
	frame := model.View(width, height)
	_, err = t.Writer().Write(append(t.painter.paint(frame, t.Theme), alert(frame.Alert)...))
	return err
}

// acquire drops keys that were typed before the form could be seen.
func (t *Terminal) acquire() error {
	saved, err := term.MakeRaw(t.In.Fd())
	if err != nil {
		return ErrGone
	}
	t.saved = saved
	prepare(t.In, t.Out)
	reader, err := uv.NewCancelReader(t.In)
	if err != nil {
		return err
	}
	input, stopped := make(chan []byte, 16), make(chan struct{})
	var reading sync.WaitGroup
	reading.Go(func() { pump(decoded(reader), input, stopped) })
	t.input, t.stop = input, func() {
		if close(stopped); reader.Cancel() {
			reading.Wait()
		}
		_ = reader.Close()
	}
	t.painter.forget()
	if _, err := t.Out.WriteString(enterModes); err != nil {
		return ErrGone
	}
	return nil
}

func pump(reader io.Reader, input chan<- []byte, stopped <-chan struct{}) {
	defer close(input)
	buffer := make([]byte, 32<<10)
	for {
		size, err := reader.Read(buffer)
		if err != nil {
			return
		}
		select {
		case input <- append([]byte(nil), buffer[:size]...):
		case <-stopped:
			return
		}
	}
}

// release can do nothing about an error: the terminal is then gone.
func (t *Terminal) release() {
	if t.stop != nil {
		t.stop()
		t.stop = nil
	}
	if t.saved != nil {
		_, _ = t.Out.WriteString(leaveModes)
		_ = term.Restore(t.In.Fd(), t.saved)
		t.saved = nil
	}
}
