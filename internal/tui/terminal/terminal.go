// Package terminal drives a tty: raw mode, keys, drawing, signals and $EDITOR.
package terminal

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"image"
	"io"
	"os"
	"time"

	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/osutil"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"

	"github.com/parley/parley/internal/tui/graphics"
	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/screen"
)

// enterModes returns the sequences that set the terminal up for a form. None of
// them is a query, so no reply has to be awaited or can be left in the shell.
func enterModes() string {
	return ansi.SetModeAltScreenSaveCursor +
		ansi.ResetModeAutoWrap +
		ansi.SetModeBracketedPaste +
		ansi.SetModeMouseNormal +
		ansi.SetModeMouseExtSgr +
		// Either of these two key protocols tells Shift+Enter from Enter.
		ansi.SetModifyOtherKeys2 +
		// The alternate keys give Ctrl keys their Latin names on a layout such as the Russian one.
		ansi.PushKittyKeyboard(ansi.KittyDisambiguateEscapeCodes|ansi.KittyReportAlternateKeys)
}

// leaveModes returns the sequences that undo enterModes and whatever drawing changed.
func leaveModes() string {
	return ansi.PopKittyKeyboard(0) + // Zero leaves the count at its default of one.
		ansi.ResetModifyOtherKeys +
		ansi.ResetModeMouseExtSgr +
		ansi.ResetModeMouseNormal +
		ansi.ResetModeBracketedPaste +
		ansi.SetModeAutoWrap +
		ansi.ResetStyle +
		ansi.ResetModeAltScreenSaveCursor +
		ansi.ShowCursor
}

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
	// CopyRequest returns, once, a text to put on the clipboard.
	CopyRequest() (text string, wanted bool)
	// Missed takes keys that were pressed while the model was not on screen, or was done. It must not act on them.
	Missed([]keys.Event)
	// Notify shows a message.
	Notify(message string)
	// SaveNow puts what was entered on the disk, before the process stops.
	SaveNow()
	// TypingOn is how much longer the person counts as typing, if no further key comes.
	TypingOn() time.Duration
}

// Terminal is an open tty.
type Terminal struct {
	In, Out *os.File
	Theme   screen.Theme

	opened        []*os.File  // Close must close these.
	saved         *term.State // This is the state to restore, while the terminal is in raw mode.
	lines         *input      // This is what Reader gave out, or nil.
	reader        *input      // This feeds input while Run has the terminal, and is nil otherwise.
	input         chan []byte
	decoder       keys.Decoder
	painter       painter
	missed        []keys.Event // The model is told of these when the terminal is given up.
	endedByLetter bool         // The model's last key may be the start of a word, as y is of "yes".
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
	t.painter.pictures.Support = graphics.FromEnv(os.Getenv, osutil.OverSSH())
	t.Theme.SharpPictures = t.painter.pictures.Sharp()
	if Is(stdin) {
		t.In = stdin.(*os.File)
	}
	if Is(stderr) {
		t.Out = stderr.(*os.File)
	}
	if t.In != nil && t.Out != nil {
		return t, nil
	}
	in, out, err := uv.OpenTTY()
	if err == nil {
		t.opened = []*os.File{in, out}
		t.In = cmp.Or(t.In, in)
		t.Out = cmp.Or(t.Out, out)
		return t, nil
	}
	// Without a controlling terminal, a stream that is a terminal serves both ways.
	only := cmp.Or(t.In, t.Out)
	if only == nil {
		return nil, ErrNone
	}
	t.In = only
	t.Out = only
	return t, nil
}

// Close ends any read of Reader, which would take a line that is meant for another program. It closes what Open opened.
func (t *Terminal) Close() {
	if t.lines != nil {
		t.lines.cancel()
		t.lines.close()
		t.lines = nil
	}
	for _, file := range t.opened {
		_ = file.Close()
	}
}

// Run shows the model until it is done, ctx ends or the terminal goes away. After ctx has ended, it
// waits up to LongestStay for the person to stop typing.
// The terminal is restored on every way out, a panic included.
func (t *Terminal) Run(ctx context.Context, model Model, wake <-chan struct{}) error {
	resized, continued, stopWatching := watch(t.Out)
	defer stopWatching()
	defer t.release(model)
	if err := t.acquire(model); err != nil {
		return err
	}
	t.decoder = keys.Decoder{Other: t.painter.pictures.Hear}
	staying := stay{ctx: ctx}
	for !model.Done() {
		over, checkAgain := staying.check(model)
		if over {
			return ctx.Err()
		}
		// While more input is waiting, a frame would be out of date at once.
		if len(t.input) == 0 {
			if err := t.draw(model); err != nil {
				return ErrGone
			}
		}
		var escapeDue <-chan time.Time
		if t.decoder.Waiting() && len(t.input) == 0 {
			escapeDue = time.After(t.escapeWait())
		}
		var err error
		select {
		case data, open := <-t.input:
			if !open {
				return ErrGone
			}
			err = t.deliver(ctx, model, t.decoder.Feed(data), continued)
		case <-escapeDue:
			err = t.deliver(ctx, model, t.decoder.Flush(), continued)
		case <-wake:
			model.Wake()
		case <-t.painter.pictures.Ready():
		case <-resized:
			t.painter.pictures.Resized()
			t.painter.forget()
		case <-continued:
			t.release(model)
			err = t.acquire(model)
		case <-checkAgain:
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// deliver hands events to the model, which misses those after its end. Ctrl+Z and a request
// for the editor give the terminal away for a while, so it misses the events after either too.
func (t *Terminal) deliver(ctx context.Context, model Model, events []keys.Event, continued <-chan os.Signal) error {
	for i, event := range events {
		if model.Done() {
			t.miss(events[i:])
			return nil
		}
		if config.Lookup(event.Name, config.Anywhere) == config.Suspend {
			t.miss(events[i+1:])
			t.release(model)
			model.SaveNow()
			osutil.Stop(func() { suspend(continued) })
			return t.acquire(model)
		}
		model.Update(event)
		t.endedByLetter = event.Text != "" && model.Done()
		if text, wanted := model.CopyRequest(); wanted {
			_, _ = t.Out.WriteString(Copy(text)) // The next frame finds out if the terminal is gone.
		}
		text, wanted := model.EditRequest()
		if wanted {
			t.miss(events[i+1:])
			t.release(model)
			if err := t.edit(ctx, text, model.Edited); err != nil {
				model.Notify(err.Error())
			}
			return t.acquire(model)
		}
	}
	return nil
}

// WhileRaw runs something with the terminal in raw mode. It is for a caller that does not use Run.
func (t *Terminal) WhileRaw(run func()) {
	if t.lines != nil {
		resume := t.lines.giveUpLine()
		defer resume()
	}
	saved, err := term.MakeRaw(t.In.Fd())
	if err != nil {
		return // The terminal is gone.
	}
	defer func() { _ = term.Restore(t.In.Fd(), saved) }()
	run()
}

// TakeWaiting returns the input that is waiting, an unfinished line included, and all that follows it with
// no gap as long as quiet. It is for a caller that does not use Run, and has no read under way.
func (t *Terminal) TakeWaiting(quiet time.Duration) string {
	var raw []byte
	t.WhileRaw(func() { raw = readWaiting(t.In, quiet) })
	return string(inUTF8(raw))
}

// inUTF8 converts input from the terminal's character set.
func inUTF8(raw []byte) []byte {
	text, _ := io.ReadAll(decoded(bytes.NewReader(raw))) // Bytes that do not decode are replaced, and are no error.
	return text
}

// Size is the terminal's columns and rows, or 80x24 if it does not say.
func (t *Terminal) Size() (width, height int) { return SizeOf(t.Out) }

// SizeOf is Size for a terminal that has not been opened.
func SizeOf(out *os.File) (width, height int) {
	width, height, err := term.GetSize(out.Fd())
	if err != nil || width == 0 || height == 0 {
		return 80, 24
	}
	return width, height
}

func (t *Terminal) draw(model Model) error {
	width, height := t.Size()
	frame := model.View(width, height)
	out := t.painter.paint(frame, t.Theme, image.Pt(width, height), t.cellSize)
	out = append(out, alert(frame.Alert)...)
	_, err := t.Writer().Write(out)
	if mistake := t.painter.pictures.Mistake(); mistake != "" {
		model.Notify(mistake)
		return t.draw(model)
	}
	return err
}

// acquire puts the terminal in raw mode and starts reading it. The model misses
// the keys that were typed before it could be seen.
func (t *Terminal) acquire(model Model) error {
	saved, err := term.MakeRaw(t.In.Fd())
	if err != nil {
		return ErrGone
	}
	t.saved = saved
	prepare(t.In, t.Out)
	if waiting := readWaiting(t.In, 0); len(waiting) > 0 {
		var decoder keys.Decoder
		model.Missed(decoder.Feed(inUTF8(waiting)))
	}
	if err := t.startReading(); err != nil {
		return err
	}
	t.painter.pictures.Resized() // No signal tells of a change while the process was stopped.
	t.painter.forget()
	if _, err := t.Out.WriteString(enterModes()); err != nil {
		return ErrGone
	}
	return nil
}

// release undoes acquire, and is safe to call twice. It ignores errors, because
// they mean that the terminal is gone.
func (t *Terminal) release(model Model) {
	if t.reader != nil {
		t.takeReplies()
		t.stopReading()
		t.takeRunOn()
	}
	if t.missed != nil {
		model.Missed(t.missed)
		t.missed = nil
	}
	if t.saved != nil {
		_, _ = t.Out.WriteString(t.painter.leave() + leaveModes())
		_ = term.Restore(t.In.Fd(), t.saved)
		t.saved = nil
	}
}
