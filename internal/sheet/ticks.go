package sheet

import (
	"fmt"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/text/markdown"
)

// TickLimits say how many ticks a checkbox takes. Other counts as one, and 0 is no limit.
type TickLimits struct{ Min, Max int }

func tickLimitsOf(question *form.Question) TickLimits {
	// A checked form has whole numbers here, or nothing, which reads as 0.
	least, _ := question.Min.Int64()
	most, _ := question.Max.Int64()
	return TickLimits{int(least), int(most)}
}

// String says how many, in words that can follow "choose".
func (l TickLimits) String() string {
	switch {
	case l.Min == 0 && l.Max == 0:
		return "any"
	case l.Min == l.Max:
		return fmt.Sprintf("exactly %d", l.Min)
	case l.Min == 0:
		return fmt.Sprintf("at most %d", l.Max)
	case l.Max == 0:
		return fmt.Sprintf("at least %d", l.Min)
	}
	return fmt.Sprintf("%d to %d", l.Min, l.Max)
}

// tickedLines names the options that are ticked in a question whose ticks are no answer, and so are not sent.
func (s *Sheet) tickedLines(q int) []answer.Line {
	var labels []string
	for _, option := range s.entries[q].Picked {
		labels = append(labels, markdown.PlainLabel(s.Form.Questions[q].Options[option].Label))
	}
	if labels == nil {
		return nil
	}
	return []answer.Line{{Label: "Ticked but not sent", Text: strings.Join(labels, ", "), Aside: true}}
}

// problem is nil without ticks, since that is only a question that has no answer yet.
func (l TickLimits) problem(ticks int) error {
	tooFew := ticks > 0 && ticks < l.Min
	tooMany := l.Max > 0 && ticks > l.Max
	if !tooFew && !tooMany {
		return nil
	}
	return Refusal(fmt.Sprintf("Choose %s. You have ticked %d.", l, ticks))
}
