//go:build e2e

// Package e2e runs parley inside real agent hosts, against a mock model, and in
// a real browser. scripts/e2e installs them; one that is missing fails its test.
package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	. "github.com/parley/parley/internal/testkit"
)

func TestMain(m *testing.M) { os.Exit(Main(m)) }

// installed returns the path of a file in a package that scripts/e2e installed, so
// that a test never runs another copy that happens to be on the machine.
func installed(t testing.TB, name string) string {
	path, err := filepath.Abs(filepath.Join("node_modules", name))
	Must(t, err)
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("%v; run scripts/e2e", err)
	}
	return path
}

func program(t testing.TB, name string) string {
	path, err := exec.LookPath(name)
	if err != nil {
		t.Fatalf("%v; run scripts/e2e", err)
	}
	return path
}
