package store

import (
	"errors"
	"os"
	"testing"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/sheet"
)

func askOnOwnScreen(t *testing.T, s *Store) *Claim {
	t.Helper()
	f := form.Form{Questions: []form.Question{{ID: "why", Type: form.Text, Prompt: "Why?"}}}
	claim, err := s.Ask(NewRequest(Body{Form: f}, Origin{}), AskOptions{Attended: true})
	if err != nil {
		t.Fatal(err)
	}
	return claim
}

var whyField = sheet.Slot{Kind: sheet.TextAnswer}

func writeWhy(filled *sheet.Sheet) error {
	_, err := filled.Do(sheet.Action{Op: sheet.Write, Slot: whyField, Text: "because"})
	return err
}

func recordNothing(Request, answer.Result, bool) error { return nil }

func TestNothingIsSavedForARequestThatDidNotReachTheDisk(t *testing.T) {
	s := &Store{Dir: t.TempDir()}
	claim := askOnOwnScreen(t, s)
	defer claim.Release()
	if claim.synced == nil {
		t.Fatal("the form waited for the disk before it was drawn")
	}
	broken := errors.New("the disk is broken")
	r := claim.Request
	r.synced = func() error { return broken }

	_, editErr := s.Edit(r, writeWhy)
	unsentErr := s.KeepUnsent(r, []sheet.Writing{{Slot: whyField, Text: "late"}})
	_, finishErr := s.Finish(r, r.Sheet().Aborted(), recordNothing)
	for _, err := range []error{editErr, unsentErr, finishErr} {
		if !errors.Is(err, broken) {
			t.Errorf("got %v, and not the disk's error", err)
		}
	}
	if s.Sheet(r).Touched() || len(s.Unsent(r)) > 0 || s.HasResult(r.ID) {
		t.Error("something was saved")
	}
}

func TestAFormThatTakesOverADraftWaitsForTheDisk(t *testing.T) {
	s := &Store{Dir: t.TempDir()}
	first := askOnOwnScreen(t, s)
	_, editErr := s.Edit(first.Request, writeWhy)
	_, finishErr := s.Finish(first.Request, first.Sheet().Aborted(), recordNothing)
	first.Release()
	if err := errors.Join(editErr, finishErr); err != nil {
		t.Fatal(err)
	}
	second := askOnOwnScreen(t, s)
	defer second.Release()
	if second.Follows != first.ID || second.synced != nil {
		t.Errorf("it follows %q, and was left to the background: %v", second.Follows, second.synced != nil)
	}
}

func TestARequestThatIsGoneBeforeItReachesTheDiskIsNoFaultOfTheDisk(t *testing.T) {
	r := Request{synced: func() error { return os.ErrNotExist }}
	if err := r.awaitDisk(); err != nil {
		t.Error(err)
	}
}
