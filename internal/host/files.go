package host

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
)

// files are the host's files as a plan would leave them. Several edits can
// build on each other there, while the disk stays as it is.
type files struct {
	planned []Change
}

func (f *files) index(path string) int {
	return slices.IndexFunc(f.planned, func(change Change) bool { return change.Path == path })
}

// read returns nil for a file that does not exist.
func (f *files) read(path string) ([]byte, error) {
	if i := f.index(path); i >= 0 {
		return f.planned[i].Content, nil
	}
	return readIfThere(path)
}

// write removes the file if content is nil.
func (f *files) write(path string, content []byte) {
	if i := f.index(path); i >= 0 {
		f.planned[i].Content = content
		return
	}
	f.planned = append(f.planned, Change{Path: path, Content: content})
}

// edit is write for a file of the host's own. A link is emptied rather than
// removed, because setup makes no links and so someone else wants it.
func (f *files) edit(path string, content []byte) {
	if _, err := os.Readlink(path); err == nil && content == nil {
		content = emptyConfig(path)
	}
	f.write(path, content)
}

func emptyConfig(path string) []byte {
	if filepath.Ext(path) == ".toml" {
		return []byte{}
	}
	return []byte("{}\n")
}

// changes lists the files that differ from those on disk.
func (f *files) changes() []Change {
	return slices.DeleteFunc(slices.Clone(f.planned), Change.isAlreadyMade)
}

func (c Change) isAlreadyMade() bool {
	current, err := readIfThere(c.Path)
	return err == nil && (current == nil) == (c.Content == nil) && bytes.Equal(current, c.Content)
}
