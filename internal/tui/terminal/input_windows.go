package terminal

import (
	"bytes"
	"encoding/binary"
	"io"
	"os"
	"slices"
	"sync"
	"time"
	"unicode/utf16"
	"unsafe"

	console "github.com/charmbracelet/x/windows"
	"golang.org/x/sys/windows"
)

// Nothing reliably cancels a read of a console, and closing the file waits for that read. So this file
// starts a read only when a key is there. It reads UTF-16, so that the console's code page does not matter.

const (
	endOfInput = 0x1a // This is Ctrl+Z, at the start of a line.
	// lineEndWait is how long a console gets to hand over an unfinished line.
	lineEndWait = time.Second
)

var writeConsoleInput = windows.NewLazySystemDLL("kernel32.dll").NewProc("WriteConsoleInputW")

// input reads a console in such a way that a read can be cancelled.
type input struct {
	console   windows.Handle
	cancelled windows.Handle // This event is set by cancel.
	keys      keyReader
	unread    bytes.Buffer

	// mutex is held while a read looks at the console's mode and acts on it. It guards the rest.
	mutex    sync.Mutex
	lineEnd  chan struct{} // While the console is editing a line, this is set. It is closed when the line has been read.
	wasCut   bool          // The Enter that ends that line is ours, and not the person's.
	keysOnly bool          // No new line is to be begun.
}

func newInput(file *os.File) (*input, error) {
	const staysSet = 1
	cancelled, err := windows.CreateEvent(nil, staysSet, 0, nil)
	handle := windows.Handle(file.Fd())
	return &input{console: handle, cancelled: cancelled, keys: keyReader{console: handle}}, err
}

// Read waits for input. After cancel it gives io.EOF, and takes nothing from the console.
func (in *input) Read(buffer []byte) (int, error) {
	for in.unread.Len() == 0 {
		signalled, err := windows.WaitForMultipleObjects([]windows.Handle{in.cancelled, in.console}, false, windows.INFINITE)
		if signalled == windows.WAIT_OBJECT_0 {
			return 0, io.EOF
		}
		if err != nil {
			return 0, err
		}
		text, err := in.take()
		if err != nil {
			return 0, err
		}
		in.unread.WriteString(text)
	}
	return in.unread.Read(buffer)
}

// take returns the keys that wait or, outside raw mode, the line that they begin.
func (in *input) take() (string, error) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	var mode uint32
	if err := windows.GetConsoleMode(in.console, &mode); err != nil {
		return "", err
	}
	if in.keysOnly || mode&windows.ENABLE_LINE_INPUT == 0 {
		return in.keys.read()
	}
	isBegun, err := skipToKey(in.console)
	if err != nil || !isBegun {
		return "", err
	}
	in.lineEnd = make(chan struct{})
	in.wasCut = false
	in.mutex.Unlock()
	line, err := readLine(in.console)
	in.mutex.Lock()
	close(in.lineEnd)
	in.lineEnd = nil
	if in.wasCut {
		line = bytes.TrimSuffix(line, []byte("\r\n"))
	}
	return string(line), err
}

// giveUpLine makes the console hand over an unfinished line, which it does only for Enter.
// Until resume, all further keys are read one by one.
func (in *input) giveUpLine() (resume func()) {
	in.mutex.Lock()
	in.keysOnly = true
	lineEnd := in.lineEnd
	if lineEnd != nil {
		in.wasCut = true
		pressEnter(in.console)
	}
	in.mutex.Unlock()
	if lineEnd != nil {
		select {
		case <-lineEnd:
		case <-time.After(lineEndWait):
		}
	}
	return func() {
		in.mutex.Lock()
		defer in.mutex.Unlock()
		in.keysOnly = false
	}
}

// cancel ends the read that is under way, and all later ones.
func (in *input) cancel() {
	_ = windows.SetEvent(in.cancelled)
	in.giveUpLine()
}

// close follows cancel. It leaves the console open.
func (in *input) close() { _ = windows.CloseHandle(in.cancelled) }

// readWaiting reads input until none has come for a while.
func readWaiting(in *os.File, quiet time.Duration) (waiting []byte) {
	keys := keyReader{console: windows.Handle(in.Fd())}
	for {
		signalled, _ := windows.WaitForSingleObject(keys.console, uint32(quiet.Milliseconds()))
		if signalled != windows.WAIT_OBJECT_0 {
			return waiting
		}
		text, err := keys.read()
		if err != nil {
			return waiting
		}
		waiting = append(waiting, text...)
	}
}

// keyReader turns a console's events into text. In raw mode an escape sequence comes as one key for each of its characters.
type keyReader struct {
	console windows.Handle
	half    []uint16 // This is the first half of a surrogate pair whose second has yet to come.
}

// read does not wait.
func (k *keyReader) read() (string, error) {
	var events [256]console.InputRecord
	var count uint32
	err := console.GetNumberOfConsoleInputEvents(k.console, &count)
	if err != nil || count == 0 {
		return "", err
	}
	err = console.ReadConsoleInput(k.console, &events[0], uint32(len(events)), &count)
	if err != nil {
		return "", err
	}
	units := k.half
	k.half = nil
	for _, event := range events[:count] {
		units = append(units, typedBy(event)...)
	}
	const firstHigh, firstLow = 0xd800, 0xdc00
	if last := len(units) - 1; last >= 0 && firstHigh <= units[last] && units[last] < firstLow {
		units, k.half = units[:last], units[last:]
	}
	return string(utf16.Decode(units)), nil
}

// typedBy is the text of an event. A character that is entered by its number comes with the release of Alt.
func typedBy(event console.InputRecord) []uint16 {
	key := event.KeyEvent()
	counts := key.KeyDown || key.VirtualKeyCode == windows.VK_MENU
	if event.EventType != windows.KEY_EVENT || key.Char == 0 || !counts {
		return nil
	}
	return slices.Repeat([]uint16{uint16(key.Char)}, max(int(key.RepeatCount), 1))
}

// skipToKey drops the events that would not begin a line, such as a change of focus. It reports whether a key is left.
func skipToKey(handle windows.Handle) (found bool, err error) {
	for {
		var event console.InputRecord
		var count uint32
		err := console.PeekConsoleInput(handle, &event, 1, &count)
		if err != nil || count == 0 {
			return false, err
		}
		if typedBy(event) != nil {
			return true, nil
		}
		if err := console.ReadConsoleInput(handle, &event, 1, &count); err != nil {
			return false, err
		}
	}
}

// readLine lets the console edit a line until Enter. After Ctrl+C, which also comes as a signal, the line is empty.
func readLine(handle windows.Handle) ([]byte, error) {
	var line []uint16
	var buffer [4096]uint16
	for !slices.Contains(line, '\n') {
		var count uint32
		err := windows.ReadConsole(handle, &buffer[0], uint32(len(buffer)), &count, nil)
		if err != nil || count == 0 {
			return nil, err
		}
		line = append(line, buffer[:count]...)
	}
	if line[0] == endOfInput {
		return nil, io.EOF
	}
	return []byte(string(utf16.Decode(line))), nil
}

// pressEnter ignores a failure, which means that the console is gone and that its read has failed too.
func pressEnter(handle windows.Handle) {
	const isDown, repeats, noScanCode = 1, 1, 0
	event := console.InputRecord{EventType: windows.KEY_EVENT}
	_, _ = binary.Encode(event.Event[:], binary.LittleEndian, []uint16{isDown, 0, repeats, windows.VK_RETURN, noScanCode, '\r'})
	var written uint32
	_, _, _ = writeConsoleInput.Call(uintptr(handle), uintptr(unsafe.Pointer(&event)), 1, uintptr(unsafe.Pointer(&written)))
}
