package lasting

import (
	"bytes"
	"context"
	"debug/buildinfo"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"golang.org/x/mod/semver"

	"github.com/parley/parley/internal/osutil"
)

const (
	// shimHead is how far into a script its package's name is looked for, in bytes.
	shimHead = 4096
	// versionPatience bounds the wait for another parley to say its version.
	versionPatience = 10 * time.Second
)

// isBinary reports whether a file is a build of parley, without running it.
func isBinary(path string) bool {
	info, err := buildinfo.ReadFile(path)
	return err == nil && strings.HasSuffix(info.Path, "/parley/cmd/parley")
}

// isShim reports whether a file is the npm package's script, or a package manager's wrapper around it.
func isShim(path string) bool {
	file, err := osutil.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	head, _ := io.ReadAll(io.LimitReader(file, shimHead))
	return bytes.Contains(head, []byte(Package)) || bytes.Contains(head, []byte(npmScope+`\parley`))
}

// VersionOf asks a parley for its version. It is "" for any other program, which is not run.
func VersionOf(path string) string {
	if !isBinary(path) && !isShim(path) {
		return ""
	}
	ctx, cancel := context.WithTimeout(context.Background(), versionPatience)
	defer cancel()
	output, _ := exec.CommandContext(ctx, path, "--version").Output()
	return strings.TrimSpace(strings.TrimPrefix(string(output), "parley version "))
}

// IsNamesake reports whether a program is known to be something other than parley. It goes by the rule of
// plugin/launch.sh, and so runs a file that may be a wrapper. The caller must trust the path.
func IsNamesake(path string) bool {
	if isBinary(path) || isShim(path) {
		return false
	}
	ctx, cancel := context.WithTimeout(context.Background(), versionPatience)
	defer cancel()
	command := exec.CommandContext(ctx, path, "--help")
	command.WaitDelay = time.Second
	help, _ := command.Output()
	hasRun := command.ProcessState != nil
	return hasRun && !bytes.Contains(help, []byte("parley demo"))
}

// IsOlder reports whether a version comes before another. A build with no number is neither older nor newer.
func IsOlder(version, other string) bool {
	version = "v" + strings.TrimPrefix(version, "v")
	other = "v" + strings.TrimPrefix(other, "v")
	return semver.IsValid(version) && semver.IsValid(other) && semver.Compare(version, other) < 0
}

// Program is one parley on this machine.
type Program struct{ Path, Version string }

// Newest is the latest of the running parley, whose version is given, and those on PATH.
func Newest(version string) Program {
	self, _ := os.Executable()
	newest := Program{self, version}
	for _, path := range onPath() {
		other := Program{path, VersionOf(path)}
		if IsOlder(newest.Version, other.Version) {
			newest = other
		}
	}
	return newest
}
