package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface/dialog"
	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/text/safe"
)

// This file words each question of a report, with its answer.

// promptRunes is how much of a prompt names the question that a follow-up depends on.
const promptRunes = 80

// questionParts numbers the questions by the answers that it shows. The sheet cannot say which
// were asked: a submitted form has no draft, and a follow-up outlasts a forgotten answer that led to it.
func (r Report) questionParts(shown Draft, label string) []string {
	answers := shown.Answers
	hasAnswers := len(answers) == len(r.Form.Questions)
	if !hasAnswers {
		answers = r.sheet.SoFar().Answers
	}
	numbers := sheet.Numbers(answers)
	count := slices.Max(numbers)
	var parts []string
	for q, number := range numbers {
		page := r.sheet.Page(q)
		if number == 0 {
			page.Heading = "Not asked"
			parts = append(parts, r.describe(page), r.hiddenText(q))
			continue
		}
		page.Heading = fmt.Sprintf("Question %d of %d", number, count)
		parts = append(parts, r.describe(page))
		if hasAnswers {
			parts = append(parts, label+":\n"+dialog.Indented(r.answerLines(page, answers[q])))
		}
	}
	return parts
}

// answerLines adds why what the draft holds is no answer.
func (r Report) answerLines(page sheet.Page, a answer.Answer) []answer.Line {
	lines := AnswerLines(a)
	if r.Draft == nil || a.Status != answer.Unanswered || page.Problem == "" {
		return lines
	}
	if page.Choices != nil {
		for _, row := range page.Choices.Chosen() {
			if row < len(page.Choices.Options) {
				lines = append(lines, answer.Line{Label: "Ticked", Text: page.Choices.Options[row].Label})
			}
		}
	} else {
		lines = append(lines, answer.Line{Label: "Typed", Text: page.Input.Text})
	}
	return append(lines, answer.Line{Text: page.Problem})
}

// hiddenText is what the draft keeps for a hidden question, or "".
func (r Report) hiddenText(q int) string {
	if r.Draft == nil {
		return ""
	}
	at := slices.IndexFunc(r.Draft.Hidden, func(a answer.Answer) bool { return a.ID == r.Form.Questions[q].ID })
	if at < 0 {
		return ""
	}
	return "Kept in the draft, and not sent:\n" + dialog.Indented(AnswerLines(r.Draft.Hidden[at]))
}

func (r Report) describe(page sheet.Page) string {
	question := r.Form.Questions[page.Question]
	lines := []string{dialog.Heading(page), r.conditionText(question.ShowIf)}
	for _, line := range page.Recap {
		lines = append(lines, line.String())
	}
	lines = append(lines, dialog.Describe(page)...)
	lines = append(lines, wantedText(page))
	if page.Choices != nil {
		for i, option := range page.Choices.Options {
			lines = append(lines, fmt.Sprintf("  %d) %s", i+1, dialog.OptionLabel(option)))
		}
	}
	lines = append(lines, advisedText(page))
	if page.Placeholder != "" {
		lines = append(lines, "Hint: "+page.Placeholder)
	}
	lines = append(lines, extrasText(question.Extras))
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

// conditionText is "" for a question that is always asked.
func (r Report) conditionText(condition *form.Condition) string {
	if condition == nil {
		return ""
	}
	at := slices.IndexFunc(r.Form.Questions, func(q form.Question) bool { return q.ID == condition.Question })
	if at < 0 {
		return ""
	}
	parent := r.Form.Questions[at]
	var labels []string
	for _, option := range parent.Options {
		if slices.Contains(condition.Is, option.Value) {
			labels = append(labels, option.Label)
		}
	}
	text := fmt.Sprintf(`Asked only if "%s" is answered`, safe.Brief(markdown.Plain(parent.Prompt), promptRunes))
	if labels != nil {
		text += " with " + strings.Join(labels, " or ")
	}
	return text + "."
}

// wantedText says what a rank, a number, a date or a checkbox with limits takes. It is "" for any other question.
func wantedText(page sheet.Page) string {
	isPlainText := page.Input != nil && page.Input.Value == nil
	isPlainList := page.Choices != nil && page.Choices.Order == nil && page.Choices.Limits == sheet.TickLimits{}
	if isPlainText || isPlainList {
		return ""
	}
	return "(" + strings.Join(page.Remarks(), "; ") + ")"
}

func advisedText(page sheet.Page) string {
	if page.Choices == nil || page.Choices.AdvisedOrder == nil {
		return ""
	}
	var labels []string
	for _, option := range page.Choices.AdvisedOrder {
		labels = append(labels, page.Choices.Options[option].Label)
	}
	return "Recommended order: " + strings.Join(labels, ", ")
}

func extrasText(extras []form.Extra) string {
	if len(extras) == 0 {
		return ""
	}
	var lines []answer.Line
	for _, extra := range extras {
		lines = append(lines, answer.Line{Label: extra.Name, Text: extra.Text})
	}
	return "In fields that parley does not know:\n" + dialog.Indented(lines)
}
