package sheet

import (
	"fmt"
	"slices"

	"github.com/parley/parley/answer"
)

// extrasOn lists the texts in a question's unknown fields. Those of the whole form go with its description.
func (s *Sheet) extrasOn(page Page) []answer.Line {
	extras := s.Form.Questions[page.Question].Extras
	if page.Introduces {
		extras = slices.Concat(s.Form.Extras, extras)
	}
	var lines []answer.Line
	for _, extra := range extras {
		lines = append(lines, answer.Line{Label: extra.Name, Text: extra.Text})
	}
	return lines
}

// ExtrasRemark says that a page has Extras, or is "" if it has none. The surface adds how to see them.
func (p Page) ExtrasRemark() string {
	switch len(p.Extras) {
	case 0:
		return ""
	case 1:
		return "The form has more text, in a field that parley does not know."
	}
	return fmt.Sprintf("The form has more text, in %d fields that parley does not know.", len(p.Extras))
}
