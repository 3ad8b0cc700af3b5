package form

import (
	"slices"
	"strings"

	"github.com/parley/parley/internal/text/typed"
)

// This file reads the paths of the files that a form shows. It opens none of them.

func isPathList(v value) bool {
	return every(opened(v), func(item value) bool { return pathIn(item) != "" })
}

func isPath(v value) bool { return v.count(1) == 1 && isPathList(v) }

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

// paths reads fields that name files. A remote address is never fetched, so it is kept as text for the person.
func (p *parser) paths(given field) []string {
	var paths []string
	for _, part := range given.all() {
		for item := range opened(part.value).items() {
			path := pathIn(item)
			switch {
			case typed.IsRemote(path):
				p.ignore(field{value: item, name: part.name}, "ignored: only a local file can be shown, so save it and give its path")
			case item.IsObject():
				p.fields(item.members(), pathFields) // This keeps the object's other text.
				fallthrough
			default:
				paths = append(paths, path)
			}
			if len(paths) > MaxFiles {
				p.refuse(part.path, "has more than the limit of 100 files", "show fewer, or ask in several forms")
				return nil
			}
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
	paths := p.paths(given)
	if len(paths) == 0 {
		return ""
	}
	return paths[0]
}
