package files

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/text/safe"
	"github.com/parley/parley/internal/text/typed"
)

const (
	// maxNameRunes is the longest name that a file system allows.
	maxNameRunes = 255
	// pathRunes is how much of a path a message quotes.
	pathRunes = 200
)

// Attach copies what the person pasted or uploaded. The sheet still has to be told of the copy.
// An error is a sentence for the person, and is safe to print.
func (f Folder) Attach(name string, content io.Reader) (form.Copy, error) {
	name = baseName(name)
	data, err := readWithinLimit(content, 0)
	if err != nil {
		return form.Copy{}, notAttached(name, err)
	}
	return f.attach(name, data)
}

// AttachPath is Attach for one of the paths that [Paths] gives.
func (f Folder) AttachPath(path string) (form.Copy, error) {
	name := baseName(filepath.Base(path))
	if typed.IsRemote(path) {
		return form.Copy{}, notAttached(path, refusal{"is not on this machine", "save it here first"})
	}
	data, err := readFile(path)
	if err != nil {
		return form.Copy{}, notAttached(name, err)
	}
	attached, err := f.attach(name, data)
	if err == nil && !f.Lasts(attached.ID) {
		err = f.put(attached.ID+originSuffix, []byte(path))
	}
	return attached, err
}

func (f Folder) attach(name string, data []byte) (form.Copy, error) {
	attached, err := describe(name, data)
	if err == nil {
		err = f.put(attached.ID, data)
	}
	if err != nil {
		return form.Copy{}, notAttached(name, err)
	}
	return attached, nil
}

// Paths reads what a person typed, pasted or dropped as the paths of files. A path may be quoted or
// escaped, be a file: address, start with ~ or be relative to a directory. Several may stand side by side.
func Paths(line, directory string) []string {
	line = strings.TrimSpace(line)
	if line == "" {
		return nil
	}
	whole := located(line, directory)
	if exists(whole) {
		return []string{whole}
	}
	var paths []string
	anyExists := false
	for _, word := range typed.Words(line, runtime.GOOS != "windows") {
		path := located(word, directory)
		paths = append(paths, path)
		anyExists = anyExists || exists(path)
	}
	if len(paths) != 1 && !anyExists {
		return []string{whole} // It is more likely one path with a space in it, and a slip.
	}
	return paths
}

// located leaves a remote address as it is, for AttachPath to refuse.
func located(path, directory string) string {
	if typed.IsRemote(path) {
		return path
	}
	return locate(path, directory)
}

func exists(path string) bool {
	if typed.IsRemote(path) {
		return false
	}
	_, err := os.Lstat(path)
	return err == nil
}

// baseName drops any folders from a name that a browser sent, and bounds its length.
func baseName(name string) string {
	name = name[strings.LastIndexByte(name, '/')+1:]
	runes := []rune(name)
	return cmp.Or(string(runes[max(0, len(runes)-maxNameRunes):]), "file")
}

func notAttached(name string, err error) error {
	quoted := `"` + safe.Brief(name, 60) + `"`
	if refused, ok := errors.AsType[refusal](err); ok {
		return sentence(fmt.Sprintf("Not attached: %s %s; %s.", quoted, refused.fault, refused.hint))
	}
	return sentence(fmt.Sprintf("Not attached: %s %v.", quoted, err))
}

// sentence is an error that a person reads as it is.
type sentence string

func (s sentence) Error() string { return string(s) }
