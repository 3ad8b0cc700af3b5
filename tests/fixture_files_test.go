package tests

import (
	"os"
	"testing"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/surface/report"

	. "github.com/parley/parley/internal/testkit"
)

// The forms in testdata/store-v3, which the release that introduced format 3 wrote. It is never edited.
const (
	waitingInV3   = "idpk2ank" // Only its draft is in format 3.
	decidedInV3   = "y4mw5iza"
	amendmentInV3 = "mmrpzhal"
)

func contentAt(t *testing.T, path string) string {
	content, err := os.ReadFile(path)
	Must(t, err)
	return string(content)
}

func TestAFormatThreeStoreOpensWhole(t *testing.T) {
	t.Parallel()
	w := fixtureWorld(t, "testdata/store-v3")
	Equal(t, w.Inbox(1)[0].ID, waitingInV3)
	at := ", at " + w.State("files", decidedInV3)
	Contains(t, w.Run(0, "", "show", decidedInV3), "File: green.png (PNG, 4 x 3, 75 bytes)"+at, "File: plan.md (29 bytes)"+at,
		"Cool:\nFile: blue.png (PNG, 4 x 3, 77 bytes)"+at, "Attached: first.log (10 bytes)"+at, "Your attachment\nmy doubt.txt"+at)
	shown := Decode[report.Report](t, w.Run(0, "", "show", decidedInV3, "--json"))
	Equal(t, len(shown.Files), 4)
	for _, file := range shown.Files {
		Equal(t, contentAt(t, file.Path), contentAt(t, "testdata/store-v3-forms/"+file.Name))
	}
	Equal(t, contentAt(t, shown.Result.Answers[2].Attachments[1].Path), "first log\n")
	Equal(t, shown.Unsent[0].Question+": "+contentAt(t, shown.Unsent[0].Path), "why: a doubt\n")
	Contains(t, w.Run(0, "", "decisions", "second.log"), "Attachment: second.log", "Path: "+w.State("files", amendmentInV3))
	Lacks(t, w.Run(0, "", "decisions", "--format", "markdown"), w.State())

	w.Start("1\n\nMonday\nsubmit\n", "inbox", "--ui", "plain").Exits(0)
	waited := w.Run(0, "", "wait", waitingInV3)
	Contains(t, waited, "Attachment removed: first.log", "Attachment added: second.log")
	Equal(t, contentAt(t, Decode[answer.Result](t, waited).Answers[0].Attachments[0].Path), contentAt(t, "testdata/store-v3-forms/blue.png"))

	Contains(t, w.Run(0, "earlier\nearlier\nnothing\nsubmit\n", "ask", "decided.json", "--ui", "plain", "--format", "text"), "Selected: Yes", "Selected: Cool")
	w.Run(0, "", "forget", decidedInV3, "--question", "fault", "--yes")
	Lacks(t, w.Run(0, "", "show", amendmentInV3), "Attached: green.png")
	Contains(t, w.Run(0, "", "show", amendmentInV3), "Attached: second.log", "File: green.png (PNG, 4 x 3, 75 bytes), at ")
	Equal(t, w.Stored("damaged"), "")
}
