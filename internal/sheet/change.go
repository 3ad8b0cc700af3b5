package sheet

import (
	"slices"
	"strings"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/text/lazy"
)

// Change says how a question differs from the earlier round. Its JSON is a stored format.
type Change struct {
	Question int      `json:"question"`
	New      bool     `json:"new,omitempty"`
	Parts    []string `json:"parts,omitempty"`   // Parts name what has changed, in the person's words.
	Options  []int    `json:"options,omitempty"` // Options are those that are new or read differently, in ascending order.
	Fate     Fate     `json:"fate,omitempty"`
	// Before names the options that were chosen, if the answer is dropped.
	Before string `json:"before,omitempty"`
}

// Fate is what became of the answer to a changed question. It is empty if there was none.
type Fate string

// The fates of an answer.
const (
	Kept    Fate = "kept"
	Dropped Fate = "dropped"
)

// The parts that are no block. That of a labelled block is its label in lower case.
const (
	promptPart  = "prompt"
	typePart    = "kind of answer"
	optionsPart = "options"
	idPart      = "id"
	unitPart    = "unit"
	filesPart   = "files"
	branchPart  = "the answer that leads to it"
	// otherFilesPart stands for those of a question's [Grounds] that it does not show itself.
	otherFilesPart = "the form's files"
	// farFilesPart is for a question that does not seem to be about the files that have changed. Only the person can be sure.
	farFilesPart = "files on another question"
)

var numberedLabel = lazy.Pattern(`^Q\d+$`)

// compare lists what differs between two versions of a question.
func compare(then, now *form.Question) Change {
	var change Change
	note := func(part string, differs bool) {
		if differs {
			change.Parts = append(change.Parts, part)
		}
	}
	note(promptPart, then.Prompt != now.Prompt)
	note(typePart, then.Type != now.Type)
	note(strings.ToLower(ContextBlock), then.Context != now.Context)
	note(strings.ToLower(BodyBlock), then.Body != now.Body)
	note(strings.ToLower(RecommendationBlock), then.Recommendation != now.Recommendation)
	note(strings.ToLower(CaveatsBlock), then.Caveats != now.Caveats)

	note(filesPart, !sameFiles(then.Copies, now.Copies))

	options := compareOptions(then.Options, now.Options)
	change.Options = options.marked
	note(optionsPart, options.replaced)
	note("order of the options", options.reordered && !options.replaced)
	note("what the options say", options.reworded && !options.replaced)
	note("what is recommended", options.advisedAnew && !options.replaced)

	note("recommended order", !slices.Equal(then.RecommendedOrder, now.RecommendedOrder))
	note(unitPart, then.Unit != now.Unit)
	note("what is allowed", then.Min != now.Min || then.Max != now.Max || then.Integer != now.Integer)
	movedBranch := excludeEachOther(then.ShowIf, now.ShowIf)
	note(branchPart, movedBranch)
	note("when it is asked", !movedBranch && !sameCondition(then.ShowIf, now.ShowIf))
	note("default", !slices.Equal(then.Default, now.Default))
	note("now required", now.Required && !then.Required)
	note("now optional", then.Required && !now.Required)
	note("Other is offered", now.AllowOther && !then.AllowOther && then.Type == now.Type)
	note("Other is gone", then.AllowOther && !now.AllowOther && then.Type == now.Type)
	note("hint", then.Placeholder != now.Placeholder)
	note("label", then.Label != now.Label && !numberedLabel().MatchString(now.Label))
	note(idPart, !sameID(then.ID, now.ID))
	return change
}

func sameCondition(then, now *form.Condition) bool {
	if then == nil || now == nil {
		return then == now
	}
	return sameID(then.Question, now.Question) && slices.Equal(then.Is, now.Is)
}

// excludeEachOther reports whether two conditions name options and share none. "Which version?" after MySQL is not the question after Postgres.
func excludeEachOther(then, now *form.Condition) bool {
	if then == nil || now == nil || len(then.Is) == 0 || len(now.Is) == 0 {
		return false
	}
	return !slices.ContainsFunc(then.Is, func(value string) bool { return slices.Contains(now.Is, value) })
}

// asksTheSame reports whether an answer to the earlier question is an answer to this one.
func (c Change) asksTheSame() bool {
	return !slices.ContainsFunc([]string{promptPart, typePart, optionsPart, idPart, unitPart, branchPart, filesPart, otherFilesPart}, c.has)
}

func (c Change) has(part string) bool { return slices.Contains(c.Parts, part) }

type optionChanges struct {
	marked      []int
	replaced    bool // An option has come or gone, or has another label.
	reordered   bool
	reworded    bool
	advisedAnew bool
}

func compareOptions(then, now []form.Option) optionChanges {
	changes := optionChanges{replaced: len(then) != len(now)}
	oldPlaces := placesOf(then)
	for index, option := range now {
		place, found := oldPlaces[option.Value]
		if !found || then[place].Label != option.Label || meansOtherwise(then[place], option) {
			changes.replaced = true
			changes.marked = append(changes.marked, index)
			continue
		}
		old := then[place]
		if old != option {
			changes.marked = append(changes.marked, index)
		}
		changes.reordered = changes.reordered || place != index
		changes.advisedAnew = changes.advisedAnew || old.Recommended != option.Recommended
		old.Recommended = option.Recommended
		changes.reworded = changes.reworded || old != option
	}
	return changes
}

// letterLabel matches a label that only tells an option from the others, such as "Option A" or "2".
var letterLabel = lazy.Pattern(`(?i)^(option|choice|plan|variant|approach)?\s*([a-z]|\d)[.):]?$`)

// meansOtherwise reports whether an option has changed in all that says what it is, though its label has stayed.
func meansOtherwise(then, now form.Option) bool {
	return then.Description != "" && then.Description != now.Description && letterLabel().MatchString(now.Label)
}

// placesOf gives the index of each option by its value.
func placesOf(options []form.Option) map[string]int {
	places := make(map[string]int, len(options))
	for index, option := range options {
		places[option.Value] = index
	}
	return places
}
