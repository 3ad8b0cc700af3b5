package files

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/parley/parley/internal/text/typed"
)

// This file turns a path, as a person or a model writes it, into the file that is meant.

// Paths reads what a person typed, pasted or dropped as the paths of files. A path may be quoted or
// escaped, be a file: address, start with ~ or be relative to a directory. Several may stand on one line.
// A sentence that only mentions a file is returned whole, as one path that names nothing.
func Paths(line, directory string) []string {
	line = strings.TrimSpace(line)
	if line == "" {
		return nil
	}
	whole := find(line, directory)
	if exists(whole) {
		return []string{whole}
	}
	var paths []string
	anyExists := false
	plainWords := 0
	for _, word := range typed.Words(line, runtime.GOOS != "windows") {
		path := find(word, directory)
		paths = append(paths, path)
		anyExists = anyExists || exists(path)
		if !exists(path) && !looksLikePath(word) {
			plainWords += len(strings.Fields(word)) // An apostrophe joins the words after it.
		}
	}
	if isSentence := plainWords > 1 && 2*plainWords >= len(paths); isSentence && anyExists {
		return []string{whole}
	}
	if len(paths) != 1 && !anyExists {
		return []string{whole} // It is more likely one path with a space in it, and a slip.
	}
	return paths
}

// looksLikePath is true for a word with a slash, or with an ending such as ".png".
func looksLikePath(word string) bool {
	return strings.ContainsAny(word, `/\`) || len(filepath.Ext(word)) > 1
}

// find is the absolute path that is meant. A remote address stays as it is.
func find(path, directory string) string { return locate(meant(path, directory), directory) }

// meant is the path itself or, if no file is there, the first other reading of it that names one.
func meant(path, directory string) string {
	if exists(locate(path, directory)) {
		return path
	}
	for _, reading := range typed.OtherReadings(path) {
		if reading != "" && exists(locate(reading, directory)) {
			return reading
		}
	}
	return path
}

// locate takes a file: address, and ~ for the home directory.
func locate(path, directory string) string {
	if typed.IsRemote(path) {
		return path
	}
	path = typed.Path(path)
	rest, underHome := strings.CutPrefix(filepath.ToSlash(path)+"/", "~/")
	if home, err := os.UserHomeDir(); underHome && err == nil {
		return filepath.Join(home, rest)
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(directory, path)
	}
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}

func exists(path string) bool {
	if typed.IsRemote(path) {
		return false
	}
	_, err := os.Lstat(path)
	return err == nil
}
