//go:build e2e

package e2e

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/store"

	. "github.com/parley/parley/internal/testkit"
)

const (
	formatOneForm = `{"title":"Hosting","questions":[{"id":"host","prompt":"Who hosts it?"},{"id":"payer","prompt":"Who pays for it?"}]}`
	// formatTwoRound is another round of that form. An older parley knows each of its types.
	formatTwoRound = `{"title":"Hosting","questions":[{"id":"host","prompt":"Who hosts it?"},
		{"id":"payer","prompt":"Who pays for it?","showIf":{"question":"host"}}]}`
	newerParley = "was written by a newer parley"
)

// sharedStore is a store that today's binary and the released one both use.
type sharedStore struct {
	*World
	released string
}

func (s sharedStore) old(stdin string, args ...string) *Process {
	command := s.Command(s.released, args...)
	command.Stdin = strings.NewReader(stdin)
	return Launch(s.T, command)
}

// oldOnScreen returns once the released binary shows a text.
func (s sharedStore) oldOnScreen(text string, args ...string) *Screen {
	return s.OnScreen(100, 24, s.Command(s.released, args...)).Shows(text)
}

// filesOf has the path and the content of every file whose name holds one of some ids.
func (s sharedStore) filesOf(ids ...string) string {
	var all strings.Builder
	Must(s.T, filepath.WalkDir(s.State(), func(path string, entry fs.DirEntry, err error) error {
		for _, id := range ids {
			if err == nil && strings.Contains(entry.Name(), id) {
				content, _ := os.ReadFile(path)
				all.WriteString(path + "\n" + string(content))
			}
		}
		return err
	}))
	return all.String()
}

// backdate makes every file look as if it had expired.
func (s sharedStore) backdate() {
	long := time.Now().Add(-2 * store.Lifetime)
	Must(s.T, filepath.WalkDir(s.State(), func(path string, _ fs.DirEntry, _ error) error { return os.Chtimes(path, long, long) }))
}

func TestTheReleasedBinarySharesAStoreWithFormatTwo(t *testing.T) {
	t.Parallel()
	released := buildRelease(t)

	t.Run("it leaves every file alone, and goes on with its own forms", func(t *testing.T) {
		s := sharedStore{NewWorld(t), released}
		Must(t, os.CopyFS(s.State(), os.DirFS("../tests/testdata/store-v2")))
		// The released binary knows a project by its path, so the news and the decisions are given to this one.
		for _, dir := range []string{"decisions", "amended"} {
			Must(t, os.Rename(s.State(dir, store.Key("/tmp/shop")), s.State(dir, store.Key(s.Project))))
		}
		const waiting, decided, amendment = "orbw25fq", "mwv4f37h", "mcqgir6s"
		before := s.filesOf(waiting, decided, amendment)
		s.backdate()
		for _, args := range [][]string{{"wait", waiting}, {"wait", decided}, {"cancel", waiting}, {"answer", waiting}, {"amend", decided}} {
			refused := s.old("{}", args...)
			Until(t, refused.Exited, refused.Err.String)
			Contains(t, refused.Err.String(), newerParley)
			Equal(t, refused.Out.String(), "")
		}

		id := s.old(formatOneForm, "ask", "--ui", "inbox", "--wait", "0").Result(4).ID
		Equal(t, len(Decode[[]Waiting](t, s.old("", "inbox", "--json").Exits(0))), 1)
		s.old(`{"host":"Hooli","payer":"Hooli"}`, "answer", id).Exits(0)
		Contains(t, s.old("", "wait", id).Exits(0), "Hooli")
		asking := s.oldOnScreen("Who hosts it?", "ask", s.Write("form.json", formatOneForm), "--ui", "plain")
		asking.Send("Initech", Enter, "Globex", Enter, "submit", Enter).Exits(0)
		listed := s.old("", "decisions").Exits(0)
		Contains(t, listed, "Initech", "Globex")
		Lacks(t, listed, "Storage")

		Equal(t, s.filesOf(waiting, decided, amendment), before)
		Equal(t, s.Stored("damaged"), "")
		Contains(t, s.Run(0, "", "decisions"), "Initech", "Rank 1: Safety")
	})

	t.Run("it carries nothing over from format 2, but opens a later round of it", func(t *testing.T) {
		s := sharedStore{NewWorld(t), released}
		screen := s.Open("ask", s.Write("round.json", formatTwoRound), "--ui", "plain").Shows("Who hosts it?").Send("Initech", Enter)
		s.Drafted("Initech")
		s.Run(0, "", "cancel", s.Inbox(1)[0].ID)
		Until(t, screen.Exited, screen.Text)

		own := s.old(formatOneForm, "ask", "--ui", "inbox", "--wait", "0").Result(4).ID
		Lacks(t, s.filesOf(own), "Initech")
		s.Run(0, "", "forget", own, "--yes")

		round := s.Post(formatOneForm)
		Contains(t, s.filesOf(round), `"follows"`, "Initech")
		s.old("1\n\nGlobex\nsubmit\n", "inbox", "--ui", "plain").Exits(0)
		result := Decode[answer.Result](t, s.Run(0, "", "wait", round))
		Equal(t, result.Answers[0].Text+result.Answers[1].Text, "InitechGlobex")
		Equal(t, s.Stored("damaged"), "")
	})

	t.Run("format 2 is not left to its inbox or its web server", func(t *testing.T) {
		s := sharedStore{NewWorld(t).With("BROWSER=true"), released}
		s.oldOnScreen("inbox", "inbox")
		server := s.old("", "web", "--no-open")
		Until(t, func() bool { return server.Out.String() != "" }, server.Err.String)
		Until(t, func() bool { return (&store.Store{Dir: s.State()}).InboxRunning() }, func() string { return "the inbox" })

		s.Run(4, formatOneForm, "ask", "--wait", "0")
		unseen := s.Start(formatTwoRound, "ask", "--wait", "0")
		unseen.Exits(3)
		Contains(t, unseen.Err.String(), "the running inbox is an older parley", "`parley web` is an older parley")
	})
}

// formatThreeWorld has the fixture's news and decisions under this project's path, by which the released binary knows it.
func formatThreeWorld(t *testing.T, released string) sharedStore {
	s := sharedStore{NewWorld(t), released}
	Must(t, os.CopyFS(s.State(), os.DirFS("../tests/testdata/store-v3")))
	for _, dir := range []string{"decisions", "amended"} {
		Must(t, os.Rename(s.State(dir, store.Key("/tmp/shop")), s.State(dir, store.Key(s.Project))))
	}
	return s
}

// attachInPlainMode returns while the form still waits, with a log attached to its first question.
func (s sharedStore) attachInPlainMode() (asking *Screen, id string) {
	s.Write("fault.log", "the cart is empty")
	asking = s.Open("ask", s.Write("form.json", formatOneForm), "--ui", "plain").Shows("Who hosts it?")
	asking.Send("/attach fault.log", Enter).Shows("To remove one").KeepQuiet()
	return asking, s.Inbox(1)[0].ID
}

func TestTheReleasedBinarySharesAStoreWithFormatThree(t *testing.T) {
	t.Parallel()
	released := buildRelease(t)
	const waiting, decided, amendment = "idpk2ank", "y4mw5iza", "mmrpzhal"

	t.Run("it leaves a form with files alone", func(t *testing.T) {
		s := formatThreeWorld(t, released)
		before := s.filesOf(decided, amendment)
		s.backdate()
		for _, args := range [][]string{{"wait", decided}, {"wait", amendment}, {"amend", decided}} {
			refused := s.old("", args...)
			Until(t, refused.Exited, refused.Err.String)
			Contains(t, refused.Err.String(), newerParley)
			Equal(t, refused.Out.String(), "")
		}
		id := s.old(formatOneForm, "ask", "--ui", "inbox", "--wait", "0").Result(4).ID
		s.old(`{"host":"Hooli","payer":"Hooli"}`, "answer", id).Exits(0)
		Lacks(t, s.old("", "wait", id).Exits(0)+s.old("", "decisions").Exits(0), "Checkout")
		Equal(t, s.filesOf(decided, amendment), before)
		Contains(t, s.Run(0, "", "show", amendment), "second.log (11 bytes), at ", "plan.md (29 bytes), at ")
		Equal(t, s.Stored("damaged"), "")
	})

	t.Run("an attachment in a draft outlasts its submit, as unsent", func(t *testing.T) {
		s := formatThreeWorld(t, released)
		inbox := s.old("1\nnothing\nMonday\nsubmit\n", "inbox", "--ui", "plain")
		inbox.Exits(0)
		Contains(t, inbox.Err.String(), newerParley)
		result := Decode[answer.Result](t, s.Run(0, "", "wait", waiting))
		Equal(t, result.Answers[0].Text, "nothing")
		Equal(t, len(result.Answers[0].Attachments), 0)
		Contains(t, s.Run(0, "", "show", waiting), "was not sent:\n\nYour attachment\nblue.png, at ")
		Contains(t, s.Run(0, "", "show", "--unsent"), "blue.png, at ")
		Equal(t, s.Stored("damaged"), "")
	})

	t.Run("what it enters joins a draft with an attachment", func(t *testing.T) {
		s := formatThreeWorld(t, released)
		inbox := s.oldOnScreen("Half done", "inbox", "--ui", "plain").Send("1", Enter).Shows("What does the log say?").Send("nothing", Enter)
		s.Drafted("nothing")
		inbox.Kill()
		Contains(t, s.Run(0, "", "show", waiting), "Draft:\n  nothing\n  Attached: blue.png (77 bytes), at ")
	})

	t.Run("it gives no agent an answer without its attachment, and uses up no news of it", func(t *testing.T) {
		s := sharedStore{NewWorld(t), released}
		id := s.old(formatOneForm, "ask", "--ui", "inbox", "--wait", "0").Result(4).ID
		s.Write("fault.log", "the cart is empty")
		s.Open("inbox", "--ui", "plain").Shows("Hosting").KeepQuiet().Send("1", Enter).Shows("Who hosts it?").
			Send("/attach fault.log", Enter, "Initech", Enter, "Globex", Enter).Shows("1. Submit").Send("submit", Enter)
		s.Inbox(0)
		Until(t, func() bool { return strings.Contains(s.Run(0, "", "decisions"), "fault.log") }, func() string { return "the record" })
		refused := s.old("", "wait", id)
		Until(t, refused.Exited, refused.Err.String)
		Contains(t, refused.Err.String(), newerParley)
		again := s.old("Hooli\nHooli\nsubmit\n", "ask", s.Write("form.json", formatOneForm), "--ui", "plain")
		Lacks(t, again.Exits(0)+again.Err.String()+refused.Out.String()+s.old("", "decisions").Exits(0), "Initech")
		Contains(t, s.filesOf(id), id+".v3")
		Contains(t, s.Run(0, "", "wait", id), "Initech", "fault.log")
		Equal(t, s.Stored("damaged"), "")
	})

	t.Run("the next sweep takes the copies that its forget leaves", func(t *testing.T) {
		s := sharedStore{NewWorld(t), released}
		asking, id := s.attachInPlainMode()
		asking.Send(Enter, "Globex", Enter, "submit", Enter).Exits(0)
		s.old("", "forget", id, "--yes").Exits(0)
		Contains(t, s.Stored("files", id), "the cart is empty")
		s.backdate()
		s.Inbox(0)
		Equal(t, s.Stored("files", id), "")
	})

	t.Run("files and attachments are not left to its inbox or its web server", func(t *testing.T) {
		s := sharedStore{NewWorld(t).With("BROWSER=true"), released}
		asking, id := s.attachInPlainMode()
		s.Run(0, "", "cancel", id)
		Until(t, asking.Exited, asking.Text)
		s.oldOnScreen("inbox", "inbox")
		server := s.old("", "web", "--no-open")
		Until(t, func() bool { return server.Out.String() != "" }, server.Err.String)
		Until(t, func() bool { return (&store.Store{Dir: s.State()}).InboxRunning() }, func() string { return "the inbox" })

		for _, source := range []string{`{"prompt":"Is this the fault?","files":["fault.log"]}`, formatOneForm} {
			unseen := s.Start(source, "ask", "--wait", "0")
			unseen.Exits(3)
			Contains(t, unseen.Err.String(), "the running inbox is an older parley", "`parley web` is an older parley")
		}
	})
}
