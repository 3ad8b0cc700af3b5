package sheet

import (
	"slices"

	"github.com/parley/parley/form"
)

func init() {
	kinds[form.Checkbox] = func(question *form.Question) kind {
		limits := tickLimitsOf(question)
		hasNone := !question.Required && limits.Min == 0
		return checkbox{list{question: question, several: true, hasNone: hasNone}, limits}
	}
}

// checkbox is a question with several choices. An optional one that needs no
// tick also has the row "None of these", which is an answer where a skip is not.
type checkbox struct {
	list
	limits TickLimits
}

// problem lets the person pass a limit on the way to their answer. Only a commit or a submit is refused.
func (c checkbox) problem(e Entry) error {
	ticks := len(e.Picked)
	if e.otherChosen() {
		ticks++
	}
	return c.limits.problem(ticks)
}

func (c checkbox) unsent(e Entry) string {
	if c.problem(e) != nil {
		return unlessBlank(e.Other)
	}
	return c.list.unsent(e)
}

func (c checkbox) control(page *Page, e Entry) {
	c.list.control(page, e)
	page.Choices.Limits = c.limits
}

func (c checkbox) apply(e *Entry, action Action) (effect, error) {
	switch action.Op {
	case Tick:
		return c.tick(e, action.Row, action.On)
	case Set:
		return c.set(e, action.Rows)
	case TickAll:
		return stay, c.tickAll(e, action.Rows, action.On)
	case Enter:
		return c.enter(e, action.Row)
	}
	return c.list.apply(e, action)
}

func (c checkbox) tick(e *Entry, row int, on bool) (effect, error) {
	role := c.role(row)
	switch {
	case role == noRow:
		return stay, ErrNotOffered
	case on == c.chosen(*e, row):
		e.Skipped = e.Skipped && !on
		return stay, nil
	case role == OtherRow && on:
		return c.tickOther(e), nil
	case role == OtherRow:
		e.Skipped = false
		e.OtherOn = false
	case role == NoneRow:
		e.own()
		e.clearChoice()
		e.None = on
	default:
		e.own()
		e.None = false
		e.Picked = toggled(e.Picked, row)
	}
	return stay, nil
}

// tickAll leaves Other as it is. With nil for options it takes every one.
func (c checkbox) tickAll(e *Entry, options []int, on bool) error {
	ticked := make([]bool, len(c.question.Options))
	for _, option := range e.Picked {
		ticked[option] = true
	}
	if options == nil {
		options = c.optionsWhere(func(*form.Option) bool { return true })
	}
	for _, option := range options {
		if c.role(option) != OptionRow {
			return ErrNotOffered
		}
		ticked[option] = on
	}
	e.own()
	e.None = e.None && !on
	e.Picked = nil
	for option, isTicked := range ticked {
		if isTicked {
			e.Picked = append(e.Picked, option)
		}
	}
	return nil
}

// toggled returns a sorted copy of picked, with the option added or taken out.
func toggled(picked []int, option int) []int {
	at, found := slices.BinarySearch(picked, option)
	if found {
		return slices.Delete(slices.Clone(picked), at, at+1)
	}
	return slices.Insert(slices.Clone(picked), at, option)
}

func (c checkbox) set(e *Entry, rows []int) (effect, error) {
	rows = slices.Compact(slices.Sorted(slices.Values(rows)))
	e.own()
	e.clearChoice()
	for _, row := range rows {
		switch c.role(row) {
		case OptionRow:
			e.Picked = append(e.Picked, row)
		case OtherRow:
			e.OtherOn = true
		case NoneRow:
			e.None = true
		default:
			return stay, ErrNotOffered
		}
	}
	switch {
	case e.None && len(rows) > 1:
		return stay, ErrNoneAndMore
	case e.OtherOn && blank(e.Other):
		e.OtherOn = false
		return askForOther, nil
	}
	return stay, nil
}

// enter commits the ticks as they stand. On "None of these" it never unticks
// them, because the person may only have moved past the end of the list. On an
// Other that the person has unticked it opens no field, where Enter would tick it again.
func (c checkbox) enter(e *Entry, row int) (effect, error) {
	role := c.role(row)
	switch {
	case role == noRow:
		return stay, ErrNotOffered
	case role == OtherRow && c.enterOpensOther(*e):
		return askForOther, nil
	case role == NoneRow && !c.chosen(*e, row):
		if len(c.chosenRows(*e)) > 0 {
			return stay, ErrTicked
		}
		_, err := c.set(e, []int{row})
		return settle, err
	}
	return c.commit(e)
}

func (c checkbox) script(values []string, listed bool) (Entry, error) {
	if listed && len(values) == 0 && c.hasNone {
		return Entry{None: true}, nil
	}
	return c.withValues(values)
}
