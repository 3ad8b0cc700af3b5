package osutil

import (
	"io/fs"
	"os"
)

// SameFile reports whether two paths lead to one file or folder. It is false if either is missing.
func SameFile(a, b string) bool {
	info, err := os.Stat(a)
	return err == nil && isSameFile(info, b)
}

func isSameFile(info fs.FileInfo, path string) bool {
	other, err := os.Stat(path)
	return err == nil && os.SameFile(info, other)
}
