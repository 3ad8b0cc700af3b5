package tests

import (
	"fmt"
	"testing"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/decisions"
	"github.com/parley/parley/internal/surface/report"

	. "github.com/parley/parley/internal/testkit"
)

func TestShowGivesWhatADraftKeepsAndDoesNotSend(t *testing.T) {
	t.Parallel()
	shown := Decode[report.Report](t, fixtureWorld(t, "testdata/store-v2").Run(0, "", "show", waitingInV2, "--json"))
	Equal(t, shown.Draft.Answers[1].Status, answer.Hidden)
	Equal(t, shown.Draft.Answers[1].Text, "")
	Equal(t, shown.Draft.Hidden[0].Text, "least recently used")
	Equal(t, fmt.Sprint(shown.Unsent), "[{policy text  Which eviction policy? least recently used } {workers text  How many workers? forty }]")
	Equal(t, shown.Form.Questions[4].Extras[0].Text, "Not on a Friday.")
}

func TestAnAnswerIsForgottenByTheNumberThatShowPrints(t *testing.T) {
	t.Parallel()
	w := fixtureWorld(t, "testdata/store-v2")
	Contains(t, w.Run(0, "", "show", amendmentInV2), "Question 4 of 6\nHow much memory?")
	Contains(t, w.Run(0, "", "forget", amendmentInV2, "--question", "4", "--yes"), "How much memory?")
	Lacks(t, w.Stored(), `"number":1000`, "1000 mb")

	// The follow-up keeps its answer and its number, though what opened it is gone.
	w.Run(0, "", "forget", amendmentInV2, "--question", "1", "--yes")
	Contains(t, w.Run(0, "", "show", amendmentInV2), "Question 2 of 6", "Answer:\n  8.0", "Question 6 of 6")
	rows := Decode[[]decisions.Row](t, w.Run(0, "", "decisions", amendmentInV2+"#2", "--json"))
	Equal(t, rows[0].Answer.Text+fmt.Sprint(rows[0].FollowUpTo[0].Answer), "8.0[]")

	inbox := w.Start("search "+amendmentInV2+"\n1\nforget 5\ndelete\nquit\n", "inbox", "--ui", "plain")
	inbox.Exits(0)
	Contains(t, inbox.Err.String(), `Forgot the answer to "When do we launch?"`)
}
