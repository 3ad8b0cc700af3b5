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
	escape     = 0x1b
	interrupt  = "\x03"
	pasteStart = "\x1b[200~"
	pasteEnd   = "\x1b[201~"
	// maxPaste is past any answer's limit even after CRLF is halved, so a
	// paste that is cut here is always refused whole.
	maxPaste    = 2*form.MaxAnswerBytes + 8
	maxSequence = 256
)

// Event is one key, paste or mouse action.
type Event struct {
	Name string // such as "a", "N", "space", "enter", "ctrl+g", "shift+tab" or Paste
	Text string // what it types, if anything
	X, Y int    // of the mouse
	At   time.Time
}

// Decoder reads a stream that may be split anywhere. The zero value is ready.
type Decoder struct {
	decoder uv.EventDecoder
	pending []byte
	pasting bool
	pasted  []byte
}

// Feed returns the events that data completes.
func (d *Decoder) Feed(data []byte) []Event {
	if d.pasting && string(data) == interrupt {
		// The paste's end got lost; Ctrl+C must still be a way out.
		data = []byte(pasteEnd + interrupt)
	}
	d.pending = append(d.pending, data...)
	return d.decode(false)
}

// Waiting reports whether Flush is due if nothing comes within EscapeWait.
func (d *Decoder) Waiting() bool {
	return !d.pasting && len(d.pending) > 0 && len(d.pending) <= 2 && d.pending[0] == escape
}

// Flush takes a waiting ESC as the Esc key.
func (d *Decoder) Flush() []Event { return d.decode(d.Waiting()) }

func (d *Decoder) decode(force bool) []Event {
	var events []Event
	now := osutil.Now()
	for len(d.pending) > 0 {
		var event Event
		switch {
		case d.pasting:
			if event = d.paste(); d.pasting {
				return events
			}
		case bytes.HasPrefix(d.pending, []byte(pasteStart)):
			d.pending, d.pasting = d.pending[len(pasteStart):], true
		case incomplete(d.pending) && !force:
			return events
		default:
			event = d.next()
		}
		if event.At = now; event.Name != "" {
			events = append(events, event)
		}
	}
	return events
}

func (d *Decoder) paste() Event {
	end := bytes.Index(d.pending, []byte(pasteEnd))
	size := end
	if end < 0 {
		size = max(len(d.pending)-len(pasteEnd), 0)
	}
	d.pasted = append(d.pasted, d.pending[:min(size, maxPaste-len(d.pasted))]...)
	if d.pending = d.pending[size:]; end < 0 {
		return Event{}
	}
	event := OfPaste(string(d.pasted))
	d.pending, d.pasting, d.pasted = d.pending[len(pasteEnd):], false, nil
	return event
}

// OfPaste is the event for pasted text, as valid UTF-8 with plain line breaks.
func OfPaste(text string) Event {
	return Event{Name: Paste, Text: strings.ToValidUTF8(safe.Newlines(text), "\ufffd")}
}

func incomplete(data []byte) bool {
	switch {
	case data[0] != escape:
		return !utf8.FullRune(data)
	case len(data) == 1:
		return true
	case data[1] == '[':
		ends := func(r rune) bool { return r < 0x20 || r >= 0x40 }
		return len(data) < maxSequence && !bytes.ContainsFunc(data[2:], ends)
	}
	return len(data) == 2 && data[1] == 'O'
}

func (d *Decoder) next() Event {
	if r, size := utf8.DecodeRune(d.pending); r >= utf8.RuneSelf {
		// By rune, so that a grapheme may arrive in parts.
		d.pending = d.pending[size:]
		return Event{Name: string(r), Text: string(r)}
	}
	data := d.pending
	if data[0] != escape || len(data) > 1 && data[1] == escape {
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

var keypad = map[rune]rune{
	uv.KeyKpEnter: uv.KeyEnter, uv.KeyKpUp: uv.KeyUp, uv.KeyKpDown: uv.KeyDown, uv.KeyKpLeft: uv.KeyLeft, uv.KeyKpRight: uv.KeyRight,
	uv.KeyKpHome: uv.KeyHome, uv.KeyKpEnd: uv.KeyEnd, uv.KeyKpPgUp: uv.KeyPgUp, uv.KeyKpPgDown: uv.KeyPgDown, uv.KeyKpDelete: uv.KeyDelete,
	uv.KeyFind: uv.KeyHome, uv.KeySelect: uv.KeyEnd,
}

// OfKey is the event for a key's press.
func OfKey(key Key) Event {
	if code, ok := keypad[key.Code]; ok {
		key.Code = code
	}
	if key.Mod&^(uv.ModShift|uv.ModCapsLock|uv.ModNumLock) == 0 {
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
	return Event{Name: key.Keystroke()}
}
