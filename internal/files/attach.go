package files

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/text/safe"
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
