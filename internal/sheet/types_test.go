package sheet_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"

	. "github.com/parley/parley/internal/testkit"
)

const (
	order     = `{"prompt":"O?","type":"rank","options":["ant","bee","cow"]}`
	advised   = `{"prompt":"O?","type":"rank","required":false,"options":["ant","bee","cow"],"default":["bee","ant","cow"],"recommended":["cow","bee","ant"]}`
	workers   = `{"prompt":"N?","type":"number","min":1,"max":2000,"integer":true}`
	gigabytes = `{"prompt":"N?","type":"number","unit":"GB","required":false}`
	three     = `{"prompt":"N?","type":"number","default":3}`
	day       = `{"prompt":"D?","type":"date"}`
	pair      = `{"prompt":"C?","type":"checkbox","required":false,"min":2,"max":2,"options":[{"label":"ant","recommended":true},"bee","cow"]}`
)

func move(row, to int) sheet.Action   { return sheet.Action{Op: sheet.Move, Row: row, To: to} }
func typing(text string) sheet.Action { return write(sheet.TextAnswer, text) }

func TestRanksNumbersDatesAndTickLimits(t *testing.T) {
	type do = []sheet.Action
	commit := op(sheet.Commit)
	other := write(sheet.OtherAnswer, "wasp")
	for name, c := range map[string]struct {
		question string
		actions  do
		want     string
		refusal  string
	}{
		"an untouched order is no answer":      {order, do{op(sheet.Submit)}, "page 0; Needs an answer", "Question 1 is required. Answer it to submit."},
		"nor is a default one":                 {advised, do{op(sheet.Submit)}, "submitted; Not answered", ""},
		"nor one that was moved nowhere":       {order, do{move(1, 1)}, "stay; Needs an answer", ""},
		"a commit confirms the order":          {advised, do{enter(2)}, "submitted; 1. bee; 2. ant; 3. cow", ""},
		"a move shifts the others":             {order, do{move(2, 0), move(0, 2)}, "stay; 1. cow; 2. bee; 3. ant", ""},
		"an order is kept as given":            {order, do{set(2, 0, 1), commit}, "submitted; 1. cow; 2. ant; 3. bee", ""},
		"an order must be whole":               {order, do{set(2, 0, 0)}, "stay; Needs an answer", string(sheet.ErrWholeOrder)},
		"a rank has no Other":                  {order, do{other}, "stay; Needs an answer", string(sheet.ErrNotOffered)},
		"a rank takes no tick":                 {order, do{tick(0)}, "stay; Needs an answer", string(sheet.ErrNotOffered)},
		"a revert makes it untouched":          {order, do{move(2, 0), op(sheet.Revert)}, "stay; Needs an answer", ""},
		"a note goes with its place":           {order, do{write(sheet.OptionNote, "hm"), move(0, 1)}, "stay; 1. bee; 2. ant; Your note: hm; 3. cow", ""},
		"a skip keeps the note":                {advised, do{write(sheet.OptionNote, "hm"), move(0, 0), op(sheet.Skip)}, "submitted; Skipped; Note on ant (not chosen): hm", ""},
		"accepting takes the advised order":    {advised, do{op(sheet.AcceptRecommended)}, "review; 1. cow; 2. bee; 3. ant; (accepted recommendation)", ""},
		"a number is read as typed":            {workers, do{typing(" １ ０００ "), commit}, "submitted; 1000", ""},
		"a number has its unit":                {gigabytes, do{typing("1,50 gb"), commit}, "submitted; 1.50 GB", ""},
		"a word is no number":                  {workers, do{typing("forty"), commit}, "stay; That is not a number. Use digits to type a whole number from 1 to 2000.; Written but not sent: forty", "That is not a number. Use digits to type a whole number from 1 to 2000."},
		"a limit is named":                     {workers, do{typing("2001"), op(sheet.Keep)}, "stay; 2001 is too large. Type a whole number from 1 to 2000.; Written but not sent: 2001", "2001 is too large. Type a whole number from 1 to 2000."},
		"both readings are named":              {gigabytes, do{typing("1,000"), op(sheet.Submit)}, "page 0; 1,000 could mean 1000 or 1. Type the one that you mean.; Written but not sent: 1,000", "Question 1: 1,000 could mean 1000 or 1. Type the one that you mean."},
		"a wrong optional value can be passed": {gigabytes, do{typing("lots"), op(sheet.Skip)}, "review; Skipped; Written but not sent: lots", ""},
		"an undone number is a default again":  {three, do{typing("5"), typing("3"), op(sheet.Submit)}, "submitted; 3; (default, left as filled in)", ""},
		"until it is committed":                {three, do{typing("5"), typing("3"), commit}, "submitted; 3", ""},
		"a blank optional number is a skip":    {gigabytes, do{commit}, "submitted; Skipped", ""},
		"a date is spelled out":                {day, do{typing("Mar 4, 2027"), commit}, "submitted; Thursday, 4 March 2027", ""},
		"too few ticks are no answer":          {pair, do{tick(0), enter(0)}, "stay; Choose exactly 2. You have ticked 1.; Ticked but not sent: ant", "Choose exactly 2. You have ticked 1."},
		"Other counts as a tick":               {pair, do{tick(0), other, commit}, "submitted; ant; Other: wasp", ""},
		"too many hold Other back":             {pair, do{tick(0), tick(1), other, op(sheet.Submit)}, "page 0; Choose exactly 2. You have ticked 3.; Ticked but not sent: ant, bee; Written but not sent: wasp", "Question 1: Choose exactly 2. You have ticked 3."},
		"a minimum takes None away":            {pair, do{enter(4)}, "stay; Not answered", string(sheet.ErrNotOffered)},
		"advice must meet the limits":          {pair, do{op(sheet.AcceptRecommended)}, "review; Not answered", ""},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSheet(t, c.question)
			step, err := lastOutcome(t, s, c.actions)
			Equal(t, strings.TrimSuffix(fmt.Sprint(err), "<nil>"), c.refusal)
			Equal(t, describe(s, step), c.want)
		})
	}
}

func doAll(t *testing.T, s *sheet.Sheet, actions ...sheet.Action) sheet.Step {
	t.Helper()
	step, err := lastOutcome(t, s, actions)
	Must(t, err)
	return step
}

func asJSON(t *testing.T, value any) string {
	data, err := json.Marshal(value)
	Must(t, err)
	return string(data)
}

func TestAcceptingLeavesTicksThatAreNotEnoughYet(t *testing.T) {
	s := newSheet(t, `{"prompt":"C?","type":"checkbox","min":2,"options":["ant","bee","cow"],"recommended":["ant","bee"]}`)
	doAll(t, s, tick(2))
	_, err := s.Do(op(sheet.AcceptRecommended))
	Is(t, err, sheet.ErrNoneToAccept)
	Equal(t, fmt.Sprint(s.Page(0).Choices.Chosen()), "[2]")
}

func TestAcceptingSaysWhyItLeftAQuestionOpen(t *testing.T) {
	Contains(t, doAll(t, newSheet(t, pair), op(sheet.AcceptRecommended)).Notice, "Nothing was accepted. Question 1 stays open")
}

func TestANumberIsNeverRounded(t *testing.T) {
	const long = "12345678901234567890.123456789012345678900"
	result := doAll(t, newSheet(t, gigabytes), typing(long), op(sheet.Commit)).Result
	Equal(t, strings.Contains(asJSON(t, result), `"number":`+long+`,"unit":"GB"`), true)
	Equal(t, strings.Contains(result.Text(), "Number: "+long+" GB\n"), true)
}

func TestAValueIsShownAsItWasUnderstood(t *testing.T) {
	s := newSheet(t, gigabytes, text)
	doAll(t, s, typing("1,5"))
	Equal(t, s.Page(0).Input.Value.Reading, "1.5 GB")
	Equal(t, doAll(t, s, op(sheet.Commit)).Notice, "Answer 1 was read as 1.5 GB.")
	Equal(t, doAll(t, s, typing("15"), op(sheet.Commit)).Notice, "")
	Equal(t, doAll(t, s, typing("2.500"), op(sheet.Commit)).Notice, "Answer 1 was read as 2.500 GB (with decimals, not 2500).")
	Equal(t, fmt.Sprint(s.Page(0).Remarks()), "[a number, in GB optional]")
}

func TestTomorrowStaysTheDayThatWasShown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		wanted := time.Now().AddDate(0, 0, 1).Format(time.DateOnly)
		s := newSheet(t, day)
		base := s.Draft()
		doAll(t, s, typing("tomorrow"))
		time.Sleep(72 * time.Hour)
		later := newSheet(t, day)
		doAll(t, later, write(sheet.QuestionNote, "hm"))
		Equal(t, later.Restore(sheet.Merge(base, later.Draft(), s.Draft())), true)
		result := doAll(t, later, op(sheet.Commit)).Result
		Equal(t, result.Answers[0].Date, wanted)
		Equal(t, len(newSheet(t, day).Unsent(later.Written(), *result)), 0)
	})
}

func TestAValueThatWasSentInItsPlainSpellingIsNotUnsent(t *testing.T) {
	s := newSheet(t, workers)
	result := doAll(t, s, typing("1 000"), op(sheet.Commit)).Result
	another := sheet.Writing{Slot: sheet.Slot{Kind: sheet.TextAnswer}, Text: "2 000"}
	Equal(t, sheet.Joined(s.Lines(s.Unsent(append(s.Written(), another), *result))), "1. N?: 2 000")

	s.Erase(sheet.TextsOf(s.WrittenIn(*result)))
	Equal(t, len(s.Written()), 0)
}

func TestAScriptGivesRanksNumbersAndDates(t *testing.T) {
	for _, c := range []struct{ question, given, want string }{
		{order, `["cow","ant","bee"]`, "1. cow\n2. ant\n3. bee"},
		{order, `["cow","ant"]`, `q1: the order lacks "bee"; list every option's value, first to last`},
		{order, `["cow","cow","ant"]`, `q1: "cow" is in the order twice`},
		{order, `["cow","ant","fly"]`, `q1: "fly" is no option's value`},
		{gigabytes, `0.10`, "0.10 GB"},
		{gigabytes, `1e3`, "1e3 GB"},
		{gigabytes, `"1 000 GB"`, "1000 GB"},
		{gigabytes, `"512 MB"`, "q1: That is not a number, or has another unit. Type a number, in GB."},
		{workers, `1.000`, "1"},
		{workers, `1.5`, "q1: 1.5 is not a whole number. Type a whole number from 1 to 2000."},
		{day, `"2027-3-4"`, "Thursday, 4 March 2027"},
		{pair, `["ant"]`, "q1: Choose exactly 2. You have ticked 1."},
		{pair, `[]`, "Skipped"},
	} {
		result, err := newSheet(t, c.question).Script([]byte(`{"q1":` + c.given + `}`))
		got := fmt.Sprint(err)
		if err == nil {
			got = strings.TrimSuffix(sheet.Joined(result.Answers[0].Summary()), "\n(given by a script)")
		}
		Equal(t, got, c.want)
	}
}

func TestAnOfferMustMeetTheLimits(t *testing.T) {
	s := newSheet(t, workers)
	s.SetOffer(0, sheet.Offer{Answer: answer.Answer{Status: answer.Answered, Number: "2001"}})
	Equal(t, s.Page(0).Offer == nil, true)
	s.SetOffer(0, sheet.Offer{Answer: answer.Answer{Status: answer.Answered, Number: "8"}})
	Equal(t, describe(s, doAll(t, s, op(sheet.TakeOffer))), "stay; 8")
}

func TestTheNextRoundKeepsAnOrderButNoNumberInAnotherUnit(t *testing.T) {
	const reordered = `{"prompt":"O?","type":"rank","options":["cow","bee","ant"]}`
	megabytes := strings.Replace(gigabytes, "GB", "MB", 1)
	later := nextRound(t, newSheet(t, order, gigabytes), "["+reordered+","+megabytes+"]", set(1, 2, 0), writing(sheet.TextAnswer, 1, "12"))
	Equal(t, sheet.Joined(later.Review(0)), "1. bee\n2. cow\n3. ant")
	Equal(t, sheet.Joined(later.Review(1)), "Not answered")
	Equal(t, sheet.Joined(later.SpareLines(1)), `Your answer, from the earlier "N?" (not sent): 12`)
}
