// Package keys turns a terminal's bytes into events, in the legacy, kitty and
// modifyOtherKeys encodings.
package keys

import (
	"bytes"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/text/safe"
)

// Names of events that are not keys.
const (
	Paste     = "paste"
	Click     = "click"
	WheelUp   = "wheelup"
	WheelDown = "wheeldown"
)

// EscapeWait is how long a lone ESC may wait for the rest of a sequence.
const EscapeWait = 40 * time.Millisecond

const (
	ctrlC = string(rune(ansi.ETX))
	// maxPaste is how much of a paste is kept. That much is too long for an answer
	// even if every CRLF in it becomes one byte, so a paste that was cut is always
	// refused and never taken in part.
	maxPaste = 2*form.MaxAnswerBytes + 8
	// maxSequence is how long an escape sequence may grow while its end is awaited.
	maxSequence = 256
	// nameReply starts the reply in which a terminal names itself.
	nameReply = "\x1bP>"
)

// Event is one key, paste or mouse action.
type Event struct {
	Name string // Name is like "a", "N", "space", "enter", "ctrl+g", "shift+tab" or Paste.
	Text string // Text is what the event types, if anything.
	X, Y int    // X and Y are where the mouse is.
	At   time.Time
}

// Decoder reads a stream that may be split anywhere. The zero value is ready.
type Decoder struct {
	// Other, if set, is given whatever is no key, paste or mouse action, such as the reply to a query.
	Other func(uv.Event)

	decoder uv.EventDecoder
	pending []byte
	pasting bool
	pasted  []byte
}

// Feed returns the events that data completes.
func (d *Decoder) Feed(data []byte) []Event {
	if d.pasting && d.isCtrlC(data) {
		// The paste's end got lost; Ctrl+C must still be a way out.
		data = []byte(ansi.BracketedPasteEnd + ctrlC)
	}
	d.pending = append(d.pending, data...)
	return d.decode(false)
}

// isCtrlC reports whether data is that key alone, in any encoding.
func (d *Decoder) isCtrlC(data []byte) bool {
	size, decoded := d.decoder.Decode(data)
	key, isKey := decoded.(uv.KeyPressEvent)
	return isKey && size == len(data) && OfKey(Key(key)).Name == "ctrl+c"
}

// Waiting reports whether the input ends in an ESC that may be the Esc key or the
// start of a sequence. If no more input comes within EscapeWait, call Flush.
func (d *Decoder) Waiting() bool {
	return !d.pasting && len(d.pending) > 0 && len(d.pending) <= 2 && d.pending[0] == ansi.ESC
}

// Flush takes a waiting ESC as the Esc key.
func (d *Decoder) Flush() []Event { return d.decode(d.Waiting()) }

// InPaste reports whether a paste has begun, and its end has yet to come.
func (d *Decoder) InPaste() bool { return d.pasting }

// EndPaste returns as much of a paste as has come, if one is under way.
func (d *Decoder) EndPaste() []Event {
	if !d.pasting {
		return nil
	}
	return d.Feed([]byte(ansi.BracketedPasteEnd))
}

// decode turns the pending bytes into events. It leaves an incomplete sequence
// pending unless force is set.
func (d *Decoder) decode(force bool) []Event {
	var events []Event
	now := osutil.Now()
	for len(d.pending) > 0 {
		var event Event
		switch {
		case d.pasting:
			event = d.continuePaste()
			if d.pasting {
				return events
			}
		case bytes.HasPrefix(d.pending, []byte(ansi.BracketedPasteStart)):
			d.pending = d.pending[len(ansi.BracketedPasteStart):]
			d.pasting = true
		case incomplete(d.pending) && !force:
			return events
		default:
			event = d.next()
		}
		if event.Name != "" {
			event.At = now
			events = append(events, event)
		}
	}
	return events
}

// continuePaste moves pending bytes into the paste. If they hold its end marker,
// it ends the paste and returns its event.
func (d *Decoder) continuePaste() Event {
	end := bytes.Index(d.pending, []byte(ansi.BracketedPasteEnd))
	size := end
	if end < 0 {
		// The last bytes stay pending, since they may be the start of the marker.
		size = max(len(d.pending)-len(ansi.BracketedPasteEnd), 0)
	}
	kept := min(size, maxPaste-len(d.pasted))
	d.pasted = append(d.pasted, d.pending[:kept]...)
	d.pending = d.pending[size:]
	if end < 0 {
		return Event{}
	}
	event := OfPaste(string(d.pasted))
	d.pending = d.pending[len(ansi.BracketedPasteEnd):]
	d.pasting = false
	d.pasted = nil
	return event
}

// OfPaste is the event for pasted text, as valid UTF-8 with plain line breaks.
func OfPaste(text string) Event {
	return Event{Name: Paste, Text: strings.ToValidUTF8(safe.Newlines(text), "\ufffd")}
}

// incomplete reports whether data is only the start of a character or an escape sequence.
func incomplete(data []byte) bool {
	switch {
	case data[0] != ansi.ESC:
		return !utf8.FullRune(data)
	case len(data) == 1:
		return true
	case data[1] == '[':
		ends := func(r rune) bool { return r < 0x20 || r >= 0x40 }
		return len(data) < maxSequence && !bytes.ContainsFunc(data[2:], ends)
	case bytes.HasPrefix(data, []byte(nameReply)):
		// Any control character ends the wait, so that Enter and Ctrl+C are never held up.
		name := bytes.TrimSuffix(data[1:], []byte{ansi.ESC})
		return len(data) < maxSequence && !bytes.ContainsFunc(name, unicode.IsControl)
	}
	return len(data) == 2 && (data[1] == 'O' || data[1] == 'P')
}

// next removes the first key or mouse action from the pending bytes. The event has
// no name if it is of a kind that parley ignores.
func (d *Decoder) next() Event {
	if r, size := utf8.DecodeRune(d.pending); r >= utf8.RuneSelf {
		// Each rune is an event of its own, because a grapheme may arrive in parts.
		d.pending = d.pending[size:]
		return Event{Name: string(r), Text: string(r)}
	}
	data := d.pending
	// A plain byte is a key by itself. So is the first of two ESCs, which would otherwise be read as Alt.
	if data[0] != ansi.ESC || len(data) > 1 && data[1] == ansi.ESC {
		data = data[:1]
	}
	size, decoded := d.decoder.Decode(data)
	d.pending = d.pending[max(size, 1):]
	switch e := decoded.(type) {
	case uv.KeyPressEvent:
		return OfKey(Key(e))
	case uv.MouseClickEvent:
		return OfMouse(Mouse(e))
	case uv.MouseWheelEvent:
		return OfMouse(Mouse(e))
	}
	if d.Other != nil {
		d.Other(decoded)
	}
	return Event{}
}

// Key and Mouse are the decoder's own types, which Bubble Tea's messages convert to.
type (
	Key   = uv.Key
	Mouse = uv.Mouse
)

var mouseNames = map[uv.MouseButton]string{uv.MouseLeft: Click, uv.MouseWheelUp: WheelUp, uv.MouseWheelDown: WheelDown}

// OfMouse is the event for a button's press. It has no name for a button that does nothing.
func OfMouse(mouse Mouse) Event { return Event{Name: mouseNames[mouse.Button], X: mouse.X, Y: mouse.Y} }

// usualKeys maps the keypad's keys, and the VT220's Find and Select, to the keys they stand for.
var usualKeys = map[rune]rune{
	uv.KeyKpEnter:  uv.KeyEnter,
	uv.KeyKpUp:     uv.KeyUp,
	uv.KeyKpDown:   uv.KeyDown,
	uv.KeyKpLeft:   uv.KeyLeft,
	uv.KeyKpRight:  uv.KeyRight,
	uv.KeyKpHome:   uv.KeyHome,
	uv.KeyKpEnd:    uv.KeyEnd,
	uv.KeyKpPgUp:   uv.KeyPgUp,
	uv.KeyKpPgDown: uv.KeyPgDown,
	uv.KeyKpDelete: uv.KeyDelete,
	uv.KeyFind:     uv.KeyHome,
	uv.KeySelect:   uv.KeyEnd,
}

// OfKey is the event for a key's press.
func OfKey(key Key) Event {
	if code, ok := usualKeys[key.Code]; ok {
		key.Code = code
	}
	const typingModifiers = uv.ModShift | uv.ModCapsLock | uv.ModNumLock
	if key.Mod&^typingModifiers == 0 {
		if key.Text == "" && key.Code <= unicode.MaxRune && unicode.IsPrint(key.Code) {
			key.Text = string(key.Code)
		}
		if key.Text == " " {
			return Event{Name: "space", Text: " "}
		}
		if first, _ := utf8.DecodeRuneInString(key.Text); key.Text != "" && !unicode.IsControl(first) {
			return Event{Name: key.Text, Text: key.Text}
		}
	}
	if key.Code < utf8.RuneSelf {
		// A key is named by its place only where its letter is not Latin. On Dvorak, Ctrl+C is where the C is.
		key.BaseCode = 0
	}
	return Event{Name: key.Keystroke()}
}
