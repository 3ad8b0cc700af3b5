//go:build unix

package terminal_test

import (
	"io"
	"reflect"
	"strings"
	"testing"

	"github.com/charmbracelet/x/term"
	"github.com/creack/pty"

	"github.com/parley/parley/internal/testkit"
	"github.com/parley/parley/internal/tui/screen"
	"github.com/parley/parley/internal/tui/terminal"
)

type broken struct{ terminal.Model }

func (broken) Done() bool                 { return false }
func (broken) View(int, int) screen.Frame { panic("broken") }

func TestPanicRestoresTheTerminal(t *testing.T) {
	master, tty, err := pty.Open()
	testkit.Must(t, err)
	var written testkit.Buffer
	go func() { _, _ = io.Copy(&written, master) }()
	before, _ := term.GetState(tty.Fd())
	defer func() {
		panicked := recover()
		after, _ := term.GetState(tty.Fd())
		if panicked != "broken" || !reflect.DeepEqual(before, after) {
			t.Error("want the panic, and the terminal as it was")
		}
		testkit.Until(t, func() bool { return strings.Contains(written.String(), "\x1b[?1049l") }, written.String)
	}()
	_ = (&terminal.Terminal{In: tty, Out: tty}).Run(t.Context(), broken{}, nil)
}
