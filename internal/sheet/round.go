package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/parley/parley/answer"
)

// Round is what a form that is asked again says of its earlier round. The answers
// that were carried over are in the draft. Its JSON is a stored format.
type Round struct {
	Changes     []Change `json:"changes,omitempty"` // Changes are in form order.
	Removed     int      `json:"removed,omitempty"`
	Reordered   bool     `json:"reordered,omitempty"`
	Retitled    bool     `json:"retitled,omitempty"`
	Redescribed bool     `json:"redescribed,omitempty"`

	// Message is what the person sent the form back with.
	Message   string `json:"message,omitempty"`
	About     int    `json:"about,omitempty"`     // About is the message's question, counted from 1, or 0 for none.
	AboutGone string `json:"aboutGone,omitempty"` // AboutGone is the prompt of that question, if it was removed.

	Origins []Origin   `json:"origins,omitempty"`
	Left    []LeftFile `json:"left,omitempty"`
}

// Origin says where a spare text was written, when the form no longer has that field.
type Origin struct {
	Slot Slot   `json:"slot"` // Slot is where the text is kept now.
	Text uint64 `json:"text"` // Text is a hash, so that only the draft holds the text.
	From string `json:"from"`
}

// originOf is "" for a text that was written where it is.
func (r *Round) originOf(w Writing) string {
	for _, origin := range r.Origins {
		if origin.Slot == w.Slot && origin.Text == hashOf(w.Text) {
			return origin.From
		}
	}
	return ""
}

// The marks of a question.
const (
	NewMark     = "new"
	ChangedMark = "changed"
)

// SetRound makes the sheet a later round. It ignores one that does not fit the form.
func (s *Sheet) SetRound(round Round) {
	hasNoQuestion := func(change Change) bool { return !s.hasQuestion(change.Question) }
	if !slices.ContainsFunc(round.Changes, hasNoQuestion) && round.About >= 0 && round.About <= len(s.entries) {
		s.round = round
	}
}

// Revised reports whether the form is an earlier one that has come back with changes.
func (s *Sheet) Revised() bool {
	r := &s.round
	return r.Changes != nil || r.Removed > 0 || r.Reordered || r.Retitled || r.Redescribed
}

func (r *Round) find(q int) (index int, found bool) {
	return slices.BinarySearchFunc(r.Changes, q, func(change Change, q int) int { return cmp.Compare(change.Question, q) })
}

// changeOf is the zero value for a question that is as it was.
func (r *Round) changeOf(q int) Change {
	if index, found := r.find(q); found {
		return r.Changes[index]
	}
	return Change{}
}

// addEarlier adds a change from the round before to that of the same question.
func (r *Round) addEarlier(old Change) {
	index, found := r.find(old.Question)
	if !found {
		r.Changes = slices.Insert(r.Changes, index, old)
		return
	}
	change := &r.Changes[index]
	change.New = old.New
	change.Fate = cmp.Or(change.Fate, old.Fate)
	change.Before = cmp.Or(change.Before, old.Before)
	for _, part := range old.Parts {
		if !change.has(part) {
			change.Parts = append(change.Parts, part)
		}
	}
}

// opening is the question at which a form opens. A script cannot see where that is, so it gets the first.
func (s *Sheet) opening() int {
	first := slices.IndexFunc(s.round.Changes, func(change Change) bool { return s.Shows(change.Question) })
	switch {
	case s.Scripted:
	case first >= 0:
		return s.round.Changes[first].Question
	case s.round.About > 0 && s.Shows(s.round.About-1):
		return s.round.About - 1
	}
	return s.visible[0]
}

// markChanges adds to a page all that tells it from the earlier round.
func (s *Sheet) markChanges(page *Page) {
	q := page.Question
	change := s.round.changeOf(q)
	opens := q == s.opening()
	page.Introduces = page.Number == 1 || opens && (s.round.Redescribed || s.round.Retitled)
	if opens && s.Revised() {
		page.Recap = append(page.Recap, s.RoundLine())
	}
	if s.round.Message != "" && (opens || q == s.round.About-1) {
		page.Recap = append(page.Recap, answer.Line{Label: s.messageLabel(q), Text: s.round.Message, Aside: true})
	}
	switch {
	case change.New:
		page.Mark = NewMark
	case change.Parts != nil:
		page.Mark = ChangedMark
		page.Recap = append(page.Recap, change.line())
		page.change = change
		if page.Choices != nil {
			page.Choices.changed = change.Options
		}
	}
}

// HasChanged reports whether a labelled block reads differently than in the earlier round.
func (p Page) HasChanged(block Block) bool { return p.change.has(strings.ToLower(block.Label)) }

// LabelOf is a block's label, with its mark if it has changed.
func (p Page) LabelOf(block Block) string {
	if p.HasChanged(block) {
		return block.Label + " (" + ChangedMark + ")"
	}
	return block.Label
}

func (s *Sheet) messageLabel(q int) string {
	switch about := s.round.About - 1; {
	case about == q:
		return "You wrote about this question"
	case about >= 0 && !s.Shows(about):
		return "You wrote about " + hiddenName(s.Form.Questions[about].Prompt)
	case about >= 0:
		return fmt.Sprintf("You wrote about question %d", s.number(about))
	case s.round.AboutGone != "":
		return fmt.Sprintf(`You wrote about the earlier "%s"`, s.round.AboutGone)
	}
	return "You sent the form back with"
}

func (c Change) line() answer.Line {
	text := strings.Join(c.Parts, ", ") + "."
	switch {
	case c.Fate == Kept:
		text += " Your answer was kept."
	case c.Before != "":
		text += " Your answer was not kept. You had chosen " + c.Before + "."
	case c.Fate == Dropped:
		text += " Your answer was not kept."
	}
	return answer.Line{Label: "Changed here", Text: text}
}

// RoundLine says that the form is asked again, and what has changed. It is for a form that is [Sheet.Revised].
func (s *Sheet) RoundLine() answer.Line {
	added := 0
	for _, change := range s.round.Changes {
		if change.New {
			added++
		}
	}
	var facts []string
	note := func(holds bool, fact string) {
		if holds {
			facts = append(facts, fact)
		}
	}
	changed := len(s.round.Changes) - added
	note(changed > 0, questions(changed)+" changed")
	note(added > 0, questions(added)+" added")
	note(s.round.Removed > 0, questions(s.round.Removed)+" removed")
	note(s.round.Reordered, "a new order")
	note(s.round.Retitled, "a new title")
	note(s.round.Redescribed, "a new description")
	return answer.Line{Label: "Asked again", Text: strings.Join(facts, ", ") + ". The rest is as you left it."}
}

func questions(count int) string {
	if count == 1 {
		return "1 question"
	}
	return fmt.Sprintf("%d questions", count)
}
