//go:build unix

package tests

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	. "github.com/parley/parley/internal/testkit"
)

const (
	amendKey  = "\x0f"
	askerKey  = "\x14"
	forgetKey = "\x18"
	yesKey    = "\x19"

	hostingForm = `{"title":"Storage","questions":[{"id":"db","prompt":"Which database?"},{"id":"host","prompt":"Which host?"}]}`
)

// finishStorage submits a form in the inbox, as a person, and leaves the inbox on the finished forms.
func finishStorage(w *World) (inbox *Screen, id string) {
	id = w.Post(hostingForm)
	inbox = w.Open("inbox").Shows("1 waiting").Send(Enter).Shows("Which database?").KeepQuiet()
	inbox.Send("Postgres", Enter, "hunter2.example", Enter).Shows("Submit").Send(Enter).Shows("Submitted: Storage")
	return inbox.Send(Tab).Shows("❯ Storage", "Submitted just now · not collected"), id
}

func countIn(w *World, folder string) int {
	entries, _ := os.ReadDir(w.State(folder))
	return len(entries)
}

func TestAskersThatLookAlikeAreToldApart(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	inPane := func(pane string) *World {
		return w.In("work/api").With("TMUX="+w.Home+"/no-server,1,0", "TMUX_PANE="+pane)
	}
	inPane("%1").Post(`"First?"`)
	inbox := w.Open("inbox").Shows("First? api · shell")
	inPane("%2").Post(`"Second?"`)
	w.In("play/api").Post(`"Third?"`)
	tags := gjson.Get(w.Run(0, "", "inbox", "--json"), "#.tag").Array()
	first, second := "work/api "+tags[0].Str, "work/api "+tags[1].Str
	inbox.Shows("First? "+first+" · shell", "Second? "+second+" · shell", "Third? play/api")
	inbox.Send(askerKey).Shows("tmux server has stopped").Send(End, askerKey).Shows("not asked from a tmux pane")
	inbox.Send(Up, Enter).Shows("Review", second)
	plain := w.Start("1\nAda\nsearch "+tags[0].Str+"\nquit\n", "inbox", "--ui", "plain")
	plain.Exits(0)
	Contains(t, plain.Err.String(), "1. First? ("+first, "2. Second? ("+second, "3. Third? (play/api", "Asked in "+first, "1 of 1 finished")
}

func TestFinishedFormsAreFollowedSearchedAndRead(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	inbox, id := finishStorage(w)
	w.Run(0, "", "wait", id)
	inbox.Shows("Submitted just now · collected")
	var long strings.Builder
	for line := range 60 {
		fmt.Fprintf(&long, `line %d\n`, line)
	}
	w.Run(0, `{"name":"`+long.String()+`the end"}`, "answer", w.Post(textForm))
	inbox.Shows("2 finished", "Naming billing-api", "by a script", "❯ Storage")

	inbox.Send("/postgres quick").Shows("0 of 2 finished", "No finished form has all").Send(Esc, "LINE 59").Shows("1 of 2 finished", "❯ Naming")
	inbox.Send(Enter).Shows("What name?", "line 0", "pgdn more")
	Lacks(t, inbox.Text(), "the end")
	inbox.Send(End).Shows("the end")
	inbox.Resize(30, 8)
	inbox.Shows("pgdn more  esc back").Send(End).Shows("the end", "esc back").Send(Esc, Esc, Esc).Shows("0 waiting").Send("q").Exits(0)
}

func TestNoSentenceForgetsAForm(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	inbox, id := finishStorage(w)
	inbox.Send(forgetKey).Shows(`Forget "Storage"?`, "No agent has collected it yet").Send("yes, delete it", Enter, Esc)
	inbox.Send(forgetKey, Enter).Shows("Nothing was forgotten").Send(Enter).Shows("hunter2.example")
	inbox.Send(forgetKey, Down, Down).Shows(`Forget the answer to "Which host?"`).Send(yesKey).Shows("Forgot the answer")
	Until(t, func() bool { return !strings.Contains(inbox.Text(), "hunter2") }, inbox.Text)
	Lacks(t, w.Stored(), "hunter2")
	Contains(t, w.Run(0, "", "show", id), "Postgres")
	inbox.Send(forgetKey, yesKey).Shows(`Forgot "Storage"`, "0 finished")
	Lacks(t, w.Stored(), "Postgres")
}

func TestAmendingFromTheListLeavesNoLitter(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	inbox, id := finishStorage(w)
	for _, leave := range []string{Esc + "l", CtrlC} {
		inbox.Send(amendKey).Shows("Review").KeepQuiet().Send(Esc, leave).Shows("Nothing was changed")
		Equal(t, countIn(w, "requests")+countIn(w, "results")+countIn(w, "waiting")+countIn(w, "drafts"), 2)
	}
	inbox.Send(amendKey).Shows("│ Postgres").KeepQuiet().Send(" 17", Esc, Esc, "l").Shows("Left for later", "1 waiting")
	inbox.Send(amendKey).Shows("│ Postgres 17").KeepQuiet().Send(Enter, Enter).Shows("Submit").Send(Enter)
	inbox.Shows("2 finished", "an amendment", "amended")
	Contains(t, w.Run(0, "", "wait", id), "Postgres 17")
	Lacks(t, inbox.Raw.String(), "asks: Storage")
}

func TestFinishedFormsInPlainMode(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, id := finishStorage(w)
	for range 10 {
		w.Run(0, "", "cancel", w.Post(textForm))
	}
	inbox := w.With("ACCESSIBLE=1").Open("inbox").Shows("type finished")
	inbox.Send("finished\r").Shows("11 finished", "10. Naming", "Withdrawn").Send("more\r").Shows("11. Storage", "not collected")
	inbox.Send("search HUNTER2\r").Shows("1 of 11 finished").Send("1\r").Shows("hunter2.example", "Type amend")
	inbox.Send("forget\r").Shows("Type delete").Send("delete it, yes\r").Shows("Nothing was forgotten")
	inbox.Send("1\r", "forget 2\r", "delete\r").Shows("Forgot the answer", "0 of 11 finished")
	inbox.Send("search postgres\r", "1\r", "amend\r").Shows("Which database?", "Postgres")
	w.Inbox(1)
	inbox.Send("\x04").Shows("Nothing was changed")
	w.Inbox(0)
	inbox.Send("1\r", "forget\r", "delete\r").Shows(`Forgot "Storage"`).Send("back\r").Shows("0 waiting").Send("quit\r").Exits(0)
	w.Run(2, "", "show", id)
	Lacks(t, inbox.Raw.String(), "\x1b")
}
