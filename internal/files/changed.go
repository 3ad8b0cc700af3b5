package files

import (
	"cmp"
	"slices"
	"strings"

	"github.com/parley/parley/form"
)

// This file finds out whether an original is still what was copied from it.

// Original is a file that a form showed. It is fit to tell a model.
type Original struct {
	Name string `json:"name"`
	// Changed says that the path holds other content by now, or that an image in the file does. A file that is gone has not changed.
	Changed bool `json:"changed,omitempty"`
}

// Hashes remembers the content of the files that have been read, by their paths.
type Hashes map[string]string

// Originals lists the files of some copies, each once. Their paths are relative to a directory.
func (known Hashes) Originals(copies []form.Copy, directory string) []Original {
	var originals []Original
	for _, described := range copies {
		name := cmp.Or(described.Within, described.Name)
		at := slices.IndexFunc(originals, func(original Original) bool { return original.Name == name })
		if at < 0 {
			at = len(originals)
			originals = append(originals, Original{Name: name})
		}
		hash := known.of(find(described.Name, directory))
		originals[at].Changed = originals[at].Changed || hash != "" && !strings.HasPrefix(described.ID, hash)
	}
	return originals
}

// of is "" for a file that cannot be read.
func (known Hashes) of(path string) string {
	if _, isKnown := known[path]; !isKnown {
		known[path] = ""
		if data, err := readFile(path); err == nil {
			known[path] = idOf(data, "")
		}
	}
	return known[path]
}

// Origin is the person's own file from which a temporary copy was made, while that has the same content. Otherwise it is "".
func (f Folder) Origin(id string) string {
	origin, _ := f.read(id + originSuffix)
	hash := Hashes{}.of(string(origin))
	if hash == "" || !strings.HasPrefix(id, hash) {
		return ""
	}
	return string(origin)
}
