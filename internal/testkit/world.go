// Package testkit runs the real parley binary in tests: in a scratch HOME, on a
// pty with an emulated screen, or in a tmux of the test's own.
package testkit

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/osutil"
)

// Patience bounds every wait. Only a failing test reaches it.
const Patience = 60 * time.Second

// Binary is the path of the parley that Main built.
var Binary string

// Main builds parley and runs the tests. The binary has a clock that Advance
// moves, and the race detector if the tests have it.
// Where there is no Go, as under Wine, $PARLEY_TEST_BINARY names a binary that was built in that way.
func Main(m *testing.M) int {
	Binary = os.Getenv("PARLEY_TEST_BINARY")
	if Binary != "" {
		return m.Run()
	}
	dir, err := os.MkdirTemp("", "parley-test-")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	Binary = filepath.Join(dir, ProgramName)
	args := []string{"build", "-tags", "testclock", "-o", Binary}
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		args = append(args, "-race")
	}
	args = append(args, "github.com/parley/parley/cmd/parley")
	out, err := exec.Command("go", args...).CombinedOutput()
	if err != nil {
		fmt.Printf("building parley: %v\n%s", err, out)
		return 1
	}
	return m.Run()
}

// Until polls for a state. If it never comes, the test fails with describe's text.
func Until(t testing.TB, reached func() bool, describe func() string) {
	t.Helper()
	const shortestPause, longestPause = 3 * time.Millisecond, 100 * time.Millisecond
	start := time.Now()
	for !reached() {
		waited := time.Since(start)
		if waited > Patience {
			t.Fatalf("gave up waiting for %s", describe())
		}
		// A look can start a process, so a long wait looks less often and leaves the cores to the programs under test.
		<-time.After(min(shortestPause+waited/4, longestPause))
	}
}

// Must fails the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Contains fails the test unless text holds every part.
func Contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("want %q in:\n%s", part, text)
		}
	}
}

// Lacks fails the test if text holds any part.
func Lacks(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Fatalf("do not want %q in:\n%s", part, text)
		}
	}
}

// World is a scratch HOME with a project in it, and an environment that inherits no variable.
type World struct {
	T             testing.TB
	Home, Project string
	Env           []string
}

// NewWorld makes a world that is removed with the test.
func NewWorld(t testing.TB) *World {
	// The path of t.TempDir can be too long for the sockets that are made in HOME.
	home, err := os.MkdirTemp("", homePattern)
	Must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	w := &World{T: t, Home: home, Project: filepath.Join(home, "billing-api")}
	Must(t, os.Mkdir(w.Project, 0o755))
	w.Env = append(systemEnv(home), "LANG=C.UTF-8", "TERM=xterm-256color", "GORACE=atexit_sleep_ms=0 halt_on_error=1")
	return w
}

// With returns a copy of the world with more environment variables.
func (w *World) With(env ...string) *World {
	copied := *w
	copied.Env = append(slices.Clone(w.Env), env...)
	return &copied
}

// Getenv is the value of a variable in the world, or "".
func (w *World) Getenv(name string) string {
	for _, variable := range slices.Backward(w.Env) {
		if value, found := strings.CutPrefix(variable, name+"="); found {
			return value
		}
	}
	return ""
}

// Write makes an executable file, relative to the project, and returns its path.
func (w *World) Write(name, content string) string {
	path := filepath.Join(w.Project, name)
	Must(w.T, os.MkdirAll(filepath.Dir(path), 0o755))
	// A process that another test forks now would hold the file open for writing, and so keep it from being run.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	Must(w.T, os.WriteFile(path, []byte(content), 0o755))
	return path
}

// Command returns a command that runs in the project and is killed when the test ends.
func (w *World) Command(program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithCancel(context.Background())
	w.T.Cleanup(cancel)
	command := exec.CommandContext(ctx, program, args...)
	command.Dir = w.Project
	command.Env = w.Env
	withoutConsole(command)
	command.WaitDelay = time.Second
	return command
}

// Buffer is a bytes.Buffer that can be read while a process writes it.
type Buffer struct {
	mutex sync.Mutex
	data  bytes.Buffer
}

func (b *Buffer) Write(data []byte) (int, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.data.Write(data)
}

func (b *Buffer) String() string {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.data.String()
}

// Process is a started command.
type Process struct {
	T        testing.TB
	Cmd      *exec.Cmd
	Out, Err Buffer
	Started  time.Time
	exited   chan struct{}
}

// Launch starts a command, and captures the output streams it leaves unset.
func Launch(t testing.TB, command *exec.Cmd) *Process {
	p := &Process{T: t, Cmd: command, Started: time.Now(), exited: make(chan struct{})}
	if command.Stdout == nil {
		command.Stdout = &p.Out
	}
	if command.Stderr == nil {
		command.Stderr = &p.Err
	}
	Must(t, command.Start())
	go func() {
		_ = command.Wait()
		close(p.exited)
	}()
	t.Cleanup(p.Kill)
	return p
}

// Start runs parley with no terminal.
func (w *World) Start(stdin string, args ...string) *Process {
	command := w.Command(Binary, args...)
	command.Stdin = strings.NewReader(stdin)
	return Launch(w.T, command)
}

// Run runs parley to its end, checks the exit code and returns stdout.
func (w *World) Run(code int, stdin string, args ...string) string {
	w.T.Helper()
	return w.Start(stdin, args...).Exits(code)
}

// Kill is kill -9, and returns once the process is gone.
func (p *Process) Kill() {
	_ = p.Cmd.Process.Kill()
	<-p.exited
}

// Exited reports whether the process has ended.
func (p *Process) Exited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// Exits waits for the end, checks the exit code and returns stdout.
func (p *Process) Exits(code int) string {
	p.T.Helper()
	Until(p.T, p.Exited, func() string { return "the exit of " + p.Cmd.String() + "\n" + p.Err.String() })
	if got := p.Cmd.ProcessState.ExitCode(); got != code {
		p.T.Fatalf("%s: exit %d, want %d\n%s%s", p.Cmd, got, code, p.Out.String(), p.Err.String())
	}
	return p.Out.String()
}

// Result is Exits with stdout decoded.
func (p *Process) Result(code int) answer.Result {
	p.T.Helper()
	return Decode[answer.Result](p.T, p.Exits(code))
}

// Decode reads JSON.
func Decode[T any](t testing.TB, text string) (decoded T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &decoded); err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return decoded
}

// Configure replaces the world's settings file, and returns its path.
func (w *World) Configure(settings string) string {
	path := filepath.Join(w.Home, ".config", "parley", "config.toml")
	Must(w.T, os.MkdirAll(filepath.Dir(path), 0o700))
	Must(w.T, osutil.WriteAtomically(path, []byte(settings), 0o600))
	return path
}
