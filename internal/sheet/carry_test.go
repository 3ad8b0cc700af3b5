package sheet_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/testkit/typists"

	. "github.com/parley/parley/internal/testkit"
)

// entering is an action on a question.
func entering(q int, action sheet.Action) sheet.Action {
	action.At = sheet.Position{Page: q, FromReview: true}
	return action
}

func picking(q, row int) sheet.Action {
	return entering(q, sheet.Action{Op: sheet.Tick, Row: row, On: true})
}

func writing(kind sheet.SlotKind, q int, text string) sheet.Action {
	return sheet.Action{Op: sheet.Write, Slot: sheet.Slot{Kind: kind, Question: q, About: kind == sheet.Message}, Text: text}
}

// nextRound does the actions in one round, cancels it unless they end it, and carries it into another form.
func nextRound(t testing.TB, earlier *sheet.Sheet, source string, actions ...sheet.Action) *sheet.Sheet {
	result := earlier.Cancelled(answer.ViaTerminal)
	for _, action := range actions {
		step, err := earlier.Do(action)
		Must(t, err)
		if step.Result != nil {
			result = *step.Result
		}
	}
	later := sheet.New("later", Parse(t, source), nil)
	later.CarryOver(earlier, result)
	Equal(t, sheet.New("check", later.Form, nil).Restore(later.Draft()), true)
	return later
}

// allSaid is the recaps and the spare texts of every page.
func allSaid(s *sheet.Sheet) string {
	var lines []answer.Line
	for _, q := range s.Visible() {
		lines = append(append(lines, s.Page(q).Recap...), s.SpareLines(q)...)
	}
	return sheet.Joined(append(lines, s.SpareLines(sheet.ReviewPage)...))
}

func TestWhatAChangedQuestionKeeps(t *testing.T) {
	const radio = `"options":["ant","bee"]`
	const boxes = `"type":"checkbox",` + radio
	bee := picking(0, 1)
	other := writing(sheet.OtherAnswer, 0, "wasp")
	note := writing(sheet.QuestionNote, 0, "mind")
	onBee := sheet.Action{Op: sheet.Write, Slot: sheet.Slot{Kind: sheet.OptionNote, Option: 1}, Text: "!"}
	skip := entering(0, sheet.Action{Op: sheet.Skip})
	accept := sheet.Action{Op: sheet.AcceptRecommended}
	lettered := func(a, b string) string {
		return `"options":[{"label":"Option A","description":"` + a + `"},{"label":"Option B","description":"` + b + `"}]`
	}
	type do = []sheet.Action
	for name, c := range map[string]struct {
		then, now  string
		actions    do
		want, says string
	}{
		"context":          {radio, radio + `,"context":"New."`, do{bee, note, onBee}, "answered user +bee! mind", "context. Your answer was kept."},
		"a description":    {radio, `"options":["ant",{"label":"bee","description":"Hums."}]`, do{bee}, "answered user +bee", "what the options say"},
		"what a letter is": {lettered("keep", "wipe"), lettered("wipe", "keep"), do{bee}, "unanswered", "You had chosen Option B"},
		"the order":        {radio, `"options":["bee","ant"]`, do{bee, onBee}, "answered user +bee!", "order of the options"},
		"an added option":  {radio, `"options":["ant","bee","fly"]`, do{bee, onBee}, "unanswered", "You had chosen bee.\nYour note on bee, from the earlier \"Pet?\" (not sent): !"},
		"a label":          {radio, `"options":["ant",{"value":"bee","label":"hornet"}]`, do{bee, note}, "unanswered", "(not sent): mind"},
		"the type":         {radio, boxes, do{bee}, "unanswered", "kind of answer"},
		"a list to a text": {radio, `"type":"text"`, do{other}, "unanswered", "(not sent): wasp"},
		"a default":        {radio + `,"default":"ant"`, radio + `,"default":"bee"`, do{note}, "answered default +bee mind", "default."},
		"a default's text": {`"default":"ant"`, `"default":"bee"`, do{note}, "answered default bee mind", "default."},
		"a chosen default": {radio + `,"default":"bee"`, radio + `,"default":"ant"`, do{bee}, "answered user +bee", "was kept"},
		"ticks by Other":   {boxes + `,"default":["ant"]`, boxes + `,"default":["bee"]`, do{other}, "answered user +ant wasp", "was kept"},
		"now required":     {radio + `,"required":false`, radio, do{bee, note, skip}, "unanswered mind", "now required"},
		"a skipped text":   {`"required":false`, `"required":true`, do{writing(sheet.TextAnswer, 0, "hm"), skip}, "unanswered", "(not sent): hm"},
		"none of these":    {boxes + `,"required":false`, boxes, do{picking(0, 3), note}, "unanswered mind", "was not kept"},
		"no Other":         {radio, radio + `,"allowOther":false`, do{bee, other}, "unanswered", "(not sent): wasp"},
		"the same advice":  {radio + `,"recommended":"ant"`, radio + `,"recommended":"ant","body":"B"`, do{accept}, "answered recommended +ant", "was kept"},
		"other advice":     {radio + `,"recommended":"ant"`, radio + `,"recommended":"bee"`, do{accept, note}, "unanswered mind", "was not kept"},
	} {
		t.Run(name, func(t *testing.T) {
			asked := func(fields string) string { return `{"id":"pet","prompt":"Pet?",` + fields + `}` }
			later := nextRound(t, sheet.New("first", Parse(t, asked(c.then)), nil), asked(c.now), c.actions...)
			Equal(t, typists.Brief(later.SoFar()), "pending; "+c.want)
			Contains(t, allSaid(later), c.says)
			Equal(t, later.Page(0).Mark, sheet.ChangedMark)
			Equal(t, later.SubmitsOnCommit(later.Start()), false)
		})
	}
}

const (
	petQuestion  = `{"prompt":"Pet?","options":["ant","bee"]}`
	cityQuestion = `{"prompt":"City?"}`
	dayQuestion  = `{"prompt":"Day?","options":["Monday","Friday"]}`
)

func formOf(questions ...string) string { return "[" + strings.Join(questions, ",") + "]" }

func TestQuestionsComeGoAndMoveOverThreeRounds(t *testing.T) {
	first := sheet.New("first", Parse(t, formOf(petQuestion, cityQuestion)), nil)
	second := nextRound(t, first, formOf(dayQuestion, petQuestion),
		picking(0, 1), writing(sheet.TextAnswer, 1, "Oslo"), writing(sheet.Message, 1, "why a city?"),
		sheet.Action{Op: sheet.SendBack, Slot: sheet.MessageAbout(1)})
	Equal(t, typists.Brief(second.SoFar()), "pending; unanswered; answered user +bee")
	Equal(t, second.Page(0).Mark+second.Page(1).Mark, sheet.NewMark)
	Contains(t, allSaid(second), "1 question added, 1 question removed", `about the earlier "City?": why a city?`, `from the earlier "City?" (not sent): Oslo`)
	Equal(t, strings.Count(allSaid(second), "why a city?"), 1)

	Contains(t, sheet.Joined(second.Lines(second.Written())), `Your answer, from the earlier "City?": Oslo`)

	// Nobody looked at the second round, so the third still has its marks and the message.
	third := nextRound(t, second, formOf(petQuestion, dayQuestion))
	Equal(t, typists.Brief(third.SoFar()), "pending; answered user +bee; unanswered")
	Equal(t, third.Start().Page, 1)
	Contains(t, allSaid(third), "why a city?", `from the earlier "City?" (not sent): Oslo`)
	_, canGoBack := third.Previous(third.Start())
	Equal(t, canGoBack, true)

	third.Scripted = true
	Equal(t, third.Start().Page, 0)
}

func TestAlikeQuestionsDoNotSwapAnswers(t *testing.T) {
	drop := func(table string) string {
		return `{"prompt":"Drop it?","context":"` + table + `","options":["yes","no"]}`
	}
	carried := func(tables ...string) string {
		first := sheet.New("first", Parse(t, formOf(drop("logs"), drop("users"))), nil)
		return typists.Brief(nextRound(t, first, formOf(drop(tables[0]), drop(tables[1])), picking(0, 0), picking(1, 1)).SoFar())
	}
	Equal(t, carried("users", "orders"), "pending; unanswered; unanswered")
	Equal(t, carried("logs, of last year", "users"), "pending; answered user +yes; answered user +no")
}

func TestAlikeQuestionsDoNotSwapAnswersByTheirIDs(t *testing.T) {
	drop := func(id, table string) string {
		return `{"id":"` + id + `","prompt":"Drop it?","context":"` + table + `","options":["yes","no"]}`
	}
	for later, want := range map[string]string{
		drop("table_1", "users"):           "unanswered",
		drop("table_1", "orders"):          "unanswered",
		drop("table_2", "users"):           "answered user +no",
		drop("last", "users"):              "unanswered",
		drop("last", "mail, of last year"): "answered user +yes",
	} {
		first := sheet.New("first", Parse(t, formOf(drop("table_1", "logs"), drop("table_2", "users"), drop("last", "mail"))), nil)
		Equal(t, typists.Brief(nextRound(t, first, later, picking(0, 0), picking(1, 1), picking(2, 0)).SoFar()), "pending; "+want)
	}
}

func TestTheOnlyQuestionKeepsItsTextWithinReachWhenItIsReworded(t *testing.T) {
	first := sheet.New("first", Parse(t, cityQuestion), nil)
	sendBack := sheet.Action{Op: sheet.SendBack, Slot: sheet.MessageAbout(0)}
	later := nextRound(t, first, `"Where do you live?"`, writing(sheet.TextAnswer, 0, "Oslo"), writing(sheet.Message, 0, "whose?"), sendBack)
	Equal(t, typists.Brief(later.SoFar()), "pending; unanswered")
	Contains(t, sheet.Joined(append(later.Page(0).Recap, later.SpareLines(0)...)), "whose?", "Oslo")
}

func TestAScriptsAnswerStaysTheScripts(t *testing.T) {
	first := sheet.New("first", Parse(t, petQuestion), nil)
	first.Scripted = true
	later := nextRound(t, first, formOf(petQuestion, dayQuestion), picking(0, 1), writing(sheet.Message, 0, "beep"),
		sheet.Action{Op: sheet.SendBack, Slot: sheet.MessageAbout(0)})
	Equal(t, typists.Brief(later.SoFar()), "pending; answered script +bee; unanswered")
	Lacks(t, allSaid(later), "beep")
}

func TestNoTextIsLostBetweenAnyTwoRounds(t *testing.T) {
	pool := []string{
		`{"id":"a","prompt":"Pet?","options":["ant","bee"]}`, `{"id":"a","prompt":"Pet?","options":["bee"],"allowOther":false}`,
		`{"id":"a","prompt":"Pet?","options":["bee","ant"],"allowOther":false}`, `{"id":"a","prompt":"Pet?","default":"cat"}`,
		`{"id":"b","prompt":"City?","required":false}`, `{"id":"b","prompt":"City?"}`, petQuestion, cityQuestion, dayQuestion,
	}
	forms := rapid.SliceOfN(rapid.SampledFrom(pool), 1, 4)
	kinds := rapid.SampledFrom([]sheet.SlotKind{sheet.TextAnswer, sheet.OtherAnswer, sheet.QuestionNote, sheet.OptionNote, sheet.Message, sheet.FormNote})
	rapid.Check(t, func(r *rapid.T) {
		s := sheet.New("first", Parse(t, formOf(forms.Draw(r, "form")...)), nil)
		for round := range 3 {
			for _, word := range []string{"one", "two", "three"} {
				q := rapid.IntRange(0, len(s.Visible())-1).Draw(r, "question")
				// The question may refuse either, which changes nothing.
				_, _ = s.Do(writing(kinds.Draw(r, "kind"), q, strings.Repeat(word, round+1)))
				if rapid.Bool().Draw(r, "skip") {
					_, _ = s.Do(entering(q, sheet.Action{Op: sheet.Skip}))
				}
			}
			written := s.Written()
			s = nextRound(t, s, formOf(forms.Draw(r, "form")...))
			for _, w := range written {
				if !sheet.TextsOf(s.Written())[w.Text] {
					r.Fatalf("%+v is lost", w)
				}
			}
		}
	})
}

func TestWhichFormsContinueAnother(t *testing.T) {
	const proceed = `{"id":"confirm","prompt":"Do you want to proceed?","options":["Yes","No"]}`
	titled := func(title string, questions ...string) string {
		return `{"title":"` + title + `","questions":` + formOf(questions...) + `}`
	}
	cancelled := sheet.Link{}
	sentBack := sheet.Link{SentBack: true}
	elsewhere := sheet.Link{SentBack: true, OtherConversation: true}
	for name, c := range map[string]struct {
		then, now string
		link      sheet.Link
		want      bool
	}{
		"one question of its own":         {petQuestion, petQuestion, cancelled, true},
		"also after a restart":            {petQuestion, petQuestion, elsewhere, true},
		"only made-up ids":                {petQuestion, dayQuestion, sentBack, false},
		"a stock question":                {proceed, proceed, cancelled, false},
		"under a stock title":             {titled("Confirm", proceed), titled("Confirm", proceed), cancelled, false},
		"under a title of its own":        {titled("Purge logs", proceed), titled("Purge logs", proceed), cancelled, true},
		"that was sent back":              {proceed, proceed, sentBack, true},
		"but not in another conversation": {proceed, proceed, elsewhere, false},
		"nor under another title":         {titled("Purge logs", proceed), titled("Purge users", proceed), sentBack, false},
		"nor beside other questions":      {formOf(petQuestion, proceed), formOf(dayQuestion, proceed), sentBack, false},
		"one question about two things":   {titled("Anna", petQuestion), titled("Ben", petQuestion), cancelled, false},
		"a new title":                     {titled("Trip", petQuestion, dayQuestion), titled("Trip 2", petQuestion, dayQuestion), cancelled, true},
		"the only one, reworded":          {cityQuestion, `"Which town?"`, sentBack, true},
		"but not after a cancel":          {cityQuestion, `"Which town?"`, cancelled, false},
		"a reworded prompt":               {`{"id":"city","prompt":"City?"}`, `{"id":"city","prompt":"Which town?"}`, sentBack, true},
	} {
		t.Run(name, func(t *testing.T) {
			Equal(t, sheet.OutlineOf(Parse(t, c.now)).Continues(sheet.OutlineOf(Parse(t, c.then)), c.link), c.want)
		})
	}
}
