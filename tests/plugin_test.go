//go:build unix

package tests

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	. "github.com/parley/parley/internal/testkit"
)

func TestTheSkillsOwnCommandsLeadToAnAnsweredForm(t *testing.T) {
	t.Parallel()
	skill, err := os.ReadFile("../skills/parley/SKILL.md")
	Must(t, err)
	commands := regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(string(skill), -1)
	Equal(t, len(commands), 2)
	ask, wait := commands[0][1], commands[1][1]
	w := NewWorld(t)
	shell := func(command string) *Process { return Launch(t, w.Command("/bin/sh", "-c", command)) }
	impatient := strings.NewReplacer("--wait 50s", "--wait 10ms").Replace

	unseen := shell(ask)
	unseen.Exits(3)
	id, _, _ := strings.Cut(unseen.Err.String(), "\n")
	Contains(t, unseen.Err.String(), "it is kept")
	wait = strings.Replace(wait, "ID", id, 1)
	Contains(t, shell(impatient(wait)).Exits(4), "Nothing is answered yet")

	inbox := w.Open("inbox").Shows("Message queue")
	Contains(t, shell(impatient(ask)).Exits(4), id)
	waiting := shell(wait)
	inbox.KeepQuiet().Send(Enter).Shows("Which broker?", "One binary.").KeepQuiet().Send(Down, Enter, "no JVM", Enter).Shows("[ Submit ]").Send(Enter)
	Contains(t, waiting.Exits(0), "The user submitted", "Selected: NATS", "Text: no JVM")
	Equal(t, len(Decode[struct{ Warnings []any }](t, w.Run(0, "", "wait", id)).Warnings), 0)
}

func TestThePluginsServerGivesWayToTheUsersOwnAndStoresAsThatDoes(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	plugin := func() *Agent { return w.Agent(NewProtocol, nil, "--plugin", "claude") }
	hasTools := func() bool { return plugin().Session.InitializeResult().Capabilities.Tools != nil }
	Equal(t, hasTools(), true)
	w.Run(0, "", "setup", "claude", "--allow")
	Equal(t, hasTools(), false)
	afterFetching := w.With("PARLEY_JUST_FETCHED=1").Agent(NewProtocol, nil, "--plugin", "claude")
	Equal(t, afterFetching.Session.InitializeResult().Capabilities.Tools != nil, true)
	settings, err := os.ReadFile(filepath.Join(w.Home, ".claude/settings.json"))
	Must(t, err)
	Contains(t, string(settings), `"mcp__plugin_parley_parley__questionnaire"`, `"mcp__plugin_parley_parley__decisions"`)
	w.Run(0, "", "setup", "claude", "--remove")
	Equal(t, hasTools(), true)

	// Claude Code has no leave to start this entry, so the plugin's server stands in.
	w.Write(".mcp.json", `{"mcpServers": {"parley": {"command": "parley", "args": ["mcp", "--no-store"]}}}`)
	Contains(t, plugin().Ask(`{"questions":[{"prompt":"Which secret?"}]}`), "was not seen")
	if _, err := os.Stat(w.State()); err == nil {
		t.Error("the plugin's server made a store")
	}
}
