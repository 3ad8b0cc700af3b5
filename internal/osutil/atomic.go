package osutil

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// TempPrefix starts the name of a file that is still being written.
const TempPrefix = ".parley-"

// WriteAtomically replaces a file so that a reader, or a crash, finds the old
// content or the new and never a part. It follows a symlink, and keeps the mode
// of a file that exists.
func WriteAtomically(path string, data []byte, mode fs.FileMode) error {
	return replace(path, data, mode, (*os.File).Sync)
}

// WriteUnsynced is WriteAtomically that does not wait for the disk. Readers find the whole
// content at once, but a power cut can leave a part of it until [SyncFile] has returned.
func WriteUnsynced(path string, data []byte, mode fs.FileMode) error {
	return replace(path, data, mode, func(*os.File) error { return nil })
}

// SyncFile waits until a file's content is on the disk.
func SyncFile(path string) error {
	file, err := OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	syncErr := file.Sync()
	closeErr := file.Close()
	return cmp.Or(syncErr, closeErr)
}

func replace(path string, data []byte, mode fs.FileMode, sync func(*os.File) error) error {
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode().Perm()
		path, err = filepath.EvalSymlinks(path)
		if err != nil {
			return err
		}
	}
	file, err := os.CreateTemp(filepath.Dir(path), TempPrefix)
	if err != nil {
		return err
	}
	err = writeAndClose(file, data, mode, sync)
	if err == nil {
		err = Rename(file.Name(), path)
	}
	if err != nil {
		return errors.Join(err, Remove(file.Name()))
	}
	return nil
}

// writeAndClose returns the first error. It always closes the file.
func writeAndClose(file *os.File, data []byte, mode fs.FileMode, sync func(*os.File) error) error {
	_, writeErr := file.Write(data)
	chmodErr := file.Chmod(mode)
	syncErr := sync(file)
	closeErr := file.Close()
	return cmp.Or(writeErr, chmodErr, syncErr, closeErr)
}

// SyncDir makes the renames in a directory outlast a power cut, where the system allows.
func SyncDir(path string) {
	dir, err := os.Open(path)
	if err != nil {
		return
	}
	_ = dir.Sync()
	_ = dir.Close()
}
