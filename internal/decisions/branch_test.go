package decisions_test

import (
	"fmt"
	"testing"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/decisions"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"

	. "github.com/parley/parley/internal/testkit"
)

const (
	whichDatabase = `{"id":"db","prompt":"Which database?","options":["Postgres","MySQL","SQLite"]}`
	// twoBranches has a follow-up with the same words for each of two options.
	twoBranches = `{"title":"Storage","questions":[` + whichDatabase + `,
		{"prompt":"Which version?","showIf":{"question":"db","is":["Postgres"]}},
		{"prompt":"Which version?","showIf":{"question":"db","is":["MySQL"]}},
		{"id":"owner","prompt":"Who owns it?"}]}`
)

const (
	postgres = iota
	mysql
	sqlite
)

// recalled is a new asking of a form with its offers, after some actions.
func recalled(t *testing.T, st *store.Store, source string, actions ...sheet.Action) *sheet.Sheet {
	t.Helper()
	request := Keep(t, st, source)
	s := request.Sheet()
	decisions.Recall(st, request, s)
	for _, action := range actions {
		_, err := s.Do(action)
		Must(t, err)
	}
	return s
}

func offerOn(s *sheet.Sheet, q int) string {
	if offer := s.Page(q).Offer; offer != nil {
		return sheet.Joined(offer.Answer.Summary())
	}
	return ""
}

func TestAHiddenAnswerIsNoDecision(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	decide(t, st, twoBranches, tick(0, postgres), say(1, "v16"), say(3, "Ada"))
	decide(t, st, twoBranches, tick(0, postgres), say(1, "abandoned"), tick(0, sqlite), say(3, "Ada"))
	found, more := decisions.Search(st, decisions.Query{})
	Equal(t, len(found)+more, 5)
	Lacks(t, decisions.Text(found, false), "abandoned", "Hidden")
	Equal(t, answersFor(st, "version"), "v16")
	Equal(t, offerOn(recalled(t, st, twoBranches, tick(0, postgres)), 1), "v16")
}

func TestTheSameWordsUnderAnotherBranchAreAnotherQuestion(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	decide(t, st, twoBranches, tick(0, postgres), say(1, "v16"), say(3, "Ada"))
	Equal(t, offerOn(recalled(t, st, twoBranches, tick(0, mysql)), 2), "")
	decide(t, st, twoBranches, tick(0, mysql), say(2, "v8"), say(3, "Ada"))
	Equal(t, answersFor(st, "version"), "v8 v16")
	Equal(t, answersFor(st, "postgres version"), "v16")
	Contains(t, told(st, "version"), "Text: v16\n   Follow-up to: \"Which database?\" answered with \"Postgres\"\n", `answered with "MySQL"`)
	Lacks(t, told(st, "version"), "Later answer")

	decide(t, st, twoBranches, tick(0, postgres), say(1, "v17"), say(3, "Ada"))
	Equal(t, answersFor(st, "version"), "v17 v8")
	Equal(t, offerOn(recalled(t, st, `{"prompt":"Which version?"}`), 0), "")
	decide(t, st, `{"prompt":"Which version?"}`, say(0, "v1"))
	Equal(t, answersFor(st, "version"), "v1 v17 v8")
}

func TestOneFollowUpForSeveralAnswersGoesByTheAnswer(t *testing.T) {
	t.Parallel()
	for _, is := range []string{``, `,"is":["Postgres","MySQL"]`} {
		source := `{"questions":[` + whichDatabase + `,{"id":"version","prompt":"Which version?","showIf":{"question":"db"` + is + `}}]}`
		st := NewStore(t)
		decide(t, st, source, tick(0, postgres), say(1, "v16"))
		Equal(t, offerOn(recalled(t, st, source, tick(0, postgres)), 1), "v16")
		other := recalled(t, st, source, tick(0, mysql))
		Equal(t, offerOn(other, 1), "")
		_, err := other.Do(sheet.Action{Op: sheet.TakeOffer, At: sheet.Position{Page: 1}})
		Is(t, err, sheet.ErrNoOffer)
		decide(t, st, source, tick(0, mysql), say(1, "v8"))
		Equal(t, answersFor(st, "version"), "v8 v16")
	}
}

func TestAYesMeansNothingWithoutItsQuestion(t *testing.T) {
	t.Parallel()
	about := func(subject string) string {
		return fmt.Sprintf(`{"questions":[{"id":"q1","prompt":"Use %s?","options":["Yes","No"]},
			{"id":"hosted","prompt":"Hosted or own?","options":["Hosted","Own"],"showIf":{"question":"q1","is":["Yes"]}},
			{"id":"version","prompt":"Which version?","showIf":{"question":"hosted","is":["Own"]}}]}`, subject)
	}
	st := NewStore(t)
	decide(t, st, about("Redis"), tick(0, 0), tick(1, 1), say(2, "v7"))
	Equal(t, offerOn(recalled(t, st, about("Kafka"), tick(0, 0), tick(1, 1)), 2), "")
	decide(t, st, about("Kafka"), tick(0, 0), tick(1, 1), say(2, "v4"))
	Equal(t, answersFor(st, "version"), "v4 v7")
	Contains(t, told(st, "redis version"), `Follow-up to: "Hosted or own?" answered with "Own", after "Use Redis?" answered with "Yes"`)
	Lacks(t, told(st, "redis version"), "v4")
}

func TestAnAmendmentHidesOneQuestionAndOpensAnother(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	first := decide(t, st, twoBranches, tick(0, postgres), say(1, "v16"), say(3, "Ada"))
	second := amend(t, st, first, tick(0, mysql), say(2, "v8"))
	Equal(t, answersFor(st, "version"), "v8")
	Equal(t, answersFor(st, "v16"), "")
	Equal(t, offerOn(recalled(t, st, twoBranches, tick(0, postgres)), 1), "")

	request, err := st.Request(second)
	Must(t, err)
	result, err := st.Result(second)
	Must(t, err)
	Contains(t, decisions.Changes(request.Form, request.Earlier, result),
		"Text: v16\nNow: [q2] Which version?\n   Hidden: not asked, because its showIf did not hold.\n   No longer asked: any earlier answer to it does not stand.",
		"Text: v8\n   Follow-up to: \"Which database?\" answered with \"MySQL\"\n   Newly asked:")
}

func TestNumbersAreThoseThatThePersonSaw(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	id := decide(t, st, twoBranches, tick(0, postgres), say(1, "abandoned"), tick(0, mysql), say(2, "v8"), say(3, "Ada"))
	Equal(t, answersFor(st, id+"#2")+answersFor(st, id+"#3")+answersFor(st, id+"#4"), "v8Ada")
	err := decisions.ForgetAnswer(st, id, "4")
	Contains(t, fmt.Sprint(err), "-  [q2] Which version? (not asked)\n  2. [q3]", "3. [owner]")

	Must(t, decisions.ForgetAnswer(st, id, "q2"))
	Lacks(t, stored(t, st), "abandoned")
	Must(t, decisions.ForgetAnswer(st, id, "3"))
	result, err := st.Result(id)
	Must(t, err)
	Equal(t, result.Answers[1].Status, answer.Hidden)
	Contains(t, result.Text(), "Text: v8", "3. [owner] Who owns it?\n   Unanswered", "deleted their answer to question 3.")
}

func TestAForgottenAnswerLeavesItsFollowUpWithoutItsWords(t *testing.T) {
	t.Parallel()
	const source = `{"questions":[{"id":"vendor","prompt":"Which vendor?"},{"id":"why","prompt":"Why that vendor?","showIf":{"question":"vendor"}}]}`
	st := NewStore(t)
	id := decide(t, st, source, say(0, "Initech"), say(1, "cheap"))
	Equal(t, answersFor(st, "initech why that"), "cheap")
	Must(t, decisions.ForgetAnswer(st, id, "vendor"))
	Lacks(t, stored(t, st), "initech")
	Contains(t, told(st, "cheap"), `Follow-up to: "Which vendor?", whose answer is forgotten`)
	Equal(t, offerOn(recalled(t, st, source, say(0, "Globex")), 1), "")
}

func TestAForgottenChoiceIsNotToldThroughItsFollowUp(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	id := decide(t, st, twoBranches, tick(0, postgres), say(1, "v16"), say(3, "Ada"))
	Must(t, decisions.ForgetAnswer(st, id, "db"))
	Contains(t, told(st, "version"), "Text: v16", "whose answer is forgotten")
	Lacks(t, told(st, "version"), "Postgres")
	Equal(t, answersFor(st, "postgres"), "")
}
