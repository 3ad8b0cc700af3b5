//go:build linux

package tests

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	. "github.com/parley/parley/internal/testkit"
)

// These versions are equally long, so that one can be written over another in a built binary.
const (
	olderVersion = "41.42.1"
	newerVersion = "41.42.2"
)

var numberedBinary = sync.OnceValues(func() ([]byte, error) {
	path := filepath.Join(filepath.Dir(Binary), "numbered")
	flags := "-s -w -X " + module + "internal/cli.version=" + olderVersion
	if err := exec.Command("go", "build", "-tags", "testclock", "-ldflags", flags, "-o", path, module+"cmd/parley").Run(); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
})

// packagedWorld has Codex and no parley on PATH. kept is where the lasting copy belongs.
func packagedWorld(t *testing.T) (w *World, kept string) {
	w = NewWorld(t).With("PATH=/nowhere")
	Must(t, os.Mkdir(filepath.Join(w.Home, ".codex"), 0o755))
	return w, filepath.Join(w.Home, ".local/bin/parley")
}

// packaged puts a parley where a package manager would, with a script in .bin that stands for the Node shim.
func packaged(w *World, version string) (binary, shim string) {
	built, err := numberedBinary()
	Must(w.T, err)
	modules := "../cache-" + version + "/node_modules/"
	source := w.Write("../built-"+version, string(bytes.ReplaceAll(built, []byte(olderVersion), []byte(version))))
	binary = filepath.Join(w.Project, modules, "@parley/parley-linux/bin/parley")
	// Linux refuses to run a file that is open for writing, as it is in a child that another test forks just then.
	// So other processes write the programs.
	Must(w.T, exec.Command("install", "-D", source, binary).Run())
	shim = filepath.Join(w.Project, modules, ".bin/parley")
	Must(w.T, exec.Command("install", "-D", w.Write("../shim", "#!/bin/sh\nexec "+binary+` "$@"`), shim).Run())
	return binary, shim
}

// said runs a program, and returns all that it wrote.
func said(w *World, code int, program string, args ...string) string {
	w.T.Helper()
	process := Launch(w.T, w.Command(program, args...))
	return process.Exits(code) + process.Err.String()
}

func contentOf(t *testing.T, path ...string) string {
	content, err := os.ReadFile(filepath.Join(path...))
	Must(t, err)
	return string(content)
}

func TestAPackagedBinaryIsCopiedOnlyForARealSetup(t *testing.T) {
	t.Parallel()
	w, kept := packagedWorld(t)
	binary, _ := packaged(w, olderVersion)
	Contains(t, said(w, 0, binary, "setup", "--all", "--dry-run"), "Would copy parley to "+kept)
	said(w, 0, binary, "setup", "--all", "--remove")
	said(w, 1, binary, "setup", "codex", "--tool-name", "refused")
	_, err := os.Stat(kept)
	Is(t, err, os.ErrNotExist)

	output := said(w.With("SHELL=/bin/zsh"), 0, binary, "setup", "codex")
	Contains(t, output, "Copied parley to "+kept, "~/.zshrc", "export PATH='"+filepath.Dir(kept)+`':"$PATH"`)
	Contains(t, contentOf(t, w.Home, ".codex/config.toml"), `command = "`+kept+`"`)
	Lacks(t, said(w.With("PATH="+filepath.Dir(kept)), 0, binary, "setup", "codex"), "Copied", "PATH")
	Contains(t, said(w.With("PATH="+filepath.Dir(Binary)), 0, binary, "setup", "codex"), "`parley` starts "+Binary)
}

func TestAProjectGetsTheBareNameOnlyIfThatIsTheCopy(t *testing.T) {
	t.Parallel()
	w, kept := packagedWorld(t)
	binary, shim := packaged(w, olderVersion)
	global := filepath.Join(w.Home, "parley")
	Must(t, os.Symlink(shim, global))
	for path, want := range map[string]string{
		filepath.Dir(shim): kept,
		filepath.Dir(shim) + ":" + filepath.Dir(kept): "parley",
		w.Home + ":" + filepath.Dir(kept):             kept,
	} {
		output := said(w.With("PATH="+path), 0, binary, "setup", "codex", "--project")
		Contains(t, contentOf(t, w.Project, ".codex/config.toml"), `command = "`+want+`"`)
		Equal(t, strings.Contains(output, "absolute path"), want == kept)
	}
}

func TestAnUpgradeIsNoticedAndNeverUndone(t *testing.T) {
	t.Parallel()
	w, kept := packagedWorld(t)
	older, _ := packaged(w, olderVersion)
	newer, newerShim := packaged(w, newerVersion)
	said(w, 0, older, "setup", "--all")
	Contains(t, said(w, 0, kept, "doctor"), "ok  codex")

	behind := "--  codex     set up to start " + kept + ", which is version " + olderVersion + ", but there is " + newerVersion
	Contains(t, said(w, 0, newer, "doctor"), behind)
	// After `npm install -g`, the old copy may come first on PATH.
	global := filepath.Join(w.Home, "parley")
	Must(t, os.Symlink(newerShim, global))
	Contains(t, said(w.With("PATH="+filepath.Dir(kept)+":"+w.Home), 0, kept, "doctor"), behind, "run `"+global+" setup codex`")

	Contains(t, said(w, 0, global, "setup", "codex"), newerVersion+" takes the place of "+olderVersion)
	Contains(t, said(w, 0, newer, "doctor"), "ok  codex")
	Contains(t, said(w, 0, older, "setup", "--all"), "newer than this "+olderVersion+", so it stays")
	Equal(t, Launch(t, w.Command(older, "keep-binary")).Exits(0), kept+"\n")
	Contains(t, said(w, 0, kept, "--version"), newerVersion)
}

func TestSomeoneElsesFileOrLinkIsNeverOverwritten(t *testing.T) {
	t.Parallel()
	w, kept := packagedWorld(t)
	binary, shim := packaged(w, olderVersion)
	other := w.Write("other", "#!/bin/sh\necho ran > ran; echo parley version 1.0.0")
	w.Write("../.local/bin/parley", "mine")
	Contains(t, said(w, 1, binary, "setup", "--all"), kept+" exists and is not parley")
	Equal(t, contentOf(t, kept), "mine")

	spare := filepath.Join(w.Home, ".local/share/parley/parley")
	for target, isParley := range map[string]bool{other: false, "missing": false, shim: true, Binary: true} {
		Must(t, os.Remove(kept))
		Must(t, os.Symlink(target, kept))
		if isParley {
			Equal(t, said(w, 0, binary, "keep-binary"), spare+"\n")
		} else {
			Contains(t, said(w, 1, binary, "keep-binary"), "is not parley")
		}
		now, err := os.Readlink(kept)
		Must(t, err)
		Equal(t, now, target)
	}
	_, err := os.Stat(filepath.Join(w.Project, "ran"))
	Is(t, err, os.ErrNotExist)
}

func TestABinaryOutsideAPackageIsNotCopied(t *testing.T) {
	t.Parallel()
	w, kept := packagedWorld(t)
	Equal(t, w.Run(0, "", "keep-binary"), Binary+"\n")
	w.Run(0, "", "setup", "--all")
	_, err := os.Stat(kept)
	Is(t, err, os.ErrNotExist)
}
