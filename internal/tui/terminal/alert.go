package terminal

import (
	"html"
	"os"
	"os/exec"
	"runtime"
	"strings"

	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/text/safe"
)

// alert raises a desktop notification if it can. It returns the bell, and
// otherwise a notification in the terminal's own dialect.
func alert(message string) string {
	if message == "" {
		return ""
	}
	if message = safe.Brief(message, 120); notifyDesktop(message) {
		return "\a"
	}
	message = strings.ReplaceAll(message, ";", ",")
	switch name := os.Getenv("TERM"); {
	case strings.Contains(name, "kitty"):
		return "\a\x1b]99;;parley: " + message + "\x1b\\"
	case strings.HasPrefix(name, "foot"), strings.HasPrefix(name, "rxvt"):
		return "\a\x1b]777;notify;parley;" + message + "\x1b\\"
	}
	return "\a\x1b]9;parley: " + message + "\x1b\\"
}

func notifyDesktop(message string) bool {
	var command *exec.Cmd
	switch {
	case osutil.OverSSH():
		return false
	case runtime.GOOS == "darwin":
		command = exec.Command("osascript", "-e", "on run a", "-e", `display notification (item 1 of a) with title "parley"`, "-e", "end run", "--", message)
	case os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") != "":
		command = exec.Command("notify-send", "--", "parley", html.EscapeString(message))
	default:
		return false
	}
	_, err := osutil.StartDetached(command)
	return err == nil
}
