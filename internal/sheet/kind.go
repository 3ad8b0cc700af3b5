package sheet

import (
	"errors"
	"slices"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
)

// kind holds the rules of one question type, for one question. Each type has a
// file of its own, which adds it to kinds.
type kind interface {
	// initial is the entry before the person has done anything.
	initial() Entry
	// fits reports whether an entry from a stored draft is one that this question could have.
	fits(Entry) bool
	// answered reports whether an entry that is not skipped holds an answer.
	answered(Entry) bool
	// problem is a [Refusal] if the entry holds something that the question does not allow. That is no answer.
	problem(Entry) error
	// unsent is written text that the entry keeps, but that its answer does not hold.
	unsent(Entry) string
	// control puts the question's one control on its page.
	control(page *Page, entry Entry)
	// apply changes the entry by an action. After an error the entry is thrown away.
	apply(*Entry, Action) (effect, error)
	// fill writes what the entry holds into an answer whose status is already set.
	fill(*answer.Answer, Entry)
	// restore is the reverse of fill. It leaves the status, source and question note to the caller.
	restore(answer.Answer) Entry
	// script makes the entry for values from `parley answer`. listed says that they came as an array.
	script(values []string, listed bool) (Entry, error)
}

// effect is what an action on a question asks of the flow.
type effect int

const (
	stay        effect = iota // The person stays on the question.
	settle                    // The question is done, and the flow goes on.
	askForOther               // The Other field opens.
)

// errBlank is how a kind says that an answer was committed with nothing in it.
// The sheet makes that a skip.
var errBlank = errors.New("the answer is blank")

var kinds = map[form.Type]func(*form.Question) kind{}

// CanAsk reports whether this release knows the type of every question in a form.
func CanAsk(f form.Form) bool {
	return !slices.ContainsFunc(f.Questions, func(q form.Question) bool { return kinds[q.Type] == nil })
}
