//go:build unix

package tests

import (
	"os"
	"os/exec"
	"testing"

	. "github.com/parley/parley/internal/testkit"
)

// inShell runs a script in the world's project, and returns its output.
func inShell(w *World, script string) string {
	w.T.Helper()
	return Launch(w.T, w.Command("sh", "-ec", script)).Exits(0)
}

func TestDecisionsFollowARealRepository(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("/usr/bin/git"); err != nil {
		t.Skip("git is not installed")
	}
	w := NewWorld(t)
	home := w.In(".")
	inShell(home, `git init -q source
		git -C source -c user.name=Ada -c user.email=ada@example.com commit -q --allow-empty -m start
		git clone -q source billing-api`)
	id := decide(w, "Ada")
	Equal(t, inShell(w, "rm storage.json; git status --porcelain; ls .git/parley-id"), ".git/parley-id\n")

	inShell(home, "rm -rf billing-api; git clone -q source billing-api")
	Contains(t, w.Run(0, "", "decisions"), "Ada")

	const moved = "caf\xe9"
	inShell(home, "mv billing-api "+moved+"; git init -q billing-api; git -C "+moved+" worktree add -q ../side")
	Equal(t, len(listed(w)), 0)
	decide(w, "Linus")
	decide(w.In(moved), "Grace")
	fromWorktree := w.In("side").Run(0, "", "decisions")
	Contains(t, fromWorktree, "Ada", "Grace")
	Lacks(t, fromWorktree, "Linus")

	home.Run(0, "", "forget", id, "--yes")
	Lacks(t, w.Stored(), "Ada")
	home.Run(0, "", "forget", "--all", "--yes")
	Equal(t, w.Stored(), "")
}

func TestAFormWorksWhereNoProjectIsKnown(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	decide(w.In("."), "Ada")
	Contains(t, inShell(w.In("."), "parley decisions 2>&1"), "this is the home folder")
	Equal(t, len(listed(w, "--all")), 0)

	form := w.Write("form.json", `"Who owns it?"`)
	gone := w.In("gone")
	Contains(t, inShell(gone, "rmdir ../gone; echo Grace | parley ask --ui plain "+form), `"text": "Grace"`)
	_, err := os.Stat(gone.Project)
	Is(t, err, os.ErrNotExist)
}

func TestARunningServerFollowsItsRepository(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	w.Write(".git/HEAD", "ref: refs/heads/main\n")
	decide(w, "Ada")
	agent := w.Agent(NewProtocol, nil)
	inShell(w.In("."), "mv billing-api moved; mkdir billing-api")
	w.Write(".git/HEAD", "ref: refs/heads/main\n")
	decide(w, "Linus")
	found := <-agent.Call(t.Context(), "decisions", "{}")
	Contains(t, found, "Ada")
	Lacks(t, found, "Linus")
}
