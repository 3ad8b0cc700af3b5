package host

import (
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
	Version         string // Version is that of the running parley.
	Plugin          bool   // Plugin is for a running server, and says that the host started it from the plugin.

	NoHooks bool // NoHooks leaves out the hooks or the plugin, and removes those that are there.
	// Allow approves parley's tools in advance, and Only turns the host's own tool off.
	// What they installed stays until Remove.
	Allow, Only bool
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
	planned := &files{}
	var err error
	if opts.Remove {
		err = h.planRemoval(planned, opts)
	} else {
		err = h.planInstallation(planned, opts)
	}
	if err != nil {
		return nil, err
	}
	changes := planned.changes()
	for _, change := range changes {
		if target, err := os.Readlink(change.Path); err == nil && !exists(change.Path) {
			return nil, &Refusal{Message: change.Path + " is a link to " + target + ", which is missing", Hint: "make that file, or remove the link"}
		}
	}
	return changes, nil
}

func (h Host) planInstallation(planned *files, opts Options) error {
	if err := h.installer.plan(planned, opts); err != nil {
		return err
	}
	var wanted parts
	if !opts.NoHooks {
		wanted = append(wanted, h.hooks...)
	} else if err := h.hooks.remove(planned, opts); err != nil {
		return err
	}
	if opts.Allow {
		wanted = slices.Concat(wanted, h.plugin.allow, h.allow)
	}
	if opts.Only {
		wanted = append(wanted, h.only...)
	}
	return wanted.add(planned, opts)
}

func (h Host) planRemoval(planned *files, opts Options) error {
	if err := slices.Concat(h.hooks, h.plugin.allow, h.allow, h.only).remove(planned, opts); err != nil {
		return err
	}
	return h.installer.plan(planned, opts)
}

// Apply makes the change.
func (c Change) Apply() error {
	if c.Content == nil {
		return osutil.Remove(c.Path)
	}
	if err := os.MkdirAll(filepath.Dir(c.Path), 0o755); err != nil {
		return err
	}
	return osutil.WriteAtomically(c.Path, c.Content, 0o644)
}
