package fit

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/text/safe"
)

const (
	// shortBytes is the size up to which a text of one line stays in the list of answers.
	shortBytes = 200
	// startRunes is how much of a long title, prompt or label stays there.
	startRunes = 80
	// seeBelow stands in the list for a text that follows it.
	seeBelow = "[see below]"
)

// outline lists the answers in the words of [answer.Result.Text], with the long texts taken out.
func outline(result answer.Result) (list string, long []passage) {
	taken := takenOut{longest: shortBytes}
	result.Note = taken.takeFormNote(result)
	result.Answers = slices.Clone(result.Answers)
	for q := range result.Answers {
		taken.shorten(&result.Answers[q], q)
	}
	result.Warnings = slices.Clone(result.Warnings)
	for i, warning := range result.Warnings {
		result.Warnings[i].Path = safe.Brief(warning.Path, shortBytes)
		result.Warnings[i].Message = safe.Brief(warning.Message, shortBytes)
	}
	result.Notices = nil
	result.Ended = time.Time{}
	_, list, _ = strings.Cut(result.Text(), "\n") // The first line is the headline.
	return list, taken.passages
}

func isWithin(text string, size int) bool {
	return len(text) <= size && !strings.ContainsAny(text, "\r\n") && len(safe.Text(text)) <= size
}

// takenOut collects the texts that are too long for the list of answers.
type takenOut struct {
	passages []passage
	// longest is the size up to which a text stays in the list.
	longest int
}

// take returns what stands for a text in the list: the text itself, unless it is long.
func (t *takenOut) take(heading, text string) string {
	if isWithin(text, t.longest) {
		return text
	}
	t.passages = append(t.passages, passage{Text: store.Text{Content: text}, heading: heading})
	return seeBelow
}

// takeRest is take for a text of the asker's, who will know it by its start.
func (t *takenOut) takeRest(heading, text string) string {
	if t.take(heading, text) == text {
		return text
	}
	return safe.Brief(text, startRunes) + " " + seeBelow
}

func (t *takenOut) takeFormNote(result answer.Result) string {
	if result.Status == answer.Returned {
		return t.take("The message with which the form was sent back", result.Note)
	}
	return t.take("The note on the form", result.Note)
}

// questionName starts the heading of a question's texts.
func questionName(q int) string { return fmt.Sprintf("Question %d", q+1) }

func optionName(q int, c answer.Choice) string {
	return fmt.Sprintf("%s, option %d", questionName(q), c.Index)
}

// shorten takes the long texts out of the answer to question q.
func (t *takenOut) shorten(a *answer.Answer, q int) {
	name := questionName(q)
	a.GivenID = t.takeRest(name+", id as sent", a.GivenID)
	a.Prompt = t.takeRest(name+", prompt", a.Prompt)
	a.Selected = t.shortChoices(a.Selected, q, "")
	a.Other = t.take(name+", Other", a.Other)
	a.Text = t.take(name+", text", a.Text)
	a.NotChosen = t.shortChoices(a.NotChosen, q, notChosen)
	a.Note = t.take(name+", note", a.Note)
}

// notChosen keeps the text of an option that was not picked from passing for the choice.
const notChosen = " (not chosen)"

func (t *takenOut) shortChoices(choices []answer.Choice, q int, remark string) []answer.Choice {
	var shortened []answer.Choice
	for _, c := range choices {
		name := optionName(q, c) + remark
		short := c
		short.Label = t.takeRest(name+", label", c.Label)
		short.Value = short.Label
		if c.Value != c.Label {
			short.Value = t.takeRest(name+", value", c.Value)
		}
		if short.Label != c.Label || short.Value != c.Value {
			// Two long options may well start alike.
			short.Label = fmt.Sprintf("option %d, %s", c.Index, short.Label)
		}
		short.PresenterNote = t.take(name+", presenter note", c.PresenterNote)
		short.ResponseNote = t.take(name+", response note", c.ResponseNote)
		shortened = append(shortened, short)
	}
	return shortened
}
