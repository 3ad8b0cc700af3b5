//go:build linux

package tests

import (
	"encoding/base64"
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tidwall/gjson"
	"golang.org/x/sys/unix"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/testkit/typists"

	. "github.com/parley/parley/internal/testkit"
)

func TestUnsentTextGoesToThePersonAndNotToTheAsker(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	w.Write("form.json", textForm)
	s := w.OnScreen(80, 24, w.Command("/bin/sh", "-c", "parley ask --ui terminal form.json 2>&1")).Shows("What name?")
	s.Send("my own words").Shows("│ my own words")
	id := w.Inbox(1)[0].ID
	told := w.Run(0, `{"name":"Bob"}`, "answer", id)
	s.Shows("1. What name?", "my own words", "parley show "+id)
	Lacks(t, s.Exits(0)+told+w.Run(0, "", "wait", id)+w.Stored("decisions"), "my own words")

	Contains(t, w.Run(0, "", "show", id), "Submitted: Naming", "Bob", "was not sent:\n\n1. What name?\nmy own words\n")
	shown := gjson.Parse(w.Run(0, "", "show", id+".1", "--json"))
	Equal(t, shown.Get(`[status,result.answers.0.text,unsent.0.question,unsent.0.field,unsent.0.text]`).Raw, `["submitted","Bob","name","text","my own words"]`)
	Contains(t, w.Run(0, "", "show", "--unsent"), id, "my own words")
	w.Run(0, "", "forget", id, "--yes")
	Lacks(t, w.Stored(), "my own words")
	w.Run(2, "", "show", id)
}

func TestShowReachesADraftBeforeAndAfterACancel(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	id := w.Post(textForm)
	inbox := w.Open("inbox").Shows("Naming").Send(Enter).Shows("What name?")
	inbox.KeepQuiet().Send("my own words", Esc, Esc, "l").Shows("Left for later")
	Contains(t, w.Run(0, "", "show", id), "Waiting: Naming", "Draft:\n  my own words")
	Equal(t, gjson.Get(w.Run(0, "", "show", id, "--json"), "[draft.answers.0.text,unsent]|@ugly").Raw, `["my own words",[]]`)
	w.Run(0, "", "cancel", id)
	inbox.Shows("ended without some text", id)
	Equal(t, gjson.Get(w.Run(0, "", "show", id, "--json"), "unsent.0.text").Str, "my own words")
}

func TestTheInboxShowsAllOfALongUnsentText(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	id := w.Post(textForm)
	var lines []string
	for i := range 40 {
		lines = append(lines, fmt.Sprintf("line %d.", i+1))
	}
	text := strings.Join(lines, "\n")
	inbox := w.Open("inbox").Shows("Naming").Send(Enter).Shows("What name?")
	inbox.KeepQuiet().Send(Paste(text)).Shows("line 40.")
	w.Run(0, `{"name":"Bob"}`, "answer", id)
	inbox.Shows("submitted by a script", "1. What name?", "line 1.", "line 19.").Send("and so on", Enter, PgDn).Shows("line 20.", "line 40.")
	inbox.Send(End).Shows("and so on", "parley show "+id).Send("\x19").Shows("Copied")
	Contains(t, inbox.Raw.String(), "\x1b]52;c;"+base64.StdEncoding.EncodeToString([]byte("1. What name?\n" + text))[:400])
	inbox.KeepQuiet().Send(Esc).Shows("No form is waiting")
	Contains(t, w.Run(0, "", "show", id), text, "and so on")
}

func TestPlainModeKeepsWhatTheWizardWrote(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	wizard := w.Open("ask", w.Write("form.json", textForm)).Shows("What name?")
	id := w.Inbox(1)[0].ID
	plain := w.OnScreen(100, 60, w.Command(Binary, "inbox", "--ui", "plain")).Shows("1. Naming").Send("1\n").Shows("What name?")
	wizard.Send("from the wizard")
	w.Drafted("from the wizard")
	plain.Send("from plain\n").Shows("Both versions are kept", "Use other version 1: from the wizard")
	wizard.Shows("│ from plain", "another version", "from the wizard")
	plain.Send("version1\n").Shows("Use other version 1: from plain").Send("submit\n").Shows("was not sent")
	Contains(t, wizard.Exits(0), `"text": "from the wizard"`)
	Lacks(t, wizard.Out.String(), "from plain")
	Contains(t, w.Run(0, "", "show", id), "from plain")
}

func TestAScriptThatRepliesOverADraftNeitherLosesNorStopsAtIt(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	form := w.Write("form.json", textForm)
	w.Open("ask", form).Shows("What name?").Send("my own words", CtrlC).Exits(130)
	result := w.Start("Bob\n", "ask", form, "--ui", "plain").Result(0)
	Equal(t, result.Answers[0].Text, "Bob")
	Contains(t, w.Run(0, "", "show", result.ID), "my own words")
}

func TestTheWarningLastsWhileSavingFailsAndLeavingAsksFirst(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	w.Post(textForm)
	inbox := w.Open("inbox").Shows("Naming").Send(Enter).Shows("What name?").KeepQuiet()
	// No draft can be written while a file stands where their directory belongs.
	block := func() {
		Must(t, os.RemoveAll(w.State("drafts")))
		Must(t, os.WriteFile(w.State("drafts"), nil, 0o600))
	}
	block()
	inbox.Send("Ada").Shows("not being saved").Send(" Lovelace").Shows("│ Ada Lovelace", "not being saved")
	inbox.Send(CtrlC).Shows("Cancel this form?", "is not saved").Send("l").Shows("Leave it anyway?").Send("n").Shows("│ Ada Lovelace")
	Must(t, os.Remove(w.State("drafts")))
	w.Drafted("Ada Lovelace")
	Until(t, func() bool { return !strings.Contains(inbox.Text(), "not being saved") }, inbox.Text)

	block()
	inbox.Send("!", Esc, Esc, "l").Shows("Leave it anyway?").Send("y").Shows("Left for later", "Ada Lovelace!", "not stored anywhere")
}

// job is `parley ask` under a shell with job control, which continues it when the file "go" appears.
type job struct {
	*Screen
	world *World
	pid   int
}

func startJob(t *testing.T, ui string) job {
	w := NewWorld(t)
	w.Write("form.json", `[{"prompt":"First?"},{"prompt":"Second?"}]`)
	script := `sh -c 'echo $$ > pid; exec parley ask form.json --ui ` + ui + `'
		while echo "stopped $((n += 1))." >&2; do until rm go 2>/dev/null; do :; done; fg >/dev/null; done`
	s := w.OnScreen(80, 24, w.Command("/bin/sh", "-mc", script)).Shows("First?")
	written, err := os.ReadFile(w.Project + "/pid")
	Must(t, err)
	pid := int(gjson.ParseBytes(written).Int())
	t.Cleanup(func() { _ = syscall.Kill(pid, syscall.SIGKILL) })
	return job{s, w, pid}
}

// holdsNoLock waits for the job to stop, checks that, and continues it.
func (j job) holdsNoLock(round int) {
	Until(j.T, func() bool { return strings.Contains(j.Raw.String(), fmt.Sprint("stopped ", round, ".")) }, j.Text)
	lock, err := os.Open(j.world.State("locks", "store"))
	Must(j.T, err)
	Must(j.T, syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB))
	Must(j.T, lock.Close())
	j.world.Write("go", "")
	Until(j.T, func() bool { return !osutil.Stopped(j.pid) }, j.Text)
}

func TestAStoppedWizardHasSavedAndHoldsNoLock(t *testing.T) {
	t.Parallel()
	j := startJob(t, "terminal")
	for round := 1; round <= 20; round++ {
		word := fmt.Sprint(" word", round)
		j.Send(word, "\x1a").Shows(fmt.Sprint("stopped ", round, "."))
		Contains(t, j.world.Stored("drafts"), word)
		j.holdsNoLock(round)
		j.Shows("First?")
	}
}

// Plain mode gets Ctrl+Z as a signal, here while it saves one reply after another.
func TestStoppedPlainModeHoldsNoLock(t *testing.T) {
	t.Parallel()
	j := startJob(t, "plain")
	for round := 1; round <= 20; round++ {
		word := fmt.Sprint("word", round, ".")
		j.Send(strings.Repeat(word+"a\n/back\n"+word+"b\n/back\n", 10), word+"end\n/back\n")
		j.world.Drafted(word)
		Must(t, syscall.Kill(j.pid, syscall.SIGTSTP))
		j.holdsNoLock(round)
		j.world.Drafted(word + "end")
	}
}

func TestTheRestOfASentenceNeverReachesTheShell(t *testing.T) {
	t.Parallel()
	for _, ui := range []string{"terminal", "plain"} {
		w := NewWorld(t)
		w.Write("form.json", textForm)
		s := w.OnScreen(100, 40, w.Command("/bin/sh", "-c", "parley ask form.json --ui "+ui+`; echo done >&2; read line; echo "shell got [$line]" >&2`))
		id := w.Inbox(1)[0].ID
		// A clock that is set back makes the last key count as recent for as long as the test takes.
		s.Shows("What name?").Send("Please do not").Shows("Please do not")
		w.Advance(-time.Minute)
		w.Run(0, "", "cancel", id)
		want := "Please do not"
		if ui == "terminal" {
			want += " touch it"
			s.Shows("has ended somewhere else").Send(" touch it").Shows(want).Send(CtrlC)
		}
		s.Shows("was not sent", "done").Send(Enter).Shows("shell got []")
		Contains(t, w.Run(0, "", "show", id), want)
	}
}

func TestAFormThatIsToldToEndLetsASentenceBeFinished(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	s := w.Open("ask", w.Write("form.json", textForm)).Shows("What name?").Send("Please do not").Shows("Please do not")
	id := w.Inbox(1)[0].ID
	// A clock that is set back makes the last key count as recent for as long as the test takes.
	w.Advance(-time.Minute)
	Must(t, s.Cmd.Process.Signal(syscall.SIGTERM))
	s.Shows("about to close").Send(" touch it").Shows("Please do not touch it")
	w.Advance(time.Minute)
	Equal(t, s.Result(130).Reason, answer.Aborted)
	Contains(t, w.Run(0, "", "show", id), "Please do not touch it")
}

func TestPlainModeKeepsAnUnfinishedLineWhenItIsToldToEnd(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	s := w.Open("ask", "--ui", "plain", w.Write("form.json", textForm)).Shows("What name?").Send("Please do not").Shows("Please do not")
	id := w.Inbox(1)[0].ID
	Must(t, s.Cmd.Process.Signal(syscall.SIGTERM))
	Equal(t, s.Result(130).Reason, answer.Aborted)
	Contains(t, w.Run(0, "", "show", id), "Please do not")
}

func TestASentenceTypedIntoAListIsKeptUnlessItWasPasted(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	form := w.Write("form.json", radioForm)
	left := w.Open("ask", form).Shows("yes").Send("use the other one", Esc, Enter).Shows("Typed outside a field").Result(0)
	Contains(t, w.Run(0, "", "show", left.ID), "use the other one")
	pasted := w.Open("ask", form).Shows("yes").Send("use the other one", End, Enter, "\x19", Enter).Result(0)
	Equal(t, pasted.Answers[0].Other, "use the other one")
	Lacks(t, w.Run(0, "", "show", pasted.ID), "not sent")
}

// keepsUnsent waits until a form's stored text holds a sentence.
func keepsUnsent(w *World, id, sentence string) {
	w.T.Helper()
	shown := func() string { return w.Run(0, "", "show", id) }
	Until(w.T, func() bool { return strings.Contains(shown(), sentence) }, shown)
}

func TestAStraySentenceIsSavedWhileTheFormIsOpen(t *testing.T) {
	t.Parallel()
	for _, sentence := range []string{"use the other one", "/var/lib/db is full"} {
		w := NewWorld(t)
		w.Open("ask", w.Write("form.json", radioForm)).Shows("yes").Send(sentence)
		keepsUnsent(w, w.Inbox(1)[0].ID, sentence)
	}
}

func TestAStraySentenceOutlastsTheTerminalWithoutItsSlips(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	s := w.Open("ask", w.Write("form.json", radioForm)).Shows("yes").Send("use the otxx\x7f\x7fher one").Shows("the other one")
	id := w.Inbox(1)[0].ID
	Must(t, s.Master.Close())
	s.Exits(130)
	Equal(t, gjson.Get(w.Run(0, "", "show", id, "--json"), "unsent.#.text|@ugly").Raw, `["use the other one"]`)
}

func TestAStrayWordIsKeptAndAddsNoReview(t *testing.T) {
	t.Parallel()
	for typed, kept := range map[string]string{"MySQL": `["MySQL"]`, "no idea": `["no idea"]`, "zx": `[]`} {
		w := NewWorld(t)
		result := w.Open("ask", w.Write("form.json", radioForm)).Shows("yes").Send(typed).Shows(`"`+typed+`"`).Send(Down, Enter).Result(0)
		Equal(t, gjson.Get(w.Run(0, "", "show", result.ID, "--json"), "unsent.#.text|@ugly").Raw, kept)
	}
}

func TestASentenceTypedIntoTheFilterIsKept(t *testing.T) {
	t.Parallel()
	for _, sentence := range []string{"/var/lib/db is full so use none of these", "/var" + strings.Repeat(" is full", 40)} {
		w := NewWorld(t)
		result := w.Open("ask", w.Write("form.json", radioForm)).Shows("yes").Send(sentence, Enter, Esc, Enter).Result(0)
		Equal(t, gjson.Get(w.Run(0, "", "show", result.ID, "--json"), "unsent.#.text|@ugly").Raw, `["`+sentence+`"]`)
	}
}

func TestASentenceThatAFormIgnoredAsItOpenedIsKept(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	id := w.Post(radioForm)
	inbox := w.Open("inbox").Shows("Shipping").Send(Enter).Shows("Ship it?")
	// A clock that is set back keeps the form's opening recent for as long as the test takes.
	w.Advance(-time.Minute)
	inbox.Send("and then run the tests").Shows("Keys were ignored")
	keepsUnsent(w, id, "and then run the tests")
}

func TestPlainModeKeepsASentenceTypedAtAList(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	s := w.Open("ask", "--ui", "plain", w.Write("form.json", radioForm)).Shows("1. yes")
	result := s.Send("I would rather use Redis\r").Shows("not in the list").Send("2\r").Shows("was not sent").Result(0)
	Equal(t, gjson.Get(w.Run(0, "", "show", result.ID, "--json"), "unsent.0.text").Str, "I would rather use Redis")
}

func TestARestoredNoteThatIsOutOfViewStopsAtTheReview(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	form := w.Write("form.json", `{"prompt":"Which?","options":[`+typists.Numbered(40)+`]}`)
	w.Open("ask", form).Shows("Which?").Send(End, Up, "N", Paste("a rant"), CtrlC).Exits(130)
	w.Open("ask", form).Shows("Which?", "enter choose").Send(Enter).Shows("[ Submit ]", "a rant")
}

func TestASubmitThatCannotBeStoredLeavesNoOldDraft(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	s := w.Open("ask", w.Write("form.json", textForm)).Shows("What name?").Send("a rant")
	w.Drafted("a rant")
	id := w.Inbox(1)[0].ID
	Must(t, unix.Prlimit(s.Cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{}, nil))
	Equal(t, s.Send("\x15polite", Enter).Shows("was not saved").Result(0).Answers[0].Text, "polite")
	Lacks(t, s.Text()+w.Stored(), "a rant")
	Contains(t, w.Run(0, "", "show", id), "Ended without a stored result")
}
