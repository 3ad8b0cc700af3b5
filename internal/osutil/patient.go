package osutil

import (
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/rogpeppe/go-internal/robustio"
)

// Windows refuses to replace or remove a file that anyone has open, and to open one that is being replaced or
// removed. Another parley, an editor or a virus scanner is soon done, so the functions here are those of package os,
// tried again for a while. On other systems they try once.
//
// The functions of robustio itself do not serve. It has none that opens a file, and it waits for a missing one to appear.

const (
	busyPatience = 2 * time.Second
	busyRetry    = time.Millisecond
)

func isBusy(err error) bool { return robustio.IsEphemeralError(err) && !errors.Is(err, fs.ErrNotExist) }

func patiently(try func() error) error {
	err := try()
	if !isBusy(err) {
		return err
	}
	deadline := time.Now().Add(busyPatience)
	for isBusy(err) && time.Now().Before(deadline) {
		time.Sleep(busyRetry)
		err = try()
	}
	return err
}

// OpenFile is [os.OpenFile] for a file that another process may be using.
func OpenFile(path string, flag int, mode fs.FileMode) (file *os.File, err error) {
	err = patiently(func() error {
		file, err = os.OpenFile(path, flag, mode)
		return err
	})
	return file, err
}

// Open is [os.Open] for a file that another process may be using.
func Open(path string) (*os.File, error) { return OpenFile(path, os.O_RDONLY, 0) }

// ReadFile is [os.ReadFile] for a file that another process may be using.
func ReadFile(path string) (data []byte, err error) {
	err = patiently(func() error {
		data, err = os.ReadFile(path)
		return err
	})
	return data, err
}

// WriteFile is [os.WriteFile] for a file that another process may be using.
func WriteFile(path string, data []byte, mode fs.FileMode) error {
	return patiently(func() error { return os.WriteFile(path, data, mode) })
}

// Rename is [os.Rename] for files that another process may be using.
func Rename(from, to string) error { return patiently(func() error { return os.Rename(from, to) }) }

// Remove is [os.Remove] for a file that another process may be using.
func Remove(path string) error { return patiently(func() error { return os.Remove(path) }) }

// RemoveAll is [os.RemoveAll] for files that another process may be using.
func RemoveAll(path string) error { return patiently(func() error { return os.RemoveAll(path) }) }
