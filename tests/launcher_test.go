//go:build unix

package tests

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	. "github.com/parley/parley/internal/testkit"
)

// launchSite is a machine with only the tools that the launcher needs, and a HOME whose name a shell would trip over.
type launchSite struct {
	*World
	home, first, second string // The last two are on PATH, in this order.
}

func newLaunchSite(t *testing.T) launchSite {
	w := NewWorld(t)
	home := filepath.Join(w.Home, `it's a "home" $x *`)
	site := launchSite{home: home, first: filepath.Join(home, "first"), second: filepath.Join(home, "second")}
	tools := filepath.Join(w.Home, "tools")
	for _, tool := range []string{"grep", "sed", "cat"} {
		w.Write("../tools/"+tool, "#!/bin/sh\nPATH=/usr/bin:/bin exec "+tool+` "$@"`)
	}
	site.World = w.With("HOME="+home, "PATH="+strings.Join([]string{".", "", site.first, site.second, tools}, ":"))
	return site
}

// script writes a program, which is to tell a test that it ran.
func (s launchSite) script(folder, name, body string) string {
	path, err := filepath.Rel(s.Project, filepath.Join(folder, name))
	Must(s.T, err)
	return s.Write(path, "#!/bin/sh\n"+body+"\n")
}

func (s launchSite) parley(folder, mark string) string {
	return s.script(folder, "parley", `echo "`+mark+` $*${PARLEY_JUST_FETCHED:+, just fetched}"; cat # parley/parley`)
}

func (s launchSite) launch(stdin string, args ...string) *Process {
	launcher, err := filepath.Abs("../plugin/launch.sh")
	Must(s.T, err)
	command := s.Command("/bin/sh", append([]string{launcher}, args...)...)
	command.Stdin = strings.NewReader(stdin)
	return Launch(s.T, command)
}

func TestTheLauncherTakesTheBestParley(t *testing.T) {
	t.Parallel()
	s := newLaunchSite(t)
	starts := func(mark string) {
		t.Helper()
		Equal(t, s.launch("input", "hook", "two words").Exits(0), mark+" hook two words\ninput")
	}
	s.parley(s.Project, "project")
	s.parley(s.first, "node shim")
	starts("node shim")
	s.parley(filepath.Join(s.home, ".local/bin"), "kept")
	starts("kept")
	s.parley(s.second, "on PATH")
	starts("on PATH")
	s.World = s.With("PARLEY_BIN=" + s.parley(s.home, "chosen"))
	starts("chosen")

	s.World = s.With("PARLEY_BIN=")
	Must(t, os.Remove(filepath.Join(s.second, "parley")))
	Must(t, os.Symlink(Binary, filepath.Join(s.second, "parley")))
	Contains(t, s.launch("", "--version").Exits(0), "parley version")
}

func TestOnlyTheServerFetchesParleyAndOnlyOnce(t *testing.T) {
	t.Parallel()
	for fetcher, arguments := range map[string]string{"npx": "--yes @parley/parley keep-binary", "parley": "keep-binary"} {
		s := newLaunchSite(t)
		s.parley(filepath.Join(s.home, "registry"), "fetched")
		kept := s.parley(filepath.Join(s.home, ".local/bin"), "")
		Must(t, os.Chmod(kept, 0o644))
		s.script(s.first, fetcher, `# This stands for the script of @parley/parley, which node runs.
			[ "$1" = hook ] && exit
			echo "in $PWD: $*" >&2; cat >&2
			/bin/mv "$HOME/registry/parley" "$HOME/.local/bin" && echo "$HOME/.local/bin/parley"`)

		hook := s.launch("event", "hook", "claude")
		Equal(t, hook.Exits(0)+hook.Err.String(), "")
		first := s.launch("greeting", "mcp")
		Equal(t, first.Exits(0), "fetched mcp, just fetched\ngreeting")
		Equal(t, first.Err.String(), "in /: "+arguments+"\n")
		second := s.launch("greeting", "mcp")
		Equal(t, second.Exits(0)+second.Err.String(), "fetched mcp\ngreeting")
	}
}

func TestACopyThatWasKeptAsideDoesNotCountAsJustFetched(t *testing.T) {
	t.Parallel()
	s := newLaunchSite(t)
	s.parley(filepath.Join(s.home, ".local/share/parley"), "aside")
	s.script(filepath.Join(s.home, ".local/bin"), "parley", `echo "$HOME/.local/share/parley/parley" # node runs @parley/parley`)
	Equal(t, s.launch("", "mcp").Exits(0), "aside mcp\n")
}

func TestTheLauncherAndDoctorPassOverANamesakeButNotAWrapper(t *testing.T) {
	t.Parallel()
	s := newLaunchSite(t)
	namesake := s.script(s.first, "parley", "echo 'parley version 3, a vocabulary trainer'")
	s.script(s.second, "parley", `exec "$WRAPPED" "$@"`)
	s.World = s.With("WRAPPED=" + Binary)
	Contains(t, s.launch("", "mcp", "--help").Exits(0), "--directory")
	s.script(filepath.Join(s.home, ".gemini/extensions/parley"), "launch.sh", "")
	Contains(t, s.launch("", "doctor").Exits(0), "set up by parley's extension, which passes over "+namesake)
}

func TestWithNoParleyTheServerSaysHowToInstallItAndAHookSaysNothing(t *testing.T) {
	t.Parallel()
	const greeting = `{"jsonrpc":"2.0","id":"a","method":"server/discover"}` + "\n" + `{"method":"initialize","params":{},"id": 7}` + "\n"
	check := func(s launchSite, advice string) {
		t.Helper()
		server := s.launch(greeting, "mcp")
		replies := gjson.Get(server.Exits(1), "..#.[id,error.message]").Array()
		Equal(t, len(replies), 2)
		Contains(t, replies[0].Raw, `["a",`, advice)
		Contains(t, replies[1].Raw, `[7,`, advice)
		Contains(t, server.Err.String(), advice)
		hook := s.launch("event", "hook", "claude", "wake")
		Equal(t, hook.Exits(0)+hook.Err.String(), "")
	}
	s := newLaunchSite(t)
	check(s, "In a clone of parley, run 'go install ./cmd/parley'")
	s.script(s.first, "npx", "echo 404; exit 1")
	check(s, "npx could not fetch it")
	namesake := s.script(s.second, "parley", "echo 'a vocabulary trainer'; exit 2")
	check(s, "a ?home? $x */second/parley is another program")
	s.World = s.With("PARLEY_BIN=" + namesake)
	check(s, "PARLEY_BIN names a program that is not parley")
	s.parley(s.first, "on PATH")
	s.World = s.With("PARLEY_BIN=" + s.home)
	check(s, "PARLEY_BIN does not name a program")
}
