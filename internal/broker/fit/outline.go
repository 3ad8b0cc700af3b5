package fit

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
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
	for q, number := range sheet.Numbers(result.Answers) {
		taken.shorten(&result.Answers[q], questionName(result.Answers[q], number))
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
func questionName(a answer.Answer, number int) string {
	if a.Status == answer.Hidden {
		return "Hidden question [" + safe.Line(a.ID) + "]"
	}
	return fmt.Sprintf("Question %d", number)
}

func optionName(question string, c answer.Choice) string {
	return fmt.Sprintf("%s, option %d", question, c.Index)
}

// takeNumber is take for a number, which is given whole or not at all. Its start would be another number.
func (t *takenOut) takeNumber(question string, number json.Number) json.Number {
	if len(number) <= shortBytes {
		return number
	}
	t.passages = append(t.passages, passage{Text: store.Text{Content: string(number)}, heading: question + ", number", isValue: true})
	return seeBelow
}

// shorten takes the long texts out of the answer to the question with a name.
func (t *takenOut) shorten(a *answer.Answer, name string) {
	a.GivenID = t.takeRest(name+", id as sent", a.GivenID)
	a.Prompt = t.takeRest(name+", prompt", a.Prompt)
	a.Selected = t.shortChoices(a.Selected, name, "")
	a.Ranked = t.shortChoices(a.Ranked, name, "")
	a.Number = t.takeNumber(name, a.Number)
	a.Unit = t.takeRest(name+", unit", a.Unit)
	a.Other = t.take(name+", Other", a.Other)
	a.Text = t.take(name+", text", a.Text)
	a.NotChosen = t.shortChoices(a.NotChosen, name, notChosen)
	a.Note = t.take(name+", note", a.Note)
}

// notChosen keeps the text of an option that was not picked from passing for the choice.
const notChosen = " (not chosen)"

func (t *takenOut) shortChoices(choices []answer.Choice, question, remark string) []answer.Choice {
	var shortened []answer.Choice
	for _, c := range choices {
		name := optionName(question, c) + remark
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
