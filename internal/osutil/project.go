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
			return repositoryRoot(dir, gitDir), branchName(head)
		}
		if dir == filepath.Dir(dir) {
			return directory, ""
		}
	}
}

// repositoryRoot returns the main worktree of the repository that a worktree
// belongs to. For a bare repository it returns the repository itself.
func repositoryRoot(worktree, gitDir string) string {
	common := firstLine(filepath.Join(gitDir, "commondir"))
	if common == "" {
		return worktree
	}
	common = resolve(gitDir, common)
	if filepath.Base(common) == ".git" {
		return filepath.Dir(common)
	}
	return common
}

// branchName returns the branch that the content of HEAD names, or the short
// hash of a detached HEAD.
func branchName(head string) string {
	if branch, ok := strings.CutPrefix(head, "ref: refs/heads/"); ok {
		return branch
	}
	return head[:min(len(head), 7)]
}

// firstLine returns a file's first line, or "" if the file cannot be read.
func firstLine(path string) string {
	data, _ := os.ReadFile(path)
	line, _, _ := strings.Cut(string(data), "\n")
	return strings.TrimSpace(line)
}

// resolve takes a relative path from base, and follows symlinks where it can.
func resolve(base, path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(base, path)
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}
