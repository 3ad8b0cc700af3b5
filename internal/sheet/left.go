package sheet

import (
	"fmt"
	"slices"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/text/safe"
)

// This file tells the person of the attachments that a new round has not taken over.

// LeftFile is an attachment that has stayed with an earlier round. Its JSON is a stored format.
type LeftFile struct {
	ID       string `json:"id"`
	Question int    `json:"question,omitempty"` // Question is where it is mentioned, counted from 1, or 0 if its question is gone.
	From     string `json:"from"`               // From is the prompt of the question that it was attached to.
	Text     string `json:"text"`               // Text has its name and the path of its copy.
}

// noteLeftFiles keeps the notes of a round that the person may never have seen, too.
func (c *carrier) noteLeftFiles(result answer.Result) {
	var left []LeftFile
	if result.Status != answer.Returned {
		left = slices.Clone(c.from.round.Left)
	}
	for old, entry := range c.entered.Entries {
		for _, file := range c.from.filesOf(entry.Attachments) {
			file.Name = safe.Line(file.Name)
			left = append(left, LeftFile{ID: file.ID, Question: old + 1, From: c.earlierPrompt(old), Text: file.Line("").Text})
		}
	}
	for _, file := range left {
		old := file.Question - 1
		file.Question = 0
		if c.from.hasQuestion(old) {
			file.Question = c.places[old] + 1
		}
		if file.Question == 0 || indexOfCopy(c.to.entries[file.Question-1].Attachments, file.ID) < 0 {
			c.round.Left = append(c.round.Left, file)
		}
	}
}

// leftLines mentions each such file on its question, or where the form opens, until it is attached again.
func (s *Sheet) leftLines(q int) []answer.Line {
	var lines []answer.Line
	for _, file := range s.round.Left {
		isHere := file.Question == q+1 || q == s.opening() && (file.Question == 0 || !s.Shows(file.Question-1))
		if isHere && indexOfCopy(s.entries[q].Attachments, file.ID) < 0 {
			label := fmt.Sprintf(`No longer attached, from the earlier "%s"`, file.From)
			lines = append(lines, answer.Line{Label: label, Text: file.Text, Aside: true})
		}
	}
	return lines
}

// WithoutFiles is a round that no longer mentions some attachments, which it knows by the ids of their copies.
func (r Round) WithoutFiles(goes func(id string) bool) Round {
	r.Left = slices.DeleteFunc(slices.Clone(r.Left), func(file LeftFile) bool { return goes(file.ID) })
	return r
}
