// Package tests drives the real parley binary. It needs only Go.
package tests

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/parley/parley/internal/cli"
	"github.com/parley/parley/internal/testkit"
)

const (
	textForm  = `{"title":"Naming","questions":[{"id":"name","prompt":"What name?"}]}`
	radioForm = `{"title":"Shipping","questions":[{"id":"ship","prompt":"Ship it?","options":["yes","no"]}]}`
)

func TestMain(m *testing.M) {
	// Linking the program in makes `go test` discard a cached result when the program changes.
	runtime.KeepAlive(cli.Main)
	// These tests mostly wait, so by default more of them run at once than there are cores.
	if err := flag.Set("test.parallel", strconv.Itoa(3*runtime.NumCPU())); err != nil {
		panic(err)
	}
	os.Exit(testkit.Main(m))
}

func TestScripts(t *testing.T) {
	testkit.NeedsUnix(t, "a shell, and paths with slashes")
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			// PATH holds only parley, so that no installed agent is found.
			env.Setenv("PATH", filepath.Dir(testkit.Binary))
			env.Setenv("HOME", filepath.Join(env.WorkDir, "home"))
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits is the script command `exits CODE PROGRAM ARGS...`. It runs a program and
// checks its exact exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	got := 0
	err = ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if got != want {
		ts.Fatalf("exit code %d (%v), want %d", got, err, want)
	}
}
