//go:build unix

package lasting

import "os"

// replace puts the staged program at path.
func replace(staged, path string) error { return os.Rename(staged, path) }
