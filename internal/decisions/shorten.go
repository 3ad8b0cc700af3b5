package decisions

import (
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/text/safe"
)

// This file words an answer for a model that has little room. The choice or the written
// answer, and its source, stay whole. Prompts and notes give way, presenter notes first.

// Sizes in bytes.
const (
	// maxWholeAnswer is the longest answer that is given whole. With its heading it fills a reply.
	maxWholeAnswer = 6800
	// leastOfAName is kept of a prompt or a title however tight the room.
	leastOfAName = 120
	// leastOfAnAnswer is kept of an answer that is over maxWholeAnswer.
	leastOfAnAnswer = 300
	// leastOfANote is the shortest start of a note that is worth giving.
	leastOfANote = 40
	// presenterShare is how many times more room the person's note gets than the asker's.
	presenterShare = 4
	// attachmentBytes is about what the name and the path of an attachment take.
	attachmentBytes = 200
)

const cutMark = " [cut short]"

// clipper cuts texts, and remembers whether it has.
type clipper struct{ hasCut bool }

// clip keeps the start of a text that takes about size bytes once it is made safe and indented.
func (c *clipper) clip(text string, size int) string {
	const deepestIndent = "       "
	isOver := func(length, size int) bool {
		return length > size || len(safe.Continued(text[:length], deepestIndent)) > size
	}
	if !isOver(len(text), size+len(cutMark)) {
		return text
	}
	c.hasCut = true
	kept := sort.Search(min(len(text), size), func(length int) bool { return isOver(length+1, size) })
	return strings.ToValidUTF8(text[:kept], "") + cutMark
}

// note is clip, but gives nothing in place of a start that is too short to read.
func (c *clipper) note(text string, size int) string {
	if size < leastOfANote && text != "" {
		c.hasCut = true
		return ""
	}
	return c.clip(text, size)
}

// draftedAnswer is an answer that is ready to be worded with more or less room.
type draftedAnswer struct {
	answer.Answer
	formID string
	// chosen is the number of chosen or ranked options, if they were too many for a line each and have been joined into one.
	chosen    int
	isTooLong bool
}

func draftAnswer(a answer.Answer, formID string) draftedAnswer {
	drafted := draftedAnswer{Answer: a, formID: formID}
	if drafted.size() > maxWholeAnswer && len(a.Selected) > 0 {
		drafted.chosen = len(a.Selected)
		drafted.Selected = []answer.Choice{joined(a.Selected)}
	}
	if drafted.size() > maxWholeAnswer && len(a.Ranked) > 0 {
		drafted.chosen = len(a.Ranked)
		drafted.Ranked = []answer.Choice{joined(a.Ranked)}
	}
	drafted.isTooLong = drafted.size() > maxWholeAnswer
	return drafted
}

// size is that of the answer's text with no prompt and no notes.
func (d draftedAnswer) size() int {
	bare := answer.Answer{Status: d.Status, Text: d.Text, Other: d.Other, Number: d.Number, Unit: d.Unit, Date: d.Date}
	bare.Selected = withoutNotes(d.Selected)
	bare.Ranked = withoutNotes(d.Ranked)
	return len(bare.String())
}

// joined quotes each label, so that none can pass for two.
func joined(choices []answer.Choice) answer.Choice {
	var labels, notes []string
	for _, c := range choices {
		labels = append(labels, strconv.Quote(c.Label))
		if c.ResponseNote != "" {
			notes = append(notes, fmt.Sprintf("On %q: %q", c.Label, c.ResponseNote))
		}
	}
	return answer.Choice{Label: strings.Join(labels, ", "), Value: "left out", ResponseNote: strings.Join(notes, "\n")}
}

// within words the answer with about share bytes for each note, and for the prompt.
func (d draftedAnswer) within(share int, c *clipper) string {
	c.hasCut = c.hasCut || d.chosen > 0
	a := d.Answer
	a.GivenID = c.clip(a.GivenID, leastOfAName)
	a.Prompt = c.clip(a.Prompt, max(share, leastOfAName))
	a.Note = c.note(a.Note, share)
	a.Selected = c.notesOf(a.Selected, share)
	a.Ranked = c.notesOf(a.Ranked, share)
	a.NotChosen = slices.DeleteFunc(c.notesOf(a.NotChosen, share), func(choice answer.Choice) bool { return choice.ResponseNote == "" })
	for i, choice := range a.NotChosen {
		a.NotChosen[i].Label = c.clip(choice.Label, share)
		a.NotChosen[i].Value = c.clip(choice.Value, share)
	}
	a.Attachments = a.Attachments[:min(len(a.Attachments), 1+share/attachmentBytes)]
	unnamed := ""
	if more := len(d.Attachments) - len(a.Attachments); more > 0 {
		c.hasCut = true
		unnamed = item(fmt.Sprintf("More attachments, not named here: %d.", more))
	}
	if !d.isTooLong {
		return d.words(a) + unnamed
	}
	start := max(share, leastOfAnAnswer)
	a.Text = c.clip(a.Text, start)
	a.Other = c.clip(a.Other, start)
	// A number is never cut, since its start would be another number. Only its unit can be this long.
	a.Unit = c.clip(a.Unit, start)
	count := ""
	switch {
	case len(a.Selected) > 0:
		a.Selected[0].Label = c.clip(a.Selected[0].Label, start)
		count = fmt.Sprintf(" Options chosen: %d.", d.chosen)
	case len(a.Ranked) > 0:
		a.Ranked[0].Label = c.clip(a.Ranked[0].Label, start)
		count = fmt.Sprintf(" Options ranked: %d.", d.chosen)
	}
	const incomplete = "   Incomplete: this answer is too long to give whole.%s Before you rely on it, read all of it with `parley show %s`.\n"
	return d.words(a) + unnamed + fmt.Sprintf(incomplete, count, safe.Line(d.formID))
}

// words is the text of the shortened answer. A rank that was joined into one line must not read as a tie for first place.
func (d draftedAnswer) words(a answer.Answer) string {
	if d.chosen == 0 || len(a.Ranked) == 0 {
		return a.String()
	}
	return strings.Replace(a.String(), "\n   Rank 1: ", "\n   Ranked, first to last: ", 1)
}

func (c *clipper) notesOf(choices []answer.Choice, share int) []answer.Choice {
	choices = slices.Clone(choices)
	for i, choice := range choices {
		choices[i].PresenterNote = c.note(choice.PresenterNote, share/presenterShare)
		choices[i].ResponseNote = c.note(choice.ResponseNote, share)
	}
	return choices
}

// questionLine stands for an answer that is not given here.
func questionLine(a answer.Answer) string {
	return fmt.Sprintf("[%s] %s\n", safe.Line(a.ID), safe.Brief(a.Prompt, leastOfAName))
}

// roomiest returns the text for the largest share with which it is within a limit, or else for no share.
func roomiest(limit int, text func(share int) string) string {
	// With this share, whatever is cut is over the limit on its own.
	plenty := limit * presenterShare
	if whole := text(plenty); len(whole) <= limit {
		return whole
	}
	tooMuch := sort.Search(plenty, func(share int) bool { return len(text(share)) > limit })
	return text(max(0, tooMuch-1))
}
