package lasting

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/parley/parley/internal/osutil"
)

// searchFolders are the folders of PATH, without those that npx and its like add for one command.
func searchFolders() []string {
	return slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(folder string) bool {
		return IsPackaged(folder) || !filepath.IsAbs(folder)
	})
}

// onPath lists the programs named parley that the person's shell can find, in its order.
func onPath() []string {
	var found []string
	for _, folder := range searchFolders() {
		if path, err := exec.LookPath(filepath.Join(folder, "parley")); err == nil {
			found = append(found, path)
		}
	}
	return found
}

// typed is what the command `parley` will start once the copy is made, or "".
func (c Copy) typed() string {
	for _, folder := range searchFolders() {
		if sameFolder(folder, filepath.Dir(c.Path)) {
			return c.Path
		}
		if path, err := exec.LookPath(filepath.Join(folder, "parley")); err == nil {
			return path
		}
	}
	return ""
}

// sameFolder also works for a folder that is yet to be made.
func sameFolder(a, b string) bool {
	return filepath.Clean(a) == filepath.Clean(b) || osutil.SameFile(a, b)
}

// IsOnPath reports whether the bare name starts the copy itself.
func (c Copy) IsOnPath() bool { return c.typed() == c.Path }

// PathAdvice says how to make the command `parley` work. It is "" if that command starts the copy or the npm package.
func (c Copy) PathAdvice() string {
	folder := filepath.Dir(c.Path)
	switch typed := c.typed(); {
	case typed == "":
		return folder + " is not on your PATH, so your shell will not find `parley inbox`. " + howToAdd(folder)
	case typed == c.Path || isShim(typed):
		return ""
	default:
		return "In your shell, `parley` starts " + typed + ", but your agents start " + c.Path + ". Remove the first, or keep both up to date."
	}
}

func howToAdd(folder string) string {
	if runtime.GOOS == "windows" {
		return `Add it to Path under "Edit environment variables for your account", and open a new terminal.`
	}
	quoted := osutil.ShellQuoted(folder)
	profile := "your shell's profile"
	switch filepath.Base(os.Getenv("SHELL")) {
	case "fish":
		return "Run this once:\n  fish_add_path " + quoted
	case "zsh":
		profile = "~/.zshrc"
	case "bash":
		profile = "~/.bashrc"
		if runtime.GOOS == "darwin" {
			profile = "~/.bash_profile"
		}
	}
	return "Add this line to " + profile + ", and open a new terminal:\n  export PATH=" + quoted + `:"$PATH"`
}
