package host

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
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
		return cmp.Or(os.Getenv(variable), fallback(opts))
	}
}

// join is a file inside this folder.
func (folder location) join(name string) location {
	return func(opts Options) string {
		return filepath.Join(folder(opts), name)
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// readIfThere returns nil for a file that does not exist.
func readIfThere(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read the host's files: %w", err)
	}
	return data, nil
}
