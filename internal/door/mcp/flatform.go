package mcp

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface/dialog"
	"github.com/parley/parley/internal/text/safe"
)

// An elicitation is one flat form. Some hosts take no arrays and sort fields by
// key, so a checkbox is a boolean for each option and the keys sort in form
// order. No field has a default, which would come back looking like a choice.

const (
	maxFields      = 200
	maxEnumOptions = 500
)

func answerKey(q int) string       { return fmt.Sprintf("q%03d", q+1) }
func tickKey(q, option int) string { return fmt.Sprintf("%s_%03d", answerKey(q), option+1) }
func offerKey(q int) string        { return answerKey(q) + "_earlier" }
func noneKey(q int) string         { return answerKey(q) + "_none" }
func otherKey(q int) string        { return answerKey(q) + "_other" }
func noteKey(q int) string         { return answerKey(q) + "_remark" }

func optionLabels(s *sheet.Sheet, q int) (labels []string) {
	for i := range s.Question(q).Options {
		labels = append(labels, safe.Line(fmt.Sprintf("%d. %s", i+1, dialog.OptionLabel(&s.Question(q).Options[i]))))
	}
	return labels
}

// flatForm returns a nil schema for a form that is too large for a host's dialog.
func flatForm(s *sheet.Sheet) (message string, schema map[string]any) {
	fields := map[string]any{}
	add := func(key, kind, title string) map[string]any {
		field := map[string]any{"type": kind, "title": safe.Line(title)}
		fields[key] = field
		return field
	}
	for q := range s.Len() {
		if len(fields) > maxFields || len(s.Question(q).Options) > maxEnumOptions {
			return "", nil
		}
		name, labels := fmt.Sprintf("%d. %s", q+1, s.Question(q).Label), optionLabels(s, q)
		var first map[string]any
		if s.Several(q) {
			for i, label := range slices.Backward(labels) {
				first = add(tickKey(q, i), "boolean", name+": "+label)
			}
		} else if first = add(answerKey(q), "string", name); labels != nil {
			first["enum"] = labels
		}
		first["description"] = describe(s, q)
		if offer := s.Offer(q); offer != nil {
			add(offerKey(q), "boolean", name+": take your earlier answer")["description"] = safe.Text(dialog.OfferText(offer))
		}
		if s.HasNone(q) {
			add(noneKey(q), "boolean", name+": none of these")
		}
		if s.HasOther(q) {
			add(otherKey(q), "string", name+": other, in your own words")
		}
		add(noteKey(q), "string", name+": a note (optional)")
	}
	message = strings.TrimSpace(s.Form.Title + "\n\n" + s.Form.Description)
	if message == "" {
		message = "Please answer these questions."
	}
	if s.Touched() && s.FirstMissing() >= 0 {
		message = fmt.Sprintf("What you entered is kept. Question %d still needs an answer.\n\n%s", s.FirstMissing()+1, message)
	}
	return safe.Text(message), map[string]any{"type": "object", "properties": fields}
}

func describe(s *sheet.Sheet, q int) string {
	blocks := dialog.Describe(s.Question(q))
	switch {
	case s.State(q) == answer.Answered:
		blocks = append(blocks, "Leave blank to keep:")
		for _, item := range s.Review(q) {
			blocks = append(blocks, item.String())
		}
	case s.CanSkip(q):
		blocks = append(blocks, "(optional)")
	default:
		blocks = append(blocks, "(required)")
	}
	return safe.Text(strings.Join(blocks, "\n"))
}

func hasInput(content map[string]any) bool {
	for _, value := range content {
		if text, _ := value.(string); value == true || strings.TrimSpace(text) != "" {
			return true
		}
	}
	return false
}

// enter puts a reply into the sheet. What is blank leaves the sheet as it was.
func enter(s *sheet.Sheet, content map[string]any) error {
	var problems []error
	for q := range s.Len() {
		problems = append(problems, enterQuestion(s, q, content))
		if s.IsText(q) && s.State(q) == answer.Unanswered && s.CanSkip(q) {
			problems = append(problems, s.Skip(q))
		}
	}
	return errors.Join(problems...)
}

func enterQuestion(s *sheet.Sheet, q int, content map[string]any) error {
	written := func(key string) string {
		if text, _ := content[key].(string); strings.TrimSpace(text) != "" {
			return text
		}
		return ""
	}
	var problems []error
	write := func(kind sheet.Kind, text string) {
		if text != "" {
			problems = append(problems, s.Write(sheet.Slot{Kind: kind, Question: q}, text))
		}
	}
	if content[offerKey(q)] == true { // first, so that anything else entered goes on top
		problems = append(problems, s.TakeOffer(q))
	}
	chosen, other, note := written(answerKey(q)), written(otherKey(q)), written(noteKey(q))
	if s.IsText(q) {
		write(sheet.TextAnswer, chosen)
	} else {
		problems = append(problems, enterChoice(s, q, content, chosen, other != ""))
	}
	if chosen != "" && other != "" { // a radio takes one, and neither may be lost
		other, note = "", strings.TrimSuffix(other+"\n"+note, "\n")
	}
	write(sheet.OtherAnswer, other)
	write(sheet.QuestionNote, note)
	return errors.Join(problems...)
}

func enterChoice(s *sheet.Sheet, q int, content map[string]any, chosen string, wroteOther bool) error {
	var picked []int
	for i, label := range optionLabels(s, q) {
		if label == chosen || content[tickKey(q, i)] == true {
			picked = append(picked, i)
		}
	}
	switch none := content[noneKey(q)] == true; {
	case chosen != "" && picked == nil:
		return sheet.ErrNotOffered
	case picked != nil && none:
		return sheet.Refusal(fmt.Sprintf(`Question %d has both ticks and "none of these".`, q+1))
	case picked != nil || wroteOther:
		return s.PickOnly(q, picked, false)
	case none && !s.NoneChosen(q):
		return s.PickNone(q)
	}
	return nil
}
