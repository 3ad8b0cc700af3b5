package wizard_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/surface/wizard"
	"github.com/parley/parley/internal/testkit"
	"github.com/parley/parley/internal/testkit/typists"
	"github.com/parley/parley/internal/tui/keys"
)

const (
	radio    = `{"prompt":"R?","options":["ant",{"label":"bee","recommended":true},{"label":"cat","description":"furry"}]}`
	preset   = `{"prompt":"D?","options":["ant","bee"],"default":"bee"}`
	boxes    = `{"prompt":"C?","type":"checkbox","options":["ant","bee"]}`
	optional = `{"prompt":"C?","type":"checkbox","required":false,"options":["ant","bee"]}`
	text     = `{"prompt":"T?"}`
	anyText  = `{"prompt":"T?","required":false}`
)

func TestKeysGiveTheResult(t *testing.T) {
	for name, c := range map[string]struct{ questions, keys, want string }{
		"one question submits on commit":        {radio, "j enter", "submitted; answered user +bee"},
		"a digit only moves":                    {radio, "3 k enter", "submitted; answered user +bee"},
		"space chooses and stays":               {radio, "space down tab enter", "submitted; answered user +ant"},
		"tab chooses nothing":                   {radio + "," + anyText, "tab tab enter 3 enter enter", "submitted; answered user +cat; unanswered"},
		"r finds the recommended":               {radio, "r enter", "submitted; answered user +bee"},
		"R keeps what was chosen":               {radio + "," + radio, "enter R enter", "submitted; answered user +ant; answered recommended +bee"},
		"a default left alone":                  {preset, "tab enter", "submitted; answered default +bee"},
		"a default confirmed":                   {preset, "enter", "submitted; answered user +bee"},
		"Other replaces a choice":               {preset, "end enter x enter", "submitted; answered user x"},
		"erased Other gives it back":            {preset, "end enter x backspace tab enter", "submitted; answered default +bee"},
		"blank Other is no answer":              {preset, "end enter enter ctrl+c", "cancelled user"},
		"unsent Other stops at review":          {radio, "end enter x esc home enter ctrl+c", "cancelled user"},
		"ticks in option order":                 {boxes, "2 1 3 x enter", "submitted; answered user +ant +bee x"},
		"enter with no tick":                    {optional, "enter ctrl+c", "cancelled user"},
		"none of these":                         {optional, "1 end space enter", "submitted; answered user"},
		"enter on None never sends ticks":       {optional, "1 end enter space enter", "submitted; answered user"},
		"a form note is seen before it is sent": {radio, "tab c x enter tab enter enter", "submitted x; answered user +ant"},
		"skip":                                  {optional, "1 s enter", "submitted; skipped"},
		"a tick after a skip":                   {optional + "," + anyText, "1 s shift+tab 2 enter enter enter", "submitted; answered user +ant +bee; skipped"},
		"an unticked Other stays so":            {boxes, "1 end x esc space enter enter", "submitted; answered user +ant"},
		"required cannot be skipped":            {radio, "s enter", "submitted; answered user +ant"},
		"blank optional text":                   {anyText, "space enter", "submitted; skipped"},
		"blank required text":                   {text, "enter s enter", "submitted; answered user s"},
		"text survives tab and esc":             {text, "a esc enter b tab enter", "submitted; answered user ab"},
		"notes":                                 {radio, "n 1 enter j N 2 esc c 3 enter space tab c 4 enter enter", "submitted 4; answered user +bee2 -ant1 3"},
		"filter on the description":             {radio, "/ f r y enter enter", "submitted; answered user +cat"},
		"filter with no match":                  {radio, "/ z z enter esc enter", "submitted; answered user +ant"},
		"filter ticks":                          {boxes, "/ b enter enter", "submitted; answered user +bee"},
		"change from the review":                {radio + "," + radio, "enter enter 1 enter 3 enter enter", "submitted; answered user +cat; answered user +ant"},
		"send back needs a message":             {radio + "," + text, "enter tab b enter x enter", "returned x; answered user +ant; unanswered"},
		"a cut note comes back as the message":  {radio, "tab c x ctrl+u esc b ctrl+y enter", "returned x; unanswered"},
		"a paste is never a command":            {radio, "'2\n' enter esc enter", "submitted; answered user +ant"},
		"esc cancels an untouched form":         {preset, "esc", "cancelled user"},
		"esc asks first":                        {radio, "space esc enter esc esc esc y", "cancelled user"},
		"esc closes help":                       {radio, "? 2 esc enter", "submitted; answered user +ant"},
	} {
		t.Run(name, func(t *testing.T) {
			p := open(t, "["+c.questions+"]", wizard.Options{})
			for key := range strings.SplitSeq(c.keys, " ") {
				if p.Done() {
					t.Fatalf("ended before %q: %s", key, typists.Brief(p.Result()))
				}
				p.press(key)
			}
			if got := typists.Brief(p.Result()); got != c.want {
				t.Errorf("got %q, want %q\n%s", got, c.want, p.text())
			}
		})
	}
}

func TestReviewSaysWhatIsMissingAndUnsent(t *testing.T) {
	p := open(t, "["+radio+","+text+"]", wizard.Options{})
	testkit.Contains(t, p.press("end enter 'mine' esc home enter tab"), "Written but not sent: mine", "Needs an answer")
	testkit.Contains(t, p.press("enter"), "Question 2 is required")
}

func TestReviewOptionHoldsBackOneQuestion(t *testing.T) {
	p := open(t, radio, wizard.Options{})
	p.sheet.AlwaysReview = true
	testkit.Contains(t, p.press("enter"), "[Review]")
}

func TestTooLongAnAnswerKeepsWhatWasThere(t *testing.T) {
	p := open(t, text, wizard.Options{})
	testkit.Contains(t, p.press("a '"+strings.Repeat("x", form.MaxAnswerBytes)+"'"), "1 MiB")
	p.press("enter")
	if p.Result().Answers[0].Text != "a" {
		t.Error(typists.Brief(p.Result()))
	}
}

func TestClicksOnlyFocus(t *testing.T) {
	p := open(t, radio, wizard.Options{})
	clickOn := func(word string) {
		for y, row := range strings.Split(p.text(), "\n") {
			if x := strings.Index(row, word); x >= 0 {
				click := keys.Event{Name: keys.Click, X: len([]rune(row[:x])), Y: y}
				p.Update(click)
				p.Update(click)
				return
			}
		}
		t.Fatalf("no %q in\n%s", word, p.text())
	}
	clickOn("furry")
	testkit.Contains(t, p.text(), "❯ 3 ○ cat")
	p.press("space")
	clickOn("Review")
	clickOn("Submit")
	if p.Done() {
		t.Error("a click submitted")
	}
}

func TestGuardWaitsForAQuietKeyboard(t *testing.T) {
	p, start := open(t, radio, wizard.Options{}), time.Now()
	p.Guard(start)
	for _, ms := range []time.Duration{10, 300, 690, 1080} {
		p.Update(keys.Event{Name: "enter", At: start.Add(ms * time.Millisecond)})
		if p.Done() {
			t.Fatalf("a key at %d ms answered", ms)
		}
	}
	p.Update(keys.Event{Name: "enter", At: start.Add(1500 * time.Millisecond)})
	if !p.Done() {
		t.Error("a key after the pause was ignored")
	}
}

// Each word is unique, so a word that is never drawn is text out of reach.
func TestEveryWordCanBeRead(t *testing.T) {
	var words []string
	prose := func(count int, separator string) string {
		start := len(words)
		for range count {
			words = append(words, fmt.Sprintf("w%dx", len(words)))
		}
		return strings.Join(words[start:], separator)
	}
	option := func() string {
		return fmt.Sprintf(`{"label":%q,"description":%q,"details":%q,"preview":%q,"note":%q}`,
			prose(15, " "), prose(90, " "), prose(80, " "), prose(60, "\n"), prose(20, " "))
	}
	source := fmt.Sprintf(`{"title":%q,"description":%q,"questions":[{"label":%q,"context":%q,"prompt":%q,"body":%q,
		"recommendation":%q,"caveats":%q,"placeholder":%q,"options":[%s,%s]}]}`,
		prose(30, " "), prose(40, " "), prose(12, " "), prose(90, " "), prose(220, " "), prose(30, "\n- "),
		prose(30, " "), prose(30, " "), prose(30, " "), option(), option())
	for _, size := range [][2]int{{40, 10}, {41, 16}, {80, 24}, {90, 10}, {120, 40}} {
		p := open(t, source, wizard.Options{Origin: "billing-api"})
		p.width, p.height = size[0], size[1]
		var seen strings.Builder
		for range 2 {
			for before, now := "", p.text(); now != before; before, now = now, p.press("pgdown") {
				seen.WriteString(now)
			}
			p.press("down")
		}
		for _, word := range words {
			if !strings.Contains(seen.String(), word) {
				t.Fatalf("at %v, %s is never shown", size, word)
			}
		}
	}
}

func TestPromptShowsDespiteLongContext(t *testing.T) {
	p := open(t, `{"context":"`+strings.Repeat(`line\n`, 50)+`","prompt":"Ship it?","options":["yes"]}`, wizard.Options{})
	testkit.Contains(t, p.text(), "Context", "Ship it?", "more below (pgdn)", "❯ 1 ○ yes")
}
