package testkit

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"golang.org/x/sys/windows"
)

// ProgramName is the name of parley's file.
const ProgramName = "parley.exe"

// homePattern names a scratch HOME. It has a space, as many on Windows do.
const homePattern = "parley home "

// NeedsUnix skips a test on Windows, and says what it needs there.
func NeedsUnix(t testing.TB, what string) {
	t.Helper()
	t.Skip("it needs " + what)
}

// Stop ends a server as its host would, which on Windows has no signal to send.
func (a *Agent) Stop() { a.Kill() }

// withoutConsole keeps a command off the test's console, and from getting one of its own.
func withoutConsole(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.DETACHED_PROCESS}
}

// systemEnv tells a process where its home, its temporary files and its programs are.
// The system's programs are not among them, since one of those would open the real browser.
func systemEnv(home string) []string {
	return []string{
		"HOME=" + home, "USERPROFILE=" + home, "TEMP=" + home, "APPDATA=" + filepath.Join(home, "AppData", "Roaming"),
		"LOCALAPPDATA=" + filepath.Join(home, "AppData", "Local"),
		"PATH=" + filepath.Dir(Binary),
	}
}

func openTerminal(t testing.TB, _ *exec.Cmd) (master, tty *os.File) {
	NeedsUnix(t, "a Unix terminal")
	return nil, nil
}
