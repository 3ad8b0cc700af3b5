//go:build unix

package testkit

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/creack/pty"
)

// ProgramName is the name of parley's file.
const ProgramName = "parley"

// homePattern names a scratch HOME.
const homePattern = "parley-home-"

// NeedsUnix skips a test on Windows, and says what it needs there.
func NeedsUnix(testing.TB, string) {}

// Stop ends a server as its host would, and checks that it leaves without an error.
func (a *Agent) Stop() {
	a.T.Helper()
	Must(a.T, a.Cmd.Process.Signal(syscall.SIGTERM))
	a.Exits(0)
}

// withoutConsole has nothing to do, since only Windows makes a console for a process that has none.
func withoutConsole(*exec.Cmd) {}

// systemEnv tells a process where its home, its temporary files and its programs are.
func systemEnv(home string) []string {
	return []string{"HOME=" + home, "TMPDIR=" + home, "PATH=" + filepath.Dir(Binary) + ":/usr/bin:/bin"}
}

// openTerminal makes a terminal, which controls the command once that has it as its stdin.
func openTerminal(t testing.TB, command *exec.Cmd) (master, tty *os.File) {
	blocking, tty, err := pty.Open()
	Must(t, err)
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	return pollable(t, blocking), tty
}

// pollable reopens a file so that Close interrupts a Read, and so really hangs up.
func pollable(t testing.TB, file *os.File) *os.File {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	fd, err := syscall.Dup(int(file.Fd()))
	Must(t, err)
	syscall.CloseOnExec(fd)
	Must(t, syscall.SetNonblock(fd, true))
	Must(t, file.Close())
	return os.NewFile(uintptr(fd), file.Name())
}
