package config

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"

	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/text/safe"
)

const (
	underHome    = "/.config/parley/config.toml"
	maxFileBytes = 256 << 10
)

// File is the person's settings file. It is safe for concurrent use. A nil File has the defaults.
type File struct {
	Path string // Path is absolute, or "" if there is no home directory.
	// Storing is set if a flag or a variable beats the file's "store". It must not change once the file is shared.
	Storing *bool

	mutex    sync.Mutex
	content  []byte
	settings *Settings
}

// FindFile names the settings file: $PARLEY_CONFIG, or else the one under HOME. XDG
// variables are not read, because some hosts strip them and would see other settings.
func FindFile() *File {
	named := os.Getenv("PARLEY_CONFIG")
	home, err := os.UserHomeDir()
	switch {
	case named == os.DevNull:
		return &File{Path: named}
	case named != "":
		// A host's config may set the variable, and no shell has then expanded a tilde.
		path, _ := filepath.Abs(osutil.WithoutTilde(named, home))
		return &File{Path: path}
	case err != nil:
		return &File{}
	}
	return &File{Path: filepath.Join(home, filepath.FromSlash(underHome))}
}

// Exists reports whether there is anything at the file's path, readable or not.
func (f *File) Exists() bool {
	if f == nil || f.Path == "" || f.Path == os.DevNull {
		return false
	}
	_, err := os.Lstat(f.Path)
	return !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR)
}

// Read returns the settings as the file has them now, so that a process which runs
// for hours follows a change. The caller must not change their slices or their map.
func (f *File) Read() Settings {
	settings := f.read()
	if f != nil && f.Storing != nil {
		settings.Store = *f.Storing
	}
	return settings
}

func (f *File) read() Settings {
	if !f.Exists() {
		return f.absent()
	}
	content, err := readRegular(f.Path)
	if err != nil {
		return unreadable(f.Path, osutil.Cause(err))
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.settings == nil || !bytes.Equal(content, f.content) {
		f.content = content
		f.settings = new(parse(f.Path, content))
	}
	return *f.settings
}

// absent warns unless the path is the usual one, which [File.Variable] hands on whether or not it exists.
func (f *File) absent() Settings {
	settings := Defaults()
	if f != nil && f.Path != "" && f.Path != os.DevNull && !strings.HasSuffix(filepath.ToSlash(f.Path), underHome) {
		settings.Warnings = []string{safe.Line("PARLEY_CONFIG names " + f.Path + ", which does not exist, so parley uses the defaults")}
	}
	return settings
}

// readRegular looks before it opens, because opening a pipe waits for a writer.
func readRegular(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errors.New("it is a link to a file that does not exist")
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("it is a directory, not a file")
	case isDevNull(info):
		return nil, nil
	case !info.Mode().IsRegular():
		return nil, errors.New("it is a pipe or a device, not a regular file")
	case info.Size() > maxFileBytes:
		return nil, errors.New("it is larger than 256 KiB")
	}
	return osutil.ReadFile(path)
}

func isDevNull(info fs.FileInfo) bool {
	null, err := os.Stat(os.DevNull)
	return err == nil && os.SameFile(info, null)
}

// Variable makes a parley that is started in another directory read this same file.
func (f *File) Variable() string {
	if f == nil {
		return "PARLEY_CONFIG=" + os.DevNull
	}
	return "PARLEY_CONFIG=" + f.Path
}
