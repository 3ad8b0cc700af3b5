// Package lasting gives the binary a path that a host can keep. A package
// manager may delete or move its own copy at any time, so that one is copied.
package lasting

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/parley/parley/internal/osutil"
)

// npmScope is in the name of each of parley's npm packages.
const npmScope = "@parley"

// Package is the name of parley's main npm package.
const Package = npmScope + "/parley"

// IsPackaged reports whether a path belongs to npm, npx, pnpm, yarn or bun.
func IsPackaged(path string) bool {
	folders := strings.Split(filepath.ToSlash(path), "/")
	return slices.Contains(folders, "node_modules") || slices.Contains(folders, npmScope)
}

// Copy is the lasting copy of a packaged binary, as it will be once Make has run.
type Copy struct {
	Path string
	// Notice tells the person which other version is replaced or kept. It may be "".
	Notice string

	content []byte // This is nil if the file at Path is to stay.
}

// Plan decides where the binary at source is kept. It writes nothing.
func Plan(source, version, home string) (Copy, error) {
	planned := Copy{Path: placeIn(home)}
	content, err := osutil.ReadFile(source)
	if err != nil {
		return Copy{}, fmt.Errorf("cannot read this binary to copy it: %w", err)
	}
	if _, err := os.Lstat(planned.Path); errors.Is(err, fs.ErrNotExist) {
		planned.content = content
		return planned, nil
	} else if err != nil {
		return Copy{}, cannotCopy(planned.Path, err)
	}
	if !isBinary(planned.Path) {
		return Copy{}, fmt.Errorf("%s exists and is not parley, so parley cannot keep its binary there\n"+
			"  hint: move it away, and run this again", planned.Path)
	}
	current, err := osutil.ReadFile(planned.Path)
	if err == nil && bytes.Equal(current, content) && osutil.CanStart(planned.Path) {
		return planned, nil
	}
	there := VersionOf(planned.Path)
	if IsOlder(version, there) {
		planned.Notice = fmt.Sprintf("%s is version %s, which is newer than this %s, so it stays; to go back, delete it and run this again",
			planned.Path, there, version)
		return planned, nil
	}
	if there != version {
		planned.Notice = fmt.Sprintf("version %s takes the place of %s in %s", version, cmp.Or(there, "an unknown one"), planned.Path)
	}
	planned.content = content
	return planned, nil
}

// placeIn is where the copy goes. A link to parley in the usual place belongs to
// whoever made it. npm makes one there when its prefix is ~/.local.
func placeIn(home string) string {
	usual := filepath.Join(home, ".local", "bin", fileName())
	_, err := os.Readlink(usual)
	if isLink := err == nil; isLink && isBinary(usual) || isShim(usual) {
		return filepath.Join(home, ".local", "share", "parley", fileName())
	}
	return usual
}

func fileName() string {
	if runtime.GOOS == "windows" {
		return "parley.exe"
	}
	return "parley"
}

// IsDue reports whether Make has anything to write.
func (c Copy) IsDue() bool { return c.content != nil }

// Make writes the copy if it is due. A parley that is running from the old file goes on undisturbed.
func (c Copy) Make() error {
	if !c.IsDue() {
		return nil
	}
	folder := filepath.Dir(c.Path)
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return cannotCopy(c.Path, err)
	}
	staged := filepath.Join(folder, osutil.TempPrefix+"new-"+strconv.Itoa(os.Getpid()))
	if err := osutil.WriteAtomically(staged, c.content, 0o755); err != nil {
		return cannotCopy(c.Path, err)
	}
	if err := replace(staged, c.Path); err != nil {
		_ = osutil.Remove(staged)
		return cannotCopy(c.Path, err)
	}
	return nil
}

func cannotCopy(path string, err error) error {
	return fmt.Errorf("cannot copy parley to %s: %w", path, err)
}
