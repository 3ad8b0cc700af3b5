package decisions

import (
	"slices"
	"strings"
	"unicode"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/text/lazy"
)

// This file decides whether a later answer replaces an earlier one. It differs from the rules
// for offering an answer in two ways. The options and the type may change. And since a replaced
// answer is hidden, where an offer is only shown, any doubt leaves both answers standing.

// bearing is what a later answer means for an earlier one.
type bearing int

const (
	unrelated bearing = iota
	mayReplace
	replaces
)

func replacesIf(sure bool) bearing {
	if sure {
		return replaces
	}
	return mayReplace
}

// exchange is a question with its answer, prepared for comparing.
type exchange struct {
	question form.Question
	answer   answer.Answer
	keys     []string
	title    string // This is the form's.
	prompt   string // This is squeezed, as is the context, which includes the body and the files.
	context  string
	// hasTwin says that another question of the form has the same prompt and the same showIf.
	hasTwin bool
	// parent is the question that a follow-up's showIf names, and opener what that was answered with.
	parent *exchange
	opener Opener
}

var (
	// pointing finds words that stand for something outside a prompt.
	pointing = lazy.Pattern(`(?i)\b(this|these|those|it|them|here|above|below|following)\b|\bthat\W*$`)
	// thisProject points only at what all of a project's questions share.
	thisProject = lazy.Pattern(`(?i)\bthis (project|repo|repository|codebase|app|application)\b`)
	// adding finds a prompt whose answers add to each other, and openEnded one that does so if they are written.
	adding    = lazy.Pattern(`(?i)\b(else|next|another|additional|further)\b`)
	openEnded = lazy.Pattern(`(?i)\b(any|anything|other|more|thoughts|comments|feedback|notes|remarks)\b`)
	// narrowing finds words that tie a prompt to one case, as in "for the tests".
	narrowing = lazy.Pattern(`(?i)\b(for|in|on|of|at|during|when|under|with|the)\b`)
	// filler is what a prompt can gain or lose without changing its subject.
	filler = strings.Fields("a an are be choose do does i is it like pick please prefer select shall should the to use want we what which would you")
)

func bearingOf(later, earlier *exchange) bearing {
	found := min(questionBearing(later, earlier), branchBearing(later, earlier))
	if later.answer.Source == answer.FromDefault && earlier.answer.Source != answer.FromDefault {
		return min(found, mayReplace)
	}
	return found
}

// questionBearing goes by the two questions, whatever led to them.
func questionBearing(later, earlier *exchange) bearing {
	samePrompt := later.prompt == earlier.prompt
	sameKey := slices.ContainsFunc(later.keys, func(key string) bool { return slices.Contains(earlier.keys, key) })
	switch {
	case !sameKey && (!samePrompt || saysNothing(later.question.Prompt)):
		return unrelated
	case later.hasTwin || earlier.hasTwin:
		return replacesIf(samePrompt && isSameTwin(later, earlier))
	case !samePrompt:
		return replacesIf(isReworded(later, earlier))
	}
	return replacesIf(meansTheSame(later, earlier, sameKey))
}

// meansTheSame judges two questions with one prompt.
func meansTheSame(later, earlier *exchange, sameKey bool) bool {
	prompt := later.question.Prompt
	isChoice := len(later.question.Options) > 0
	sameContext := later.context == earlier.context
	sameSubject := sameContext && (later.context != "" || sameKey && later.hasTellingOptions())
	switch {
	case saysNothing(prompt), adding().MatchString(prompt), !isChoice && openEnded().MatchString(prompt):
		return isChoice && sameKey && sameSubject
	case pointing().MatchString(thisProject().ReplaceAllString(prompt, "")):
		return sameSubject
	case !sameKey && isAboutSomethingElse(later, earlier):
		return false
	case sameContext:
		return true
	case isChoice && !later.hasTellingOptions():
		return false // A plain yes or no means nothing without its context.
	case later.context == "" || earlier.context == "":
		return true
	}
	return later.hasTellingOptions() && sharesAnID(later, earlier) || namesEarlierChoice(later, earlier)
}

// isAboutSomethingElse reports whether two forms' titles name different subjects, and nothing in the later question leads back to the earlier answer.
func isAboutSomethingElse(later, earlier *exchange) bool {
	inBoth := func(word string) bool { return !saysNothing(word) && slices.Contains(wordsOf(earlier.title), word) }
	hasOtherSubject := !saysNothing(later.title) && !saysNothing(earlier.title) && !slices.ContainsFunc(wordsOf(later.title), inBoth)
	offersAgain := func(c answer.Choice) bool {
		return slices.ContainsFunc(later.question.Options, func(o form.Option) bool { return fold(o.Label) == fold(c.Label) })
	}
	chosen := slices.Concat(earlier.answer.Selected, earlier.answer.Ranked)
	return hasOtherSubject && !slices.ContainsFunc(chosen, offersAgain) && !namesEarlierChoice(later, earlier)
}

func namesEarlierChoice(later, earlier *exchange) bool {
	isNamed := func(c answer.Choice) bool {
		return !saysNothing(c.Label) && strings.Contains(later.context, squeezed(c.Label))
	}
	return slices.ContainsFunc(earlier.answer.Selected, isNamed)
}

// isSameTwin needs all that tells a question from the others with its prompt to be the same.
func isSameTwin(later, earlier *exchange) bool {
	a := later.question
	b := earlier.question
	sameNames := a.ID == b.ID && fold(a.Label) == fold(b.Label)
	return sameNames && later.context == earlier.context && (later.context != "" || sharesAName(later, earlier))
}

// isReworded judges two questions with the same id, type and options.
func isReworded(later, earlier *exchange) bool {
	now := later.question.Prompt
	then := earlier.question.Prompt
	switch {
	case saysNothing(now) || saysNothing(then):
		return later.hasTellingOptions() && later.context == earlier.context
	case slices.Equal(subject(now), subject(then)):
		return meansTheSame(later, earlier, true)
	}
	// "Which database?" can be put in other words, but "Which database for the tests?" is another question.
	isBare := func(prompt string) bool { return len(subject(prompt)) == 1 && len(wordsOf(prompt)) > 1 }
	return later.hasTellingOptions() && (isBare(now) || isBare(then)) && !narrowing().MatchString(now+" "+then)
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func subject(prompt string) []string {
	return slices.DeleteFunc(wordsOf(prompt), func(word string) bool { return slices.Contains(filler, word) })
}

// sharesAName reports whether two questions have the same id or label, and that says something.
func sharesAName(a, b *exchange) bool {
	return sharesAnID(a, b) || a.isOwnName(a.question.Label, b.question.Label)
}

// sharesAnID is surer than a shared label, which often names only a topic, as "Table" does.
func sharesAnID(a, b *exchange) bool { return a.isOwnName(a.question.ID, b.question.ID) }

func (e *exchange) isOwnName(name, other string) bool {
	return fold(name) == fold(other) && !saysNothing(name) && squeezed(name) != e.prompt
}

// hasTellingOptions is false for a text question and for a plain yes or no.
func (e *exchange) hasTellingOptions() bool {
	isTelling := func(o form.Option) bool {
		return !saysNothing(o.Label) || strings.ContainsFunc(o.Label, unicode.IsDigit)
	}
	return slices.ContainsFunc(e.question.Options, isTelling)
}
