package store

import (
	"errors"
	"io/fs"
	"sync"

	"github.com/parley/parley/internal/osutil"
)

// Waiting for the disk is the longest step before a form's first frame. So a form on the caller's own screen is
// written at once, where every process finds it, and reaches the disk while it is drawn. Until it is there, nothing
// that the person enters is saved, and if it cannot get there, saving fails with that error.

// writeRequestUnsynced returns a function that waits for the disk.
func (s *Store) writeRequestUnsynced(r Request) (func() error, error) {
	data, err := encodeRequest(r)
	if err != nil {
		return nil, err
	}
	path := s.requestPath(r.ID)
	err = inDir(path, func() error { return osutil.WriteUnsynced(path, data, 0o600) })
	if err != nil {
		return nil, err
	}
	synced := sync.OnceValue(func() error { return osutil.SyncFile(path) })
	go func() { _ = synced() }() // The error is kept for those who wait.
	return synced, nil
}

func (r Request) awaitDisk() error {
	if r.synced == nil {
		return nil
	}
	err := r.synced()
	if errors.Is(err, fs.ErrNotExist) {
		return nil // The form was forgotten meanwhile, which each change finds out for itself.
	}
	return err
}

// lockedFor is locked for a change that keeps something which the person has entered in a form.
func (s *Store) lockedFor(r Request, change func() error) error {
	if err := r.awaitDisk(); err != nil {
		return err
	}
	return s.locked(change)
}
