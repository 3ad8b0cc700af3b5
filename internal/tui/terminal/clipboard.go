package terminal

import (
	"context"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/parley/parley/internal/osutil"
)

const copyPatience = 2 * time.Second

// Copy puts text on the clipboard, and returns what to write to the terminal for
// that. Many terminals ignore the sequence, and none says so. The text therefore
// also goes to each program here that has a clipboard.
func Copy(text string) string {
	for _, program := range clipboardPrograms() {
		ctx, cancel := context.WithTimeout(context.Background(), copyPatience)
		command := exec.CommandContext(ctx, program[0], program[1:]...)
		command.Stdin = strings.NewReader(text)
		_ = command.Run() // The program may not be installed.
		cancel()
	}
	return ansi.SetSystemClipboard(text)
}

func clipboardPrograms() [][]string {
	var programs [][]string
	if os.Getenv("TMUX") != "" {
		// By default tmux drops the sequence of a program in a pane, but sends it for a buffer of its own.
		programs = append(programs, []string{"tmux", "load-buffer", "-w", "-"})
	}
	switch {
	case osutil.OverSSH():
	case runtime.GOOS == "darwin":
		programs = append(programs, []string{"pbcopy"})
	case os.Getenv("WAYLAND_DISPLAY") != "":
		programs = append(programs, []string{"wl-copy"})
	case os.Getenv("DISPLAY") != "":
		programs = append(programs, []string{"xclip", "-selection", "clipboard"})
	}
	return programs
}
