package sheet

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/text/safe"
)

// list is what a radio, a checkbox and a rank share. Its rows are the options, then
// Other, then "None of these".
type list struct {
	question *form.Question
	several  bool
	hasNone  bool
	ordered  bool // In an ordered list, Entry.Picked is an order, and no row shows as chosen.
}

func (l list) otherRow() int { return len(l.question.Options) }

func (l list) noneRow() int {
	if l.question.AllowOther {
		return l.otherRow() + 1
	}
	return l.otherRow()
}

func (l list) rowCount() int {
	if l.hasNone {
		return l.noneRow() + 1
	}
	return l.noneRow()
}

func (l list) role(row int) Role {
	switch {
	case row < 0 || row >= l.rowCount():
		return noRow
	case row < len(l.question.Options):
		return OptionRow
	case row < l.noneRow():
		return OtherRow
	}
	return NoneRow
}

// picks lists the options that show as chosen. A radio keeps its earlier
// choice behind a written Other, so that erasing the text gives it back.
func (l list) picks(e Entry) []int {
	if !l.several && (e.Skipped || e.otherChosen()) {
		return nil
	}
	return e.Picked
}

// chosen reports whether a row shows as chosen. A skipped checkbox shows its
// ticks, since they count again as soon as the person goes on with it.
func (l list) chosen(e Entry, row int) bool {
	e.Skipped = e.Skipped && !l.several
	switch l.role(row) {
	case OtherRow:
		return e.otherChosen()
	case NoneRow:
		return e.None && !e.Skipped && !e.otherChosen()
	}
	_, found := slices.BinarySearch(l.picks(e), row)
	return found && !l.ordered
}

func (l list) enterOpensOther(e Entry) bool { return !l.several || e.OtherOn || blank(e.Other) }

func (l list) chosenRows(e Entry) []int {
	rows := append([]int{}, l.picks(e)...)
	for row := l.otherRow(); row < l.rowCount(); row++ {
		if l.chosen(e, row) {
			rows = append(rows, row)
		}
	}
	return rows
}

func (l list) optionsWhere(match func(*form.Option) bool) []int {
	var found []int
	for i := range l.question.Options {
		if match(&l.question.Options[i]) {
			found = append(found, i)
		}
	}
	return found
}

func (l list) recommended() []int {
	return l.optionsWhere(func(o *form.Option) bool { return o.Recommended })
}

func setOf(values []string) map[string]bool {
	set := make(map[string]bool, len(values))
	for _, value := range values {
		set[value] = true
	}
	return set
}

func (l list) initial() Entry {
	if len(l.question.Default) == 0 {
		return Entry{}
	}
	defaults := setOf(l.question.Default)
	picked := l.optionsWhere(func(o *form.Option) bool { return defaults[o.Value] })
	return Entry{Picked: picked, Source: answer.FromDefault}
}

func (l list) fits(e Entry) bool {
	named := slices.AppendSeq(slices.Clone(e.Picked), maps.Keys(e.OptionNotes))
	isNoOption := func(row int) bool { return l.role(row) != OptionRow }
	switch {
	case !slices.IsSorted(e.Picked), slices.ContainsFunc(named, isNoOption):
		return false
	case e.OtherOn && !l.question.AllowOther, e.None && !l.hasNone:
		return false
	}
	return true
}

func (list) answered(e Entry) bool { return len(e.Picked) > 0 || e.None || e.otherChosen() }

func (list) problem(Entry) error { return nil }

func (list) unsent(e Entry) string {
	if e.otherChosen() {
		return ""
	}
	return unlessBlank(e.Other)
}

func (l list) control(page *Page, e Entry) {
	page.Choices = &Choices{Several: l.several, Options: l.question.Options, question: page.Question, list: l, entry: e}
}

func (l list) apply(e *Entry, action Action) (effect, error) {
	onOther := action.Slot.Kind == OtherAnswer && l.question.AllowOther
	switch {
	case action.Op == Commit:
		return l.commit(e)
	case action.Op == Write && onOther:
		// Writing in Other chooses it, and erasing the text takes that back.
		e.Other = action.Text
		e.OtherOn = false
		l.tickOther(e)
		return stay, nil
	case action.Op == AwaitOther && l.question.AllowOther:
		if !l.several {
			e.clearChoice()
		}
		e.own()
		e.OtherOn = true
		e.None = false
		return stay, nil
	case action.Op == EnterField && onOther:
		if l.tickOther(e) == askForOther {
			return stay, ErrOtherBlank
		}
		return l.commit(e)
	case action.Op == Write && action.Slot.Kind == OptionNote && l.role(action.Slot.Option) == OptionRow:
		e.OptionNotes = withNote(e.OptionNotes, action.Slot.Option, action.Text)
		return stay, nil
	case action.Op == AcceptRecommended && l.recommended() != nil:
		e.Picked = l.recommended()
		e.Source = answer.FromRecommended
		return stay, nil
	}
	return stay, ErrNotOffered
}

func (l list) commit(e *Entry) (effect, error) {
	if len(l.chosenRows(*e)) == 0 {
		return stay, ErrNothingChosen
	}
	e.own()
	return settle, nil
}

// tickOther chooses Other, or asks for its text if it has none.
func (l list) tickOther(e *Entry) effect {
	if blank(e.Other) {
		return askForOther
	}
	if e.Skipped && !l.several {
		// The choice that the skip set aside did not show, so it must not come back unseen.
		e.clearChoice()
	}
	e.Skipped = false
	e.OtherOn = true
	e.None = false
	return stay
}

// fill also reports the notes on options that were not chosen, which an answer has in any state.
func (l list) fill(a *answer.Answer, e Entry) {
	for _, option := range slices.Sorted(maps.Keys(e.OptionNotes)) {
		if (a.Status != answer.Answered || !l.chosen(e, option)) && !blank(e.OptionNotes[option]) {
			a.NotChosen = append(a.NotChosen, l.choice(e, option))
		}
	}
	if a.Status != answer.Answered {
		return
	}
	a.Selected = []answer.Choice{}
	for _, option := range l.picks(e) {
		a.Selected = append(a.Selected, l.choice(e, option))
	}
	if e.otherChosen() {
		a.Other = e.Other
	}
}

func (l list) choice(e Entry, option int) answer.Choice {
	o := &l.question.Options[option]
	return answer.Choice{
		Index:         option + 1,
		Value:         o.Value,
		Label:         o.Label,
		PresenterNote: o.Note,
		ResponseNote:  unlessBlank(e.OptionNotes[option]),
	}
}

func (list) restore(a answer.Answer) Entry {
	e := Entry{Other: a.Other, OtherOn: a.Other != ""}
	e.None = a.Selected != nil && len(a.Selected) == 0 && a.Other == ""
	chosen := slices.Concat(a.Selected, a.Ranked)
	for _, c := range chosen {
		e.Picked = append(e.Picked, c.Index-1)
	}
	for _, c := range slices.Concat(chosen, a.NotChosen) {
		if c.ResponseNote != "" {
			e.OptionNotes = withNote(e.OptionNotes, c.Index-1, c.ResponseNote)
		}
	}
	return e
}

// withValues chooses the options that have the values. One value that is no
// option's becomes the Other answer.
func (l list) withValues(values []string) (Entry, error) {
	if blank(strings.Join(values, "")) {
		return Entry{}, errBlank
	}
	unmatched := setOf(values)
	e := Entry{Picked: l.optionsWhere(func(o *form.Option) bool { return unmatched[o.Value] })}
	for _, option := range e.Picked {
		delete(unmatched, l.question.Options[option].Value)
	}
	if len(unmatched) == 0 {
		return e, nil
	}
	other := slices.Min(slices.Collect(maps.Keys(unmatched)))
	if !l.question.AllowOther || len(unmatched) > 1 {
		return Entry{}, fmt.Errorf("%q is no option's value", safe.Brief(other, 60))
	}
	var err error
	e.Other, err = checkedText(other)
	l.tickOther(&e)
	return e, err
}
