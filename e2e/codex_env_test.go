//go:build e2e

package e2e

import (
	"os"
	"strings"
	"testing"

	. "github.com/parley/parley/internal/testkit"
)

// codexToolResult marks a tool's result in a request from Codex.
const codexToolResult = `"type":"function_call_output"`

// askOnceInCodex runs a turn in which the model asks queueForm and stops at the first result.
func askOnceInCodex(w *World) {
	agent, m := codex.start(w, func(request string) *call {
		if strings.Contains(request, codexToolResult) {
			return nil
		}
		return new(ask(queueForm))
	})
	m.hears(agent, codexToolResult)
	agent.Exits(0)
}

func TestCodexHonoursNoStore(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	askOnceInCodex(w.With("PARLEY_NO_STORE=1"))
	Lacks(t, w.Stored(), "Queue", "Which broker?", "Kafka")

	// Without the variable the same turn does store the form, so the check above can fail.
	askOnceInCodex(w)
	Contains(t, w.Stored(), "Queue", "Which broker?", "Kafka")
}

// The variables that setup leaves out of env_vars have to be those that Codex passes anyway.
func TestCodexPassesTheBasicsAndWhatSetupLists(t *testing.T) {
	t.Parallel()
	variables := []string{"LANG=C.UTF-8", "LC_ALL=C.UTF-8", "LC_CTYPE=C.UTF-8", "TERM=xterm", "SSH_TTY=/dev/null"}
	w := NewWorld(t).With(variables...)
	m := codex.model(t, func(string) *call { return nil })
	env, command := codex.prepare(w, m.url)
	w.Run(0, "", "setup", "codex", "--project")

	// A project's entry runs the first parley on PATH, which is now one that records its environment.
	record := w.Write("environment", "")
	w.Write("spy/parley", "#!/bin/sh\nenv >'"+record+"'\nexec '"+Binary+"' \"$@\"\n")
	codex.oneTurn(w, append(env, "PATH="+w.Project+"/spy:/usr/bin:/bin"), command).Exits(0)

	passed, err := os.ReadFile(record)
	Must(t, err)
	Contains(t, string(passed), variables...)
	Contains(t, string(passed), "HOME="+w.Home, "TMPDIR="+w.Home)
}
