package files

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/text/safe"
	"github.com/parley/parley/internal/text/typed"
)

// readFile reads a regular file that is within the limit. It opens nothing else, since that could block or never end.
func readFile(path string) ([]byte, error) {
	if typed.IsRemote(path) {
		return nil, refusal{"is not on this machine", "save it here first"}
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	if err := checkKind(info); err != nil {
		return nil, err
	}
	// The flag keeps a pipe from blocking that has taken the file's place since.
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, unreadable(path, err)
	}
	defer func() { _ = file.Close() }()
	return readWithinLimit(file, info.Size())
}

func checkKind(info fs.FileInfo) error {
	const hint = "name a regular file"
	switch mode := info.Mode(); {
	case mode.IsDir():
		return refusal{"is a directory", "name a file in it"}
	case mode&fs.ModeNamedPipe != 0:
		return refusal{"is a pipe", "save its content to a file, and name that"}
	case mode&fs.ModeDevice != 0:
		return refusal{"is a device", hint}
	case !mode.IsRegular():
		return refusal{"is not a regular file", hint}
	case info.Size() > form.MaxFileBytes:
		return tooLarge(sizePast(info.Size(), form.MaxFileBytes))
	}
	return nil
}

func unreadable(path string, err error) refusal {
	switch isMissing := errors.Is(err, fs.ErrNotExist); {
	case isMissing && strings.Contains(path, "*"):
		return refusal{"does not exist", "a * is not expanded, so name each file"}
	case isMissing:
		return refusal{"does not exist", "there is no file at " + safe.Brief(path, pathRunes)}
	}
	return refusal{"cannot be read: " + osutil.Cause(err), "check the path and its permissions"}
}

// readWithinLimit stops reading once past the limit. The expected size only saves copying.
func readWithinLimit(content io.Reader, expectedSize int64) ([]byte, error) {
	buffer := bytes.NewBuffer(make([]byte, 0, expectedSize+bytes.MinRead))
	_, err := buffer.ReadFrom(io.LimitReader(content, form.MaxFileBytes+1))
	switch {
	case err != nil:
		return nil, refusal{"cannot be read: " + osutil.Cause(err), "try again"}
	case buffer.Len() > form.MaxFileBytes:
		return nil, tooLarge("too large")
	}
	return buffer.Bytes(), nil
}
