package terminal

import (
	"context"
	"image"
	"os"
	"os/exec"
	"syscall"
	"time"

	"github.com/charmbracelet/x/term"
	"golang.org/x/sys/windows"
)

const (
	defaultEditor = "notepad"
	resizePoll    = 250 * time.Millisecond
)

// watch polls the size, because Windows has no signal for it.
func watch(out *os.File) (resized, continued chan os.Signal, stop func()) {
	resized = make(chan os.Signal, 1)
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		width, height, _ := term.GetSize(out.Fd())
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(resizePoll):
			}
			newWidth, newHeight, _ := term.GetSize(out.Fd())
			changed := newWidth != width || newHeight != height
			if changed && len(resized) == 0 {
				width, height = newWidth, newHeight
				resized <- nil
			}
		}
	}()
	return resized, nil, stop
}

// suspend does nothing, because Windows has no job control.
func suspend(<-chan os.Signal) {}

// prepare turns escape sequences on. It also turns the console's own selecting off, which would keep the mouse.
func prepare(in, out *os.File) {
	_ = windows.SetConsoleMode(windows.Handle(in.Fd()), windows.ENABLE_VIRTUAL_TERMINAL_INPUT|windows.ENABLE_EXTENDED_FLAGS)
	var mode uint32
	err := windows.GetConsoleMode(windows.Handle(out.Fd()), &mode)
	if err == nil {
		_ = windows.SetConsoleMode(windows.Handle(out.Fd()), mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING)
	}
}

// cellSize is zero, because only the terminal knows the pixels of a cell.
func (t *Terminal) cellSize() image.Point { return image.Point{} }

// Session is a number that the commands of one terminal share. Here it is that of their shell.
func Session() int { return os.Getppid() }

func editorCommand(ctx context.Context, editor, path string) *exec.Cmd {
	command := exec.CommandContext(ctx, "cmd.exe")
	command.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /s /c "` + editor + ` "` + path + `""`}
	return command
}
