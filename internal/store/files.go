package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/parley/parley/internal/osutil"
)

// inDir runs create, and once more after making the directory if that was missing.
func inDir(path string, create func() error) error {
	if err := create(); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return create()
}

// write replaces a file with values, one line of JSON each.
func write(path string, values ...any) error {
	data, err := jsonLines(values...)
	if err != nil {
		return err
	}
	return writeRaw(path, data)
}

func jsonLines(values ...any) ([]byte, error) {
	var data []byte
	for _, value := range values {
		line, err := json.Marshal(value)
		if err != nil {
			return nil, err
		}
		data = append(data, line...)
		data = append(data, '\n')
	}
	return data, nil
}

// writeRaw replaces a file with data as it is.
func writeRaw(path string, data []byte) error {
	return inDir(path, func() error { return osutil.WriteAtomically(path, data, 0o600) })
}

// mark writes a small file whose loss in a crash costs no answer.
func mark(path, content string) error {
	return inDir(path, func() error { return osutil.WriteFile(path, []byte(content), 0o600) })
}

// unmark removes a marker, and its directory if that is then empty.
func unmark(path string) {
	err := osutil.Remove(path)
	if err == nil {
		_ = osutil.Remove(filepath.Dir(path))
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// names lists a directory, without files that are still being written.
func names(dir string) []string {
	entries, _ := os.ReadDir(dir)
	var found []string
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			found = append(found, entry.Name())
		}
	}
	return found
}

// errDamaged is wrapped by the error for a file that was set aside.
var errDamaged = errors.New("is damaged")

// read decodes a file's first values. The first holds "version". A file that
// cannot be decoded, or that sound rejects, is set aside; one from a later release is left.
func (s *Store) read(path string, sound func() bool, values ...any) error {
	file, err := osutil.Open(path)
	if err != nil {
		return err
	}
	decoder := json.NewDecoder(file)
	var first json.RawMessage
	var stamp struct{ Version int }
	err = decoder.Decode(&first)
	if err == nil {
		err = errors.Join(json.Unmarshal(first, &stamp), json.Unmarshal(first, values[0]))
	}
	for _, value := range values[1:] {
		if err == nil {
			err = decoder.Decode(value)
		}
	}
	_ = file.Close()
	_, unreadable := errors.AsType[*fs.PathError](err)
	switch {
	case unreadable:
		return err
	case stamp.Version > newestFormat:
		return newer(path)
	case err != nil || stamp.Version < firstFormat || !sound():
		return s.setAside(path)
	}
	return nil
}

// setAside does not give errDamaged for a file that has to stay where it is, since nothing may be written over that.
func (s *Store) setAside(path string) error {
	aside := s.Path(damagedDir, filepath.Base(filepath.Dir(path))+"-"+filepath.Base(path))
	if err := inDir(aside, func() error { return osutil.Rename(path, aside) }); err != nil {
		return fmt.Errorf("%s is damaged and cannot be set aside: %w", path, err)
	}
	_ = os.Chtimes(aside, time.Time{}, time.Now())
	return fmt.Errorf("%s %w and was set aside as %s", path, errDamaged, aside)
}
