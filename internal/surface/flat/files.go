package flat

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/text/safe"
)

// The message has each file's size and path. A host may hide most of that, so the names also stand where they are always seen.

// fileNameRunes is how much of a name such a line gives.
const fileNameRunes = 40

// namesOf is a sentence with the names of some files, or "" if there are none.
func namesOf(label string, files []sheet.File) string {
	var names []string
	for _, file := range files {
		names = append(names, safe.Brief(filepath.Base(file.Name), fileNameRunes))
	}
	if names == nil {
		return ""
	}
	return label + ": " + strings.Join(names, ", ") + "."
}

// shownNames names the files of a question and of its options.
func shownNames(page sheet.Page) string {
	return namesOf("Files", slices.Concat(page.Files, page.OptionFiles()))
}

// attachedNames names, in one line, every attachment that would be sent. A dialog cannot remove one.
func attachedNames(s *sheet.Sheet) string {
	var sentences []string
	for _, q := range s.Visible() {
		if page := s.Page(q); len(page.Attachments) > 0 {
			sentences = append(sentences, namesOf(fmt.Sprintf("Attached to %d, and sent too", page.Number), page.Attachments))
		}
	}
	return strings.Join(sentences, " ")
}
