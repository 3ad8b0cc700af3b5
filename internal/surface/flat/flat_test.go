package flat_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface/flat"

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
			result, err := flat.Submit(s, c.first, "")
			if err == nil || result.Status != answer.Pending {
				t.Fatalf("the first round ended the form: %+v", result)
			}
			c.second["q002"] = "because"
			result, err = flat.Submit(s, c.second, "")
			Must(t, err)
			Equal(t, fmt.Sprint(result.Answers[0].Summary()), c.want)
			Equal(t, fmt.Sprint(s.Review(0)), c.want)
		})
	}
}

func TestAReplyOutsideTheOptionsChoosesNothing(t *testing.T) {
	s := sheet.New("id", Parse(t, `{"prompt":"Q?","options":["a","b"],"default":"a"}`), nil)
	result, err := flat.Submit(s, flat.Reply{"q001": "c"}, "")
	Is(t, err, sheet.ErrNotOffered)
	Equal(t, result.Status, answer.Pending)
}

func TestTicksBesideNoneAreShownAgainBeforeTheyAreSent(t *testing.T) {
	s := sheet.New("id", Parse(t, `{"prompt":"Q?","type":"checkbox","required":false,"options":["a","b"]}`), nil)
	_, err := flat.Submit(s, flat.Reply{"q001_none": true, "q001_002": true}, "")
	Is(t, err, sheet.ErrNoneAndMore)
	again, _ := flat.Draw(s)
	Contains(t, again.Message+again.Schema.Properties["q001_001"].Description, "look it over", "keep:\nb", "New ticks replace")
}

func TestARequiredCheckboxOffersNoneOnceItHasTicks(t *testing.T) {
	s := sheet.New("id", Parse(t, `[{"prompt":"Q?","type":"checkbox","options":["a"]},{"prompt":"Why?"}]`), nil)
	for _, offered := range []bool{false, true} {
		dialog, _ := flat.Draw(s)
		Equal(t, dialog.Schema.Properties["q001_none"] != nil, offered)
		_, _ = flat.Submit(s, flat.Reply{"q001_001": true}, "")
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
				_, _ = flat.Submit(s, replyOf(bits), "")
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
			result, err := flat.Submit(s, flat.Reply{"q001_earlier": true, "q001_remark": "mine"}, seen)
			Is(t, err, sheet.ErrChanged)
			Equal(t, result.Status, answer.Pending)
			Equal(t, s.Page(0).Note, "mine")
		})
	}
}
