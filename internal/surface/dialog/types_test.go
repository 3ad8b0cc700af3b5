package dialog_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/store/live"
	"github.com/parley/parley/internal/surface/dialog"

	. "github.com/parley/parley/internal/testkit"
)

const (
	rank   = `{"prompt":"O?","type":"rank","options":["a","b","c","d"],"recommended":["d","c","b","a"]}`
	number = `{"prompt":"N?","type":"number","max":8,"unit":"GB","required":false}`
	pair   = `{"prompt":"C?","type":"checkbox","min":2,"max":2,"options":["a","b","c"]}`
)

func TestRanksValuesAndLimitsWithOnlySelectsAndInputs(t *testing.T) {
	for name, c := range map[string]struct{ question, replies, want, told string }{
		"the last place needs no pick": {rank, "3|1|4", "[1. c 2. a 3. d 4. b]", "Place 1: c\nPlace 2: a"},
		"the rest stays in order":      {rank, "3|keep", "[1. c 2. a 3. b 4. d]", "Which comes next?"},
		"picks are taken back":         {rank, "3|1|undo|undo|recommended", "[1. d 2. c 3. b 4. a]", "recommended order 4 3 2 1"},
		"an order is typed":            {rank, "type|2 1||type|2 1 4 3", "[1. b 2. a 3. d 4. c]", "lacks 3 (c), 4 (d).\nYou typed: 2 1"},
		"a wrong number is shown":      {number, "9|7", "[7 GB]", "You typed: 9"},
		"a wrong number is skipped":    {number, "9|/skip|submit", "[Skipped]", "Written but not sent: 9"},
		"a reading is shown":           {number, "1,5|submit", "[1.5 GB]", "Answer 1 was read as 1.5 GB."},
		"a correction needs no menu":   {number, "1,5|1|write|9|2|submit", "[2 GB]", "9 is too large"},
		"refused words stay":           {number, "ask Bob|2", "[2 GB]", "You typed: ask Bob"},
		"ticks outlast a refusal":      {pair, "1|done|2|3|done|1|done", "[b c]", "Choose exactly 2. You have ticked 3."},
	} {
		t.Run(name, func(t *testing.T) {
			open := live.Open(nil, store.NewRequest(store.Body{Form: Parse(t, c.question)}, store.Origin{}), nil)
			result, shown := play(t, open, false, strings.Split(c.replies, "|")...)
			Equal(t, fmt.Sprint(result.Answers[0].Summary()), c.want)
			Contains(t, shown, c.told)
			Equal(t, strings.Contains(sheet.Joined(open.Sheet.SpareLines(0)), "ask Bob"), strings.Contains(c.replies, "ask Bob"))
		})
	}
}

func TestAHalfMadeOrderIsNoAnswer(t *testing.T) {
	open := live.Open(nil, store.NewRequest(store.Body{Form: Parse(t, rank)}, store.Origin{}), nil)
	play(t, open, false, "3", "1")
	Equal(t, open.Sheet.Page(0).State, answer.Unanswered)
}

func TestAQuestionThatIsHiddenUnderItsPromptKeepsItsText(t *testing.T) {
	st := NewStore(t)
	request := Keep(t, st, `[{"id":"db","prompt":"DB?","options":["pg","lite"],"default":"pg"},
		{"id":"v","prompt":"Version?","showIf":{"question":"db","is":["pg"]}},{"prompt":"Why that?","showIf":{"question":"v"}}]`)
	open := live.Open(st, request, make(chan struct{}, 1))
	defer open.Close()
	var last dialog.Prompt
	_, err := dialog.Run(open, func(p dialog.Prompt) (dialog.Reply, error) {
		last = p
		switch {
		case p.Unforeseen:
			return dialog.Reply{}, dialog.ErrCancelled
		case p.Kind == dialog.Select:
			return dialog.Reply{Keys: []string{"1"}}, nil
		}
		_, err := st.Edit(request, func(s *sheet.Sheet) error {
			_, err := s.Do(sheet.Action{Op: sheet.Tick, Row: 1})
			return err
		})
		return dialog.Reply{Text: "sixteen"}, err
	}, dialog.Options{})
	Must(t, err)
	Contains(t, last.Problem+last.Text, sheet.ErrHidden.Error(), "DB?")
	Contains(t, sheet.Joined(st.Sheet(request).Review(0)), "lite", "(not sent): sixteen")
}
