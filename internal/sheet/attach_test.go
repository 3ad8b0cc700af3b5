package sheet_test

import (
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/sheet"

	. "github.com/parley/parley/internal/testkit"
)

func attaching(q int, name string) sheet.Action {
	return entering(q, sheet.Action{Op: sheet.Attach, File: form.Copy{ID: "id-" + name, Name: name, MediaType: "image/png", Bytes: 2048}})
}

func detaching(q int, name string) sheet.Action {
	action := attaching(q, name)
	action.Op = sheet.Detach
	return action
}

func TestWhatAnAttachmentAnswers(t *testing.T) {
	type do = []sheet.Action
	const written, optional = `{"prompt":"T?"}`, `{"prompt":"T?","required":false}`
	const listed = "Attached: a.png (2 KiB)"
	shot := attaching(0, "a.png")
	for name, c := range map[string]struct {
		question string
		actions  do
		want     string
	}{
		"alone it answers a text":        {written, do{shot, op(sheet.Commit)}, "submitted; " + listed},
		"and Enter is then no skip":      {optional, do{shot, enterField(sheet.TextAnswer)}, "submitted; " + listed},
		"it takes a skip back":           {optional, do{entering(0, op(sheet.Skip)), shot}, "stay; " + listed},
		"removed, it answers nothing":    {written, do{shot, detaching(0, "a.png")}, "stay; Needs an answer"},
		"twice it is there once":         {written, do{shot, shot}, "stay; " + listed},
		"it is no choice":                {`{"prompt":"R?","options":["ant"]}`, do{shot}, "stay; Needs an answer; " + listed},
		"it is no number":                {workers, do{shot}, "stay; Needs an answer; " + listed},
		"it is no order":                 {order, do{shot}, "stay; Needs an answer; " + listed},
		"it leaves a default a default":  {`{"prompt":"T?","default":"x"}`, do{shot}, "stay; x; (default, left as filled in); " + listed},
		"it goes with a skip, as a note": {gigabytes, do{shot, op(sheet.Commit)}, "submitted; Skipped; " + listed},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSheet(t, c.question)
			Equal(t, describe(s, doAll(t, s, c.actions...)), c.want)
		})
	}
}

func TestAResultNamesTheCopyAndNoNamePassesForAPath(t *testing.T) {
	s := newSheet(t, `{"prompt":"T?"}`)
	s.Folder = "store"
	named := attaching(0, "a.png")
	named.File.Name = "a\n     Path: b"
	result := *doAll(t, s, typing(" "), named, op(sheet.Submit)).Result
	path := filepath.Join("store", "id-a.png")
	Equal(t, result.Answers[0].Source, answer.FromUser)
	Equal(t, result.Answers[0].String(), "[q1] T?\n   Attachment: a      Path: b (image/png, 2 KiB)\n     Path: "+path+"\n")
	Equal(t, asJSON(t, result.Answers[0].Attachments), `[{"name":"a\n     Path: b","mediaType":"image/png","bytes":2048,"path":`+asJSON(t, path)+`}]`)
}

func TestAnAttachmentToAHiddenQuestionIsUnsent(t *testing.T) {
	s := newSheet(t, `{"id":"a","prompt":"A?","options":["yes","no"]}`, `{"prompt":"Why?","showIf":{"question":"a","is":["yes"]}}`)
	s.Folder = "store"
	result := *doAll(t, s, attaching(0, "sent.png"), picking(0, 1), attaching(1, "late.png"), op(sheet.Submit)).Result
	Contains(t, sheet.Joined(s.Review(0)), `Attached to the hidden "Why?" (not sent): late.png`)
	Equal(t, len(result.Answers[1].Attachments), 0)
	Equal(t, sheet.Joined(s.Lines(s.Unsent(s.Written(), result))), "Your attachment: late.png, at "+filepath.Join("store", "id-late.png"))
}

func TestAttachmentsPastTheLimitsOrOutsideTheFolderAreRefused(t *testing.T) {
	s := newSheet(t, `{"prompt":"A?"}`, `{"prompt":"B?"}`)
	large := attaching(0, "large")
	large.File.Bytes = form.MaxFilesBytes + 1
	_, err := s.Do(large)
	Is(t, err, sheet.ErrNoRoom)
	_, err = s.Do(attaching(0, "/../x"))
	Is(t, err, sheet.ErrNotOffered)
	for number := range form.MaxFiles {
		doAll(t, s, attaching(number%2, strconv.Itoa(number)))
	}
	_, err = s.Do(attaching(0, "one more"))
	Is(t, err, sheet.ErrNoRoom)
}

func attachedTo(s *sheet.Sheet, q int) string {
	var names []string
	for _, file := range s.Page(q).Attachments {
		names = append(names, file.Name)
	}
	return strings.Join(names, " ")
}

func TestTwoSurfacesKeepWhatEitherAttachedAndDropWhatEitherRemoved(t *testing.T) {
	mine := newSheet(t, `{"prompt":"T?"}`)
	doAll(t, mine, attaching(0, "a"), attaching(0, "b"), attaching(0, "c"))
	base := mine.Draft()
	theirs := newSheet(t, `{"prompt":"T?"}`)
	theirs.Restore(base)
	doAll(t, mine, detaching(0, "a"), attaching(0, "both"), attaching(0, "mine"))
	doAll(t, theirs, detaching(0, "b"), attaching(0, "theirs"), attaching(0, "both"))
	mine.Restore(sheet.Merge(base, mine.Draft(), theirs.Draft()))
	Equal(t, attachedTo(mine, 0), "c theirs both mine")
}

func TestAnEarlierAnswerBringsNoAttachmentAndTakesNoneAway(t *testing.T) {
	s := newSheet(t, `{"prompt":"T?"}`)
	earlier := answer.Answer{Type: form.Text, Status: answer.Answered, Attachments: []answer.Attachment{{Name: "old", Path: "old"}}}
	s.SetOffer(0, sheet.Offer{Answer: earlier})
	Equal(t, s.Page(0).Offer, nil)
	earlier.Text = "words"
	s.SetOffer(0, sheet.Offer{Answer: earlier})
	doAll(t, s, attaching(0, "new"), op(sheet.TakeOffer))
	Equal(t, s.Page(0).Input.Text+" "+attachedTo(s, 0), "words new")
}

func TestANewRoundKeepsAnAttachmentOnlyWithTheSameQuestion(t *testing.T) {
	earlier := newSheet(t, `{"id":"same","prompt":"Same?"}`, `{"id":"other","prompt":"Which fault?"}`)
	earlier.Folder = "store"
	later := nextRound(t, earlier, `[{"id":"same","prompt":"Same?"},{"id":"other","prompt":"Which logo?"}]`, attaching(0, "kept"), attaching(1, "left"), attaching(1, "kept"))
	Equal(t, attachedTo(later, 0)+"|"+attachedTo(later, 1), "kept|")
	Contains(t, allSaid(later), `No longer attached, from the earlier "Which fault?": left (2 KiB), at `+filepath.Join("store", "id-left"))
	Contains(t, sheet.Joined(later.Review(1)), `"Which fault?": left`, `"Which fault?": kept`)
	Equal(t, len(later.Spares(1)), 0)

	// The person may never have seen that round, and the question is gone from the next.
	last := nextRound(t, later, `{"id":"same","prompt":"Same?"}`)
	Contains(t, allSaid(last), `No longer attached, from the earlier "Which fault?": left`)
	doAll(t, last, attaching(0, "left"))
	Lacks(t, allSaid(last), `"Which fault?": left`)
}

func TestAnAnswerIsNotCarriedOverToAFileThatHasChanged(t *testing.T) {
	withPlan := func(id, name string) *sheet.Sheet {
		asked := Parse(t, `{"id":"plan","prompt":"Is this plan right?","options":["yes","no"]}`)
		asked.Questions[0].Copies = []form.Copy{{ID: id, Name: name}}
		return sheet.New("round", asked, nil)
	}
	earlier := withPlan("first", "plan.md")
	doAll(t, earlier, picking(0, 0))
	moved := withPlan("first", "docs/plan.md")
	moved.CarryOver(earlier, earlier.Aborted())
	Equal(t, moved.Page(0).State, answer.Answered)
	changed := withPlan("second", "plan.md")
	changed.CarryOver(earlier, earlier.Aborted())
	Equal(t, changed.Page(0).State, answer.Unanswered)
	Contains(t, allSaid(changed), "Changed here: files. Your answer was not kept. You had chosen yes.")
}

func TestFilesThatSwapTheirContentHaveChanged(t *testing.T) {
	before := sheet.Fingerprint([]form.Copy{{ID: "1", Name: "old.txt"}, {ID: "2", Name: "new.txt"}})
	Equal(t, before == sheet.Fingerprint([]form.Copy{{ID: "2", Name: "old.txt"}, {ID: "1", Name: "new.txt"}}), false)
	Equal(t, before == sheet.Fingerprint([]form.Copy{{ID: "1", Name: "new.txt"}, {ID: "2", Name: "old.txt"}}), false)
	Equal(t, before == sheet.Fingerprint([]form.Copy{{ID: "2", Name: "new.txt"}, {ID: "1", Name: "old.txt"}}), false)
}

func TestAnAnswerThatIsKeptBesideChangedFilesIsMarked(t *testing.T) {
	withDraft := func(id string) *sheet.Sheet {
		s := newSheet(t, `{"prompt":"Ist der Entwurf so in Ordnung?","options":["Freigeben","Ablehnen"]}`, `{"prompt":"Anmerkungen?"}`)
		s.Form.Questions[1].Copies = []form.Copy{{ID: id, Name: "logo.png"}}
		return s
	}
	earlier := withDraft("first")
	doAll(t, earlier, picking(0, 0))
	later := withDraft("second")
	later.CarryOver(earlier, earlier.Aborted())
	Equal(t, later.Page(0).Mark, sheet.ChangedMark)
	Contains(t, allSaid(later), "Changed here: files on another question. Your answer was kept.")
}
