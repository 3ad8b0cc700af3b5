package osutil_test

import (
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/sys/windows"

	"github.com/parley/parley/internal/osutil"

	. "github.com/parley/parley/internal/testkit"
)

func TestAReadWaitsForAFileThatIsNotSharedButNotForEver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "draft.json")
		Must(t, os.WriteFile(path, []byte("kept"), 0o600))
		const notShared = 0
		scanner, err := windows.CreateFile(windows.StringToUTF16Ptr(path), windows.GENERIC_READ, notShared, nil, windows.OPEN_EXISTING, 0, 0)
		Must(t, err)
		_, err = osutil.ReadFile(path)
		Is(t, err, windows.ERROR_SHARING_VIOLATION)

		time.AfterFunc(10*time.Millisecond, func() { _ = windows.CloseHandle(scanner) })
		content, err := osutil.ReadFile(path)
		Must(t, err)
		Equal(t, string(content), "kept")
	})
}
