package sheet

import (
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/text/safe"
)

func init() {
	kinds[form.Text] = func(question *form.Question) kind { return text{question} }
}

// text is a question that is answered in the person's own words.
type text struct{ question *form.Question }

func (t text) initial() Entry {
	if len(t.question.Default) == 0 {
		return Entry{}
	}
	return Entry{Text: safe.Newlines(t.question.Default[0]), Source: answer.FromDefault}
}

func (text) fits(e Entry) bool {
	return len(e.Picked) == 0 && len(e.OptionNotes) == 0 && !e.OtherOn && !e.None
}

// answered takes an attachment alone for an answer, but not for a number or a date.
func (t text) answered(e Entry) bool {
	return !blank(e.Text) || len(e.Attachments) > 0 && t.question.Type == form.Text
}

func (text) problem(Entry) error { return nil }

func (text) unsent(e Entry) string {
	if e.Skipped && e.Source != answer.FromDefault {
		return unlessBlank(e.Text)
	}
	return ""
}

func (t text) control(page *Page, e Entry) {
	page.Input = &Input{
		Slot:        Slot{Kind: TextAnswer, Question: page.Question},
		Text:        e.Text,
		CommitSkips: page.CanSkip && !t.answered(e),
	}
}

func (t text) apply(e *Entry, action Action) (effect, error) {
	switch {
	case action.Op == Write && action.Slot.Kind == TextAnswer:
		if action.Text != e.Text {
			e.own()
			e.Text = action.Text
		}
		return stay, nil
	case action.Op == Commit, action.Op == EnterField && action.Slot.Kind == TextAnswer:
		if !t.answered(*e) {
			return stay, errBlank
		}
		e.own()
		return settle, nil
	}
	return stay, ErrNotOffered
}

func (text) fill(a *answer.Answer, e Entry) {
	if a.Status == answer.Answered {
		a.Text = unlessBlank(e.Text)
	}
}

func (text) restore(a answer.Answer) Entry { return Entry{Text: a.Text} }

func (text) script(values []string, _ bool) (Entry, error) {
	switch {
	case blank(strings.Join(values, "")):
		return Entry{}, errBlank
	case len(values) > 1:
		return Entry{}, errOneAnswer
	}
	written, err := checkedText(values[0])
	return Entry{Text: written}, err
}
