package history_test

import (
	"fmt"
	"testing"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/decisions"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface/history"
	"github.com/parley/parley/internal/surface/report"

	. "github.com/parley/parley/internal/testkit"
)

const launchForm = `{"title":"Launch","questions":[
	{"id":"sponsor","prompt":"Who sponsors it?","required":false},
	{"id":"budget","prompt":"What is their budget?","showIf":{"question":"sponsor"}},
	{"id":"day","type":"date","prompt":"When?"},
	{"id":"regions","type":"checkbox","prompt":"Where?","options":["EU","US"],"max":1,"required":false}]}`

func TestAHiddenQuestionIsNeitherFoundNorNumbered(t *testing.T) {
	st := NewStore(t)
	request := Keep(t, st, launchForm)
	filled := request.Sheet()
	_, err := filled.Do(sheet.Action{Op: sheet.Write, Slot: sheet.Slot{Kind: sheet.TextAnswer, Question: 2}, Text: "Mar 4, 2027"})
	Must(t, err)
	_, err = decisions.Finish(st, request, Submitted(t, filled))
	Must(t, err)

	index := history.NewIndex(st, nil)
	Contains(t, found(index, "2027-03-04 march"), "Launch")
	Equal(t, found(index, "budget"), "")
	whole, err := report.Of(st, request.ID)
	Must(t, err)
	deletions := history.AnswerDeletions(index.List().Forms[0], whole)
	Equal(t, fmt.Sprint(len(deletions), deletions[0].Number, history.Answers(whole)[1].ID), "1 2day")
	Contains(t, whole.Text(), "Question 2 of 3\nWhen?")
}

func TestTooManyTicksInADraftCanBeRead(t *testing.T) {
	st := NewStore(t)
	request := Keep(t, st, launchForm)
	filled, err := st.Edit(request, func(s *sheet.Sheet) error {
		_, err := s.Do(sheet.Action{Op: sheet.Set, At: sheet.Position{Page: 3}, Rows: []int{0, 1}})
		return err
	})
	Must(t, err)
	_, err = decisions.Finish(st, request, filled.Cancelled(answer.ViaTerminal))
	Must(t, err)
	whole, err := report.Of(st, request.ID)
	Must(t, err)
	Contains(t, whole.Text(), "Ticked: EU\n  Ticked: US\n  Choose at most 1.")
}
