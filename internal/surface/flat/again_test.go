package flat_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface/flat"

	. "github.com/parley/parley/internal/testkit"
)

const chooseOther = "Other (you write it next)"

// reopened gives a form one reply and closes the further dialog. It returns the sheet as another process would load it.
func reopened(t *testing.T, source string, reply flat.Reply) (*sheet.Sheet, flat.Dialog) {
	first := sheet.New("id", Parse(t, source), nil)
	_, _, shown := next(first, reply, flat.Showing{})
	Equal(t, shown.IsFurther(), true)
	flat.Keep(first, nil, shown)
	stored, err := json.Marshal(first.Draft())
	Must(t, err)
	var draft sheet.Draft
	Must(t, json.Unmarshal(stored, &draft))
	s := sheet.New("id", first.Form, nil)
	Equal(t, s.Restore(draft), true)
	drawn, _ := flat.Draw(s, flat.Screen{})
	return s, drawn
}

func TestOtherStaysChosenUntilItIsWrittenOrReplaced(t *testing.T) {
	for name, c := range map[string]struct{ fields, first, instead, filledIn, written string }{
		"a default":          {`"default":"a"`, chooseOther, "2. b", chooseOther, "[Other: mine]"},
		"an optional radio":  {`"required":false`, chooseOther, "2. b", chooseOther, "[Other: mine]"},
		"beside a tick":      {`"type":"checkbox"`, "1 3", "2", "a, " + chooseOther, "[a Other: mine]"},
		"default ticks":      {`"type":"checkbox","required":false,"default":["a"]`, "3", "2", chooseOther, "[Other: mine]"},
		"to reach the least": {`"type":"checkbox","required":false,"min":2`, "1 3", "", "a, " + chooseOther, "[a Other: mine]"},
	} {
		t.Run(name, func(t *testing.T) {
			source := `{"prompt":"Q?","options":["a","b"],` + c.fields + `}`
			s, drawn := reopened(t, source, flat.Reply{"q001": c.first})
			Contains(t, drawn.Message, "needs your text for Other", "Filled in: "+c.filledIn)
			Contains(t, drawn.Schema.Properties["q001"].Description, "Blank keeps: "+c.filledIn)
			_, drawn, shown := next(s, flat.Reply{}, flat.Showing{})
			Equal(t, fmt.Sprint(keysOf(drawn)), "[q001_other]")
			result, _, _ := next(s, flat.Reply{"q001_other": "mine"}, shown)
			Equal(t, fmt.Sprint(result.Answers[0].Summary()), c.written)

			if c.instead != "" {
				s, _ = reopened(t, source, flat.Reply{"q001": c.first})
				result, _, _ = next(s, flat.Reply{"q001": c.instead}, flat.Showing{})
				Equal(t, fmt.Sprint(result.Answers[0].Summary()), "[b]")
			}
		})
	}
}

func TestAValueIsKeptUnlessAnAllowedOneCorrectsIt(t *testing.T) {
	for second, want := range map[string]bool{"no that is wrong": true, "?": true, "99": true, "2": false} {
		s, _ := reopened(t, `{"prompt":"Size?","type":"number","max":8,"required":false}`, flat.Reply{"q001": "1,5"})
		result, _, shown := next(s, flat.Reply{"q001": second}, flat.Showing{})
		if result.Status == answer.Pending {
			result, _, _ = next(s, flat.Reply{}, shown)
		}
		Equal(t, strings.Contains(fmt.Sprint(s.Unsent(s.Written(), result)), "1,5"), want)
	}
}

func TestTheWholeDialogRepeatsWhatWasWrongWithAnOrder(t *testing.T) {
	s, drawn := reopened(t, `{"prompt":"Order?","type":"rank","required":false,"options":["a","b","c"]}`, flat.Reply{"q001": "2 1"})
	Contains(t, drawn.Message, "Question 1: The order lacks 3 (c). You typed: 2 1")
	Contains(t, drawn.Schema.Properties["q001"].Description, "Blank skips it")
	Lacks(t, drawn.Message+fmt.Sprint(s.Lines(s.Written())), "note")
}

func TestAnOrderIsShownByTheNumbersThatAreTyped(t *testing.T) {
	const source = `[{"prompt":"Order?","type":"rank","options":["a","b","c"]},{"prompt":"Size?","type":"number"}]`
	s, _ := reopened(t, source, flat.Reply{"q001": "3 2 1", "q002": "1.500"})
	s.SetOffer(0, sheet.Offer{Answer: answer.Answer{Status: answer.Answered, Ranked: []answer.Choice{{Index: 2, Label: "b"}, {Index: 3, Label: "c"}, {Index: 1, Label: "a"}}}})
	drawn, _ := flat.Draw(s, flat.Screen{})
	Contains(t, drawn.Message, "Filled in: [3] c\n[2] b\n[1] a", "Filled in: 1.500 (with decimals, not 1500)")
	Lacks(t, drawn.Message, "1. c", "1. b")
}

func TestAFollowUpBesideItsParentSaysWhenItApplies(t *testing.T) {
	for want, c := range map[string]struct{ kind, is string }{
		"Only if 1 is pg.":               {"radio", `,"is":["pg"]`},
		"Only if 1 includes pg or lite.": {"checkbox", `,"is":["pg","lite"]`},
		"Only if 1 is answered.":         {"radio", ""},
	} {
		s := sheet.New("id", Parse(t, `[{"id":"db","prompt":"DB?","type":"`+c.kind+`","options":["pg","lite"],"default":"pg"},
			{"prompt":"Version?","options":["15","16"],"showIf":{"question":"db"`+c.is+`}}]`), nil)
		drawn, _ := flat.Draw(s, flat.Screen{})
		field := drawn.Schema.Properties["q002"]
		Equal(t, field.Description, want)
		Equal(t, len(drawn.Schema.Required), 0)
		result, _, _ := next(s, flat.Reply{"q002": field.Enum[0]}, flat.Showing{})
		Equal(t, result.Status, answer.Pending)
		Equal(t, s.Page(1).State, answer.Unanswered)
	}
}

func TestTheExampleOfTicksNamesOnlyOptions(t *testing.T) {
	for options, want := range map[string]string{`"a"`: "as in 1.", `"a","b"`: "as in 1 2.", `"a","b","c","d"`: "as in 1 3."} {
		drawn, _ := flat.Draw(sheet.New("id", Parse(t, `{"prompt":"Q?","type":"checkbox","options":[`+options+`]}`), nil), flat.Screen{})
		Contains(t, drawn.Schema.Properties["q001"].Description, want)
	}
}

func TestAClippedHostShowsARanksOptionsUnderItsField(t *testing.T) {
	var labels []string
	for number := range 8 {
		labels = append(labels, fmt.Sprintf("The step that is called %c", 'A'+number))
	}
	rank := `{"prompt":"Order?","type":"rank","options":["` + strings.Join(labels, `","`) + `"]}`
	s := sheet.New("id", Parse(t, "["+rank+","+rank+"]"), nil)
	drawn, _ := flat.Draw(s, flat.Screen{Style: flat.Clipped})
	Equal(t, drawn.Message, "Please answer these questions.")
	reply := flat.Reply{"q001": "12345678", "q002": "87654321"}
	inSight := map[string]string{}
	for key, field := range drawn.Schema.Properties {
		inSight[key[:4]] += ansi.Truncate(field.Title, 46, "") + ansi.Truncate(field.Description, 46, "")
		if field.Enum != nil {
			reply[key] = field.Enum[0]
		}
	}
	Contains(t, inSight["q001"], labels...)
	Contains(t, inSight["q002"], labels...)
	result, _, _ := next(s, reply, flat.Showing{})
	Equal(t, result.Answers[1].Ranked[0].Index, 8)
}
