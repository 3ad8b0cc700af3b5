package osutil

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Project is a git repository with all its worktrees, or else a directory.
type Project struct {
	Root   string // Root is the main worktree, a bare repository, or the directory.
	Branch string
	GitDir string // GitDir is the folder that all worktrees share. It is empty outside git.
	// Unknown says why the directory stands for no project. It is empty if it does.
	Unknown string
}

// UnknownProject says in a short phrase why a directory stands for no project, or is "" if it does.
func UnknownProject(directory string) (why string) {
	info, err := os.Stat(directory)
	switch {
	case directory == "":
		return "the working folder is not known, or has been deleted"
	case errors.Is(err, fs.ErrNotExist):
		return "the working folder has been deleted"
	case err != nil || !info.IsDir():
		return "the working folder cannot be opened"
	case isSameFile(info, directory+string(filepath.Separator)+".."):
		return "this is the root of the file system"
	}
	if home, err := os.UserHomeDir(); err == nil && isSameFile(info, home) {
		return "this is the home folder"
	}
	return ""
}

// FindProject returns the project of a directory. It reads git's files, because
// starting git would cost more than drawing a form.
func FindProject(directory string) Project {
	alone := Project{Root: resolve(directory, "."), Unknown: UnknownProject(directory)}
	if alone.Unknown != "" {
		return alone
	}
	if absolute, err := filepath.Abs(directory); err == nil {
		alone.Root = resolve(absolute, ".")
	}
	for dir := alone.Root; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		repository, found := repositoryAt(dir)
		switch {
		case !found:
			continue
		case UnknownProject(dir) != "":
			// A repository of dotfiles does not make one project of all that is in the home folder.
			return alone
		case UnknownProject(repository.Root) != "":
			// Nor does another worktree of it belong to the home folder.
			return Project{Root: dir, Branch: repository.Branch}
		}
		return repository
	}
	return alone
}

// repositoryAt reads the repository of which a directory is a worktree.
func repositoryAt(worktree string) (repository Project, found bool) {
	gitDir := filepath.Join(worktree, ".git")
	if linked, ok := strings.CutPrefix(firstLine(gitDir), "gitdir: "); ok {
		gitDir = resolve(worktree, linked)
	}
	head := firstLine(filepath.Join(gitDir, "HEAD"))
	if head == "" {
		return Project{}, false
	}
	repository = Project{Root: worktree, Branch: branchName(head), GitDir: gitDir}
	if common := firstLine(filepath.Join(gitDir, "commondir")); common != "" {
		repository.GitDir = resolve(gitDir, common)
		repository.Root = mainWorktree(repository.GitDir)
	}
	return repository, true
}

// mainWorktree returns a bare repository itself.
func mainWorktree(gitDir string) string {
	if filepath.Base(gitDir) == ".git" {
		return filepath.Dir(gitDir)
	}
	return gitDir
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
	data, _ := ReadFile(path)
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
