package broker

import (
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/text/safe"
)

// This file deals with a form whose files have changed since it was asked.

// maxChangedNames bounds the files that one notice names.
const maxChangedNames = 10

// changedFilesNotices keeps a yes to one plan from passing for a yes to the next. It is one notice, or none.
func (c *Call) changedFilesNotices(result answer.Result) []string {
	if len(result.Answers) == 0 {
		return nil
	}
	var names []string
	for _, original := range (files.Hashes{}).Originals(files.Copies(c.request.Form), c.request.Directory) {
		if original.Changed {
			names = append(names, `"`+safe.Brief(original.Name, 200)+`"`)
		}
	}
	if names == nil {
		return nil
	}
	if len(names) > maxChangedNames {
		names = append(names[:maxChangedNames], "and more")
	}
	return []string{"These files have changed since the form was asked: " + strings.Join(names, ", ") +
		". The user saw them as they were then, so the answers say nothing about what they hold now."}
}

// withdrawIfStale takes back the form that a ticket names, if the caller now asks the same with other files.
// The new form then follows it as its next round. Without a ticket, the caller may want both answered.
func (b *Broker) withdrawIfStale(ticket string, request store.Request) {
	if ticket == "" || files.Shown(request.Form) == nil {
		return
	}
	st, err := b.storeForOthers()
	if err != nil {
		return
	}
	earlier, err := st.Request(store.IDOf(ticket))
	if err == nil && store.SameButForFiles(earlier.Form, request.Form) {
		_, _ = b.Withdraw(ticket) // A form that has been answered meanwhile keeps its result.
	}
}
