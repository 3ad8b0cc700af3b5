package sheet

import (
	"maps"
	"slices"
	"strings"

	"github.com/parley/parley/answer"
)

// Item is one line of a review.
type Item struct {
	Label string `json:"label,omitempty"` // what Text is; empty for the answer itself
	Text  string `json:"text"`
	Aside bool   `json:"aside,omitempty"` // a note or a remark, not an answer
}

var sourceRemarks = map[answer.Source]string{
	answer.FromDefault:     "default, left as filled in",
	answer.FromRecommended: "accepted recommendation",
	answer.FromScript:      "given by a script",
}

// Review lists what a question will send, and what it will not, in the words
// that every surface uses.
func (s *Sheet) Review(q int) []Item {
	items := Summary(s.Answer(q))
	if s.Missing(q) {
		items[0].Text = "Needs an answer"
	}
	if unsent := s.Unsent(q); unsent != "" {
		items = append(items, Item{"Written but not sent", unsent, true})
	}
	return items
}

// Summary lists an answer for a person to read. It is never empty.
func Summary(a answer.Answer) []Item {
	var items []Item
	add := func(label, text string, aside bool) {
		if text != "" {
			items = append(items, Item{label, text, aside})
		}
	}
	for _, c := range a.Selected {
		add("", c.Label, false)
		add("Presenter note", c.PresenterNote, true)
		add("Your note", c.ResponseNote, true)
	}
	add("Other", a.Other, false)
	add("", a.Text, false)
	switch {
	case a.Status == answer.Skipped:
		add("", "Skipped", true)
	case a.Status != answer.Answered:
		add("", "Not answered", true)
	case len(items) == 0:
		add("", "None of these", false)
	}
	if remark := sourceRemarks[a.Source]; remark != "" {
		add("", "("+remark+")", true)
	}
	for _, c := range a.NotChosen {
		add("Note on "+c.Label+" (not chosen)", c.ResponseNote, true)
	}
	add("Note", a.Note, true)
	return items
}

// String is the item on one line, not yet made safe for a terminal.
func (i Item) String() string {
	if i.Label == "" {
		return i.Text
	}
	return i.Label + ": " + i.Text
}

// WrittenBesides lists the texts that the person wrote here and a result does not hold.
func (s *Sheet) WrittenBesides(result answer.Result) (left []string) {
	held := result.Note
	for _, a := range result.Answers {
		for _, item := range Summary(a) {
			held += "\x00" + item.Text
		}
	}
	written := []string{s.note}
	for q, e := range s.entries {
		if e.Text != s.initial.Entries[q].Text {
			written = append(written, e.Text)
		}
		written = append(append(written, e.Other, e.Note), slices.Collect(maps.Values(e.OptionNotes))...)
	}
	for _, text := range written {
		if !blank(text) && !strings.Contains(held, text) {
			left = append(left, text)
		}
	}
	return left
}
