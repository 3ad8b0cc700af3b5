package decisions

import (
	"bytes"
	"errors"
	"slices"

	"github.com/parley/parley/internal/store"
)

// Title names a form that has a record or a request.
func Title(st *store.Store, id string) (string, error) {
	shelf, err := shelfOf(st, id)
	if err != nil {
		return "", err
	}
	if shelf.Has(id) {
		kept, err := shelf.Read(id)
		return kept.Title, err
	}
	h, err := st.Header(id)
	return h.Title, err
}

// Forget deletes every trace of a form: request, draft, result, unsent text, record and index lines.
func Forget(st *store.Store, id string) error {
	return st.Forget(id, func() error {
		shelf, err := shelfOf(st, id)
		if err != nil {
			return nil // No project can be found for a damaged form, and the store removes its files.
		}
		l := newLedger(shelf)
		st.Report(errors.Join(l.keepReplaced(l.placesIn(id)), l.keepOrigins(id)))
		if err := unindexAll(shelf, id); err != nil {
			return err
		}
		st.Report(closeChain(shelf, id))
		return shelf.Remove(id)
	})
}

func unindexAll(shelf store.Shelf, id string) error {
	for _, index := range shelf.Indexes() {
		if err := unindex(index, id); err != nil {
			return err
		}
	}
	return nil
}

func unindex(index store.Index, id string) error {
	content := index.Read()
	if !bytes.Contains(content, []byte(id)) {
		return nil
	}
	kept := slices.DeleteFunc(bytes.Split(content, []byte("\n")), func(line []byte) bool {
		head, _, _ := bytes.Cut(line, []byte("\t"))
		return bytes.Contains(head, []byte(" "+id))
	})
	return index.Replace(bytes.Join(kept, []byte("\n")))
}

// closeChain links the form that id amended to the form that amended id. At the
// end of a chain the link stays, so that forgetting revives no older answer.
func closeChain(shelf store.Shelf, id string) error {
	next := shelf.Successor(id)
	if next == "" {
		return nil
	}
	for _, before := range shelf.Superseded() {
		if shelf.Successor(before) == id {
			return shelf.SetSuccessor(before, next)
		}
	}
	return nil
}
