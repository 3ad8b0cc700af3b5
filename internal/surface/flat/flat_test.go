package flat_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface/flat"
	"github.com/parley/parley/internal/testkit/typists"

	. "github.com/parley/parley/internal/testkit"
)

func TestASecondRoundKeepsWhatTheFirstEntered(t *testing.T) {
	const (
		boxes          = `{"prompt":"Q?","type":"checkbox","required":false,"options":["a","b"]}`
		preset         = `{"prompt":"Q?","type":"checkbox","options":["a","b"],"default":["a"]}`
		required       = `{"prompt":"Q?","type":"checkbox","options":["a","b"]}`
		optionalPreset = `{"prompt":"Q?","type":"checkbox","required":false,"options":["a","b"],"default":["a"]}`
		radio          = `{"prompt":"Q?","options":["a","b"]}`
	)
	type reply = flat.Reply
	for name, c := range map[string]struct {
		question      string
		first, second reply
		want          string
	}{
		"a tick keeps Other":                {boxes, reply{"q001_other": "mine"}, reply{"q001_002": true}, "[b Other: mine]"},
		"Other keeps the ticks":             {boxes, reply{"q001_001": true}, reply{"q001_other": "mine"}, "[a Other: mine]"},
		"new ticks replace the old":         {boxes, reply{"q001_001": true}, reply{"q001_001": false, "q001_002": true}, "[b]"},
		"a blank round keeps all":           {boxes, reply{"q001_001": true, "q001_other": "mine"}, reply{"q001_other": ""}, "[a Other: mine]"},
		"Other does not adopt a default":    {preset, reply{}, reply{"q001_other": "mine"}, "[Other: mine]"},
		"none moves Other to the note":      {boxes, reply{"q001_other": "mine"}, reply{"q001_none": true}, "[None of these Note: mine]"},
		"a choice moves Other to the note":  {radio, reply{"q001_other": "mine", "q001_remark": "why"}, reply{"q001": "2. b"}, "[b Note: mine\nwhy]"},
		"Other replaces a radio's choice":   {radio, reply{"q001": "2. b"}, reply{"q001_other": "mine"}, "[Other: mine]"},
		"none and Other drop a default":     {optionalPreset, reply{"q001_none": true, "q001_other": "mine"}, reply{}, "[Other: mine]"},
		"none gives up ticks for Other":     {required, reply{"q001_001": true}, reply{"q001_none": true, "q001_other": "mine"}, "[Other: mine]"},
		"a contradiction adopts no default": {optionalPreset, reply{"q001_none": true, "q001_002": true, "q001_other": "mine"}, reply{}, "[b Other: mine]"},
	} {
		t.Run(name, func(t *testing.T) {
			s := sheet.New("id", Parse(t, "["+c.question+`,{"prompt":"Why?"}]`), nil)
			result, err := flat.Submit(s, c.first, flat.Showing{})
			if err == nil || result.Status != answer.Pending {
				t.Fatalf("the first round ended the form: %+v", result)
			}
			c.second["q002"] = "because"
			result, err = flat.Submit(s, c.second, flat.Showing{})
			Must(t, err)
			Equal(t, fmt.Sprint(result.Answers[0].Summary()), c.want)
			Equal(t, fmt.Sprint(s.Review(0)), c.want)
		})
	}
}

func TestAReplyOutsideTheOptionsChoosesNothing(t *testing.T) {
	s := sheet.New("id", Parse(t, `{"prompt":"Q?","options":["a","b"],"default":"a"}`), nil)
	result, err := flat.Submit(s, flat.Reply{"q001": "c"}, flat.Showing{})
	Is(t, err, sheet.ErrNotOffered)
	Equal(t, result.Status, answer.Pending)
}

func TestTicksBesideNoneAreShownAgainBeforeTheyAreSent(t *testing.T) {
	s := sheet.New("id", Parse(t, `{"prompt":"Q?","type":"checkbox","required":false,"options":["a","b"]}`), nil)
	_, further, _ := next(s, flat.Reply{"q001_none": true, "q001_002": true}, flat.Showing{})
	Contains(t, further.Message, sheet.ErrNoneAndMore.Error())
	again, _ := flat.Draw(s, flat.Screen{})
	Contains(t, again.Message, "look it over", "Filled in: b", "New ticks replace")
}

func TestOtherAloneReplacesEarlierTicks(t *testing.T) {
	s := sheet.New("id", Parse(t, `[{"prompt":"Q?","type":"checkbox","options":["a"]},{"prompt":"Why?"}]`), nil)
	_, _ = flat.Submit(s, flat.Reply{"q001": "1"}, flat.Showing{})
	_, _ = flat.Submit(s, flat.Reply{"q001": "2", "q002": "because"}, flat.Showing{})
	result, err := flat.Submit(s, flat.Reply{"q001_other": "mine"}, flat.Showing{Others: []int{0}})
	Must(t, err)
	Equal(t, fmt.Sprint(result.Answers[0].Summary()), "[Other: mine]")
}

func TestOtherWithoutATextSendsNothingInItsPlace(t *testing.T) {
	const other = "Other (you write it next)"
	for kind, chosen := range map[string]any{"radio": other, "checkbox": []any{other}} {
		s := sheet.New("id", Parse(t, `{"prompt":"Q?","type":"`+kind+`","required":false,"options":["a"],"default":"a"}`), nil)
		_, err := flat.Submit(s, flat.Reply{"q001": chosen}, flat.Showing{})
		unwritten, _ := errors.AsType[*flat.Further](err)
		shown := unwritten.Showing
		result, _ := flat.Submit(s, flat.Reply{"q001_other": " "}, shown)
		Equal(t, result.Status, answer.Pending)
		result, err = flat.Submit(s, flat.Reply{"q001_other": "mine"}, shown)
		Must(t, err)
		Equal(t, fmt.Sprint(result.Answers[0].Summary()), "[Other: mine]")
	}
}

func TestTypedTicksAreReadOrRefusedWhole(t *testing.T) {
	for typed, want := range map[string]string{
		"1 4":               "[ant cat]",
		" ４，１ ":             "[ant cat]",
		"Cat, 1":            "[ant cat]",
		"80":                "[80]",
		"[3] [2]":           "[3 workers 80]",
		"3":                 "3 could mean [3] or [2]",
		"1 and maybe 4":     "Type only numbers from 1 to 5",
		"1, but not 4 ever": "Type only numbers from 1 to 5",
		"1-4":               "Type only numbers from 1 to 5",
		"1 9":               "Type only numbers from 1 to 5",
	} {
		s := sheet.New("id", Parse(t, `{"prompt":"Q?","type":"checkbox","options":["ant","3 workers","80","cat"]}`), nil)
		result, further, shown := next(s, flat.Reply{"q001": typed}, flat.Showing{})
		if result.Status == answer.Submitted {
			Equal(t, fmt.Sprint(s.Review(0)), want)
			continue
		}
		Equal(t, shown.IsFurther(), true)
		Contains(t, further.Message, want)
		Equal(t, len(s.Page(0).Choices.Chosen()), 0)
		again, _ := flat.Draw(s, flat.Screen{})
		Contains(t, again.Message, want, "Typed, but not accepted (not sent): "+typed)
	}
}

func TestARadiosOtherEntriesAreNoChoice(t *testing.T) {
	for entry, want := range map[string]string{
		"Keep the answer that is filled in": "[a (default, left as filled in)]",
		"Skip this question":                "[Skipped]",
		"Take your earlier answer":          "[b]",
	} {
		s := sheet.New("id", Parse(t, `{"prompt":"Q?","required":false,"options":["a","b"],"default":"a"}`), nil)
		s.SetOffer(0, sheet.Offer{Answer: answer.Answer{Status: answer.Answered, Selected: []answer.Choice{{Index: 2}}}})
		drawn, _ := flat.Draw(s, flat.Screen{})
		Contains(t, fmt.Sprint(drawn.Schema.Properties["q001"].Enum), "[Keep", entry)
		result, err := flat.Submit(s, flat.Reply{"q001": entry, "remark": "mind this"}, flat.Showing{})
		Must(t, err)
		Equal(t, fmt.Sprint(result.Answers[0].Summary())+result.Note, want+"mind this")
	}
}

func TestEachStyleHasAFieldForEachQuestionAndAllTheText(t *testing.T) {
	long := strings.Repeat("word ", 200)
	source := `{"title":"Queue","questions":[{"prompt":"Which broker?","context":"` + long + `CONTEXT\nmore","options":[{"label":"a","details":"DETAILS"}]},
		{"prompt":"Any?","type":"checkbox","options":[{"label":"b","description":"` + long + `DESCRIPTION"}]},{"prompt":"Why?"}]}`
	for _, style := range []flat.Style{flat.Plain, flat.Clipped, flat.Stepped} {
		drawn, _ := flat.Draw(sheet.New("id", Parse(t, source), nil), flat.Screen{Style: style, ReadAll: "READ ALL"})
		Equal(t, len(drawn.Schema.Properties), 4)
		Equal(t, drawn.Schema.Properties["q001"].Title, "1. Which broker?")
		Equal(t, strings.HasPrefix(drawn.Message, "READ ALL"), style != flat.Plain)
		text := drawn.Message
		for _, field := range drawn.Schema.Properties {
			text += field.Description
			Equal(t, field.Type == "array" && style != flat.Clipped, false)
			Equal(t, strings.Contains(field.Description, "\n") && style != flat.Stepped, false)
		}
		Contains(t, text, "CONTEXT", "DETAILS", "DESCRIPTION")
	}
}

func TestAFormThatIsTooLargeGetsNoDialog(t *testing.T) {
	numbers := func(count int) string {
		var quoted []string
		for number := range count {
			quoted = append(quoted, fmt.Sprintf(`"n%d"`, number))
		}
		return strings.Join(quoted, ",")
	}
	for source, want := range map[string]bool{
		`{"prompt":"Q?","type":"checkbox","options":[` + numbers(500) + `]}`: false,
		`{"prompt":"Q?","options":[` + numbers(500) + `]}`:                   true,
		`{"questions":[` + numbers(199) + `]}`:                               true,
		`{"questions":[` + numbers(200) + `]}`:                               false,
	} {
		_, fits := flat.Draw(sheet.New("id", Parse(t, source), nil), flat.Screen{})
		Equal(t, fits, want)
	}
}

// Whatever the rounds hold, an option that is reported as the person's was ticked by them.
func TestNoRoundsMakeADefaultThePersonsChoice(t *testing.T) {
	fields := []string{"q001_002", "q001_none", "q001_other"}
	replyOf := func(bits int) flat.Reply {
		reply := flat.Reply{}
		for i, key := range fields {
			reply[key] = bits&(1<<i) != 0
		}
		if reply["q001_other"] == true {
			reply["q001_other"] = "mine"
		}
		return reply
	}
	for _, required := range []bool{true, false} {
		source := fmt.Sprintf(`[{"prompt":"Q?","type":"checkbox","required":%v,"options":["a","b"],"default":["a"]},{"prompt":"Why?"}]`, required)
		for rounds := range 1 << 9 {
			s := sheet.New("id", Parse(t, source), nil)
			for _, bits := range []int{rounds & 7, rounds >> 3 & 7, rounds >> 6} {
				_, _ = flat.Submit(s, replyOf(bits), flat.Showing{})
				page := s.Page(0)
				if page.Choices.Row(0).Chosen && page.Source != answer.FromDefault {
					t.Fatalf("rounds %03o give %v", rounds, s.Review(0))
				}
			}
		}
	}
}

func TestAReplyDoesNotSendWhatTheDialogNeverShowed(t *testing.T) {
	offerAt := func(s *sheet.Sheet, text string, when int64) {
		s.SetOffer(0, sheet.Offer{Answer: answer.Answer{Status: answer.Answered, Text: text}, When: time.Unix(when, 0)})
	}
	for name, change := range map[string]func(*sheet.Sheet){
		"a text from elsewhere":  func(s *sheet.Sheet) { Write(t, s, "unseen") },
		"a newer earlier answer": func(s *sheet.Sheet) { offerAt(s, "unseen", 2) },
	} {
		t.Run(name, func(t *testing.T) {
			s := sheet.New("id", Parse(t, `{"prompt":"T?","required":false}`), nil)
			offerAt(s, "seen", 1)
			seen := flat.Stamp(s)
			change(s)
			result, err := flat.Submit(s, flat.Reply{"q001_earlier": true, "q001_remark": "mine"}, flat.Showing{Stamp: seen})
			Is(t, err, sheet.ErrChanged)
			Equal(t, result.Status, answer.Pending)
			Equal(t, s.Page(0).Note, "mine")
		})
	}
}

func TestAFieldStartsWithWhatItNeedsSaid(t *testing.T) {
	options := `"options":[` + typists.Numbered(20) + `]`
	s := sheet.New("id", Parse(t, `[{"prompt":"A?","default":"billing"},{"prompt":"B?",`+options+`},{"prompt":"C?","type":"checkbox",`+options+`}]`), nil)
	drawn, _ := flat.Draw(s, flat.Screen{Style: flat.Stepped})
	for key, want := range map[string]string{"q001": "Blank keeps: billing", "q002": "Choose with the arrows", "q003": "numbers (1 to 21)"} {
		first, _, _ := strings.Cut(drawn.Schema.Properties[key].Description, "\n")
		Contains(t, first, want)
	}
}
