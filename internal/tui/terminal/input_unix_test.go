//go:build unix

package terminal_test

import (
	"bufio"
	"io"
	"os"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"

	"github.com/parley/parley/internal/testkit"
	"github.com/parley/parley/internal/tui/terminal"
)

// onLowAndHighDescriptors runs a test twice, since select takes only the low ones.
func onLowAndHighDescriptors(t *testing.T, test func(t *testing.T, keyboard *os.File, tty *terminal.Terminal)) {
	for name, lowest := range map[string]int{"low": 0, "high": unix.FD_SETSIZE} {
		t.Run(name, func(t *testing.T) {
			keyboard, opened, err := pty.Open()
			testkit.Must(t, err)
			descriptor, err := unix.FcntlInt(opened.Fd(), unix.F_DUPFD_CLOEXEC, lowest)
			testkit.Must(t, err)
			file := os.NewFile(uintptr(descriptor), opened.Name())
			for _, one := range []*os.File{keyboard, opened, file} {
				t.Cleanup(func() { _ = one.Close() })
			}
			test(t, keyboard, &terminal.Terminal{In: file, Out: file})
		})
	}
}

func TestWhatWasTypedAheadIsTakenOnce(t *testing.T) {
	onLowAndHighDescriptors(t, func(t *testing.T, keyboard *os.File, tty *terminal.Terminal) {
		_, err := keyboard.WriteString("half a line")
		testkit.Must(t, err)
		var taken string
		testkit.Until(t, func() bool {
			taken += tty.TakeWaiting(time.Millisecond)
			return taken == "half a line"
		}, func() string { return "the rest of " + taken })
		testkit.Equal(t, tty.TakeWaiting(0), "")
	})
}

func TestAClosedTerminalLeavesTheNextLineToItsOwner(t *testing.T) {
	onLowAndHighDescriptors(t, func(t *testing.T, keyboard *os.File, tty *terminal.Terminal) {
		reader, err := tty.Reader()
		testkit.Must(t, err)
		ended := make(chan error, 1)
		go func() {
			_, err := reader.Read(make([]byte, 100))
			ended <- err
		}()
		tty.Close()
		_, err = keyboard.WriteString("for the shell\n")
		testkit.Must(t, err)
		testkit.Is(t, <-ended, io.EOF)
		line, err := bufio.NewReader(tty.In).ReadString('\n')
		testkit.Must(t, err)
		testkit.Equal(t, line, "for the shell\n")
	})
}
