package sheet_test

import (
	"fmt"
	"testing"

	"github.com/parley/parley/internal/sheet"

	. "github.com/parley/parley/internal/testkit"
)

func over(seen, text string) sheet.Action {
	action := write(sheet.TextAnswer, text)
	action.Over = &seen
	return action
}

func late(action sheet.Action) sheet.Action {
	action.Late = true
	return action
}

func swap(text string) sheet.Action {
	return sheet.Action{Op: sheet.Swap, Slot: sheet.Slot{Kind: sheet.TextAnswer}, Text: text}
}

func TestBothVersionsOfATextAreKept(t *testing.T) {
	type do = []sheet.Action
	for name, c := range map[string]struct {
		actions do
		want    string // This is the field's text, and then the spares.
		submits bool
	}{
		"an edit of what was seen":     {do{over("theirs", "mine")}, "[mine]", true},
		"a text over an unseen one":    {do{over("", "mine")}, "[mine theirs]", false},
		"a late text stands back":      {do{late(over("", "mine"))}, "[theirs mine]", false},
		"a late text grows":            {do{late(over("", "mine")), late(over("mine", "my own"))}, "[theirs my own]", false},
		"typing on takes the field":    {do{late(over("", "mine")), over("mine", "mine!")}, "[mine! theirs]", false},
		"a text that is sent twice":    {do{over("", "theirs too"), late(over("", "theirs"))}, "[theirs too]", true},
		"an unseen text is not erased": {do{over("x", "")}, "[theirs]", false},
		"a swap settles it":            {do{over("", "mine"), swap("theirs")}, "[theirs mine]", true},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSheet(t, text)
			for _, action := range append(do{write(sheet.TextAnswer, "theirs")}, c.actions...) {
				_, err := s.Do(action)
				Must(t, err)
			}
			var texts []string
			for _, w := range s.Written() {
				texts = append(texts, w.Text)
			}
			Equal(t, fmt.Sprint(texts), c.want)
			Equal(t, s.SubmitsOnCommit(s.Start()), c.submits)
		})
	}
}

func TestUnsentIsWhatTheResultDoesNotHoldInTheSamePlace(t *testing.T) {
	s := newSheet(t, `{"label":"DB","prompt":"Keep **`+"`users`"+`**?","options":["ant"]}`, prefill)
	for _, action := range []sheet.Action{write(sheet.OtherAnswer, "approved"), write(sheet.OptionNote, "ant"), write(sheet.FormNote, "ok")} {
		_, err := s.Do(action)
		Must(t, err)
	}
	result, err := sheet.New("id", s.Form, nil).Script([]byte(`{"q1":"not approved","q2":"ok"}`))
	Must(t, err)
	Equal(t, fmt.Sprint(s.Lines(s.Unsent(s.Written(), result))),
		"[1. DB: Keep users? (Your own answer): approved 1. DB: Keep users? (Your note on ant): ant Your note on the form: ok]")
	Equal(t, len(s.Unsent(s.Written(), Submitted(t, s))), 0)
}

func TestAcceptingSaysWhichDefaultsItPassedOver(t *testing.T) {
	const against = `{"prompt":"D?","options":["ant","bee (Recommended)"],"default":"ant"}`
	const agreeing = `{"prompt":"D?","options":["ant",{"label":"bee","recommended":true}],"default":"bee"}`
	for questions, want := range map[string]string{
		against:                "Nothing was accepted. Question 1 keeps its default, which is not what is recommended.",
		radio + "," + against:  "Accepted the recommendation for 1 of 2 questions. Question 2 keeps its default, which is not what is recommended.",
		radio + "," + agreeing: "Accepted the recommendation for 1 of 2 questions.",
	} {
		step, err := newSheet(t, questions).Do(op(sheet.AcceptRecommended))
		Must(t, err)
		Equal(t, step.Notice, want)
	}
}
