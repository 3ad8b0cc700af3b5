package host

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/parley/parley/internal/osutil"
)

// location gives the path of one of a host's files or folders. It is a function
// because the path depends on the options and the environment.
type location func(Options) string

func inHome(name string) location {
	return func(opts Options) string {
		return filepath.Join(opts.Home, name)
	}
}

func inProject(name string) location {
	return func(opts Options) string {
		return filepath.Join(opts.Directory, name)
	}
}

// folderFrom is the folder that an environment variable names, or else the fallback.
func folderFrom(variable string, fallback location) location {
	return func(opts Options) string {
		return cmp.Or(osutil.WithoutTilde(os.Getenv(variable), opts.Home), fallback(opts))
	}
}

// byScope is one location for the user's installation, and another for the project's.
func byScope(user, project location) location {
	return func(opts Options) string {
		if opts.Project {
			return project(opts)
		}
		return user(opts)
	}
}

// join is a file inside this folder.
func (folder location) join(name string) location {
	return func(opts Options) string {
		return filepath.Join(folder(opts), name)
	}
}

// alone is a list that has only this file.
func (file location) alone(opts Options) []string { return []string{file(opts)} }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// readIfThere returns nil for a file that does not exist.
func readIfThere(path string) ([]byte, error) {
	data, err := osutil.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read the agent's files: %w", err)
	}
	return data, nil
}
