//go:build unix

package host

import (
	"path/filepath"
	"testing"

	. "github.com/parley/parley/internal/testkit"
)

const (
	namesakeScript = "#!/bin/sh\necho 'parley version 3, a vocabulary trainer'"
	wrapperScript  = "#!/bin/sh\necho 'Run parley demo.'"
)

func TestDoctorNamesAnotherProgramCalledParley(t *testing.T) {
	opts := scratchOptions(t)
	t.Setenv("PARLEY_BIN", "")
	t.Setenv("PATH", filepath.Dir(opts.Command))
	homeFiles{".gemini/extensions/parley/gemini-extension.json": "{}", "bin/parley": namesakeScript}.write(t, opts)
	gemini := named(t, "gemini")
	says := func(works bool, words string) {
		t.Helper()
		Contains(t, gemini.status(opts).String(), words)
		equal(t, gemini.status(opts).Working(), works)
	}
	says(false, "finds only "+opts.Command+", and that is another program")
	homeFiles{".local/bin/parley": wrapperScript}.write(t, opts)
	says(true, "passes over "+opts.Command)
	setUp(t, gemini, opts)
	says(false, "set up to start "+opts.Command+", which is another program")
}

func TestThePluginDoesNotGiveWayToAnotherProgramCalledParley(t *testing.T) {
	opts := scratchOptions(t)
	opts.Command = filepath.Join(opts.Home, ".local/bin/parley")
	claude := named(t, "claude")
	setUp(t, claude, opts)
	for script, givesWay := range map[string]bool{wrapperScript: true, namesakeScript: false} {
		writeFile(t, opts.Command, script)
		equal(t, claude.PluginGivesWay(opts), givesWay)
	}
}

func TestAProjectsOwnProgramIsNotRunToSeeWhatItIs(t *testing.T) {
	opts := scratchOptions(t)
	t.Setenv("PATH", ".")
	homeFiles{
		"project/parley":    "#!/bin/sh\n: >'HOME/ran'",
		"project/.mcp.json": `{"mcpServers": {"parley": {"command": "HOME/project/parley", "args": ["mcp"]}}}`,
	}.write(t, opts)
	t.Chdir(opts.Directory)
	claude := named(t, "claude")
	equal(t, claude.PluginGivesWay(opts), false)
	equal(t, claude.status(opts).Found, true)
	equal(t, exists(filepath.Join(opts.Home, "ran")), false)
}
