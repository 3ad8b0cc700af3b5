//go:build e2e

package e2e

import (
	"testing"
	"time"

	. "github.com/parley/parley/internal/testkit"
)

const planningForm = `{"questions":[{"id":"db","prompt":"Which database?","options":[{"label":"Postgres"},{"label":"SQLite"}]},
	{"id":"size","prompt":"How large?","type":"number","max":8,"unit":"GB","showIf":{"question":"db","is":["Postgres"]}},
	{"id":"order","prompt":"In what order?","type":"rank","options":[{"label":"Schema"},{"label":"Import"},{"label":"Backups"}],"showIf":{"question":"db","is":["Postgres"]}},
	{"id":"file","prompt":"Which file?","showIf":{"question":"db","is":["SQLite"]}}]}`

func TestPiDialogsAskFollowUpsValuesAndRanks(t *testing.T) {
	t.Parallel()
	inEachPi(t, []call{ask(planningForm)}, func(t *testing.T, h *piHost) {
		c := h.rpc()
		c.dialog("select", "value", "1. Postgres", "Question 1 of 1")
		c.dialog("input", "value", "9", "Question 2 of 3", "of at most 8, in GB")
		c.dialog("input", "value", "1,5", "9 is too large", "You typed: 9")
		c.dialog("select", "value", "3. Backups", "read as 1.5 GB", "Which comes first?")
		c.dialog("select", "value", "1. Schema", "Place 1: Backups")
		c.dialog("select", "value", "Submit", "3. Import")
		Contains(t, toolResults(h.model.request(2)), "Number: 1.5 GB", "Rank 1: Backups", "Rank 3: Import")
	})
}

func TestCodexAsksFollowUpsInFurtherDialogs(t *testing.T) {
	t.Parallel()
	s := codex.interactive(t, outsideTmux)
	s.asks(planningForm)
	s.tmux.Shows("Field 1/2", "1. Which database?").Press("Enter").Shows("Field 2/2").Press("Enter")
	s.tmux.Shows("opened more to answer", "2. How large?", "of at most 8, in GB")
	s.write("1,5")
	s.tmux.Shows("Field 2/2", "[3] Backups")
	s.write("3 1 2")
	s.tmux.Shows(`"1,5" was read as 1.5 GB`)
	s.Advance(time.Second)
	s.tmux.Press("Enter")
	s.hears("Selected: Postgres", "Number: 1.5 GB", "Rank 1: Backups")
}

func TestClaudeCodeAsksFollowUpsInFurtherDialogs(t *testing.T) {
	t.Parallel()
	s := claudeCode.interactive(t, outsideTmux, "--allow")
	s.asks(planningForm)
	s.tmux.Shows("1. Which database?").Press("Right").Shows("❯ ◯ Postgres").Press("Space").Shows("▸ Postgres")
	s.tmux.Press("Down").Shows("❯ A note").Press("Down").Shows("❯ Accept")
	s.closeDialog("Enter", "❯ Accept")
	s.tmux.Shows("opened more to answer", "❯ 2. How large?", "[3] Backups")
	s.tmux.Press("7").Shows("How large?: 7").Press("Down").Shows("❯ 3. In what order?").Press("3", "1", "2").Shows("312")
	s.tmux.Press("Down").Shows("❯ Accept")
	s.closeDialog("Enter", "❯ Accept")
	s.hears("Selected: Postgres", "Number: 7 GB", "Rank 1: Backups")
}

func TestClaudeCodeShowsTheOptionsOfALongRank(t *testing.T) {
	t.Parallel()
	s := claudeCode.interactive(t, outsideTmux, "--allow")
	s.asks(`{"questions":[{"prompt":"In what order?","type":"rank","options":["Design the schema and review it","Import the data of the old system",
		"Set up backups and try a restore","Watch it with alerts that wake us","Decide who may read which table",
		"Test it under the load of a sale","Write the manual for the night shift","Tell the customers about the move"]}]}`)
	s.tmux.Shows("❯ 1. In what order?", "[1] Design the schema and review it", "[8] Tell the customers about the move")
	s.tmux.Press("8", "7", "6", "5", "4", "3", "2", "1").Shows("87654321")
	for _, row := range []string{"[1]", "[3]", "[5]", "[7]", "A note", "Accept"} {
		s.tmux.Press("Down").Shows("❯ " + row)
	}
	s.closeDialog("Enter", "❯ Accept")
	s.hears("Rank 1: Tell the customers")
}
