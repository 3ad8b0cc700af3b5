package store

import (
	"errors"
	"slices"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/sheet"
)

// Eraser rewrites the files of forms that have ended, to take one answer out of them.
// Package decisions says what goes. Each method leaves a file either as it was or as it should be.
type Eraser struct{ store *Store }

// Erase runs erase while no other process changes the store.
func (s *Store) Erase(erase func(Eraser) error) error {
	return s.locked(func() error { return erase(Eraser{s}) })
}

// Headers lists every stored request that can be read.
func (e Eraser) Headers() []Header { return e.store.headers() }

func (s *Store) headers() []Header {
	var headers []Header
	for _, name := range names(s.Path(requestsDir)) {
		if h, err := s.Header(strings.TrimSuffix(name, ".jsonl")); err == nil {
			headers = append(headers, h)
		}
	}
	return headers
}

// ReplaceRequest writes a request anew.
func (e Eraser) ReplaceRequest(r Request) error { return e.store.rewriteRequest(r) }

// PruneFiles deletes the copies that nothing in a form names any more.
func (e Eraser) PruneFiles(id string) error { return e.store.pruneFiles(id) }

// ReplaceResult writes a result anew.
func (e Eraser) ReplaceResult(h Header, result answer.Result) error {
	return e.store.writeResult(h, result)
}

// EditDraft replaces a form's draft, if it has one, with what edit makes of it.
func (e Eraser) EditDraft(r Request, edit func(*sheet.Sheet) sheet.Draft) error {
	filled, err := e.store.ReadDraft(r)
	if err != nil || !exists(e.store.draftPath(r.Header)) && !exists(e.store.backupPath(r.ID)) {
		return err
	}
	edited := edit(filled)
	if edited.Equal(filled.Draft()) {
		return nil
	}
	return e.store.writeDraft(r.Header, edited)
}

// DropUnsent deletes some of the unsent texts that are kept outside a form's draft.
func (e Eraser) DropUnsent(r Request, drop func(sheet.Writing) bool) error {
	texts, err := e.store.readUnsent(r, r.Sheet())
	if err != nil || !slices.ContainsFunc(texts, drop) {
		return err
	}
	texts = slices.DeleteFunc(texts, drop)
	if len(texts) == 0 {
		return osutil.Remove(e.store.unsentPath(r.Header))
	}
	return e.store.writeUnsent(r.Header, texts)
}

// DropTexts deletes the files that a form's cut result named, except those that hold just one of some texts.
func (e Eraser) DropTexts(id string, except []string) error {
	stays := map[string]bool{}
	for _, content := range except {
		stays[Text{Content: content}.Name()+textSuffix] = true
	}
	return removeWhere(e.store.Path(textsDir, id), func(name string) bool { return !stays[name] })
}

// DropCopies deletes what may quote some forms and cannot be edited: the texts
// of news, their damaged files, and whatever crashed writes have left.
func (e Eraser) DropCopies(shelf Shelf, ids []string) error {
	ofTheForms := func(name string) bool {
		return slices.ContainsFunc(ids, func(id string) bool { return strings.Contains(name, id) })
	}
	nothingElse := func(string) bool { return false }
	failures := []error{
		e.store.forgetNewsTexts(),
		e.store.dropOrphanTexts(),
		removeWhere(e.store.Path(damagedDir), ofTheForms),
		removeWhere(shelf.path(""), nothingElse),
	}
	for _, dir := range []string{requestsDir, resultsDir, draftsDir, unsentDir} {
		failures = append(failures, removeWhere(e.store.Path(dir), nothingElse))
	}
	for _, id := range ids {
		failures = append(failures, e.store.dropQuotes(id))
	}
	return errors.Join(failures...)
}
