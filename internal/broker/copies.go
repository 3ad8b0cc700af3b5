package broker

import (
	"errors"
	"fmt"
	"slices"

	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/store"
)

// This file finds a place for the copies of a form's files: the store that is to hold the form, or else memory.

// copyFiles adds the copies and their warnings to an asking.
func (b *Broker) copyFiles(asking *Asking, id string, policy Policy) (files.Folder, error) {
	if policy.onOwnScreen() && !b.Keeps() {
		return b.collect(asking, files.InMemory())
	}
	st, err := b.storeForOthers()
	if err != nil {
		return files.Folder{}, cannotStore(err)
	}
	folder, err := b.collect(asking, st.Files(id))
	switch {
	case isUnwritable(err) && policy.onOwnScreen():
		asking.uncopied = fmt.Errorf("the form's files %w", err)
		return b.collect(asking, files.InMemory())
	case isUnwritable(err):
		return folder, cannotStore(fmt.Errorf("its files %w", err))
	}
	return folder, err
}

func isUnwritable(err error) bool {
	_, is := errors.AsType[files.CannotKeep](err)
	return is
}

// collect leaves the folder empty, and the asking as it was, if it fails.
func (b *Broker) collect(asking *Asking, folder files.Folder) (files.Folder, error) {
	copyAll := copyAsTheyAre
	if asking.Earlier != nil {
		copyAll = b.copyAsTheyWere
	}
	err := copyAll(asking, folder)
	if err != nil {
		_ = folder.Prune(nil) // The first error is the one that explains the failure.
	}
	return folder, err
}

func copyAsTheyAre(asking *Asking, folder files.Folder) error {
	withCopies, warnings, err := folder.Collect(asking.Form, asking.Directory)
	if err != nil {
		return err
	}
	asking.Form = withCopies
	asking.Warnings = slices.Concat(asking.Warnings, warnings)
	return nil
}

func cannotStore(cause error) error {
	return fmt.Errorf("%w (it cannot be stored: %w)", place.ErrNowhere, cause)
}

// storeIfPossible is for a form on the caller's own screen, which works without a store.
func (c *Call) storeIfPossible() {
	copied := c.request.Files
	if !c.broker.Keeps() || copied.Temporary {
		return
	}
	c.unstored = c.storeIn(c.broker.shared)
	if c.unstored == nil {
		c.request.Files = c.request.Files.OrInMemory() // The disk may yet be too full for an attachment.
		return
	}
	c.request.Files = files.InMemory()
	needed := files.Shown(c.request.Form)
	if c.request.Earlier != nil {
		needed = append(needed, files.Attached(*c.request.Earlier)...)
	}
	sources := []files.Folder{copied}
	if store.ValidID(c.request.Amends) {
		sources = append(sources, c.broker.shared.Files(c.request.Amends))
	}
	for _, id := range needed {
		_ = c.request.Files.Adopt(id, sources...) // A surface says so if a copy is missing.
	}
	_ = copied.Prune(nil)
}
