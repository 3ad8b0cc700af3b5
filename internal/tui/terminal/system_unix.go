//go:build unix

package terminal

import (
	"context"
	"image"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	defaultEditor = "vi"
	// stopWait is how long suspend waits to be stopped. Without job control, the
	// process is never stopped, and so never continued.
	stopWait = 200 * time.Millisecond
)

// watch reports when the terminal is resized and when the process continues after
// a suspension, until stop is called.
func watch(*os.File) (resized, continued chan os.Signal, stop func()) {
	resized = make(chan os.Signal, 1)
	continued = make(chan os.Signal, 1)
	signal.Notify(resized, syscall.SIGWINCH)
	signal.Notify(continued, syscall.SIGCONT)
	return resized, continued, func() {
		signal.Stop(resized)
		signal.Stop(continued)
	}
}

// suspend stops the process group, as Ctrl+Z does outside raw mode, and returns
// when it continues.
func suspend(continued <-chan os.Signal) {
	if err := syscall.Kill(0, syscall.SIGTSTP); err != nil {
		return
	}
	select {
	case <-continued:
	case <-time.After(stopWait):
	}
}

// prepare has nothing to add to raw mode.
func prepare(_, _ *os.File) {}

// cellSize is the pixels of a cell, or zero if the system does not know them.
func (t *Terminal) cellSize() image.Point {
	size, err := unix.IoctlGetWinsize(int(t.Out.Fd()), unix.TIOCGWINSZ)
	if err != nil || size.Col == 0 || size.Row == 0 {
		return image.Point{}
	}
	return image.Pt(int(size.Xpixel/size.Col), int(size.Ypixel/size.Row))
}

// Session is a number that the commands of one terminal share.
func Session() int {
	session, _ := unix.Getsid(0) // This cannot fail for the calling process.
	return session
}

// editorCommand goes through the shell, since $EDITOR may hold arguments.
func editorCommand(ctx context.Context, editor, path string) *exec.Cmd {
	command := exec.CommandContext(ctx, "/bin/sh", "-c", "exec "+editor+` "$1"`, "sh", path)
	command.Cancel = func() error { return command.Process.Signal(syscall.SIGTERM) }
	command.WaitDelay = time.Second
	return command
}
