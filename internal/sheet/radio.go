package sheet

import (
	"strings"

	"github.com/parley/parley/form"
)

func init() {
	kinds[form.Radio] = func(question *form.Question) kind { return radio{list{question: question}} }
}

// radio is a question with one choice. A written Other takes the place of that choice.
type radio struct{ list }

func (r radio) fits(e Entry) bool { return len(e.Picked) <= 1 && r.list.fits(e) }

func (r radio) apply(e *Entry, action Action) (effect, error) {
	switch action.Op {
	case Tick:
		return r.choose(e, action.Row)
	case Set:
		if len(action.Rows) != 1 {
			return stay, ErrNotOffered
		}
		return r.choose(e, action.Rows[0])
	case Enter:
		if r.role(action.Row) == OtherRow {
			return askForOther, nil
		}
		_, err := r.choose(e, action.Row)
		return settle, err
	case AcceptRecommended:
		// With several marks there is no one recommendation to accept.
		if len(r.recommended()) > 1 {
			return stay, ErrNotOffered
		}
	}
	return r.list.apply(e, action)
}

func (r radio) choose(e *Entry, row int) (effect, error) {
	switch r.role(row) {
	case OptionRow:
		e.own()
		e.Picked = []int{row}
		e.OtherOn = false
		return stay, nil
	case OtherRow:
		return r.tickOther(e), nil
	}
	return stay, ErrNotOffered
}

func (r radio) script(values []string, _ bool) (Entry, error) {
	if len(values) > 1 && !blank(strings.Join(values, "")) {
		return Entry{}, errOneAnswer
	}
	return r.withValues(values)
}
