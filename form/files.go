package form

import (
	"slices"
	"strings"

	"github.com/parley/parley/internal/text/lazy"
	"github.com/parley/parley/internal/text/typed"
)

// This file reads the paths of the files that a form shows. It opens none of them.

func isPathList(v value) bool {
	return every(opened(v), func(item value) bool { return item.absent() || pathIn(item) != "" })
}

func isPath(v value) bool { return opened(v).count(1) == 1 && isPathList(v) }

var fileExtension = lazy.Pattern(`\.[A-Za-z][A-Za-z0-9]*$`)

// isFileName tells a picture's path from the name of a container's image, such as "nginx:1.25".
func isFileName(v value) bool { return isPath(v) && fileExtension().MatchString(pathIn(v.single())) }

func isCopyList(v value) bool {
	return v.IsArray() && every(v, func(item value) bool { return item.Get("id").Exists() && item.Get("mediaType").Exists() })
}

// pathIn takes a string, or an object such as {"path": "plan.md"}.
func pathIn(item value) string {
	if item.IsObject() {
		item = pathFields.in(item, "path").value
	}
	return strings.TrimSpace(item.Str)
}

// paths reads a field that names files. A remote address is never fetched, so it is kept as text for the person.
func (p *parser) paths(given field) []string {
	list := opened(given.value)
	if list.count(MaxFiles) > MaxFiles {
		p.refuse(given.path, "has more than the limit of 100 files", "show fewer, or ask in several forms")
		return nil
	}
	var paths []string
	for item := range list.items() {
		if typed.IsRemote(pathIn(item)) {
			p.ignore(field{value: item, name: given.name}, "ignored: only a local file can be shown, so save it and give its path")
			continue
		}
		p.fields(item.members(), pathFields) // This keeps any other text of an object, such as a caption.
		if !item.absent() {
			paths = append(paths, pathIn(item))
		}
	}
	return withoutRepeats(paths)
}

func withoutRepeats(texts []string) []string {
	var kept []string
	for _, text := range texts {
		if !slices.Contains(kept, text) {
			kept = append(kept, text)
		}
	}
	return kept
}

// path reads an option's one file.
func (p *parser) path(given field) string {
	if !given.Exists() {
		return ""
	}
	paths := p.paths(given)
	if len(paths) == 0 {
		return ""
	}
	return paths[0]
}
