package host

import (
	"bytes"
	"slices"
)

// part is something that setup installs beside parley's tools, such as a hook or a
// permission. Both methods leave a file alone if it is already as they would make it.
type part interface {
	add(*files, Options) error
	remove(*files, Options) error
}

type parts []part

func (all parts) add(planned *files, opts Options) error {
	for _, p := range all {
		if err := p.add(planned, opts); err != nil {
			return err
		}
	}
	return nil
}

func (all parts) remove(planned *files, opts Options) error {
	for _, p := range slices.Backward(all) {
		if err := p.remove(planned, opts); err != nil {
			return err
		}
	}
	return nil
}

// present reports whether there are parts, and all of them are installed.
func (all parts) present(opts Options) bool {
	planned := &files{}
	return len(all) > 0 && all.add(planned, opts) == nil && len(planned.changes()) == 0
}

// scopedPart is one part for the user's installation, and another for the project's.
type scopedPart struct{ user, project part }

func (s scopedPart) pick(opts Options) part {
	if opts.Project {
		return s.project
	}
	return s.user
}

func (s scopedPart) add(planned *files, opts Options) error { return s.pick(opts).add(planned, opts) }

func (s scopedPart) remove(planned *files, opts Options) error {
	return s.pick(opts).remove(planned, opts)
}

// script is a file that is wholly parley's, which the host loads.
type script struct {
	file   location
	mark   string // This opens every version of the script, and says that a file is ours.
	source string
}

func (s script) add(planned *files, opts Options) error {
	path := s.file(opts)
	current, err := planned.read(path)
	if err != nil {
		return err
	}
	if current != nil && !bytes.HasPrefix(current, []byte(s.mark)) {
		return &Refusal{Message: path + " exists and is not parley's", Hint: "rename it, or run setup with --no-hooks"}
	}
	planned.write(path, withSettings(s.source, map[string]string{"binary": opts.Command}))
	return nil
}

func (s script) remove(planned *files, opts Options) error {
	path := s.file(opts)
	current, err := planned.read(path)
	if bytes.HasPrefix(current, []byte(s.mark)) {
		planned.write(path, nil)
	}
	return err
}
