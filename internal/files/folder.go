// Package files takes in the files that a form shows and those that the person attaches:
// it checks each against the limits, and keeps a copy under a name that comes from its content.
package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/parley/parley/internal/osutil"
)

// ErrGone means that a copy has expired or was forgotten.
var ErrGone = errors.New("the copy of this file is no longer kept")

// originSuffix ends the name of a note that says which of the person's files a copy was made from.
const originSuffix = ".origin"

// Folder holds the copies of one form, on disk or in memory. It is safe for concurrent use. The zero value holds none and takes none.
type Folder struct {
	Dir string // Dir is "" for a folder in memory. It is made with the first copy.
	// Temporary says that the copies do not outlive the asker, so that their origins are worth noting.
	Temporary bool

	memory *sync.Map
}

// InMemory makes a folder for a form that is not stored.
func InMemory() Folder { return Folder{Temporary: true, memory: &sync.Map{}} }

// OrInMemory is the folder, except that it keeps in memory a copy which cannot be written to disk.
func (f Folder) OrInMemory() Folder {
	f.memory = &sync.Map{}
	return f
}

// Lasts reports whether a copy, unless it is gone already, outlives the asker.
func (f Folder) Lasts(id string) bool { return !f.Temporary && !f.IsInMemory(id) }

// IsInMemory reports whether a copy has no place on disk.
func (f Folder) IsInMemory(name string) bool {
	if f.memory == nil {
		return false
	}
	_, found := f.memory.Load(name)
	return found
}

// ValidID reports whether a text has the shape of a copy's id, and so is safe in a path.
func ValidID(id string) bool {
	hash, extension, _ := strings.Cut(id, ".")
	return len(hash) == hashDigits && strings.Trim(hash, "0123456789abcdef") == "" && (id == hash || isPlainExtension(extension))
}

// Read returns a copy's content. The error for one that is not there is ErrGone.
func (f Folder) Read(id string) ([]byte, error) {
	if !ValidID(id) {
		return nil, ErrGone
	}
	return f.read(id)
}

func (f Folder) read(name string) ([]byte, error) {
	if f.memory != nil {
		if data, found := f.memory.Load(name); found {
			return data.([]byte), nil
		}
	}
	if f.Dir == "" {
		return nil, ErrGone
	}
	data, err := osutil.ReadFile(filepath.Join(f.Dir, name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrGone
	}
	return data, err
}

// Text returns a copy of a text file as UTF-8. It is not safe to print.
func (f Folder) Text(id string) (string, error) {
	data, err := f.Read(id)
	return decodeText(data), err
}

// Has reports whether the folder holds a copy.
func (f Folder) Has(id string) bool {
	if f.Dir == "" || f.IsInMemory(id) {
		_, err := f.Read(id)
		return err == nil
	}
	_, err := os.Stat(filepath.Join(f.Dir, id))
	return err == nil && ValidID(id)
}

// CannotKeep is the error for a file that is fine, but whose copy could not be written.
type CannotKeep struct{ Cause error }

func (e CannotKeep) Error() string { return "could not be copied: " + osutil.Cause(e.Cause) }

func (e CannotKeep) Unwrap() error { return e.Cause }

func (f Folder) put(name string, data []byte) error {
	err := f.write(name, data)
	if err != nil && f.memory != nil {
		f.memory.Store(name, data)
		return nil
	}
	return err
}

func (f Folder) write(name string, data []byte) error {
	if f.Dir == "" {
		return CannotKeep{errors.New("the form has no folder for files")}
	}
	err := os.MkdirAll(f.Dir, 0o700)
	if err == nil {
		err = osutil.WriteAtomically(filepath.Join(f.Dir, name), data, 0o600)
	}
	if err != nil {
		return CannotKeep{err}
	}
	return nil
}

// Adopt gives the folder a copy that it lacks, from the first of some others that has it.
func (f Folder) Adopt(id string, others ...Folder) error {
	if f.Has(id) {
		return nil
	}
	for _, other := range others {
		if data, err := other.Read(id); err == nil {
			return f.put(id, data)
		}
	}
	return fmt.Errorf("%s: %w", id, ErrGone)
}

// Remove deletes some copies on disk, and the directory if that leaves it empty.
func (f Folder) Remove(ids []string) error {
	var failures []error
	for _, id := range ids {
		if f.Dir != "" && ValidID(id) {
			path := filepath.Join(f.Dir, id)
			failures = append(failures, osutil.RemoveAll(path), osutil.RemoveAll(path+originSuffix))
			_ = osutil.Remove(f.Dir) // This fails, as it should, while a copy is left.
		}
	}
	return errors.Join(failures...)
}

// Prune deletes every copy on disk but some, and the directory if that leaves it empty.
func (f Folder) Prune(kept []string) error {
	if f.Dir == "" {
		return nil
	}
	entries, _ := os.ReadDir(f.Dir)
	var failures []error
	for _, entry := range entries {
		if !slices.Contains(kept, strings.TrimSuffix(entry.Name(), originSuffix)) {
			failures = append(failures, osutil.RemoveAll(filepath.Join(f.Dir, entry.Name())))
		}
	}
	_ = osutil.Remove(f.Dir) // This fails, as it should, while a copy is left.
	return errors.Join(failures...)
}
