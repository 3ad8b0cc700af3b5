package decisions_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/decisions"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/surface/report"
	"github.com/parley/parley/internal/testkit/generate"

	. "github.com/parley/parley/internal/testkit"
)

// answerAtRandom records a form with whatever some random actions make of it. Open questions do not stand in its way.
func answerAtRandom(t *testing.T, random *rapid.T, st *store.Store, request store.Request) answer.Result {
	s := request.Sheet()
	for q := range request.Form.Questions {
		row := rapid.IntRange(0, 2).Draw(random, "row")
		text := rapid.SampledFrom([]string{"", "7", "1 000", "tomorrow", "words"}).Draw(random, "text")
		for _, action := range []sheet.Action{tick(q, row), say(q, text), {Op: sheet.Move, At: sheet.Position{Page: q}, Row: row}} {
			_, _ = s.Do(action) // Each kind of question refuses the actions of the others.
		}
	}
	result := s.SoFar()
	result.Status = answer.Submitted
	finish(t, st, KeepRequest(t, st, request), result)
	return result
}

func TestWhatStandsIsWhatTheLastAmendmentShowed(t *testing.T) {
	t.Parallel()
	hidden := 0
	rapid.Check(t, func(random *rapid.T) {
		st := NewStore(t)
		asked := generate.Form.Draw(random, "form")
		first := answerAtRandom(t, random, st, store.NewRequest(store.Body{Form: asked}, store.OriginOf(st.Dir, "test", "")))
		amendment, err := decisions.Amendment(st, first.ID)
		Must(t, err)
		Equal(t, decisions.Changes(asked, &first, amendment.Sheet().SoFar()), "")
		last := answerAtRandom(t, random, st, amendment)
		shown, err := report.Of(st, last.ID)
		Must(t, err)

		var want, got []string
		numbers := sheet.Numbers(last.Answers)
		for q, a := range last.Answers {
			if a.Status == answer.Hidden {
				hidden++
			}
			if a.Status != answer.Answered {
				continue
			}
			want = append(want, last.ID+a.String())
			named, _ := decisions.Search(st, decisions.Query{Words: fmt.Sprint(last.ID, "#", numbers[q])})
			Equal(t, named[0].Answer.ID, a.ID)
			Equal(t, named[0].FollowUpTo != nil, asked.Questions[q].ShowIf != nil)
			Contains(t, shown.Text(), fmt.Sprintf("Question %d of %d", numbers[q], slices.Max(numbers)))
		}
		found, _ := decisions.Search(st, decisions.Query{Current: true})
		for _, d := range found {
			got = append(got, d.ID+d.Answer.String())
		}
		Equal(t, strings.Join(got, ""), strings.Join(want, ""))
		Equal(t, len(st.Damaged()), 0)
	})
	Equal(t, hidden > 0, true)
}
