package testkit

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Tmux is a tmux server of the test's own, with one pane.
type Tmux struct {
	world   *World
	Program string
	Socket  string
}

// Tmux runs a program in a new server, with the first tmux on the world's PATH.
func (w *World) Tmux(width, height int, program ...string) *Tmux {
	dir, err := os.MkdirTemp(w.Home, "tmux")
	Must(w.T, err)
	m := &Tmux{world: w, Program: w.find("tmux"), Socket: filepath.Join(dir, "socket")}
	config := filepath.Join(dir, "conf")
	Must(w.T, os.WriteFile(config, []byte("set -g status off\nset -g remain-on-exit on\nset -s extended-keys on\nset -s escape-time 0\n"), 0o600))
	w.T.Cleanup(func() { _ = exec.Command(m.Program, "-S", m.Socket, "kill-server").Run() })
	m.Do(append([]string{"-f", config, "new-session", "-d", "-x", fmt.Sprint(width), "-y", fmt.Sprint(height)}, program...)...)
	return m
}

// find looks a program up on the world's PATH.
func (w *World) find(program string) string {
	path, err := w.Command("/bin/sh", "-c", `command -v "$1"`, "sh", program).Output()
	if err != nil {
		w.T.Fatalf("%s is not installed; run scripts/e2e", program)
	}
	return strings.TrimSpace(string(path))
}

// Do runs a tmux command.
func (m *Tmux) Do(args ...string) string {
	m.world.T.Helper()
	out, err := m.world.Command(m.Program, append([]string{"-u", "-S", m.Socket}, args...)...).CombinedOutput()
	if err != nil {
		m.world.T.Fatalf("tmux %v: %v\n%s", args, err, out)
	}
	return string(out)
}

// Text is what the pane shows.
func (m *Tmux) Text() string { return m.Do("capture-pane", "-p") }

// Press sends keys by their tmux names; any other word is typed.
func (m *Tmux) Press(keys ...string) *Tmux {
	m.Do(append([]string{"send-keys", "--"}, keys...)...)
	return m
}

// Shows waits until the pane holds every part.
func (m *Tmux) Shows(parts ...string) *Tmux {
	m.world.T.Helper()
	Until(m.world.T, func() bool { return holdsAll(m.Text(), parts) }, func() string { return strings.Join(parts, " + ") + " in:\n" + m.Text() })
	return m
}

// Hides waits until a part has left the pane.
func (m *Tmux) Hides(part string) *Tmux {
	m.world.T.Helper()
	Until(m.world.T, func() bool { return !strings.Contains(m.Text(), part) }, func() string { return "no " + part + " in:\n" + m.Text() })
	return m
}

// holdsAll reports whether text holds every part. It ignores spacing, so that a part may wrap.
func holdsAll(text string, parts []string) bool {
	squeeze := func(s string) string { return strings.Join(strings.Fields(s), " ") }
	for _, part := range parts {
		if !strings.Contains(squeeze(text), squeeze(part)) {
			return false
		}
	}
	return true
}
