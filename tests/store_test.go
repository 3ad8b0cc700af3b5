package tests

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/parley/parley/answer"
	. "github.com/parley/parley/internal/testkit"
)

func TestDraftComesBack(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	form := w.Write("form.json", textForm)
	s := w.Open("ask", form).Shows("What name?").Send("Ada")
	w.Drafted("Ada")
	s.Kill()
	w.Open("ask", form).Shows("draft is restored", "│ Ada").Send(" L", CtrlC).Exits(130)
	w.Inbox(0)

	for _, s := range []*Screen{w.Open("ask", "--fresh", form), w.In("other").Open("ask", form)} {
		Lacks(t, s.Shows("What name?", "esc leave").Text(), "Ada")
		s.Send(CtrlC).Exits(130)
	}
	Contains(t, w.Open("ask", form).Shows("draft is restored").Send(Enter).Exits(0), `"text": "Ada L"`)
	Lacks(t, w.Stored("drafts"), "Ada")

	Must(t, filepath.Walk(w.State(), func(path string, info fs.FileInfo, err error) error {
		if err == nil && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s is %v", path, info.Mode())
		}
		return err
	}))
}

func TestNoStoreKeepsNothing(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	w.Open("ask", "--no-store", w.Write("form.json", textForm)).Shows("What name?").Send("Ada", Enter).Exits(0)
	w.Run(3, textForm, "ask", "--no-store")
	if entries, _ := os.ReadDir(w.Home); len(entries) != 1 {
		t.Errorf("HOME holds %v", entries)
	}
}

func TestTerminalWorksWithoutAUsableDisk(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	form := w.Write("form.json", textForm)
	for _, script := range []string{"parley ask form.json --state-dir " + form, "trap '' XFSZ; ulimit -f 0; parley ask form.json"} {
		s := w.OnScreen(80, 24, w.Command("/bin/sh", "-c", script)).Shows("No draft will be saved").Send("Ada", Enter)
		Contains(t, s.Exits(0), `"text": "Ada"`)
	}
	w.Inbox(0)
}

func TestDraftFollowsAndFirstSubmitWins(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	asker := w.Open("ask", w.Write("form.json", `[{"prompt":"First?"},{"prompt":"Second?"}]`)).Shows("First?").Send("one")
	w.Drafted("one")
	inbox := w.Open("inbox").Shows("First?").Send(Enter).Shows("│ one")
	w.KeepQuiet()
	inbox.Send(Tab, "two")
	asker.Send("!", Tab).Shows("│ two")
	inbox.Send(Enter).Shows("one!", "Submit").Send(Enter).Shows("Submitted: First?")
	Contains(t, asker.Exits(0), `"text": "one!"`, `"text": "two"`)
	asker.Shows("submitted in another terminal")
}

func TestDamageIsSetAside(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	cut := w.Post(radioForm)
	whole := w.Post(textForm)
	Must(t, os.Truncate(w.State("requests", cut+".jsonl"), 20))
	listing := w.Start("", "inbox", "--json")
	Lacks(t, listing.Exits(0), cut)
	Contains(t, listing.Out.String()+listing.Err.String(), whole, "is damaged and was set aside")
	Contains(t, w.Run(0, "", "doctor"), "1 set aside")

	form := w.Write("form.json", textForm)
	w.Open("ask", form).Shows("What name?").Send("Ada", CtrlC).Exits(130)
	drafts, _ := filepath.Glob(w.State("drafts", "*"))
	Must(t, os.WriteFile(drafts[0], []byte(`{"version":1,"entries":[{"picked":[7]}]}`), 0o600))
	again := w.Open("ask", form).Shows("What name?").Send("Bob", Enter)
	again.Shows("is damaged").Exits(0)
}

func TestANewerFormatIsLeftAlone(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	path := w.State("requests", w.Post(radioForm)+".jsonl")
	Must(t, os.WriteFile(path, []byte(`{"version":99,"id":[]}`), 0o600))
	listing := w.Start("", "inbox", "--json")
	listing.Exits(0)
	Contains(t, listing.Err.String()+w.Stored("requests"), "newer parley", `"version":99`)
}

func TestOldFormsExpire(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	old := w.Post(radioForm)
	recent := w.Post(textForm)
	longAgo := time.Now().AddDate(0, 0, -31)
	Must(t, os.Chtimes(w.State("requests", old+".jsonl"), longAgo, longAgo))
	Must(t, os.RemoveAll(w.State("locks", "swept")))
	if w.Inbox(1)[0].ID != recent {
		t.Error("the wrong form expired")
	}
	w.Run(2, "", "wait", old)
}

func TestFiftyAskersEachGetTheirOwnAnswer(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	var askers []*Process
	for i := range 50 {
		askers = append(askers, w.Start(fmt.Sprintf(`{"title":"Form %d","questions":[{"id":"a","prompt":"Name?"}]}`, i%5), "ask", "--ui", "inbox"))
	}
	var answerers []*Process
	for _, form := range w.Inbox(50) {
		answerers = append(answerers, w.Start(`{"a":"`+form.Title+" "+form.ID+`"}`, "answer", form.ID))
	}
	ids := map[string]bool{}
	for i, asker := range askers {
		answerers[i].Exits(0)
		result := asker.Result(0)
		Contains(t, "^"+asker.Err.String(), "^"+result.ID+"\n")
		ids[result.ID] = true
		if result.Answers[0].Text != fmt.Sprintf("Form %d %s", i%5, result.ID) || len(ids) != i+1 {
			t.Errorf("asker %d got %+v", i, result)
		}
	}
}

func TestScriptedAnswers(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	id := w.Post(`[{"id":"a","prompt":"A?","options":["x","y"],"allowOther":false},{"id":"B","prompt":"B?","type":"checkbox","options":[1,2]},
		{"id":"c","prompt":"C?","default":"kept"},{"id":"d","question":"D?"},{"id":"e","question":"E?"}]`)
	refused := w.Start(`{"a":"z","c":["1","2"],"nope":1}`, "answer", id)
	refused.Exits(2)
	Contains(t, refused.Err.String(), `a: "z" is no option's value`, "b: This question needs", "c: takes one", "nope: no question")
	w.Run(4, "", "wait", id, "--wait", "0")

	w.Run(0, `{"a":"y","B":[2,"own"],"d":null}`, "answer", id)
	w.Run(1, `{"a":"x","b":1}`, "answer", id)
	w.Run(1, "", "cancel", id)
	text := w.Run(0, "", "wait", id+".3", "--format", "text")
	Contains(t, text, "A script, not the user", "value: y", "value: 2)\n   Other: own\n   Source: script", "kept\n   Source: default", "Skipped", "Unanswered")
	w.Run(2, "", "wait", "../../x")
}

func TestCancelClosesEverySurface(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	s := w.Open("ask", w.Write("form.json", radioForm)).Shows("Ship it?")
	w.Run(0, "", "cancel", w.Inbox(1)[0].ID)
	result := s.Shows("withdrawn").Result(130)
	if result.Reason != answer.Aborted {
		t.Error(s.Out.String())
	}
}

func TestInbox(t *testing.T) {
	t.Parallel()
	w := NewWorld(t).With("PARLEY_AGENT=Codex")
	w.Write(".git/HEAD", "ref: refs/heads/topic\n")
	inbox := w.Open("inbox").Shows("No form is waiting")
	first := w.Start(textForm, "ask")
	inbox.Shows("❯ Naming", "billing-api · topic · Codex · just now · 1 question · caller waiting").Send(Enter, "stray", Enter).Shows("Keys were ignored")
	w.KeepQuiet()
	inbox.Send("Ada").Shows("│ Ada")

	w.Post(radioForm)
	Until(t, func() bool { return strings.Contains(inbox.Raw.String(), "\a\x1b]9;parley: Codex asks: Shipping") }, inbox.Raw.String)
	inbox.Send("!", Esc, Esc).Shows("l later").Send("l").Shows("Left for later", "2 waiting", "caller away").Send(Enter).Shows("│ Ada!")
	w.KeepQuiet()
	inbox.Send(Enter).Shows("Submitted: Naming", "❯ Shipping")
	Contains(t, first.Exits(0), `"text": "Ada!"`)

	inbox.Send("xy").Shows("Cancelled: Shipping", "No form is waiting").Send("q").Exits(0)
	w.Run(3, textForm, "ask")
}

func TestADeadlineWaitsForTheEditor(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	editor := w.Write("editor", "#!/bin/sh\necho editing; read line; echo \"$line\" > \"$1\"")
	s := w.With("EDITOR="+editor).Open("ask", "--wait", "2s", w.Write("form.json", textForm)).Shows("What name?").Send("\x07").Shows("editing")
	w.Run(4, "", "wait", w.Inbox(1)[0].ID, "--wait", "2s") // outlasts the deadline
	s.Send("late\r").Exits(4)
	w.Drafted("late")
}
