//go:build testclock

package osutil

import (
	"os"
	"path/filepath"
	"time"
)

// A binary built with the tag "testclock" runs ahead of the real time by the
// duration in the file .test-clock in HOME, which a test writes.
func init() {
	Now = func() time.Time {
		written, _ := ReadFile(filepath.Join(os.Getenv("HOME"), ".test-clock"))
		ahead, _ := time.ParseDuration(string(written))
		return time.Now().Add(ahead)
	}
}
