package terminal

import (
	"html"
	"os"
	"os/exec"
	"runtime"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/text/safe"
)

const bell = string(rune(ansi.BEL))

// alert raises a notification and returns what to write to the terminal for it. That
// is the bell, followed by the terminal's own kind of notification if the desktop
// could not be reached.
func alert(message string) string {
	if message == "" {
		return ""
	}
	message = safe.Brief(message, 120)
	notified := notifyDesktop(message)
	if notified {
		return bell
	}
	return bell + terminalNotification(message)
}

// terminalNotification returns the sequence that makes the terminal named by TERM
// show a notification.
func terminalNotification(message string) string {
	// A semicolon would end the message, since it separates the sequence's parameters.
	message = strings.ReplaceAll(message, ";", ",")
	name := os.Getenv("TERM")
	switch {
	case strings.Contains(name, "kitty"):
		return ansi.DesktopNotification("parley: " + message)
	case strings.HasPrefix(name, "foot"), strings.HasPrefix(name, "rxvt"):
		return ansi.URxvtExt("notify", "parley", message)
	}
	return ansi.Notify("parley: " + message)
}

// notifyDesktop starts the desktop's notification program, and reports whether it could.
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
