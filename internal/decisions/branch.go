package decisions

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/text/safe"
)

// This file says what the answer to a follow-up belongs to. "Which version?" is
// one question after Postgres and another after MySQL, though its words are the same.

const (
	// openerRunes is how much of a prompt, and of its answer, names an opener in text.
	openerRunes = 100
	// namedOpeners is how many openers of a chain are named in text, the nearest first.
	namedOpeners = 4
)

// Opener is an earlier question of the same form, and the part of its answer that led to a follow-up.
type Opener struct {
	ID     string `json:"id"`
	Prompt string `json:"prompt"`
	// Answer holds the labels of the options that opened the follow-up, or else
	// what was written. It is empty if that is not known, because it was forgotten.
	Answer []string `json:"answer"`
}

// parentIn is the index of the question that a question's showIf names, or notAsked.
func parentIn(asked *form.Form, q int) int {
	if q >= len(asked.Questions) || asked.Questions[q].ShowIf == nil {
		return notAsked
	}
	isNamed := func(earlier form.Question) bool { return earlier.ID == asked.Questions[q].ShowIf.Question }
	return slices.IndexFunc(asked.Questions[:q], isNamed)
}

// openersOf follows a question's showIf back to one that is always asked. The nearest comes first.
func openersOf(asked *form.Form, answerTo func(q int) answer.Answer, q int) []Opener {
	var openers []Opener
	for parent := parentIn(asked, q); parent != notAsked; parent = parentIn(asked, q) {
		openers = append(openers, openerOf(asked.Questions[q].ShowIf, &asked.Questions[parent], answerTo(parent)))
		q = parent
	}
	return openers
}

// openersIn is openersOf for a result of the form.
func openersIn(asked *form.Form, result answer.Result, q int) []Opener {
	return openersOf(asked, func(parent int) answer.Answer { return result.Answers[parent] }, q)
}

func openerOf(condition *form.Condition, parent *form.Question, a answer.Answer) Opener {
	return Opener{ID: parent.ID, Prompt: parent.Prompt, Answer: openingPart(condition, a)}
}

// openingPart is the part of an answer that makes a condition hold. It is empty for a forgotten answer, and never nil.
func openingPart(condition *form.Condition, a answer.Answer) []string {
	given := []string{}
	if a.Status != answer.Answered {
		return given
	}
	if len(condition.Is) == 0 {
		return inWords(a)
	}
	for _, c := range a.Selected {
		if slices.Contains(condition.Is, c.Value) {
			given = append(given, c.Label)
		}
	}
	return given
}

// inWords is an answer without its notes and its source.
func inWords(a answer.Answer) []string {
	bare := answer.Answer{Status: a.Status, Other: a.Other, Text: a.Text + a.Date, Number: a.Number, Unit: a.Unit}
	bare.Selected = withoutNotes(a.Selected)
	bare.Ranked = withoutNotes(a.Ranked)
	var words []string
	for _, line := range bare.Summary() {
		words = append(words, line.Text)
	}
	return words
}

func withoutNotes(choices []answer.Choice) []answer.Choice {
	var bare []answer.Choice
	for _, c := range choices {
		bare = append(bare, answer.Choice{Label: c.Label, Value: c.Value})
	}
	return bare
}

func (o Opener) isKnown() bool { return len(o.Answer) > 0 }

// sameAnswer ignores case, spacing and the order of ticks. It is false if either answer is not known.
func (o Opener) sameAnswer(other Opener) bool {
	names := func(words []string) []string {
		var squeezedWords []string
		for _, word := range words {
			squeezedWords = append(squeezedWords, squeezed(word))
		}
		return slices.Sorted(slices.Values(squeezedWords))
	}
	return o.isKnown() && slices.Equal(names(o.Answer), names(other.Answer))
}

// String quotes both texts, so that neither can pass for more of the line.
func (o Opener) String() string {
	if !o.isKnown() {
		return fmt.Sprintf("%q, whose answer is forgotten", o.briefPrompt())
	}
	return fmt.Sprintf("%q answered with %q", o.briefPrompt(), o.briefAnswer())
}

func (o Opener) briefPrompt() string { return safe.Brief(markdown.Plain(o.Prompt), openerRunes) }

func (o Opener) briefAnswer() string { return safe.Brief(strings.Join(o.Answer, ", "), openerRunes) }

// followUpRemark is one safe line that says what an answer belongs to. It is "" for a question that is always asked.
func followUpRemark(openers []Opener) string {
	if len(openers) == 0 {
		return ""
	}
	var names []string
	for _, opener := range openers[:min(len(openers), namedOpeners)] {
		names = append(names, opener.String())
	}
	if len(openers) > namedOpeners {
		names = append(names, fmt.Sprintf("%d more", len(openers)-namedOpeners))
	}
	return "Follow-up to: " + strings.Join(names, ", after ")
}

// item makes a remark one more item of an answer's text. It is "" for no remark.
func item(remark string) string {
	if remark == "" {
		return ""
	}
	return "   " + remark + "\n"
}

// branchBearing is the most that a later answer can mean for an earlier one, going only by what led to each.
func branchBearing(later, earlier *exchange) bearing {
	switch {
	case later.parent == nil && earlier.parent == nil:
		return replaces
	case later.parent == nil || earlier.parent == nil:
		return mayReplace
	case !later.opener.isKnown() || !earlier.opener.isKnown():
		return mayReplace
	case !later.opener.sameAnswer(earlier.opener):
		return unrelated
	}
	ofParents := questionBearing(later.parent, earlier.parent)
	if ofParents == unrelated && later.parent.hasTellingOptions() {
		// Postgres is Postgres whatever the question was, but a yes says nothing without it.
		ofParents = mayReplace
	}
	return min(ofParents, branchBearing(later.parent, earlier.parent))
}
