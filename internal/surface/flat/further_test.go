package flat_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface/flat"
	"github.com/parley/parley/internal/testkit/generate"

	. "github.com/parley/parley/internal/testkit"
)

// next enters a reply as the MCP door does, and returns the dialog that follows.
func next(s *sheet.Sheet, reply flat.Reply, shown flat.Showing) (answer.Result, flat.Dialog, flat.Showing) {
	result, err := flat.Submit(s, reply, shown)
	if further, ok := errors.AsType[*flat.Further](err); ok {
		drawn, _ := further.Draw(s, flat.Screen{})
		return result, drawn, further.Showing
	}
	drawn, _ := flat.Draw(s, flat.Screen{})
	return result, drawn, flat.Showing{Stamp: flat.Stamp(s)}
}

func keysOf(drawn flat.Dialog) []string { return slices.Sorted(maps.Keys(drawn.Schema.Properties)) }

func TestRoundsOfADialog(t *testing.T) {
	const (
		other = "Other (you write it next)"
		chain = `[{"id":"db","prompt":"DB?","options":["pg","lite"]},
			{"id":"v","prompt":"Version?","options":["15","16"],"showIf":{"question":"db","is":["pg"]}},
			{"prompt":"Why?","required":false,"showIf":{"question":"v"}}]`
		preset = `[{"id":"db","prompt":"DB?","options":["pg","lite"],"default":"pg"},
			{"prompt":"Size?","type":"number","showIf":{"question":"db","is":["pg"]}}]`
		rank   = `{"prompt":"Order?","type":"rank","options":["a","b","c"],"default":["b","a","c"],"recommended":["c","b","a"]}`
		number = `{"prompt":"Size?","type":"number","max":8,"unit":"GB","required":false}`
		ticked = `{"prompt":"Any?","type":"checkbox","required":false,"options":["a","b"],"default":["a"]}`
		pair   = `{"prompt":"Two?","type":"checkbox","min":2,"max":2,"options":["a","b","c"]}`
	)
	type rounds = []flat.Reply
	for name, c := range map[string]struct {
		form               string
		replies            rounds
		fields, told, want string
	}{
		"a chain":                      {chain, rounds{{"q001": "1. pg"}, {"q002": "2. 16"}, {}}, "q001 remark|q002|q003", "opened more", "[pg][16][Skipped]"},
		"a closed branch":              {chain, rounds{{"q001": "2. lite"}}, "q001 remark", "", "[lite][Not asked][Not asked]"},
		"a blank required one":         {chain, rounds{{"q001": "1. pg"}, {}, {"q002": "1. 15"}, {"q003": "so"}}, "q001 remark|q002|q001 q002 remark|q003", "Question 2 still needs", "[pg][15][so]"},
		"a default's follow-up":        {preset, rounds{{"q001": "2. lite", "q002": "lots"}}, "q001 q002 remark", "", "[lite][Not asked]"},
		"Other hides a follow-up":      {preset, rounds{{"q001": other}, {"q001_other": "mine"}}, "q001 q002 remark|q001_other", "You chose Other", "[Other: mine][Not asked]"},
		"Other beside a reading":       {preset, rounds{{"q001": other, "q002": "1,5"}, {"q001_other": "mine"}}, "q001 q002 remark|q001_other", "You chose Other", "[Other: mine][Not asked]"},
		"an order":                     {rank, rounds{{"q001": "3 > 1 > 2"}}, "q001 remark", "Recommended order: 3 2 1\nThe form's default order: 2 1 3", "[1. c 2. a 3. b]"},
		"an order sent as a number":    {rank, rounds{{"q001": 312.0}}, "q001 remark", "[2] b", "[1. c 2. a 3. b]"},
		"a blank is no order":          {rank, rounds{{"remark": "hm"}, {"q001": "123"}}, "q001 remark|q001 remark without_note", "still needs", "[1. a 2. b 3. c]"},
		"a partial order":              {rank, rounds{{"q001": "3 1"}, {"q001": "3 1 2"}}, "q001 remark|q001", "lacks 2 (b). You typed: 3 1", "[1. c 2. a 3. b]"},
		"exact digits":                 {number, rounds{{"q001": "0.10000000000000000001"}}, "q001 remark", "of at most 8, in GB", "[0.10000000000000000001 GB]"},
		"a reading is confirmed":       {number, rounds{{"q001": "1,5"}, {}}, "q001 remark|q001", `"1,5" was read as 1.5 GB`, "[1.5 GB]"},
		"a wrong value":                {number, rounds{{"q001": "forty"}, {"q001": "9"}, {"q001": "4"}}, "q001 remark|q001|q001", "Written but not sent: forty", "[4 GB]"},
		"a wrong value is given up":    {number, rounds{{"q001": "9"}, {}}, "q001 remark|q001", "Blank skips it", "[Skipped]"},
		"a point before three digits":  {number, rounds{{"q001": "1.500"}, {}}, "q001 remark|q001", `"1.500" was read as 1.500 GB (with decimals, not 1500)`, "[1.500 GB]"},
		"such a point and a unit":      {number, rounds{{"q001": "2.000 gb"}, {"q001": "2"}}, "q001 remark|q001", "2.000 GB (with decimals, not 2000)", "[2 GB]"},
		"a point after a zero":         {number, rounds{{"q001": "0.125"}}, "q001 remark", "", "[0.125 GB]"},
		"mistyped ticks":               {pair, rounds{{"q001": "1 x"}, {"q001": "1 3"}}, "q001 remark|q001", "from 1 to 4. You typed: 1 x", "[a c]"},
		"mistyped ticks end a default": {ticked, rounds{{"q001": "2 x"}, {}}, "q001 remark|q001", "Blank skips it", "[Skipped]"},
		"too many ticks":               {pair, rounds{{"q001": "1 2 3"}, {"q001": "1 3"}}, "q001 remark|q001", "Ticked: a, b, c", "[a c]"},
		"Other is the second tick":     {pair, rounds{{"q001": "1 4"}, {"q001_other": "mine"}}, "q001 remark|q001_other", "Choose exactly 2.", "[a Other: mine]"},
		"Other is one too many":        {pair, rounds{{"q001": "1 2 4"}, {"q001_other": "mine"}, {"q001": "1 2"}}, "q001 remark|q001_other|q001", "You have ticked 3", "[a b Note: mine]"},
	} {
		t.Run(name, func(t *testing.T) {
			s := sheet.New("id", Parse(t, c.form), nil)
			drawn, _ := flat.Draw(s, flat.Screen{})
			shown := flat.Showing{Stamp: flat.Stamp(s)}
			result := s.Pending()
			var fields []string
			var told, got string
			for _, reply := range c.replies {
				Equal(t, result.Status, answer.Pending)
				fields = append(fields, strings.Join(keysOf(drawn), " "))
				told += drawn.Message + drawn.Schema.Properties[keysOf(drawn)[0]].Description
				result, drawn, shown = next(s, reply, shown)
			}
			for _, a := range result.Answers {
				got += fmt.Sprint(a.Summary())
			}
			Equal(t, got, c.want)
			Equal(t, strings.Join(fields, "|"), c.fields)
			Contains(t, told, c.told)
		})
	}
}

func TestAFollowUpThatItsOwnReplyHidesKeepsItsAnswer(t *testing.T) {
	s := sheet.New("id", Parse(t, `[{"id":"db","prompt":"DB?","options":["pg","lite"],"default":"pg"},
		{"prompt":"Version?","options":["15","16"],"showIf":{"question":"db","is":["pg"]}},{"prompt":"Why?"}]`), nil)
	_, _ = flat.Submit(s, flat.Reply{"q001": "2. lite", "q002": "2. 16"}, flat.Showing{})
	result, drawn, _ := next(s, flat.Reply{"q001": "1. pg", "q003": "so"}, flat.Showing{})
	Equal(t, result.Status, answer.Pending)
	Contains(t, drawn.Message, "Filled in: 16")
}

func TestAQuestionThatWasHiddenElsewhereKeepsItsText(t *testing.T) {
	s := sheet.New("id", Parse(t, `[{"id":"db","prompt":"DB?","options":["pg","lite"]},{"prompt":"Why?","showIf":{"question":"db","is":["pg"]}}]`), nil)
	_, _, shown := next(s, flat.Reply{"q001": "1. pg"}, flat.Showing{})
	_, err := s.Do(sheet.Action{Op: sheet.Tick, Row: 1})
	Must(t, err)
	result, drawn, _ := next(s, flat.Reply{"q002": "my words"}, shown)
	Equal(t, result.Status, answer.Pending)
	Contains(t, drawn.Message, "(not sent): my words")
}

func TestExtrasAreInTheMessage(t *testing.T) {
	asked := Parse(t, `{"prompt":"Why?"}`)
	asked.Questions[0].Extras = []form.Extra{{Name: "aside", Text: "mind the gap"}}
	drawn, _ := flat.Draw(sheet.New("id", asked, nil), flat.Screen{})
	Contains(t, drawn.Message, "parley does not know", "aside: mind the gap")
}

func TestNothingIsSubmittedThatNoDialogAsked(t *testing.T) {
	texts := []any{"", "1", "2 1", "1 2 3", "1,5", "2027-3-4", "words"}
	rapid.Check(t, func(r *rapid.T) {
		s := sheet.New("id", generate.Form.Draw(r, "form"), nil)
		drawn, _ := flat.Draw(s, flat.Screen{})
		shown := flat.Showing{Stamp: flat.Stamp(s)}
		result := s.Pending()
		asked, filledIn := map[string]bool{}, map[string]bool{}
		for round := 0; round < 20 && result.Status == answer.Pending; round++ {
			reply := flat.Reply{}
			for _, key := range keysOf(drawn) {
				reply[key] = rapid.SampledFrom(slices.Concat(drawn.Schema.Properties[key].Enum, texts)).Draw(r, key)
				asked[key] = true
				filledIn[key] = filledIn[key] || reply[key] != ""
			}
			result, drawn, shown = next(s, reply, shown)
		}
		for q, a := range result.Answers {
			key := fmt.Sprintf("q%03d", q+1)
			if asked[key] || a.Status == answer.Hidden {
				if a.Source != answer.FromUser || filledIn[key] {
					continue
				}
			}
			r.Fatalf("%s was not given, and is sent as %v", key, a.Summary())
		}
	})
}
