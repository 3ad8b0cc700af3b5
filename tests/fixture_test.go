//go:build unix

package tests

import (
	"os"
	"testing"

	"github.com/parley/parley/internal/store"
	. "github.com/parley/parley/internal/testkit"
)

// testdata/store-v1 was written by the release that introduced format 1, for
// the project "/". It is never edited: every later version must open it whole.
func TestAFormatOneStoreOpensWhole(t *testing.T) {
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
