package wizard

import (
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/parley/parley/internal/files"
)

// This file completes the path in the prompt.

// maxCandidates is how many names a notice lists.
const maxCandidates = 12

func (w *Wizard) completePath() {
	desk := w.opts.Desk
	line := w.path.editor.Text()
	w.fetch("Looking", func() func(time.Time) {
		begun, names := desk.candidates(line)
		if space := strings.LastIndexByte(line, ' '); names == nil && space >= 0 {
			begun, names = desk.candidates(line[space+1:])
		}
		return func(time.Time) { w.takeCandidates(line, begun, names) }
	})
}

// candidates lists the names that start with the last part of a path, which it returns too. A folder's ends with a slash.
func (d Desk) candidates(path string) (begun string, names []string) {
	folder, begun := filepath.Split(strings.TrimLeft(path, `'"`))
	entries, _ := os.ReadDir(files.Paths(folder+".", d.Directory)[0]) // A folder that cannot be read offers nothing.
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasPrefix(name, begun) || begun == "" && name[0] == '.' {
			continue
		}
		if entry.IsDir() {
			name += "/"
		}
		names = append(names, name)
	}
	return begun, names
}

func (w *Wizard) takeCandidates(line, begun string, names []string) {
	if names == nil {
		w.notice = "No file's path starts like that."
		return
	}
	common := names[0]
	for _, name := range names {
		for !strings.HasPrefix(name, common) || !utf8.ValidString(common) {
			common = common[:len(common)-1]
		}
	}
	if len(names) > maxCandidates {
		names = append(names[:maxCandidates], w.glyphs.Ellipsis)
	}
	if len(names) > 1 {
		w.notice = "It could be: " + strings.Join(names, ", ")
	}
	w.showRefusal(w.path.editor.Replace(line + common[min(len(begun), len(common)):]))
}
