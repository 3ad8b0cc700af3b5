package sheet_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/testkit/generate"

	. "github.com/parley/parley/internal/testkit"
)

const interview = `
	{"id":"db","prompt":"Database?","options":[{"label":"Postgres","recommended":true},"SQLite"]},
	{"id":"version","prompt":"Version?","options":["16",{"label":"17","recommended":true}],"showIf":{"question":"db","is":["Postgres"]}},
	{"id":"why","prompt":"Why so old?","showIf":{"question":"version","is":["16"]}},
	{"id":"rest","prompt":"More?","required":false}`

const postgres, sqlite = 0, 1

func statuses(result answer.Result) string {
	var all []string
	for _, a := range result.Answers {
		all = append(all, string(a.Status))
	}
	return strings.Join(all, " ")
}

func TestFollowUpsComeAndGoThroughAChain(t *testing.T) {
	s := newSheet(t, interview)
	Equal(t, fmt.Sprint(s.Visible()), "[0 3]")
	Equal(t, s.Page(3).Heading+s.Page(3).Label, "Question 2 of 2Q2")

	doAll(t, s, picking(0, postgres), picking(1, 0), writing(sheet.TextAnswer, 2, "an old driver"), writing(sheet.QuestionNote, 1, "for now"))
	Equal(t, s.Page(3).Heading+s.Page(3).Label, "Question 4 of 4Q4")

	result := *doAll(t, s, picking(0, sqlite), op(sheet.Submit)).Result
	Equal(t, statuses(result), "answered hidden hidden unanswered")
	Equal(t, asJSON(t, result.Answers[1]), `{"id":"version","label":"Q2","prompt":"Version?","type":"radio","status":"hidden"}`)
	Equal(t, strings.Contains(result.Text(), "\n-  [why] Why so old?\n   Hidden: not asked, because its showIf did not hold.\n\n2. [rest]"), true)
	Equal(t, sheet.Joined(s.Review(0)), "SQLite\n"+
		`Written in the hidden "Version?" (not sent): for now`+"\n"+
		`Written in the hidden "Why so old?" (not sent): an old driver`)
	Equal(t, sheet.Joined(s.Lines(s.Unsent(s.Written(), result))), "Version? (Your note on this question): for now\nWhy so old?: an old driver")

	doAll(t, s, picking(0, postgres))
	Equal(t, sheet.Joined(s.Review(2)), "an old driver")
}

func TestOtherOpensOnlyAFollowUpForAnyAnswer(t *testing.T) {
	s := newSheet(t, interview, `{"prompt":"Host?","showIf":{"question":"db"}}`)
	doAll(t, s, picking(0, postgres), writing(sheet.OtherAnswer, 0, "DuckDB"))
	Equal(t, fmt.Sprint(s.Visible()), "[0 3 4]")
}

func TestASkipOrAWrongValueOpensNothing(t *testing.T) {
	s := newSheet(t, gigabytes, `{"prompt":"Why?","showIf":{"question":"q1"}}`)
	doAll(t, s, typing("lots"))
	Equal(t, s.Shows(1), false)
	doAll(t, s, typing("5"))
	Equal(t, s.Shows(1), true)
	Equal(t, doAll(t, s, op(sheet.Skip)).To.OnReview(), true)
	Equal(t, s.Shows(1), false)
}

func TestTheWayBackToTheReviewLeadsThroughOpenFollowUps(t *testing.T) {
	s := newSheet(t, interview)
	Equal(t, *doAll(t, s, entering(0, enter(postgres))).To, sheet.Position{Page: 1, FromReview: true})
	Equal(t, doAll(t, s, entering(1, enter(1))).To.OnReview(), true)
}

func TestAQuestionThatIsHiddenUnderThePersonTakesOnlyText(t *testing.T) {
	s := newSheet(t, interview)
	at := sheet.Position{Page: 2}
	doAll(t, s, writing(sheet.TextAnswer, 2, "still typing"))
	step, err := s.Do(sheet.Action{Op: sheet.Commit, At: at})
	Is(t, err, sheet.ErrHidden)
	Equal(t, step.To.Page, 0)
	Equal(t, s.Page(2).Heading+s.Page(2).Input.Text, sheet.HiddenHeading+"still typing")
	Equal(t, fmt.Sprint(s.Turn(at, -1).Page, s.Turn(at, 1).Page), "0 3")
}

func TestAcceptingFollowsTheBranchesThatItOpens(t *testing.T) {
	s := newSheet(t, interview)
	Equal(t, doAll(t, s, op(sheet.AcceptRecommended)).Notice, "Accepted the recommendation for 2 of 3 questions.")
	Equal(t, statuses(s.SoFar()), "answered answered hidden unanswered")
}

func TestAScriptNeedsOnlyTheQuestionsThatAreAsked(t *testing.T) {
	for given, want := range map[string]string{
		`{"db":"SQLite"}`: "answered hidden hidden unanswered",
		`{"version":"16","why":null,"db":"SQLite"}`: "answered hidden hidden unanswered",
		`{"version":"17","db":"Postgres"}`:          "answered answered hidden unanswered",
		`{"db":"Postgres"}`:                         "version: This question needs an answer.",
		`{"why":null,"db":"Postgres","version":16}`: "why: This question needs an answer.",
	} {
		result, err := newSheet(t, interview).Script([]byte(given))
		Equal(t, statuses(result)+strings.TrimSuffix(fmt.Sprint(err), "<nil>"), want)
	}
}

func TestAHiddenAnswerIsCarriedIntoTheNextRound(t *testing.T) {
	changed := "[" + strings.Replace(interview, `"Version?"`, `"Version?","context":"New"`, 1) + "]"
	later := nextRound(t, newSheet(t, interview), changed, picking(0, postgres), picking(1, 1), picking(0, sqlite))
	Equal(t, later.Start().Page, 0)
	doAll(t, later, picking(0, postgres))
	Equal(t, sheet.Joined(later.Review(1)), "17")
}

// isAsked works a showIf out from the answers alone.
func isAsked(question form.Question, answers []answer.Answer) bool {
	if question.ShowIf == nil {
		return true
	}
	parent := answers[slices.IndexFunc(answers, func(a answer.Answer) bool { return a.ID == question.ShowIf.Question })]
	opens := func(c answer.Choice) bool { return slices.Contains(question.ShowIf.Is, c.Value) }
	return parent.Status == answer.Answered && (question.ShowIf.Is == nil || slices.ContainsFunc(parent.Selected, opens))
}

func TestAnAnswerIsHiddenExactlyWhileItsConditionFails(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := generate.Form.Draw(t, "form")
		s := sheet.New("id", f, nil)
		for _, action := range rapid.SliceOfN(anyAction(s), 30, 60).Draw(t, "actions") {
			step, _ := s.Do(action)
			if step.To != nil && !s.Shows(step.To.Page) {
				t.Fatalf("%+v leads to a hidden question", action)
			}
			answers := s.SoFar().Answers
			for q, a := range answers {
				if asked := isAsked(f.Questions[q], answers); asked != s.Shows(q) || asked == (a.Status == answer.Hidden) {
					t.Fatalf("question %d is %s after %+v", q, a.Status, action)
				}
				if a.Status == answer.Hidden && sheet.Joined(a.Summary()) != "Not asked" {
					t.Fatalf("a hidden answer carries %+v", a)
				}
			}
		}
	})
}

func TestAScriptIsToldOfAnAnswerThatWasNotSent(t *testing.T) {
	s := newSheet(t, interview)
	_, err := s.Script([]byte(`{"db":"SQLite","version":"17"}`))
	Must(t, err)
	Equal(t, fmt.Sprint(s.HiddenAnswers()), "[version]")
}
