package sheet_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/testkit/generate"
)

var (
	anyOp = rapid.SampledFrom([]sheet.Op{
		sheet.Tick, sheet.Tick, sheet.Set, sheet.Enter, sheet.Commit, sheet.Keep, sheet.Skip, sheet.Move,
		sheet.Write, sheet.Write, sheet.Write, sheet.EnterField, sheet.AcceptRecommended, sheet.Submit,
	})
	anySlotKind = rapid.SampledFrom([]sheet.SlotKind{sheet.TextAnswer, sheet.OtherAnswer, sheet.QuestionNote, sheet.OptionNote, sheet.FormNote})
	anyRow      = rapid.IntRange(-1, 5)
)

func anyAction(s *sheet.Sheet) *rapid.Generator[sheet.Action] {
	return rapid.Custom(func(t *rapid.T) sheet.Action {
		q := rapid.IntRange(0, len(s.Form.Questions)-1).Draw(t, "question")
		return sheet.Action{
			Op:   anyOp.Draw(t, "op"),
			At:   sheet.Position{Page: q},
			Row:  anyRow.Draw(t, "row"),
			To:   anyRow.Draw(t, "to"),
			On:   rapid.Bool().Draw(t, "on"),
			Rows: rapid.SliceOfN(anyRow, 0, 3).Draw(t, "rows"),
			Slot: sheet.Slot{Kind: anySlotKind.Draw(t, "kind"), Question: q, Option: anyRow.Draw(t, "option")},
			Text: rapid.SampledFrom([]string{"", " ", "one", "two", "1 000", "1,5", "7", "tomorrow", "2027-3-4"}).Draw(t, "text"),
		}
	})
}

// grown is a draft after some random actions.
func grown(t *rapid.T, f form.Form, from sheet.Draft) sheet.Draft {
	s := sheet.New("id", f, nil)
	if !s.Restore(from) {
		t.Fatalf("the draft does not fit: %+v", from)
	}
	for _, action := range rapid.SliceOfN(anyAction(s), 0, 25).Draw(t, "actions") {
		_, _ = s.Do(action)
	}
	return s.Draft()
}

// forked draws a form and two drafts that grew apart from one base.
func forked(t *rapid.T) (f form.Form, base, mine, theirs sheet.Draft) {
	f = generate.Form.Draw(t, "form")
	base = grown(t, f, sheet.New("id", f, nil).Draft())
	return f, base, grown(t, f, base), grown(t, f, base)
}

// texts lists every written text of a draft by its slot.
func texts(d sheet.Draft) map[sheet.Slot]string {
	all := map[sheet.Slot]string{{Kind: sheet.FormNote}: d.Note}
	for q, e := range d.Entries {
		all[sheet.Slot{Kind: sheet.TextAnswer, Question: q}] = e.Text
		all[sheet.Slot{Kind: sheet.OtherAnswer, Question: q}] = e.Other
		all[sheet.Slot{Kind: sheet.QuestionNote, Question: q}] = e.Note
		for option := range 6 {
			all[sheet.Slot{Kind: sheet.OptionNote, Question: q, Option: option}] = e.OptionNotes[option]
		}
	}
	return all
}

func TestAMergeWithAnUnchangedSideIsTheOtherSide(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		_, base, mine, theirs := forked(t)
		if !sheet.Merge(base, mine, base).Equal(mine) || !sheet.Merge(base, base, theirs).Equal(theirs) {
			t.Fatal("a change was lost")
		}
	})
}

func TestAMergeFitsAndCanBeRepeated(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f, base, mine, theirs := forked(t)
		merged := sheet.Merge(base, mine, theirs)
		if !sheet.New("id", f, nil).Restore(merged) {
			t.Fatalf("does not fit: %+v", merged)
		}
		if again := sheet.Merge(base, mine, merged); !again.Equal(merged) {
			t.Fatalf("first %+v, then %+v", merged, again)
		}
	})
}

func TestAMergeKeepsEachTextThatOneSideChanged(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		_, base, mine, theirs := forked(t)
		before, here, there := texts(base), texts(mine), texts(theirs)
		for slot, got := range texts(sheet.Merge(base, mine, theirs)) {
			want := here[slot]
			if want == before[slot] {
				want = there[slot]
			}
			if got != want {
				t.Fatalf("%+v holds %q, want %q", slot, got, want)
			}
		}
	})
}

func TestAMergeMakesNoChoiceOfItsOwn(t *testing.T) {
	choice := func(e sheet.Entry) string { return fmt.Sprint(e.Picked, e.OtherOn, e.None, e.Skipped, e.Source) }
	rapid.Check(t, func(t *rapid.T) {
		_, base, mine, theirs := forked(t)
		for q, merged := range sheet.Merge(base, mine, theirs).Entries {
			if choice(merged) != choice(mine.Entries[q]) && choice(merged) != choice(theirs.Entries[q]) {
				t.Fatalf("question %d has %s, which neither side chose", q, choice(merged))
			}
		}
	})
}

func TestARefusalChangesNothingAndAResultCanBeFilledInAgain(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := generate.Form.Draw(t, "form")
		s := sheet.New("id", f, nil)
		for _, action := range rapid.SliceOfN(anyAction(s), 30, 60).Draw(t, "actions") {
			before := s.Draft()
			step, err := s.Do(action)
			if err != nil && (step.Result != nil || !before.Equal(s.Draft())) {
				t.Fatalf("%+v was refused, but had an effect", action)
			}
			if step.Result == nil {
				continue
			}
			amended := sheet.New("id", f, nil)
			amended.Fill(*step.Result)
			again, err := amended.Do(sheet.Action{Op: sheet.Submit})
			if err != nil || !reflect.DeepEqual(again.Result, step.Result) {
				t.Fatalf("%+v came back as %+v (%v)", step.Result, again.Result, err)
			}
		}
	})
}

func TestAMergeLosesNoTextThatEitherSideWrote(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		_, base, mine, theirs := forked(t)
		merged := sheet.Merge(base, mine, theirs)
		for _, written := range append(mine.Since(base), theirs.Since(base)...) {
			if !slices.Contains(merged.Writings(), written) {
				t.Fatalf("%+v is not in %+v", written, merged)
			}
		}
	})
}
