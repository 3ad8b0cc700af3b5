package sheet

import (
	"slices"
	"strconv"
	"strings"

	"github.com/parley/parley/form"
)

// Choices is the control of a question whose answer is picked from rows, or is their order.
type Choices struct {
	Several bool // Several says that more than one row can be chosen.
	// Options are the first rows, for a surface that searches them. It must not change them.
	Options []form.Option
	Limits  TickLimits // Limits say how many rows may be chosen, if several can.
	// Order is set for a rank, and lists its rows from first to last. A row keeps its
	// index wherever it stands. The surface must not change the list.
	Order []int
	// AdvisedOrder is the order that the form recommends for a rank, or nil.
	AdvisedOrder []int
	HasFiles     bool // HasFiles says that some row has [Choices.Files].

	filesOf  func(value string) []File
	question int
	list     list
	entry    Entry
	changed  []int
}

// Role says what a row stands for.
type Role string

// The roles of rows.
const (
	OptionRow Role = "option"
	OtherRow  Role = "other"
	NoneRow   Role = "none"
	noRow     Role = ""
)

// Row is one line of a list. A row that is no option has only a label.
type Row struct {
	form.Option
	Role    Role
	Chosen  bool
	Changed bool // Changed marks an option that the earlier round did not have, or put differently.
	// Slot is where the person writes on this row: an option's note or the Other
	// answer. Its Kind is empty if the row has no such place.
	Slot    Slot
	Written string // Written is the text in Slot.
	// OpensField says that the row is answered in its field, which typing opens.
	OpensField bool
	// EnterOpens says that Enter opens that field too, and does not commit.
	EnterOpens bool
}

// Len is the number of rows.
func (c *Choices) Len() int { return c.list.rowCount() }

// Row returns the row at an index below Len.
func (c *Choices) Row(index int) Row {
	row := Row{Role: c.list.role(index), Chosen: c.list.chosen(c.entry, index)}
	switch row.Role {
	case OptionRow:
		row.Option = c.Options[index]
		_, row.Changed = slices.BinarySearch(c.changed, index)
		row.Slot = Slot{Kind: OptionNote, Question: c.question, Option: index}
		row.Written = c.entry.OptionNotes[index]
	case OtherRow:
		row.Label = "Other"
		row.Slot = Slot{Kind: OtherAnswer, Question: c.question}
		row.Written = c.entry.Other
		row.OpensField = true
		row.EnterOpens = c.list.enterOpensOther(c.entry)
	case NoneRow:
		row.Label = "None of these"
	}
	return row
}

// Find returns the row that stands for Other or for "None of these", if the list has it.
func (c *Choices) Find(role Role) (index int, found bool) {
	for index := len(c.Options); index < c.Len(); index++ {
		if c.list.role(index) == role {
			return index, true
		}
	}
	return 0, false
}

// Place is where a row of a rank stands, counted from 0.
func (c *Choices) Place(row int) int { return slices.Index(c.Order, row) }

// Advice is a remark on where the form would put a row of a rank. It is "" if the form does not say.
func (c *Choices) Advice(row int) string {
	if c.AdvisedOrder == nil {
		return ""
	}
	return "recommended place: " + strconv.Itoa(slices.Index(c.AdvisedOrder, row)+1)
}

// Chosen lists the rows that show as chosen, in order. For a rank it is the order
// that the person has given, which is empty until they touch it. It is never nil.
func (c *Choices) Chosen() []int { return c.list.chosenRows(c.entry) }

// AwaitsOther reports whether Other was chosen by [AwaitOther], and still has no text.
func (c *Choices) AwaitsOther() bool {
	return c.entry.OtherOn && !c.entry.Skipped && blank(c.entry.Other)
}

// TickedOptions counts the options that are ticked in a checkbox.
func (c *Choices) TickedOptions() int { return len(c.entry.Picked) }

// AllTicked reports whether each of some options is ticked. With nil it looks at every option.
func (c *Choices) AllTicked(options []int) bool {
	if options == nil {
		return c.TickedOptions() == len(c.Options)
	}
	return !slices.ContainsFunc(options, func(option int) bool { return !c.list.chosen(c.entry, option) })
}

// Recommended lists the rows that the form marks as recommended.
func (c *Choices) Recommended() []int { return c.list.recommended() }

// NextRecommended returns the recommended row after a row, going round at the end.
func (c *Choices) NextRecommended(after int) (int, error) {
	marked := c.Recommended()
	if len(marked) == 0 {
		return after, ErrNoneRecommended
	}
	next, _ := slices.BinarySearch(marked, after+1)
	return marked[next%len(marked)], nil
}

// Namesake returns the option whose label starts with the number of another row.
// Someone who types that number may mean either.
func (c *Choices) Namesake(row int) (index int, found bool) {
	number := strconv.Itoa(row + 1)
	if StartsWithWord(c.Row(row).Label, number) {
		return 0, false
	}
	index = slices.IndexFunc(c.Options, func(o form.Option) bool { return StartsWithWord(o.Label, number) })
	return index, index >= 0
}

// StartsWithWord reports whether a label is a word, or that word and more, such as "2 workers".
func StartsWithWord(label, word string) bool {
	first, _, _ := strings.Cut(label, " ")
	return first == word
}
