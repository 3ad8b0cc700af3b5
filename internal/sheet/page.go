package sheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/text/markdown"
)

// Page is one question as every surface shows it. It is a snapshot, and making
// one costs the same however many options the question has.
type Page struct {
	Question int
	Number   int // Number is its place among the visible questions, from 1. A hidden one has the place that it would take.
	Label    string
	Prompt   string
	Heading  string  // Heading says which question of how many this is.
	Blocks   []Block // Blocks is all there is to read, the prompt included, in order.
	Offer    *Offer  // Offer is an earlier answer, or nil. It is shown after the blocks.

	// Files are shown after the blocks, each under its name. IntroFiles go with the form's description. Choices has those of the options.
	Files, IntroFiles []File
	Attachments       []File // Attachments are what the person has added.

	// Extras are texts in fields that parley does not know. A surface shows [Page.ExtrasRemark], and these on request.
	Extras []answer.Line

	Introduces bool // Introduces says that the form's description belongs on this page.
	// Recap says how the form and this question stand to an earlier round. It is shown before the blocks.
	Recap []answer.Line
	Mark  string // Mark is NewMark, ChangedMark or "".

	// A page has exactly one of these controls.
	Choices *Choices
	Input   *Input

	Placeholder string // Placeholder is the form's hint for the Input or for Other.
	Note        string // Note is the person's note on the question.
	Message     string // Message is one about the question that the person has begun, and not sent.
	State       answer.State
	Source      answer.Source
	CanSkip     bool
	Missing     bool   // Missing says that the question stands in the way of a submit.
	Problem     string // Problem says why what is entered is no answer, and what is allowed. It is safe to print.

	change Change
}

// Block is a piece of Markdown to read. The prompt is the one without a label.
type Block struct {
	Label string
	Text  string
}

// The labels of blocks.
const (
	PromptBlock         = ""
	ContextBlock        = "Context"
	BodyBlock           = "Explanation"
	RecommendationBlock = "Recommendation"
	CaveatsBlock        = "Caveats"
)

// Input is the control of a question whose answer is written.
type Input struct {
	Slot        Slot
	Text        string
	CommitSkips bool   // CommitSkips says that the question is optional and nothing is written or attached.
	Value       *Value // Value is set if the text is one line that is read as a number or a date.
}

// Page returns the view of a question.
func (s *Sheet) Page(q int) Page {
	question := &s.Form.Questions[q]
	number := s.number(q)
	page := Page{
		Question:    q,
		Number:      number,
		Label:       question.Label,
		Prompt:      question.Prompt,
		Heading:     fmt.Sprintf("Question %d of %d", number, len(s.visible)),
		Blocks:      blocksOf(question),
		Offer:       s.offer(q),
		Placeholder: question.Placeholder,
		Note:        s.entries[q].Note,
		Message:     s.entries[q].Message,
		State:       s.state(q),
		Source:      s.source(q),
		CanSkip:     !question.Required,
		Missing:     s.isMissing(q),
	}
	if question.Label == countingLabel(q+1) {
		page.Label = countingLabel(number)
	}
	if page.State == answer.Hidden {
		page.Heading = HiddenHeading
	}
	if problem := s.problem(q); problem != nil {
		page.Problem = problem.Error()
	}
	s.kinds[q].control(&page, s.entries[q])
	s.markChanges(&page)
	page.Extras = s.extrasOn(page)
	s.addFiles(&page)
	return page
}

// countingLabel is the label of a question that came without one.
func countingLabel(number int) string { return fmt.Sprintf("Q%d", number) }

func (s *Sheet) number(q int) int {
	place, _ := slices.BinarySearch(s.visible, q)
	return place + 1
}

func blocksOf(question *form.Question) []Block {
	blocks := []Block{
		{ContextBlock, question.Context},
		{PromptBlock, question.Prompt},
		{BodyBlock, question.Body},
		{RecommendationBlock, question.Recommendation},
		{CaveatsBlock, question.Caveats},
	}
	return slices.DeleteFunc(blocks, func(b Block) bool { return b.Text == "" })
}

// IsRank reports whether the page's Choices are put in order.
func (p Page) IsRank() bool { return p.Choices != nil && p.Choices.Order != nil }

// Value is nil unless the page asks for a number or a date.
func (p Page) Value() *Value {
	if p.Input == nil {
		return nil
	}
	return p.Input.Value
}

// IsInterpreted reports whether the page holds a value that is [Value.Interpreted].
func (p Page) IsInterpreted() bool { return p.Value() != nil && p.Value().Interpreted }

// Remarks say in a few words how the question can be answered. They are safe to print.
func (p Page) Remarks() []string {
	var remarks []string
	switch {
	case p.IsRank():
		remarks = append(remarks, "put in order")
	case p.Choices != nil && p.Choices.Several:
		remarks = append(remarks, "choose "+p.Choices.Limits.String())
	case p.Value() != nil:
		remarks = append(remarks, p.Input.Value.Wanted)
	}
	if p.CanSkip {
		remarks = append(remarks, "optional")
	}
	return remarks
}

// HasOwnLabel reports whether the label says more than the question's number.
func (p Page) HasOwnLabel() bool { return p.Label != countingLabel(p.Number) }

// Review lists what a question will send, and text in its fields and its hidden follow-ups that it will not.
func (s *Sheet) Review(q int) []answer.Line {
	lines := summary(s.answer(q))
	if s.isMissing(q) {
		lines[0].Text = "Needs an answer"
	}
	if s.Shows(q) && s.blocks(q) {
		lines[0].Text = s.problem(q).Error()
		lines = append(lines, s.tickedLines(q)...)
	}
	return slices.Concat(lines, s.lost[q], s.leftLines(q), s.unsentLines(q), s.hiddenLines(q))
}

// unsentLines lists the text in a question's fields that a submit would leave behind.
func (s *Sheet) unsentLines(q int) []answer.Line {
	var lines []answer.Line
	if unsent := s.kinds[q].unsent(s.entries[q]); unsent != "" {
		lines = append(lines, answer.Line{Label: "Written but not sent", Text: unsent, Aside: true})
	}
	if message := s.entries[q].Message; !blank(message) {
		lines = append(lines, answer.Line{Label: LeftMessageLabel, Text: message, Aside: true})
	}
	return lines
}

// SpareLines lists the other versions of a page's texts, each with the name of its field.
func (s *Sheet) SpareLines(page int) []answer.Line {
	var lines []answer.Line
	for _, spare := range s.Spares(page) {
		label := markdown.PlainLabel(s.Caption(spare.Slot)) + SpareRemark
		if spare.Refused {
			label = s.Caption(spare.Slot) + " (not sent)"
		}
		if origin := s.round.originOf(spare); origin != "" {
			label = origin + " (not sent)"
		}
		lines = append(lines, answer.Line{Label: label, Text: spare.Text, Aside: true})
	}
	return lines
}

// Joined puts lines under each other, each with its label. It is not safe to print.
func Joined(lines []answer.Line) string {
	var rows []string
	for _, line := range lines {
		rows = append(rows, line.String())
	}
	return strings.Join(rows, "\n")
}

// summary words an answer for the person, who saw no backticks in the options' labels.
func summary(a answer.Answer) []answer.Line {
	plain := func(choices []answer.Choice) []answer.Choice {
		choices = slices.Clone(choices)
		for i := range choices {
			choices[i].Label = markdown.PlainLabel(choices[i].Label)
		}
		return choices
	}
	a.Selected = plain(a.Selected)
	a.Ranked = plain(a.Ranked)
	a.NotChosen = plain(a.NotChosen)
	return a.Summary()
}
