package lasting

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// waitsVariable makes the test binary stand for a parley that is running.
const waitsVariable = "LASTING_TEST_WAITS"

func TestMain(m *testing.M) {
	if os.Getenv(waitsVariable) != "" {
		_, _ = io.Copy(io.Discard, os.Stdin)
		return
	}
	os.Exit(m.Run())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestWhichPathsBelongToAPackageManager(t *testing.T) {
	const file = "/@parley/parley-linux-x64/bin/parley"
	for path, want := range map[string]bool{
		"/home/a/.npm/_npx/1f/node_modules" + file:                            true,
		"/home/a/.cache/pnpm/dlx/1f/node_modules/.pnpm/p/node_modules" + file: true,
		"/tmp/bunx-1000-parley/node_modules" + file:                           true,
		"/tmp/xfs-1f/dlx-7/.yarn/unplugged/p/node_modules" + file:             true,
		"/home/a/.nvm/versions/node/v22.1.0/lib/node_modules" + file:          true,
		"/home/a/.bun/install/cache" + file:                                   true,
		"/home/a/project/node_modules/.bin":                                   true,
		"/home/a/go/bin/parley":                                               false,
		"/home/a/my_node_modules/parley":                                      false,
	} {
		if IsPackaged(filepath.FromSlash(path)) != want {
			t.Errorf("%s: want %v", path, want)
		}
	}
}

func TestWhichVersionsAreOlder(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"1.9.0", "1.10.0"}:    true,
		{"1.10.0", "1.9.0"}:    false,
		{"1.2.0-dev", "1.2.0"}: true,
		{"1.2.0", "v1.2.0"}:    false,
		{"1.2.0", "v1.2.1-0.20260101000000-0123456789ab+dirty"}: true,
		{"(devel)", "1.2.0"}: false,
		{"1.2.0", "(devel)"}: false,
		{"", "1.2.0"}:        false,
	} {
		if IsOlder(pair[0], pair[1]) != want {
			t.Errorf("%q: want %v", pair, want)
		}
	}
}

func TestARunningProgramIsReplaced(t *testing.T) {
	self, err := os.Executable()
	must(t, err)
	first, err := Plan(self, "1.0.0", t.TempDir())
	must(t, err)
	must(t, first.Make())
	running := exec.Command(first.Path)
	running.Env = append(os.Environ(), waitsVariable+"=1")
	stdin, err := running.StdinPipe()
	must(t, err)
	must(t, running.Start())

	replacing := Copy{Path: first.Path, content: []byte("second")}.Make()
	must(t, stdin.Close())
	must(t, running.Wait())
	must(t, replacing)
	if content, _ := os.ReadFile(first.Path); string(content) != "second" {
		t.Errorf("the file has %d bytes", len(content))
	}

	must(t, Copy{Path: first.Path, content: []byte("third")}.Make())
	if left, _ := os.ReadDir(filepath.Dir(first.Path)); len(left) != 1 {
		t.Errorf("the folder holds %v", left)
	}
}
