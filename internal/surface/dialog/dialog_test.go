package dialog_test

import (
	"fmt"
	"slices"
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
	radio = `{"prompt":"R?","options":["ant","bee"]}`
	boxes = `{"prompt":"C?","type":"checkbox","required":false,"options":["ant","bee"]}`
	text  = `{"prompt":"T?"}`
)

// play answers each prompt with the next reply, and returns the result and all that was shown.
func play(t *testing.T, open *live.Form, multiselect bool, replies ...string) (result answer.Result, shown string) {
	asker := func(p dialog.Prompt) (dialog.Reply, error) {
		shown += fmt.Sprintln(p)
		if len(replies) == 0 {
			return dialog.Reply{}, dialog.ErrCancelled
		}
		reply := replies[0]
		replies = replies[1:]
		if p.Kind == dialog.Input {
			return dialog.Reply{Text: reply}, nil
		}
		for _, key := range strings.Fields(reply) {
			if !slices.ContainsFunc(p.Rows, func(row dialog.Row) bool { return row.Key == key }) {
				t.Fatalf("no row %q in:\n%s", key, shown)
			}
		}
		return dialog.Reply{Keys: strings.Fields(reply)}, nil
	}
	result, err := dialog.Run(open, asker, dialog.Options{Via: answer.ViaDialog, Multiselect: multiselect})
	Must(t, err)
	Equal(t, len(replies), 0)
	return result, shown
}

func TestRepliesGiveTheResult(t *testing.T) {
	for name, c := range map[string]struct {
		questions   string
		multiselect bool
		replies     string
		want, told  string
	}{
		"one question submits":        {radio, false, "2", "Selected: bee", "Question 1 of 1"},
		"Other asks for its text":     {radio, false, "other||other|wasp", "Other: wasp", "Write your answer first"},
		"ticks one at a time":         {boxes, false, "done|2|1|2|other|wasp|done", "value: ant)\n   Other: wasp", "Nothing is chosen"},
		"a blank Other ticks nothing": {boxes, false, "other||1|done", "Selected: ant", "Write your answer first"},
		"none of these":               {boxes, false, "1|none", "None of these", "[x] ant"},
		"a note goes with ticks":      {boxes, true, "2 other note|wasp|question|why", "value: bee)\n   Other: wasp\n   Note: why", "What is the note on?"},
		"none goes with nothing":      {boxes, true, "1 none|none", "None of these", "does not go together"},
		"no ticks is a skip":          {boxes, true, "", "Skipped", "(choose any) (optional)"},
		"a kept text is a default":    {`{"prompt":"T?","default":"x"}`, true, "", "Text: x\n   Source: default", "keep: x"},
		"kept ticks are a default":    {`{"prompt":"C?","type":"checkbox","options":["a"],"default":["a"]}`, true, "keep", "Source: default", "[default]"},
		"back and change":             {radio + "," + radio, false, "1|back|2|1|2|back|submit", "1. [q1] R?\n   Selected: bee", "ant [chosen]"},
		"a note is erased":            {radio, false, "note|1|gone|note|1|-|note|2|kept|1", "value: ant)\n   Not chosen: bee", "keep: gone"},
		"sending back":                {radio + "," + text, false, "1|x|return||return|why?", "Their message: why?", "Write a message"},
		"closing a prompt cancels":    {radio + "," + text, false, "1", "The user cancelled", "T?"},
	} {
		t.Run(name, func(t *testing.T) {
			request := store.NewRequest(store.Body{Form: Parse(t, "["+c.questions+"]")}, store.Origin{})
			result, shown := play(t, live.Open(nil, request, nil), c.multiselect, strings.Split(c.replies, "|")...)
			Contains(t, result.Text(), c.want)
			Contains(t, shown, c.told)
		})
	}
}

func TestAChangeElsewhereIsShownBeforeItIsSent(t *testing.T) {
	st := NewStore(t)
	request := Keep(t, st, radio)
	open := live.Open(st, request, make(chan struct{}, 1))
	defer open.Close()
	var prompts []dialog.Prompt
	result, err := dialog.Run(open, func(p dialog.Prompt) (dialog.Reply, error) {
		prompts = append(prompts, p)
		_, err := st.Edit(request, func(s *sheet.Sheet) error {
			_, err := s.Do(sheet.Action{Op: sheet.Write, Slot: sheet.Slot{Kind: sheet.QuestionNote}, Text: "from elsewhere"})
			return err
		})
		return dialog.Reply{Keys: []string{p.Rows[0].Key}}, err
	}, dialog.Options{})
	Must(t, err)
	Equal(t, len(prompts), 2)
	Contains(t, prompts[1].Problem+prompts[1].Text, sheet.ErrChanged.Error(), "from elsewhere")
	Contains(t, result.Text(), "Selected: ant", "Note: from elsewhere")
}
