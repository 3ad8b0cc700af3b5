package osutil

import (
	"os"
	"path/filepath"
	"strings"
)

// FindProject returns the root of the directory's git repository and its branch. All
// worktrees of a repository have one root. Outside git it is the directory.
// It reads git's files, because starting git would cost more than drawing a form.
func FindProject(directory string) (root, branch string) {
	directory = resolve(directory, ".")
	for dir := directory; ; dir = filepath.Dir(dir) {
		gitDir := filepath.Join(dir, ".git")
		if linked, ok := strings.CutPrefix(firstLine(gitDir), "gitdir: "); ok {
			gitDir = resolve(dir, linked)
		}
		if head := firstLine(filepath.Join(gitDir, "HEAD")); head != "" {
			if common := firstLine(filepath.Join(gitDir, "commondir")); common != "" {
				if dir = resolve(gitDir, common); filepath.Base(dir) == ".git" {
					dir = filepath.Dir(dir)
				}
			}
			if branch, ok := strings.CutPrefix(head, "ref: refs/heads/"); ok {
				return dir, branch
			}
			return dir, head[:min(len(head), 7)]
		}
		if dir == filepath.Dir(dir) {
			return directory, ""
		}
	}
}

func firstLine(path string) string {
	data, _ := os.ReadFile(path)
	line, _, _ := strings.Cut(string(data), "\n")
	return strings.TrimSpace(line)
}

func resolve(base, path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(base, path)
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}
