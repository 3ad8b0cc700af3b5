package decisions

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/text/safe"
)

// This file says which files a decision was about, so that it does not pass for one about what they hold now.

// namedFiles is how many files a remark names.
const namedFiles = 4

// grounds lists the files on which the answer at a place rests.
func (l *ledger) grounds(at place) []form.Copy {
	f := l.form(at.id)
	if !l.has(at) || !f.MayShowFiles || f.exchange(at.q) == nil || f.matcher.grounds == nil {
		return nil
	}
	return f.matcher.grounds[at.q]
}

// shownRemark names the changed files first, and no folder, since a log is made to be shared. It is "" if there are no files.
func shownRemark(shown []files.Original) string {
	var changed, others []string
	for _, original := range shown {
		name := safe.Brief(filepath.Base(original.Name), listedRunes)
		if original.Changed {
			changed = append(changed, name+" (CHANGED since this answer)")
		} else {
			others = append(others, name)
		}
	}
	names := slices.Concat(changed, others)
	if len(names) > namedFiles {
		names = append(names[:namedFiles], fmt.Sprintf("and %d more", len(names)-namedFiles))
	}
	if names == nil {
		return ""
	}
	return "Files shown: " + strings.Join(names, ", ") + "."
}
