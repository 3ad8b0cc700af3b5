package testkit

import (
	"encoding/binary"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"unicode/utf16"
	"unsafe"

	console "github.com/charmbracelet/x/windows"
	"golang.org/x/sys/windows"
)

var kernel32 = windows.NewLazySystemDLL("kernel32.dll")

// Console is a process with a Windows console of its own. The test's process joins
// that console, and can be in only one, so a test that has one is not parallel.
type Console struct {
	*Process
	keyboard, screen *os.File
}

// InConsole starts a command in a console that has no window. The command's streams are not that console.
func (w *World) InConsole(command *exec.Cmd) *Console {
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
	c := &Console{Process: Launch(w.T, command)}
	leave := func() { _, _, _ = kernel32.NewProc("FreeConsole").Call() }
	leave()
	w.T.Cleanup(leave)
	Until(w.T, func() bool {
		joined, _, _ := kernel32.NewProc("AttachConsole").Call(uintptr(command.Process.Pid))
		return joined != 0
	}, func() string { return "a console: " + c.Err.String() })
	c.keyboard = c.open("CONIN$")
	c.screen = c.open("CONOUT$")
	return c
}

func (c *Console) open(name string) *os.File {
	file, err := os.OpenFile(name, os.O_RDWR, 0)
	Must(c.T, err)
	c.T.Cleanup(func() { _ = file.Close() })
	return file
}

// Send types keys.
func (c *Console) Send(keys ...string) *Console {
	for _, unit := range utf16.Encode([]rune(strings.Join(keys, ""))) {
		const isDown, repeats, noScanCode = 1, 1, 0
		var key uint16
		if unit == '\r' {
			key = windows.VK_RETURN
		}
		event := console.InputRecord{EventType: windows.KEY_EVENT}
		_, err := binary.Encode(event.Event[:], binary.LittleEndian, []uint16{isDown, 0, repeats, key, noScanCode, unit})
		Must(c.T, err)
		var written uint32
		ok, _, err := kernel32.NewProc("WriteConsoleInputW").Call(c.keyboard.Fd(), uintptr(unsafe.Pointer(&event)), 1, uintptr(unsafe.Pointer(&written)))
		if ok == 0 {
			c.T.Fatal(err)
		}
	}
	return c
}

// Text is the console's rows, run together. Wine shows escape sequences as text, so it is no picture of the screen.
func (c *Console) Text() string {
	cells := make([]uint16, 1<<15)
	var count uint32
	const topLeft = 0
	_, _, _ = kernel32.NewProc("ReadConsoleOutputCharacterW").Call(
		c.screen.Fd(), uintptr(unsafe.Pointer(&cells[0])), uintptr(len(cells)), topLeft, uintptr(unsafe.Pointer(&count)))
	return strings.TrimSpace(string(utf16.Decode(cells[:count])))
}

// Shows waits until the console holds every part.
func (c *Console) Shows(parts ...string) *Console {
	c.T.Helper()
	Until(c.T, func() bool { return holdsAll(c.Text(), parts) }, func() string { return strings.Join(parts, " + ") + " in:\n" + c.Text() + c.Err.String() })
	return c
}
