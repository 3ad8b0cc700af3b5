package lasting

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/parley/parley/internal/osutil"
)

// asidePrefix starts the name of a program that has been replaced.
const asidePrefix = osutil.TempPrefix + "old-"

// replace puts the staged program at path. Windows lets a running program be
// renamed but not overwritten, so the old one is moved aside first.
func replace(staged, path string) error {
	folder := filepath.Dir(path)
	aside := filepath.Join(folder, asidePrefix+rand.Text())
	if err := osutil.Rename(path, aside); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := osutil.Rename(staged, path); err != nil {
		_ = osutil.Rename(aside, path)
		return err
	}
	removeReplaced(folder)
	return nil
}

// removeReplaced leaves a program that still runs for the next upgrade to remove.
func removeReplaced(folder string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), asidePrefix) {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}
