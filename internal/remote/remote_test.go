package remote

import (
	"bytes"
	"fmt"
	"image/color"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/decisions"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/store/live"
	. "github.com/parley/parley/internal/testkit"
)

func TestAnAnswerIsStoredAndRecordedWhereItWasAsked(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.follow()
	original, copied := r.ask(nameForm)
	Equal(t, copied.Machine, "box")
	Equal(t, r.there.InboxShows(original.ID), true)

	r.write(r.here, copied, "Ada")
	r.awaitText(r.there, original, "Ada")
	r.write(r.there, original, "Ada L")
	r.awaitText(r.here, copied, "Ada L")
	r.submit(copied)
	Equal(t, r.awaitResult(r.here, copied).Status, answer.Submitted)

	result, err := r.there.Result(original.ID)
	Must(t, err)
	Equal(t, result.ID, original.ID)
	Equal(t, result.Answers[0].Text, "Ada L")
	Equal(t, result.Answers[0].Source, answer.FromUser)
	Equal(t, r.here.WasOvertaken(copied.ID), false)
	Equal(t, len(r.here.Shelves()), 0)

	_, again := r.ask(nameForm)
	offered := live.Sheet(r.here, again)
	_, err = offered.Do(sheet.Action{Op: sheet.TakeOffer, KeepOpen: true})
	Must(t, err)
	Equal(t, offered.Draft().Entries[0].Text, "Ada L")

	Must(t, decisions.Forget(r.there, original.ID))
	r.until("the offer to go", func() bool { return r.here.Exchange(again).Offers == nil })
}

func TestASubmitWaitsForTheLinkAndOutlastsTheInbox(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	stop := r.follow()
	original, copied := r.ask(nameForm)
	r.setDown(true)
	Equal(t, r.there.InboxShows(original.ID), false)
	r.write(r.here, copied, "typed in a tunnel")
	r.submit(copied)
	stop()

	listed := r.here.Waiting()[0]
	Equal(t, listed.OnItsWay && listed.Unlinked, true)
	Equal(t, r.here.HasResult(copied.ID), false)
	_, err := decisions.Finish(r.here, copied, copied.Sheet().Cancelled(answer.ViaBrowser))
	Is(t, err, store.ErrEnded)

	r.setDown(false)
	r.follow()
	Equal(t, r.awaitResult(r.there, original).Answers[0].Text, "typed in a tunnel")
	Equal(t, r.awaitResult(r.here, copied).Status, answer.Submitted)
}

func TestALostReplyIsNeitherAClashNorTooLate(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.follow()
	original, copied := r.ask(nameForm)
	r.loseReplyTo(draftKind, "first")
	r.write(r.here, copied, "first")
	r.awaitProblem("no route")
	r.write(r.here, copied, "second")
	r.loseReplyTo(finishKind, "")
	r.setDown(false)
	r.awaitText(r.there, original, "second")
	Equal(t, r.here.Sheet(copied).Clashes(), 0)

	r.submit(copied)
	r.awaitResult(r.there, original)
	r.awaitProblem("no route")
	Equal(t, r.here.IsOnItsWay(copied.ID), true)
	r.setDown(false)
	Equal(t, r.awaitResult(r.here, copied).Answers[0].Text, "second")
	Equal(t, r.here.WasOvertaken(copied.ID), false)
}

func TestTheNewerOfTwoAnswersStandsAndBothTextsAreKept(t *testing.T) {
	t.Parallel()
	for newer, older := range map[string]string{"here": "there", "there": "here"} {
		t.Run(newer, func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			r.follow()
			original, copied := r.ask(`{"questions":[{"prompt":"Why?","type":"text"},{"prompt":"Where?","options":["here","there"]}]}`)
			stores := map[string]*store.Store{"here": r.here, "there": r.there}
			requests := map[string]store.Request{"here": copied, "there": original}
			r.setDown(true)
			for row, side := range []string{"here", "there"} {
				_, err := stores[side].Edit(requests[side], func(s *sheet.Sheet) error {
					Write(t, s, side)
					_, err := s.Do(sheet.Action{Op: sheet.Tick, At: sheet.Position{Page: 1}, Row: row, On: true})
					return err
				})
				Must(t, err)
			}
			drafts, _ := filepath.Glob(stores[older].Path("drafts", "*.json"))
			Must(t, os.Chtimes(drafts[0], time.Time{}, time.Now().Add(-time.Minute)))
			r.setDown(false)
			r.until("one draft", func() bool { return r.here.Sheet(copied).Draft().Equal(r.there.Sheet(original).Draft()) })
			merged := r.there.Sheet(original)
			Equal(t, merged.SoFar().Answers[0].Text, newer)
			Equal(t, merged.SoFar().Answers[1].Selected[0].Label, newer)
			Equal(t, merged.Spares(0)[0].Text, older)
		})
	}
}

func TestADraftThatIsLostThereBlanksNothingHere(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.follow()
	original, copied := r.ask(nameForm)
	r.write(r.here, copied, "kept")
	r.until("the base", func() bool { return r.here.Exchange(copied).Base.Entries[0].Text == "kept" })
	r.setDown(true)
	Must(t, os.RemoveAll(r.there.Path("drafts")))
	r.setDown(false)
	r.awaitText(r.there, original, "kept")
}

func TestADraftThatCannotBeReadHereBlanksNothingThere(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	stop := r.follow()
	original, copied := r.ask(nameForm)
	r.write(r.here, copied, "kept")
	r.until("the base", func() bool { return r.here.Exchange(copied).Base.Entries[0].Text == "kept" })
	stop()
	BlockDrafts(t, r.here)
	r.follow()
	isBlank := func() bool { return !r.there.Sheet(original).Touched() }
	r.until("a problem", func() bool { return len(r.link().Problems) > 0 || isBlank() })
	Equal(t, isBlank(), false)
}

func TestAnswersThatComeTooLateAreKeptAndSaidTo(t *testing.T) {
	t.Parallel()
	endings := map[string]func(*rig, store.Request){
		"answered":  func(r *rig, original store.Request) { Answer(r.t, r.there, original.ID, "theirs") },
		"forgotten": func(r *rig, original store.Request) { Must(r.t, decisions.Forget(r.there, original.ID)) },
		"withdrawn": func(r *rig, original store.Request) {
			_, err := decisions.Finish(r.there, original, original.Sheet().Aborted())
			Must(r.t, err)
		},
	}
	for name, end := range endings {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			r.follow()
			original, copied := r.ask(nameForm)
			r.setDown(true)
			r.write(r.here, copied, "mine")
			r.submit(copied)
			end(r, original)
			r.setDown(false)
			Lacks(t, fmt.Sprint(r.awaitResult(r.here, copied)), "mine")
			Equal(t, r.here.Overtaken()[0].ID, copied.ID)
			Contains(t, live.UnsentOf(r.here, copied).Body(), "mine")
		})
	}
}

func TestFilesAndAttachmentsTravelWhole(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	shown := PNG(40, 30, color.White)
	PutFile(t, r.there.Dir, "mock.png", shown)
	PutFile(t, r.there.Dir, "empty.txt", nil)
	r.follow()
	original, copied := r.ask(`{"questions":[{"prompt":"Why?","type":"text","files":["mock.png","empty.txt"]}]}`)
	arrived, err := copied.Files.Read(copied.Form.Questions[0].Copies[0].ID)
	Must(t, err)
	Equal(t, bytes.Equal(arrived, shown), true)

	large := bytes.Repeat([]byte{0, 1, 2}, partBytes)
	_, err = r.there.Edit(original, func(s *sheet.Sheet) error {
		Attach(t, original, s, 0, "theirs.bin", large[1:])
		return nil
	})
	Must(t, err)
	r.until("their attachment", func() bool { return r.here.Sheet(copied).Touched() })
	r.loseReplyTo(writeKind, `"offset"`)
	_, err = r.here.Edit(copied, func(s *sheet.Sheet) error {
		Attach(t, copied, s, 0, "mine.bin", large)
		return nil
	})
	Must(t, err)
	r.submit(copied)
	r.awaitProblem("no route")
	r.setDown(false)

	for st, request := range map[*store.Store]store.Request{r.there: original, r.here: copied} {
		attached := r.awaitResult(st, request).Answers[0].Attachments
		for i, want := range [][]byte{large[1:], large} {
			Contains(t, attached[i].Path, st.Dir)
			got, err := os.ReadFile(attached[i].Path)
			Must(t, err)
			Equal(t, bytes.Equal(got, want), true)
		}
	}
}

func TestEveryKindOfFormArrivesAsItWasAsked(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.follow()
	original, copied := r.ask(`{"title":"All","why":"unknown field","questions":[
		{"id":"db","prompt":"Db?","options":["Postgres (Recommended)","SQLite"],"default":"SQLite"},
		{"prompt":"Tick","type":"checkbox","options":["a","b"],"max":1,"showIf":{"question":"db","is":["SQLite"]}},
		{"prompt":"Order","type":"rank","options":["a","b"]},
		{"prompt":"Many?","type":"number","min":1.50,"default":2},{"prompt":"When?","type":"date"}]}`)
	Equal(t, store.SameButForFiles(original.Form, copied.Form), true)
	Equal(t, copied.Form.Extras[0].Text, "unknown field")
	Equal(t, r.here.Sheet(copied).Touched(), false)
}

func TestAMachineThatLeavesTheSettingsComesBackWithItsDrafts(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	stop := r.follow()
	original, copied := r.ask(nameForm)
	stop()
	r.write(r.here, copied, "not lost")
	r.configure()
	stop = r.follow()
	r.awaitResult(r.here, copied)
	Equal(t, r.here.LossOf(copied.Header), store.MachineGone)
	stop()
	r.configure("box")
	r.follow()
	r.awaitText(r.there, original, "not lost")
	Equal(t, r.here.IsWaiting(copied.ID), true)
	Equal(t, r.here.LossOf(copied.Header), "")
}

func TestACopyThatIsForgottenComesAgainWhileItsFormWaits(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.follow()
	original, copied := r.ask(nameForm)
	r.write(r.here, copied, "Ada")
	r.until("the base", func() bool { return r.here.Exchange(copied).Base.Entries[0].Text == "Ada" })
	Must(t, r.here.ForgetAll())
	r.awaitText(r.here, r.copyOf(original), "Ada")
}

func TestOneProcessHoldsALinkAndAnotherTakesOver(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	stopFirst := r.follow()
	r.ask(nameForm)
	first := r.link().Holder
	r.follow()
	r.ask(nameForm)
	Equal(t, r.link().Holder, first)
	stopFirst()
	r.ask(nameForm)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	Equal(t, len(r.streams), 2)
}

func TestALinkThatNobodyWatchesShowsNoForm(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	var attends atomic.Bool
	r.followWith(Options{Attends: attends.Load})
	original, _ := r.ask(nameForm)
	Equal(t, r.there.InboxShows(original.ID), false)
	attends.Store(true)
	r.until("the inbox", func() bool { return r.there.InboxShows(original.ID) })
}

func TestNoWordIsLostWhileBothSidesWriteAndTheLinkKeepsDropping(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.follow()
	original, copied := r.ask(nameForm)
	faults := rand.New(rand.NewPCG(1, 2))
	drops := 0
	r.tamper(func(_ bool, line string) string {
		if drops < 3 && strings.Contains(line, `"number"`) && faults.IntN(6) == 0 {
			drops++
			return ""
		}
		return line
	})
	var words []string
	add := func(st *store.Store, request store.Request) {
		word := fmt.Sprintf("<%d>", len(words))
		words = append(words, word)
		_, err := st.Edit(request, func(s *sheet.Sheet) error {
			Write(t, s, s.Draft().Entries[0].Text+word)
			return nil
		})
		Must(t, err)
	}
	for round := range 12 {
		add(r.here, copied)
		if round%2 == 0 {
			add(r.there, original)
		}
		add(r.here, copied)
		r.until("one draft", func() bool { return r.here.Sheet(copied).Draft().Equal(r.there.Sheet(original).Draft()) })
	}
	Contains(t, fmt.Sprint(r.there.Sheet(original).Written()), words...)
	r.tamper(nil)
	Equal(t, drops, 3)
}

func TestAProcessWhoseLoginIsRefusedLeavesTheLinkToAnother(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.followWith(Options{Dial: func(config.Remote) (Stream, error) {
		stream := streamTo(func(io.Reader, io.Writer) {}, unedited)
		stream.complaint = "me@box: Permission denied (publickey)."
		return stream, nil
	}})
	r.awaitProblem("Permission denied")
	r.follow()
	r.ask(nameForm)
}

func TestAFormThatIsAskedAgainGetsWhatWasEnteredWhileTheLinkWasDown(t *testing.T) {
	t.Parallel()
	const first = `{"title":"Drop","questions":[{"id":"why","prompt":"Drop the users table?","type":"text"},{"id":"db","prompt":"In which database?","options":["PG","MySQL"]}]}`
	changed := strings.Replace(first, `"MySQL"]}`, `"MySQL"]},{"prompt":"When?","type":"date","required":false}`, 1)
	cases := map[string]struct{ heardOf, again string }{
		"the same":              {"Yes, drop it", first},
		"changed":               {"Yes, drop it", changed},
		"the same, all offline": {"", first},
		"changed, all offline":  {"", changed},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			r.follow()
			original, copied := r.ask(first)
			r.write(r.here, copied, c.heardOf)
			r.until("the base", func() bool { return r.here.Exchange(copied).Base.Entries[0].Text == c.heardOf })
			lookalike, lookalikeCopy := r.ask(strings.Replace(first, `"Drop"`, `"Staging"`, 1))
			r.setDown(true)
			if c.again == first {
				r.write(r.here, lookalikeCopy, "only on staging")
				Must(t, decisions.Forget(r.there, lookalike.ID))
			}
			_, err := r.here.Edit(copied, func(s *sheet.Sheet) error {
				Write(t, s, "NO, keep it")
				Attach(t, copied, s, 0, "why.txt", []byte("because"))
				_, err := s.Do(sheet.Action{Op: sheet.Tick, At: sheet.Position{Page: 1}, Row: 1, On: true})
				return err
			})
			Must(t, err)
			r.submit(copied)
			_, err = decisions.Finish(r.there, original, original.Sheet().Aborted())
			Must(t, err)
			again, err := r.there.Ask(store.NewRequest(store.Body{Form: Parse(t, c.again)}, original.Origin), store.AskOptions{})
			Must(t, err)
			defer again.Release()
			unrelated := Keep(t, r.there, nameForm)

			r.setDown(false)
			r.awaitText(r.there, again.Request, "NO, keep it")
			draft := r.there.Sheet(again.Request).Draft()
			Equal(t, fmt.Sprint(draft.Entries[1].Picked, draft.Spares), "[1] []")
			Equal(t, again.Files.Has(draft.Entries[0].Attachments[0].ID), true)
			Equal(t, r.there.HasResult(again.ID), false)
			Equal(t, r.here.Sheet(r.copyOf(unrelated)).Touched(), false)
			Equal(t, len(r.here.Overtaken()), 1)
			r.submit(r.copyOf(again.Request))
			Equal(t, len(r.here.Overtaken()), 0)
		})
	}
}
