// Package store keeps requests, drafts and results on disk, shared by every
// parley process of a user through file locks. docs/store.md gives the format.
package store

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/sheet"
)

// The directories of a store.
const (
	requestsDir  = "requests"
	resultsDir   = "results"
	draftsDir    = "drafts"
	unsentDir    = "unsent"
	finishingDir = "finishing"
	waitingDir   = "waiting"
	retriesDir   = "retries"
	roundsDir    = "rounds"
	locksDir     = "locks"
	damagedDir   = "damaged"
)

var (
	// ErrUnknown means that the store has no form of an id.
	ErrUnknown = errors.New("there is no such form; it may have expired or been forgotten")
	// ErrNewer is wrapped by the error for a file that only a later release can read. The file is left as it is.
	ErrNewer = errors.New("was written by a newer parley; upgrade to read it")
)

func newer(path string) error { return fmt.Errorf("%s %w", path, ErrNewer) }

// Store is a state directory. It is safe for concurrent use.
type Store struct {
	Dir string
	// Warn is told of a file that could not be read. It may be called from any goroutine.
	Warn func(message string)
}

// New names a store: dir, else $PARLEY_STATE_DIR, else the one under HOME. XDG
// variables are not read, because some hosts strip them and would see another store.
func New(dir string, warn func(string)) (*Store, error) {
	dir = cmp.Or(dir, os.Getenv("PARLEY_STATE_DIR"))
	if dir == "" {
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
	sum := sha256.Sum256([]byte(strings.Join(parts, keySeparator)))
	return keyOf(sum[:])
}

func keyOf(sum []byte) string { return hex.EncodeToString(sum[:keyBytes]) }

const (
	keyBytes     = 12
	keySeparator = "\x00"
)

// isKey reports whether a text has the shape of a Key, and so is safe in a path.
func isKey(text string) bool {
	decoded, err := hex.DecodeString(text)
	return err == nil && len(decoded) == keyBytes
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

// Report tells Warn of any error but a missing file.
func (s *Store) Report(err error) {
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, ErrUnknown) && s.Warn != nil {
		s.Warn(err.Error())
	}
}

// Cause says in a few words why the store failed. It leaves out the path, which would fill a small screen.
func Cause(err error) string {
	if errors.Is(err, ErrNewer) {
		return "the stored one " + ErrNewer.Error()
	}
	return osutil.Cause(err)
}

// temporaryFile marks a store that is removed with the process that made it.
const temporaryFile = "temporary"

// NewTemporary makes a store that records no decisions. The caller removes its directory.
func NewTemporary() (*Store, error) {
	dir, err := os.MkdirTemp("", "parley-")
	if err != nil {
		return nil, err
	}
	s := &Store{Dir: dir}
	return s, errors.Join(mark(s.Path(temporaryFile), ""), s.SetRemembering(false))
}

// Lasts reports whether the store outlives its askers.
func (s *Store) Lasts() bool { return !s.Gone() && !exists(s.Path(temporaryFile)) }

// Damaged lists the files that were set aside.
func (s *Store) Damaged() []string { return names(s.Path(damagedDir)) }

// Check reports whether the store can be written.
func (s *Store) Check() error {
	return s.locked(func() error {
		path := s.Path(locksDir, "check")
		if err := write(path, firstFormat); err != nil {
			return err
		}
		return osutil.Remove(path)
	})
}
