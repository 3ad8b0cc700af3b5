// Package host installs parley into an agent host. A plan is made first, so
// that a refusal or a dry run changes nothing.
package host

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/parley/parley/internal/osutil"
)

// Options say what to install, and where.
type Options struct {
	Home, Directory string
	Project         bool
	Remove          bool
	ToolName        string // for pi and Selesai
	Command         string // how the host starts parley
}

// Change is one file to write, or with nil content to remove.
type Change struct {
	Path    string
	Content []byte
}

// Refusal is a reason not to touch anything, with its fix.
type Refusal struct{ Message, Hint string }

func (r *Refusal) Error() string { return r.Message + "\n  hint: " + r.Hint }

// Host is an agent that parley can be installed into.
type Host struct {
	Name    string
	Program string // its command, by which it is found
	Next    string // what to do after installing
	// Path is the file that setup writes.
	Path func(Options) string
	plan func(Options) ([]Change, error)
	// Installed returns the command that the host will start, or "" if parley is not set up.
	Installed func(Options) (string, error)
}

// Hosts lists every host.
func Hosts() []Host {
	return append([]Host{extensionHost("pi"), extensionHost("selesai")}, configHosts()...)
}

// Find returns the host of a name.
func Find(name string) (Host, bool) {
	hosts := Hosts()
	at := slices.IndexFunc(hosts, func(h Host) bool { return h.Name == name })
	if at < 0 {
		return Host{}, false
	}
	return hosts[at], true
}

// Plan lists the changes that are needed; none if all is as asked.
func (h Host) Plan(opts Options) ([]Change, error) {
	changes, err := h.plan(opts)
	return slices.DeleteFunc(changes, func(c Change) bool {
		now, err := os.ReadFile(c.Path)
		return err == nil && c.Content != nil && bytes.Equal(now, c.Content)
	}), err
}

// Apply makes the change.
func (c Change) Apply() error {
	if c.Content == nil {
		return os.Remove(c.Path)
	}
	if err := os.MkdirAll(filepath.Dir(c.Path), 0o755); err != nil {
		return err
	}
	return osutil.WriteAtomically(c.Path, c.Content, 0o644)
}

// Command is how a host should start this binary. A project's file is shared,
// so it gets the bare name if that leads here. A warning comes with a binary
// that will not last.
func Command(project bool) (command, warning string) {
	self, err := os.Executable()
	if err != nil || strings.Contains(self, "go-build") {
		return "parley", "this binary is temporary, so the host will look for parley on PATH; run `go install ./cmd/parley`"
	}
	onPath, err := exec.LookPath("parley")
	switch {
	case err != nil || !sameFile(onPath, self):
		return self, ""
	case project:
		return "parley", ""
	}
	return onPath, "" // unlike its target, a link on PATH survives an upgrade
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// readIfThere returns nil for a file that does not exist.
func readIfThere(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read the host's files: %w", err)
	}
	return data, nil
}
