// Package store keeps requests, drafts and results on disk, shared by every
// parley process of a user with no daemon. docs/inbox.md gives the format.
package store

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/sheet"
)

// Version is the version of the stored format.
const Version = 1

// The directories of a store.
const (
	requestsDir = "requests"
	resultsDir  = "results"
	draftsDir   = "drafts"
	waitingDir  = "waiting"
	retriesDir  = "retries"
	untoldDir   = "untold"
	amendedDir  = "amended"
	locksDir    = "locks"
	damagedDir  = "damaged"
)

// ErrUnknown means that the store has no form of an id.
var ErrUnknown = errors.New("there is no such form; it may have expired or been forgotten")

// Store is a state directory. It is safe for concurrent use.
type Store struct {
	Dir string
	// Warn is told of a file that could not be read. It may be called from any goroutine.
	Warn func(message string)
}

// New names a store: dir, else $PARLEY_STATE_DIR, else the one under HOME. XDG
// variables are not read, because some hosts strip them and would see another store.
func New(dir string, warn func(string)) (*Store, error) {
	if dir = cmp.Or(dir, os.Getenv("PARLEY_STATE_DIR")); dir == "" {
		home, err := os.UserHomeDir()
		if err != nil {
			return nil, fmt.Errorf("no state directory: %w", err)
		}
		dir = filepath.Join(home, ".local", "state", "parley")
	}
	dir, err := filepath.Abs(dir)
	return &Store{Dir: dir, Warn: warn}, err
}

// Path is a place in the store.
func (s *Store) Path(parts ...string) string { return filepath.Join(s.Dir, filepath.Join(parts...)) }

// Key is a short hash that is fit for a file's name.
func Key(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:12])
}

// ValidID reports whether an id has the shape of ours, and so is safe in a path.
func ValidID(id string) bool {
	return len(id) == sheet.IDLength && strings.Trim(id, "abcdefghijklmnopqrstuvwxyz0123456789") == ""
}

// IDOf takes the id from an id or a ticket.
func IDOf(ticket string) string {
	id, _, _ := strings.Cut(ticket, ".")
	return id
}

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
	var data []byte
	for _, value := range values {
		line, err := json.Marshal(value)
		if err != nil {
			return err
		}
		data = append(append(data, line...), '\n')
	}
	return inDir(path, func() error { return osutil.WriteAtomically(path, data, 0o600) })
}

// mark writes a small file whose loss in a crash costs no answer.
func mark(path, content string) error {
	return inDir(path, func() error { return os.WriteFile(path, []byte(content), 0o600) })
}

// unmark removes a marker, and its directory if that is then empty.
func unmark(path string) {
	if os.Remove(path) == nil {
		_ = os.Remove(filepath.Dir(path))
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
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	decoder := json.NewDecoder(file)
	var first json.RawMessage
	var stamp struct{ Version int }
	if err = decoder.Decode(&first); err == nil {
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
	case stamp.Version > Version:
		return fmt.Errorf("%s was written by a newer parley; upgrade to read it", path)
	case err != nil || stamp.Version < 1 || !sound():
		return s.setAside(path)
	}
	return nil
}

func (s *Store) setAside(path string) error {
	aside := s.Path(damagedDir, filepath.Base(filepath.Dir(path))+"-"+filepath.Base(path))
	if err := inDir(aside, func() error { return os.Rename(path, aside) }); err != nil {
		return fmt.Errorf("%s %w and cannot be set aside: %w", path, errDamaged, err)
	}
	_ = os.Chtimes(aside, time.Time{}, time.Now())
	return fmt.Errorf("%s %w and was set aside as %s", path, errDamaged, aside)
}

// warn reports any error but a missing file.
func (s *Store) warn(err error) {
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, ErrUnknown) && s.Warn != nil {
		s.Warn(err.Error())
	}
}

// Damaged lists the files that were set aside.
func (s *Store) Damaged() []string { return names(s.Path(damagedDir)) }

// Check reports whether the store can be written.
func (s *Store) Check() error {
	return s.locked(func() error {
		path := s.Path(locksDir, "check")
		if err := write(path, Version); err != nil {
			return err
		}
		return os.Remove(path)
	})
}
