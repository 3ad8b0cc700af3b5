package flat

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/text/safe"
)

// A dialog cannot change while it is open. What a reply calls for comes in a further one: the text for
// Other, follow-ups that have opened, answers that are not allowed, and values that had to be interpreted.

// typedRunes is how much of a typed text a further dialog quotes in a sentence.
const typedRunes = 60

const errUnwritten sheet.Refusal = "Other was chosen, but nothing is written for it."

// Showing is what a dialog showed of a sheet.
type Showing struct {
	Stamp string // Stamp is the sheet's [Stamp] at the time, or "" if that is not known.
	// A further dialog has only the Other texts of some questions, and the fields of some questions.
	Others    []int
	Questions []int
}

// IsFurther reports whether the dialog followed another one, as opposed to showing the whole form.
func (shown Showing) IsFurther() bool { return shown.Others != nil || shown.Questions != nil }

// Lack says what keeps a form open whose further dialog got no reply. It quotes nothing that the person typed.
func (shown Showing) Lack() error {
	if shown.Others != nil {
		return errUnwritten
	}
	return sheet.Refusal("Some answers still have to be given or checked.")
}

// asked lists the questions of which the dialog had a field, given that the sheet is as it was then.
func (shown Showing) asked(s *sheet.Sheet) []int {
	if shown.IsFurther() {
		return slices.Concat(shown.Others, shown.Questions)
	}
	return s.Visible()
}

// IsBareEnter reports whether a reply has only what Enter alone gives on a Stepped host: blank texts, and the first entries of lists.
func (r Reply) IsBareEnter(s *sheet.Sheet) bool {
	rest := maps.Clone(r)
	for _, q := range s.Visible() {
		chosen := r.written(answerKey(q))
		if page := s.Page(q); isRadio(page) && (chosen == radioEntries(page)[0].value || chosen == unaskedEntry) {
			delete(rest, answerKey(q))
		}
	}
	return rest.Empty()
}

// Further is the error for a reply that calls for one more dialog, which [Further.Draw] makes.
type Further struct {
	Showing
	reasons []string
}

func (f *Further) Error() string { return f.Lack().Error() }

// furtherFor is nil if a reply calls for no more. It takes the questions that were visible before the reply.
func furtherFor(s *sheet.Sheet, before []int, entries []*entering) *Further {
	f := &Further{}
	for _, e := range entries {
		if e.lacksOther() && e.mistake == nil {
			f.Others = append(f.Others, e.question)
		} else if reason := e.reasonToAskAgain(); reason != "" {
			f.Questions = append(f.Questions, e.question)
			f.reasons = append(f.reasons, fmt.Sprintf("Question %d: %s", e.page().Number, reason))
		}
	}
	opened := slices.DeleteFunc(slices.Clone(s.Visible()), func(q int) bool { return slices.Contains(before, q) })
	if len(opened) > 0 {
		f.Questions = append(f.Questions, opened...)
		f.reasons = append(f.reasons, "Your answers have opened more to answer.")
	}
	switch {
	case f.Others != nil:
		// That text may hide a question that is missing now, so those wait.
		f.reasons = append(f.reasons, "You chose Other. Write your own answer.")
	case f.Questions == nil:
		return nil
	default:
		f.Questions = append(f.Questions, s.Missing()...)
	}
	f.Questions = slices.Compact(slices.Sorted(slices.Values(f.Questions)))
	f.Stamp = Stamp(s)
	return f
}

// reasonToAskAgain is "" unless this reply gave the question something that is not allowed, or had to be interpreted.
func (e *entering) reasonToAskAgain() string {
	page := e.page()
	typed := e.reply.written(answerKey(e.question))
	switch {
	case !e.isFilledIn():
		return ""
	case e.mistake != nil:
		return withTyped(e.mistake, typed)
	case page.Problem != "":
		return page.Problem
	case typed != "" && needsConfirming(page):
		return fmt.Sprintf(`"%s" was read as %s. Leave it blank if that is right.`, safe.Brief(typed, typedRunes), page.Input.Value.Reading)
	}
	return ""
}

// Draw makes the further dialog. It reports false if that would be too large.
func (f *Further) Draw(s *sheet.Sheet, screen Screen) (Dialog, bool) {
	all := newFields(screen.Style)
	for _, q := range f.Others {
		page := s.Page(q)
		all.add(otherKey(q), title(page)).Description = safe.Line(strings.TrimSpace(all.restOfTitle(page) + " " + page.Placeholder))
	}
	if !all.addQuestions(s, f.Questions) || len(all.byKey) > maxFields {
		return Dialog{}, false
	}
	return all.dialog(arrange(s, f.Questions, opening{state: strings.Join(f.reasons, "\n")}, screen, all)), true
}
