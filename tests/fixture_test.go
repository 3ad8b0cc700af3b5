package tests

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/parley/parley/internal/store"
	. "github.com/parley/parley/internal/testkit"
)

// testdata/store-v1 was written by the release that introduced format 1, for
// the project "/". It is never edited: every later version must open it whole.
func TestAFormatOneStoreOpensWhole(t *testing.T) {
	t.Parallel()
	NeedsUnix(t, "the Unix paths that its store names")
	w := NewWorld(t).With("PARLEY_AGENT=fixture")
	Must(t, os.CopyFS(w.State(), os.DirFS("testdata/store-v1")))
	forms := map[string]string{}
	for _, name := range []string{"cancelled", "decided"} {
		source, err := os.ReadFile("testdata/store-v1-forms/" + name + ".json")
		Must(t, err)
		forms[name] = w.Write(name+".json", string(source))
	}
	project := w.Project
	w.Project = "/"

	waiting := w.Inbox(1)[0]
	plainInbox := w.Start("1\nkeep\nskip\n\n2\nsubmit\n", "inbox", "--ui", "plain")
	plainInbox.Exits(0)
	Contains(t, waiting.Title+waiting.Agent+plainInbox.Err.String(), "Half donefixture", "draft is restored")
	Contains(t, w.Run(0, "", "wait", waiting.ID, "--format", "text"), "Selected: ant", "Other: 日本語", "Response note: stings", "Note: on the question",
		"Skipped", "Text: two\n     | lines", "changed their answers", "Was: [db]")

	Contains(t, w.Run(0, "\n", "ask", forms["cancelled"], "--ui", "plain"), `"text": "kept after a cancel"`)
	Contains(t, w.Run(0, "", "decisions", "database"), "SQLite", "SUPERSEDED", "Postgres")

	// Nothing is offered in "/" any more, so the same files are given to a real project.
	w.Project = project
	for _, dir := range []string{"decisions", "untold"} {
		Must(t, os.Rename(w.State(dir, store.Key("/")), w.State(dir, store.Key(project))))
	}
	w.Write(".git/HEAD", "ref: refs/heads/main\n")
	Contains(t, w.Run(0, "earlier\n", "ask", forms["decided"], "--ui", "plain"), `"value": "SQLite"`)

	agent := w.Agent(NewProtocol, nil, shortSlices...)
	uncollected, _ := Ticket(agent.Ask(radioForm))
	Contains(t, agent.Ask(uncollected), "Uncollected", "Text: by script")
	if damaged := w.Stored("damaged"); damaged != "" {
		t.Errorf("set aside: %s", damaged)
	}
}

// fixtureWorld has a store from testdata, and the forms that go with it.
// The project has the token of that store's repository, as if it had been moved here.
func fixtureWorld(t *testing.T, fixture string) *World {
	w := NewWorld(t).With("PARLEY_AGENT=fixture")
	Must(t, os.CopyFS(w.State(), os.DirFS(fixture)))
	Must(t, os.CopyFS(w.Project, os.DirFS(fixture+"-forms")))
	w.Write(".git/HEAD", "ref: refs/heads/main\n")
	Must(t, os.Rename(filepath.Join(w.Project, "parley-id"), filepath.Join(w.Project, ".git/parley-id")))
	return w
}

// The forms in testdata/store-v2, which the release that introduced format 2 wrote on 2026-12-29. It is never edited either.
const (
	waitingInV2   = "orbw25fq"
	decidedInV2   = "mwv4f37h"
	amendmentInV2 = "mcqgir6s"
)

func TestAFormatTwoStoreOpensWhole(t *testing.T) {
	t.Parallel()
	w := fixtureWorld(t, "testdata/store-v2")
	Equal(t, w.Inbox(1)[0].ID, waitingInV2)
	Contains(t, w.Run(0, "", "show", waitingInV2), "Kept in the draft, and not sent:\n  least recently used",
		"1. Invoices\n  2. Users\n  3. Orders", "Typed: forty", "Wednesday, 30 December 2026", "aside: Not on a Friday.")
	Contains(t, w.Run(0, "", "show", decidedInV2), "Question 6 of 6\nWhich regions?", "1000 MB", "was not sent:\n\nWhich version?\nmaybe 8.4")
	Contains(t, w.Run(0, "", "decisions", "version"), "Text: 8.0\n   Follow-up to: \"Which database?\" answered with \"MySQL\"",
		"SUPERSEDED by "+amendmentInV2, "Text: 16")
	Contains(t, w.Run(0, "", "decisions", "2027-03-04"), "Date: 2027-03-04")

	// The hidden answer comes back with its question, and the wrong number is there to be mended.
	const ctrlU = "\x15"
	inbox := w.Open("inbox").Shows("Half done", "4 questions and up to 1 follow-up").KeepQuiet()
	inbox.Send(Enter).Shows("Which cache?").KeepQuiet()
	inbox.Send(Up, Enter).Shows("least recently used").Send(Tab, Tab).Shows("How many workers?", "forty")
	inbox.Send(ctrlU, "40", Tab, Tab).Shows("[ Submit ]").KeepQuiet().Send(Enter)
	Contains(t, w.Run(0, "", "wait", waitingInV2, "--format", "text"), "Text: least recently used", "Rank 1: Invoices", "Number: 40",
		"Date: 2026-12-30", "changed their answers", "Was: [pg_version]", "No longer asked", "Newly asked")

	Contains(t, w.Run(0, "earlier\nearlier\nearlier\nearlier\nearlier\nearlier\nsubmit\n", "ask", "decided.json", "--ui", "plain", "--format", "text"),
		"Selected: MySQL", "Text: 8.0", "Rank 1: Safety", "Number: 1000 MB", "Date: 2027-03-04", "Selected: US")
	if damaged := w.Stored("damaged"); damaged != "" {
		t.Errorf("set aside: %s", damaged)
	}
}
