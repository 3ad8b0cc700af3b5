package broker

import (
	"errors"
	"fmt"
	"slices"

	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/files"
)

// This file finds a place for the copies of a form's files: the store that is to hold the form, or else memory.

// copyFiles adds the copies and their warnings to an asking.
func (b *Broker) copyFiles(asking *Asking, id string, policy Policy) (files.Folder, error) {
	if policy.onOwnScreen() && !b.Keeps() {
		return collect(asking, files.InMemory())
	}
	st, err := b.storeForOthers()
	if err != nil {
		return files.Folder{}, cannotStore(err)
	}
	folder, err := collect(asking, st.Files(id))
	_, isUnwritable := errors.AsType[files.CannotKeep](err)
	switch {
	case isUnwritable && policy.onOwnScreen():
		return collect(asking, files.InMemory())
	case isUnwritable:
		return folder, cannotStore(fmt.Errorf("its files %w", err))
	}
	return folder, err
}

func collect(asking *Asking, folder files.Folder) (files.Folder, error) {
	withCopies, warnings, err := folder.Collect(asking.Form, asking.Directory)
	if err != nil {
		_ = folder.Prune(nil) // The first error is the one that explains the failure.
		return folder, err
	}
	asking.Form = withCopies
	asking.Warnings = slices.Concat(asking.Warnings, warnings)
	return folder, nil
}

func cannotStore(cause error) error {
	return fmt.Errorf("%w (it cannot be stored: %w)", place.ErrNowhere, cause)
}

// storeIfPossible is for a form on the caller's own screen, which works without a store.
func (c *Call) storeIfPossible() {
	copied := c.request.Files
	switch {
	case !c.broker.Keeps():
		return
	case copied.Temporary:
		c.unstored = errors.New("the form's files could not be copied into the store")
		return
	}
	c.unstored = c.storeIn(c.broker.shared)
	if c.unstored == nil {
		return
	}
	c.request.Files = files.InMemory()
	for _, id := range files.Shown(c.request.Form) {
		_ = c.request.Files.Adopt(id, copied) // A surface says so if a copy is missing.
	}
	_ = copied.Prune(nil)
}
