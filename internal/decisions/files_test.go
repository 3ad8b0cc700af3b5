package decisions_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/decisions"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/store/live"

	. "github.com/parley/parley/internal/testkit"
)

const twoTexts = `{"title":"Faults","questions":[{"id":"fault","prompt":"Which fault?"},{"id":"log","prompt":"Which log?","required":false}]}`

// attach copies a file whose content comes from its name, and returns the action that adds it.
func attach(t testing.TB, request store.Request, q int, name string) sheet.Action {
	copied, err := request.Files.Attach(name, strings.NewReader("content of "+name))
	Must(t, err)
	return sheet.Action{Op: sheet.Attach, At: sheet.Position{Page: q}, File: copied}
}

func detach(attached sheet.Action) sheet.Action {
	attached.Op = sheet.Detach
	return attached
}

// copiesOf counts the copies of such a file in the whole store.
func copiesOf(t testing.TB, st *store.Store, name string) int {
	return strings.Count(stored(t, st), "content of "+name)
}

// askAgain is Keep for a form that may be a retry or another round.
func askAgain(t testing.TB, st *store.Store, source string) store.Request {
	id := sheet.NewID()
	asked, _, err := st.Files(id).Collect(Parse(t, source), st.Dir)
	Must(t, err)
	claim, err := st.Ask(store.RequestWithID(id, store.Body{Form: asked}, store.OriginOf(st.Dir, "test", "")), store.AskOptions{Attended: true})
	Must(t, err)
	claim.Release()
	return claim.Request
}

func cancel(t testing.TB, st *store.Store, request store.Request) {
	finish(t, st, request, request.Sheet().Cancelled(answer.ViaTerminal))
}

// withAttachments submits twoTexts with a.txt alone for the first question, and b.txt with a text for the second.
func withAttachments(t testing.TB, st *store.Store) string {
	request := Keep(t, st, twoTexts)
	return finish(t, st, request, Submitted(t, enter(t, st, request, attach(t, request, 0, "a.txt"), attach(t, request, 1, "b.txt"), say(1, "kernel"))))
}

// sweepAfter sweeps a store in which nothing has changed for a while.
func sweepAfter(t testing.TB, st *store.Store, span time.Duration) {
	long := time.Now().Add(-span)
	Must(t, filepath.WalkDir(st.Dir, func(path string, _ os.DirEntry, _ error) error { return os.Chtimes(path, long, long) }))
	st.Sweep()
}

const planForm = `{"title":"Rollout","questions":[
	{"id":"steps","prompt":"Which step is riskiest?","options":["Backfill","Cutover"],"files":[%q]},
	{"id":"verdict","prompt":"Approve the plan?","options":["Yes","No"]},
	{"id":"start","prompt":"May the migration begin on Friday?","options":["Approve","Request rework"]},
	{"id":"db","prompt":"Which database?","options":["Postgres","MySQL"]}]}`

var planAnswers = []sheet.Action{
	{Op: sheet.Set, At: sheet.Position{Page: 0}, Rows: []int{0}}, {Op: sheet.Set, At: sheet.Position{Page: 1}, Rows: []int{0}},
	{Op: sheet.Set, At: sheet.Position{Page: 2}, Rows: []int{0}}, {Op: sheet.Set, At: sheet.Position{Page: 3}, Rows: []int{0}},
}

func questionsWhere(s *sheet.Sheet, holds func(sheet.Page) bool) string {
	return fmt.Sprint(slices.DeleteFunc(slices.Clone(s.Visible()), func(q int) bool { return !holds(s.Page(q)) }))
}

func TestAnAnswerAboutOneFileIsNotOneAboutAnother(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ path, content, want string }{
		"the same":          {"plan.md", "first", "[0 1 2 3]"},
		"moved":             {"docs/plan.md", "first", "[0 1 2 3]"},
		"renamed":           {"other.md", "first", "[3]"},
		"changed":           {"plan.md", "second", "[3]"},
		"moved and changed": {"docs/other.md", "second", "[3]"},
	} {
		t.Run(name, func(t *testing.T) {
			decided, cancelled := NewStore(t), NewStore(t)
			PutFile(t, decided.Dir, "plan.md", []byte("first"))
			decide(t, decided, fmt.Sprintf(planForm, "plan.md"), planAnswers...)
			PutFile(t, decided.Dir, c.path, []byte(c.content))
			offered := live.Sheet(decided, askAgain(t, decided, fmt.Sprintf(planForm, c.path)))
			Equal(t, questionsWhere(offered, func(p sheet.Page) bool { return p.Offer != nil }), c.want)

			PutFile(t, cancelled.Dir, "plan.md", []byte("first"))
			first := Keep(t, cancelled, fmt.Sprintf(planForm, "plan.md"))
			enter(t, cancelled, first, planAnswers...)
			cancel(t, cancelled, first)
			PutFile(t, cancelled.Dir, c.path, []byte(c.content))
			carried := cancelled.Sheet(askAgain(t, cancelled, fmt.Sprintf(planForm, c.path)))
			Equal(t, questionsWhere(carried, func(p sheet.Page) bool { return p.State == answer.Answered }), c.want)
		})
	}
}

func TestPicturesThatChangeOrSwapMatchNothing(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	PutFile(t, st.Dir, "r.png", PNG(2, 2, RedPixel))
	PutFile(t, st.Dir, "g.png", PNG(2, 2, GreenPixel))
	const source = `{"description":"![now](%s)","questions":[{"id":"theme","prompt":"Which theme?",
		"options":[{"label":"Warm","file":%q},{"label":"Cool","file":%q}]}]}`
	decide(t, st, fmt.Sprintf(source, "r.png", "r.png", "g.png"), planAnswers[0])
	isOffered := func(paths ...any) bool {
		return live.Sheet(st, Keep(t, st, fmt.Sprintf(source, paths...))).Page(0).Offer != nil
	}
	Equal(t, isOffered("r.png", "r.png", "g.png"), true)
	Equal(t, isOffered("g.png", "r.png", "g.png"), false)
	Equal(t, isOffered("r.png", "g.png", "r.png"), false)
}

func TestAYesToAnotherPlanReplacesNone(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	for _, content := range []string{"first", "second"} {
		PutFile(t, st.Dir, "plan.md", []byte(content))
		decide(t, st, fmt.Sprintf(planForm, "plan.md"), planAnswers...)
	}
	Equal(t, strings.Count(told(st, ""), "Approve the plan?"), 2)
	Equal(t, strings.Count(told(st, ""), "Which database?"), 1)
}

func TestARetryJoinsOnlyWithTheSameFiles(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	source := fmt.Sprintf(planForm, "plan.md")
	PutFile(t, st.Dir, "plan.md", []byte("first"))
	first := askAgain(t, st, source)
	Equal(t, askAgain(t, st, source).ID, first.ID)
	folders, _ := os.ReadDir(st.Path("files"))
	Equal(t, len(folders), 1)
	PutFile(t, st.Dir, "plan.md", []byte("second"))
	Equal(t, askAgain(t, st, source).ID == first.ID, false)
}

func TestTheRecordNamesAttachmentsAndOutlastsThem(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	id := withAttachments(t, st)
	Contains(t, told(st, "a.txt"), "Attachment: a.txt", "Path: "+st.Path("files", id))
	Lacks(t, told(st, "a.txt"), "content of", "b.txt")
	header, err := st.Header(id)
	Must(t, err)
	Equal(t, header.Version, 1)
	Contains(t, string(st.Shelf(header.Key()).ReadRaw(id)), `{"version":3`)
	_, err = os.Stat(st.Path("untold", header.Key(), id+".v3"))
	Must(t, err)
	Equal(t, st.IsCollected(header), false)
	st.Told(store.Uncollected, st.News(store.Uncollected, header.Key()))
	Equal(t, len(st.News(store.Uncollected, header.Key())), 0)

	sweepAfter(t, st, 2*store.Lifetime)
	Lacks(t, stored(t, st), "content of")
	Contains(t, told(st, "a.txt"), "Attachment: a.txt", "no copy is kept")
	Lacks(t, told(st, "a.txt"), st.Dir)

	amendment := openAmendment(t, st, id)
	filled := enter(t, st, amendment, say(0, "a crash"))
	Contains(t, sheet.Joined(filled.Page(0).Recap)+sheet.Joined(filled.Review(1)), "not attached again: a.txt", "not attached again: b.txt")
	result := Submitted(t, filled)
	Lacks(t, result.Text(), "Attachment")
	Lacks(t, decisions.Changes(amendment.Form, amendment.Earlier, result), "removed", "Which log?")
}

func TestManyAttachmentsStayWithinAReply(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	request := Keep(t, st, twoTexts)
	var actions []sheet.Action
	for i := range form.MaxFiles {
		actions = append(actions, attach(t, request, 0, fmt.Sprint(strings.Repeat("n", 200), i)))
	}
	finish(t, st, request, Submitted(t, enter(t, st, request, actions...)))
	Contains(t, bounded(t, st, ""), "More attachments, not named here")
}

func TestAnAmendmentKeepsAttachmentsAndTellsOfChanges(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	request := Keep(t, st, twoTexts)
	picture, err := request.Files.Attach("shot.png", bytes.NewReader(PNG(4, 3, RedPixel)))
	Must(t, err)
	old := attach(t, request, 1, "old.txt")
	finish(t, st, request, Submitted(t, enter(t, st, request, sheet.Action{Op: sheet.Attach, File: picture}, old)))

	amendment, err := st.Request(openAmendment(t, st, request.ID).ID)
	Must(t, err)
	Equal(t, amendment.Sheet().Page(0).Attachments[0].Copy, picture)
	Equal(t, amendment.Files.Has(picture.ID), true)
	Equal(t, decisions.Changes(amendment.Form, amendment.Earlier, amendment.Sheet().SoFar()), "")
	result := Submitted(t, enter(t, st, amendment, detach(old), attach(t, amendment, 1, "new.txt")))
	finish(t, st, amendment, result)
	changes := decisions.Changes(amendment.Form, amendment.Earlier, result)
	Contains(t, changes, "Attachment removed: old.txt", "Attachment added: new.txt")
	Lacks(t, changes, "shot.png")
	Equal(t, amendment.Files.Has(old.File.ID), false)
}

func TestADecisionNamesItsFilesAndSaysWhichHaveChanged(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	PutFile(t, st.Dir, "docs/plan.md", []byte("first"))
	decide(t, st, fmt.Sprintf(planForm, "docs/plan.md"), planAnswers...)
	listed := func(words string) string {
		found, _ := decisions.Search(st, decisions.Query{Words: words})
		return decisions.Text(found, false)
	}
	Contains(t, listed("approve the plan"), "Files shown: plan.md.")
	Lacks(t, listed("postgres"), "Files shown")
	PutFile(t, st.Dir, "docs/plan.md", []byte("second"))
	Contains(t, listed("approve the plan"), "Files shown: plan.md (CHANGED since this answer).")
}

func TestAttachmentsFollowAFormThatIsAskedAgain(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	request := Keep(t, st, twoTexts)
	fault := attach(t, request, 0, "a.txt")
	enter(t, st, request, fault, attach(t, request, 1, "b.txt"))
	changed := strings.Replace(twoTexts, "Which log?", "Which trace?", 1)
	for _, round := range []struct{ source, attached string }{{twoTexts, "[0 1]"}, {changed, "[0]"}, {twoTexts, "[0 1]"}} {
		cancel(t, st, request)
		request = askAgain(t, st, round.source)
		Equal(t, request.Version, 3)
		filled := st.Sheet(request)
		hasCopy := func(p sheet.Page) bool { return len(p.Attachments) == 1 && request.Files.Has(p.Attachments[0].ID) }
		Equal(t, questionsWhere(filled, hasCopy), round.attached)
		Equal(t, strings.Contains(sheet.Joined(filled.Page(1).Recap), "b.txt"), round.source == changed)
	}
	finish(t, st, request, Submitted(t, enter(t, st, request, detach(fault), say(0, "none"))))
	Equal(t, copiesOf(t, st, "a.txt"), 0)
	Equal(t, copiesOf(t, st, "b.txt") > 0, true)
}

func TestForgettingDeletesTheCopiesWhereverTheyWent(t *testing.T) {
	t.Parallel()
	forgetAnswer := func(st *store.Store, id string) error { return decisions.ForgetAnswer(st, id, "fault") }
	for name, spread := range map[string]func(*testing.T, *store.Store) string{
		"an amendment": func(t *testing.T, st *store.Store) string {
			id := withAttachments(t, st)
			amend(t, st, amend(t, st, id, say(1, "syslog")), say(0, "a crash"))
			return id
		},
		"later rounds": func(t *testing.T, st *store.Store) string {
			first := Keep(t, st, twoTexts)
			enter(t, st, first, attach(t, first, 0, "a.txt"), attach(t, first, 1, "b.txt"))
			cancel(t, st, first)
			cancel(t, st, askAgain(t, st, strings.Replace(twoTexts, "Which fault?", "Which bug?", 1)))
			cancel(t, st, askAgain(t, st, twoTexts))
			return first.ID
		},
		"earlier rounds": func(t *testing.T, st *store.Store) string {
			first := Keep(t, st, twoTexts)
			enter(t, st, first, attach(t, first, 0, "a.txt"), attach(t, first, 1, "b.txt"))
			cancel(t, st, first)
			last := askAgain(t, st, strings.Replace(twoTexts, `"required"`, `"context":"More.","required"`, 1))
			return finish(t, st, last, Submitted(t, st.Sheet(last)))
		},
		"unsent": func(t *testing.T, st *store.Store) string {
			request := Keep(t, st, twoTexts)
			enter(t, st, request, attach(t, request, 0, "a.txt"), attach(t, request, 1, "b.txt"))
			Answer(t, st, request.ID, "from elsewhere")
			return request.ID
		},
	} {
		t.Run(name, func(t *testing.T) {
			st := NewStore(t)
			id := spread(t, st)
			others := copiesOf(t, st, "b.txt")
			Equal(t, others > 0, true)
			Must(t, forgetAnswer(st, id))
			Lacks(t, stored(t, st), "a.txt")
			Equal(t, copiesOf(t, st, "b.txt"), others)

			st = NewStore(t)
			Must(t, decisions.Forget(st, spread(t, st)))
			Lacks(t, stored(t, st), "content of")

			unrelated := Keep(t, st, `{"prompt":"Something quite else?"}`)
			enter(t, st, unrelated, attach(t, unrelated, 0, "a.txt"))
			Must(t, decisions.Forget(st, spread(t, st)))
			Equal(t, copiesOf(t, st, "a.txt"), 1)
			Must(t, st.ForgetAll())
			Lacks(t, stored(t, st), "content of")
		})
	}
}

func TestTheSweepTakesCopiesThatNothingNames(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	ended, err := st.Request(withAttachments(t, st))
	Must(t, err)
	attach(t, ended, 0, "late.txt")
	attach(t, store.Request{Files: st.Files("crashed1")}, 0, "orphan.txt")
	attach(t, Keep(t, st, `{"prompt":"Still open?"}`), 0, "uploading.txt")
	st.Sweep()
	Contains(t, stored(t, st), "content of late.txt", "content of orphan.txt")
	sweepAfter(t, st, 48*time.Hour)
	Lacks(t, stored(t, st), "late.txt", "orphan.txt")
	Contains(t, stored(t, st), "content of a.txt", "content of uploading.txt")

	// This is what an older release leaves of `forget --all`.
	Must(t, os.RemoveAll(st.Path("requests")))
	sweepAfter(t, st, 48*time.Hour)
	Lacks(t, stored(t, st), "content of")
}

func TestAnAmendmentGivesNoPathToAForgottenAttachment(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	id := withAttachments(t, st)
	amendment := amend(t, st, id, say(1, "syslog"))
	Must(t, decisions.Forget(st, id))
	result, err := st.Result(amendment)
	Must(t, err)
	Contains(t, result.Text(), "Text: syslog", "Attachment: b.txt", "no copy is kept")
	Lacks(t, result.Text()+told(st, ""), st.Dir)
}

func TestADraftWithAnAttachmentOutlastsAnOlderRelease(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	request := Keep(t, st, twoTexts)
	log := attach(t, request, 1, "b.txt")
	enter(t, st, request, log, say(0, "a crash"))
	// An older release deletes a draft that it cannot read.
	Must(t, os.RemoveAll(st.Path("drafts")))
	Contains(t, sheet.Joined(st.Sheet(request).Lines(st.Unsent(request))), "a crash", "b.txt")
	enter(t, st, request, detach(log))
	Equal(t, len(st.Sheet(request).Page(1).Attachments), 0)
	finish(t, st, request, Submitted(t, st.Sheet(request)))
	Lacks(t, stored(t, st), "b.txt")
}
