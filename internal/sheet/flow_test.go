package sheet_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/sheet"

	. "github.com/parley/parley/internal/testkit"
)

const (
	radio    = `{"prompt":"R?","options":["ant",{"label":"bee","recommended":true}]}`
	boxes    = `{"prompt":"C?","type":"checkbox","required":false,"options":["ant","bee"]}`
	ticked   = `{"prompt":"C?","type":"checkbox","options":["ant","bee"],"default":["ant"]}`
	text     = `{"prompt":"T?"}`
	anyText  = `{"prompt":"T?","required":false}`
	prefill  = `{"prompt":"T?","default":"given"}`
	otherRow = 2
	noneRow  = 3
)

func newSheet(t *testing.T, questions ...string) *sheet.Sheet {
	return sheet.New("id", Parse(t, "["+strings.Join(questions, ",")+"]"), nil)
}

func op(name sheet.Op) sheet.Action { return sheet.Action{Op: name} }
func enter(row int) sheet.Action    { return sheet.Action{Op: sheet.Enter, Row: row} }
func tick(row int) sheet.Action     { return sheet.Action{Op: sheet.Tick, Row: row, On: true} }
func untick(row int) sheet.Action   { return sheet.Action{Op: sheet.Tick, Row: row} }
func set(rows ...int) sheet.Action  { return sheet.Action{Op: sheet.Set, Rows: rows} }

func write(kind sheet.SlotKind, text string) sheet.Action {
	return sheet.Action{Op: sheet.Write, Slot: sheet.Slot{Kind: kind}, Text: text}
}

func enterField(kind sheet.SlotKind) sheet.Action {
	return sheet.Action{Op: sheet.EnterField, Slot: sheet.Slot{Kind: kind}}
}

func fromReview(action sheet.Action) sheet.Action {
	action.At.FromReview = true
	return action
}

// describe says where a step leads, and then what the review shows for the first question.
func describe(s *sheet.Sheet, step sheet.Step) string {
	words := []string{"stay"}
	switch {
	case step.Result != nil:
		words[0] = string(step.Result.Status)
	case step.Open != nil:
		words[0] = "open " + string(step.Open.Kind)
	case step.To != nil && step.To.OnReview():
		words[0] = "review"
	case step.To != nil:
		words[0] = fmt.Sprintf("page %d", step.To.Page)
	}
	for _, line := range s.Review(0) {
		words = append(words, line.String())
	}
	return strings.Join(words, "; ")
}

// lastOutcome does some actions, of which only the last may be refused.
func lastOutcome(t *testing.T, s *sheet.Sheet, actions []sheet.Action) (step sheet.Step, err error) {
	t.Helper()
	for _, action := range actions {
		Must(t, err)
		step, err = s.Do(action)
	}
	return step, err
}

func TestFlow(t *testing.T) {
	type do = []sheet.Action
	other := write(sheet.OtherAnswer, "wasp")
	for name, c := range map[string]struct {
		questions string
		actions   do
		want      string
		refusal   error
	}{
		"the only question submits on commit":   {radio, do{enter(1)}, "submitted; bee", nil},
		"one of several goes on":                {radio + "," + text, do{enter(1)}, "page 1; bee", nil},
		"from the review it goes back there":    {radio, do{fromReview(enter(1))}, "review; bee", nil},
		"a note on the form needs the review":   {radio, do{write(sheet.FormNote, "x"), enter(0)}, "review; ant", nil},
		"text left behind needs the review":     {radio, do{other, enter(0)}, "review; ant; Written but not sent: wasp", nil},
		"a tick stays":                          {radio, do{tick(0), tick(1)}, "stay; bee", nil},
		"Enter on Other opens its field":        {radio, do{enter(otherRow)}, "open other; Needs an answer", nil},
		"so does a tick on a blank Other":       {boxes, do{tick(otherRow)}, "open other; Not answered", nil},
		"a blank Other is no answer":            {radio, do{tick(0), enterField(sheet.OtherAnswer)}, "stay; ant", sheet.ErrOtherBlank},
		"Enter in Other chooses it again":       {radio, do{other, tick(0), enterField(sheet.OtherAnswer)}, "submitted; Other: wasp", nil},
		"erasing Other gives the choice back":   {radio, do{tick(0), other, write(sheet.OtherAnswer, " ")}, "stay; ant", nil},
		"Enter on None answers with it":         {boxes, do{enter(noneRow)}, "submitted; None of these", nil},
		"Enter on None unticks nothing":         {boxes, do{tick(0), enter(noneRow)}, "stay; ant", sheet.ErrTicked},
		"a tick on None unticks the rest":       {boxes, do{tick(0), other, tick(noneRow)}, "stay; None of these; Written but not sent: wasp", nil},
		"a tick unticks None":                   {boxes, do{tick(noneRow), tick(1)}, "stay; bee", nil},
		"a tick sent twice is one tick":         {boxes, do{tick(1), tick(1), tick(0), untick(0), untick(0)}, "stay; bee", nil},
		"None goes with nothing else":           {boxes, do{tick(1), set(0, noneRow)}, "stay; bee", sheet.ErrNoneAndMore},
		"rows are set in option order":          {boxes, do{other, set(otherRow, 1, 0, 1)}, "stay; ant; bee; Other: wasp", nil},
		"a row past the end is refused":         {radio, do{enter(noneRow)}, "stay; Needs an answer", sheet.ErrNotOffered},
		"no tick is no commit":                  {boxes, do{enter(0)}, "stay; Not answered", sheet.ErrNothingChosen},
		"ticks outlast a skip":                  {boxes, do{tick(0), fromReview(op(sheet.Skip)), tick(1), op(sheet.Commit)}, "submitted; ant; bee", nil},
		"ticks under a skip are not sent":       {boxes, do{tick(0), fromReview(op(sheet.Skip)), op(sheet.Keep)}, "submitted; Skipped", nil},
		"Enter leaves Other unticked":           {boxes, do{tick(0), other, untick(otherRow), enter(otherRow)}, "review; ant; Written but not sent: wasp", nil},
		"blank optional text is a skip":         {anyText, do{write(sheet.TextAnswer, " \n"), op(sheet.Commit)}, "submitted; Skipped", nil},
		"blank required text is refused":        {text, do{enterField(sheet.TextAnswer)}, "stay; Needs an answer", sheet.ErrRequired},
		"a skip shows the text it leaves":       {anyText, do{write(sheet.TextAnswer, "x"), op(sheet.Skip)}, "review; Skipped; Written but not sent: x", nil},
		"a kept text stays a default":           {prefill, do{op(sheet.Keep)}, "submitted; given; (default, left as filled in)", nil},
		"kept ticks stay a default":             {ticked, do{op(sheet.Keep)}, "submitted; ant; (default, left as filled in)", nil},
		"a committed default is the person's":   {ticked, do{op(sheet.Commit)}, "submitted; ant", nil},
		"keeping nothing is a skip":             {anyText, do{op(sheet.Keep)}, "submitted; Skipped", nil},
		"Enter in a note does nothing":          {radio, do{tick(0), enterField(sheet.QuestionNote)}, "stay; ant", nil},
		"accepting goes to the review":          {radio, do{op(sheet.AcceptRecommended)}, "review; bee; (accepted recommendation)", nil},
		"accepting leaves a choice alone":       {radio, do{tick(0), op(sheet.AcceptRecommended)}, "review; ant", sheet.ErrNoneToAccept},
		"sending back needs a message":          {text, do{op(sheet.SendBack)}, "stay; Needs an answer", sheet.ErrNoMessage},
		"Enter in the message sends back":       {text, do{write(sheet.Message, "why?"), enterField(sheet.Message)}, "returned; Needs an answer", nil},
		"a text too long leaves the old one":    {prefill, do{write(sheet.TextAnswer, strings.Repeat("x", form.MaxAnswerBytes+1))}, "stay; given; (default, left as filled in)", sheet.ErrTooLong},
		"a text question has no Other":          {text, do{other}, "stay; Needs an answer", sheet.ErrNotOffered},
		"a submit goes to the missing question": {anyText + "," + text, do{op(sheet.Submit)}, "page 1; Not answered", sheet.Refusal("Question 2 is required. Answer it to submit.")},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSheet(t, c.questions)
			step, err := lastOutcome(t, s, c.actions)
			Is(t, err, c.refusal)
			Equal(t, describe(s, step), c.want)
		})
	}
}

func TestAPageHasItsBlocksAndRowsInOrder(t *testing.T) {
	s := newSheet(t, text, `{"caveats":"5","recommendation":"4","body":"3","prompt":"2","context":"1",
		"type":"checkbox","required":false,"options":["ant"]}`)
	page := s.Page(1)
	Equal(t, fmt.Sprint(page.Heading, page.Remarks()), "Question 2 of 2[choose any optional]")
	Equal(t, fmt.Sprint(page.Blocks), "[{Context 1} { 2} {Explanation 3} {Recommendation 4} {Caveats 5}]")
	var labels []string
	for index := range page.Choices.Len() {
		labels = append(labels, page.Choices.Row(index).Label)
	}
	Equal(t, strings.Join(labels, ", "), "ant, Other, None of these")
	Equal(t, page.Input == nil && s.Page(0).Choices == nil, true)
}

func TestPagesGoRoundButTheFirstHasNoPrevious(t *testing.T) {
	s := newSheet(t, text, text)
	Equal(t, s.Turn(s.Start(), -1).OnReview(), true)
	Equal(t, s.Turn(sheet.Position{Page: sheet.ReviewPage}, 1), s.Start())
	_, exists := s.Previous(s.Start())
	Equal(t, exists, false)
	previous, _ := s.Previous(sheet.Position{Page: 0, FromReview: true})
	Equal(t, previous.OnReview(), true)
}

func TestOnlyKnownTypesCanBeAsked(t *testing.T) {
	parsed := Parse(t, "["+radio+","+boxes+","+text+"]")
	Equal(t, sheet.CanAsk(parsed), true)
	parsed.Questions[0].Type = "slider"
	Equal(t, sheet.CanAsk(parsed), false)
}
