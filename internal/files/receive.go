package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/text/safe"
)

// This file moves copies between machines.

// ReadPart returns at most size bytes of a copy on disk, from an offset. The error for one that is not there is ErrGone.
func (f Folder) ReadPart(id string, offset, size int64) ([]byte, error) {
	if !ValidID(id) {
		return nil, ErrGone
	}
	file, err := osutil.Open(filepath.Join(f.Dir, id))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrGone
	}
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.NewSectionReader(file, offset, size))
}

// Receive keeps a copy that came from another machine, if it is within the limits and is what its id says.
// It returns what the content is. The id stands in for the file's name, since it has the same extension.
func (f Folder) Receive(id string, data []byte) (form.Copy, error) {
	described, err := describe(id, data)
	switch {
	case err != nil:
		return described, fmt.Errorf("a file %w", err)
	case described.ID != id || len(data) > form.MaxFileBytes:
		return described, fmt.Errorf("the file %s is not what its name says", safe.Brief(id, nameRunes))
	}
	return described, f.put(id, data)
}

// Describe says what a copy in the folder is, by its content.
func (f Folder) Describe(id string) (form.Copy, error) {
	data, err := f.Read(id)
	if err != nil {
		return form.Copy{}, err
	}
	return describe(id, data)
}

// nameRunes is how much of a name a message quotes.
const nameRunes = 60
