//go:build unix

package tests

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	. "github.com/parley/parley/internal/testkit"
)

func TestAFormWithABadFileIsRefusedAtEveryDoorAndLeavesNoCopy(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	picture := PNG(40, 20, RedPixel)
	PutFile(t, w.Project, "good.png", picture)
	PutFile(t, w.Project, "cut.png", picture[:60])
	Must(t, syscall.Mkfifo(filepath.Join(w.Project, "pipe"), 0o600))
	const asked = `{"prompt":"Which?","files":["good.png","pipe","."],"options":[{"label":"A","image":"cut.png"},{"label":"B","file":"gone.md"}]}`
	check := w.Start(asked, "check")
	check.Exits(2)
	ask := w.Start(asked, "ask", "--ui", "inbox")
	ask.Exits(2)
	for _, refusal := range []string{check.Err.String(), ask.Err.String(), w.Agent(NewProtocol, nil).Ask(asked)} {
		Contains(t, refusal, `questions[0].files[1]: "pipe" is a pipe`, `files[2]: "." is a directory`,
			`options[0].file: "cut.png" is a damaged`, `options[1].file: "gone.md" does not exist`, "hint: there is no file at ")
	}
	left, _ := os.ReadDir(filepath.Join(w.State(), "files"))
	Equal(t, len(left), 0)
}
