package osutil

import (
	"os"
	"path/filepath"
	"strings"
)

// WithoutTilde puts the home folder in place of a leading "~", which a shell leaves as it is inside quotes.
func WithoutTilde(path, home string) string {
	rest, found := strings.CutPrefix(path, "~")
	if !found || rest != "" && !os.IsPathSeparator(rest[0]) {
		return path
	}
	return filepath.Join(home, rest)
}
