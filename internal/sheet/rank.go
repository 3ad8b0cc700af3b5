package sheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/text/safe"
)

func init() {
	kinds[form.Rank] = func(question *form.Question) kind {
		r := rank{list: list{question: question, several: true, ordered: true}}
		r.advised = r.orderOf(question.RecommendedOrder)
		r.start = r.orderOf(question.Default)
		if r.start == nil {
			r.start = r.optionsWhere(func(*form.Option) bool { return true })
		}
		return r
	}
}

// rank is a question whose options are put in order. Its entry holds no order
// until the person moves an option or commits, so the one at the start is no answer.
type rank struct {
	list
	start   []int
	advised []int
}

// orderOf is nil unless the values name every option once.
func (r rank) orderOf(values []string) []int {
	places := placesOf(r.question.Options)
	var order []int
	for _, value := range values {
		option, found := places[value]
		if !found {
			return nil
		}
		order = append(order, option)
	}
	if !r.isWhole(order) {
		return nil
	}
	return order
}

func (r rank) isWhole(order []int) bool {
	for place, option := range slices.Sorted(slices.Values(order)) {
		if option != place {
			return false
		}
	}
	return len(order) == len(r.question.Options)
}

// order is the one that shows.
func (r rank) order(e Entry) []int {
	if len(e.Picked) == 0 {
		return r.start
	}
	return e.Picked
}

func (rank) initial() Entry { return Entry{} }

func (r rank) fits(e Entry) bool {
	order := r.order(e)
	e.Picked = nil
	return r.isWhole(order) && r.list.fits(e)
}

func (r rank) control(page *Page, e Entry) {
	r.list.control(page, e)
	page.Choices.Several = false
	page.Choices.Order = r.order(e)
	page.Choices.AdvisedOrder = r.advised
}

func (r rank) apply(e *Entry, action Action) (effect, error) {
	switch action.Op {
	case Move:
		return stay, r.move(e, action.Row, action.To)
	case Set:
		return stay, r.set(e, action.Rows)
	case Enter, Commit:
		return settle, r.set(e, r.order(*e))
	case AcceptRecommended:
		if r.advised == nil {
			return stay, ErrNotOffered
		}
		e.Picked = r.advised
		e.Source = answer.FromRecommended
		return stay, nil
	}
	return r.list.apply(e, action)
}

func (r rank) set(e *Entry, order []int) error {
	if !r.isWhole(order) {
		return ErrWholeOrder
	}
	e.own()
	e.Picked = slices.Clone(order)
	return nil
}

// move does not count as a touch if the option is in that place already.
func (r rank) move(e *Entry, option, to int) error {
	order := slices.Clone(r.order(*e))
	from := slices.Index(order, option)
	switch {
	case from < 0, to < 0, to >= len(order):
		return ErrNotOffered
	case from == to:
		return nil
	}
	order = slices.Delete(order, from, from+1)
	return r.set(e, slices.Insert(order, to, option))
}

func (r rank) fill(a *answer.Answer, e Entry) {
	if a.Status != answer.Answered {
		r.list.fill(a, e) // Notes on options are reported in any state.
		return
	}
	for _, option := range e.Picked {
		a.Ranked = append(a.Ranked, r.choice(e, option))
	}
}

func (r rank) script(values []string, _ bool) (Entry, error) {
	if blank(strings.Join(values, "")) {
		return Entry{}, errBlank
	}
	places := placesOf(r.question.Options)
	given := map[string]bool{}
	for _, value := range values {
		if _, found := places[value]; !found {
			return Entry{}, fmt.Errorf("%q is no option's value", safe.Brief(value, 60))
		}
		if given[value] {
			return Entry{}, fmt.Errorf("%q is in the order twice", safe.Brief(value, 60))
		}
		given[value] = true
	}
	for _, option := range r.question.Options {
		if !given[option.Value] {
			return Entry{}, fmt.Errorf("the order lacks %q; list every option's value, first to last", safe.Brief(option.Value, 60))
		}
	}
	return Entry{Picked: r.orderOf(values)}, nil
}
