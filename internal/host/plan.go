package host

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"

	"github.com/parley/parley/internal/osutil"
)

// Options say what to install, and where.
type Options struct {
	Home, Directory string
	Project         bool
	Remove          bool
	ToolName        string // ToolName is only for a host that loads the extension.
	Command         string // Command is how the host starts parley.
}

// scope names whom an installation is for.
func (opts Options) scope() string {
	if opts.Project {
		return "project"
	}
	return "user"
}

// Change is one file to write, or with nil content to remove.
type Change struct {
	Path    string
	Content []byte
}

// Refusal is a reason not to touch anything, with its fix.
type Refusal struct{ Message, Hint string }

func (r *Refusal) Error() string { return r.Message + "\n  hint: " + r.Hint }

// Plan lists the changes that are needed, which is none if all is as asked. It
// writes nothing, so a refusal or a dry run leaves every file as it was.
func (h Host) Plan(opts Options) ([]Change, error) {
	changes, err := h.installer.plan(opts)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(changes, Change.isAlreadyMade), nil
}

func (c Change) isAlreadyMade() bool {
	current, err := os.ReadFile(c.Path)
	return err == nil && c.Content != nil && bytes.Equal(current, c.Content)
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
