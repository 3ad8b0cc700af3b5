package osutil_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/parley/parley/internal/osutil"

	. "github.com/parley/parley/internal/testkit"
)

// Only on Windows does a reader stand in the way.
func TestAReaderOnlyDelaysAChange(t *testing.T) {
	for name, change := range map[string]func(path string) error{
		"replace":           func(path string) error { return osutil.WriteAtomically(path, []byte("new"), 0o600) },
		"move":              func(path string) error { return osutil.Rename(path, path+".moved") },
		"remove":            osutil.Remove,
		"remove its folder": func(path string) error { return osutil.RemoveAll(filepath.Dir(path)) },
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				path := filepath.Join(t.TempDir(), "draft.json")
				Must(t, os.WriteFile(path, []byte("old"), 0o600))
				reader, err := os.Open(path)
				Must(t, err)
				defer func() { _ = reader.Close() }()
				time.AfterFunc(10*time.Millisecond, func() { _ = reader.Close() })
				Must(t, change(path))
				content, _ := os.ReadFile(path)
				Lacks(t, string(content), "old")
			})
		})
	}
}

func TestNothingWaitsForAMissingFile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "missing")
		start := time.Now()
		_, err := osutil.ReadFile(path)
		Is(t, err, fs.ErrNotExist)
		Is(t, osutil.Rename(path, path+".moved"), fs.ErrNotExist)
		Equal(t, time.Since(start), 0)
	})
}
