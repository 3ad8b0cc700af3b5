package decisions

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/store"
)

// This file decides when a question is one that was asked before. A wrong match
// is worse than none, so words that could head any question count for nothing.

const genericWords = `a about action add all an and answer any anything apply approach approval approve are ask can choice choose comment
	comments confirm confirmation context continue correct decision description details do does else extra feedback final first go good how
	i id info input is it item like look looks main may more name next no note notes now of ok okay on one option options other path pick plan
	please prefer preference proceed prompt q question ready reason response second select selection shall should step sure text that the these
	this title to type use value want we what which why would yes you your`

var generic = func() map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq(genericWords) {
		words[word] = true
	}
	return words
}()

// fold ignores case and spacing.
func fold(text string) string { return strings.Join(strings.Fields(strings.ToLower(text)), " ") }

func squeezed(text string) string { return strings.Join(strings.Fields(strings.ToLower(text)), "") }

func saysNothing(text string) bool {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
	return !slices.ContainsFunc(words, func(word string) bool { return len(word) > 1 && !generic[word] })
}

// optionNames identifies each option whatever its position: by its label, and
// where that is repeated or only "Option A", by its value and description too.
func optionNames(options []form.Option) []string {
	names := make([]string, len(options))
	count := make(map[string]int, len(options))
	for i, o := range options {
		names[i] = squeezed(o.Label)
		count[names[i]]++
	}
	for i, o := range options {
		if count[names[i]] > 1 || len(strings.TrimPrefix(names[i], "option")) <= 1 {
			names[i] += "\x01" + squeezed(o.Value) + "\x01" + squeezed(o.Description)
		}
	}
	return names
}

// Matcher gives the keys of one form's questions.
type Matcher struct {
	form *form.Form
	// heading is the title and the description, which can be long, squeezed once for all the questions.
	heading func() string
}

// MatcherOf makes a form's matcher.
func MatcherOf(f *form.Form) Matcher {
	return Matcher{f, sync.OnceValue(func() string { return squeezed(f.Title + "\x00" + f.Description) })}
}

// Keys are equal for two questions that are the same: one by prompt, and one
// by id if the id says something. Both need the same type and options.
func (m Matcher) Keys(q int) []string { return m.keysOf(&m.form.Questions[q]) }

func (m Matcher) keysOf(question *form.Question) []string {
	options := optionNames(question.Options)
	slices.Sort(options)
	shape := []string{string(question.Type), strings.Join(options, "\x00")}
	asked := []string{"prompt", squeezed(question.Prompt)}
	if saysNothing(question.Prompt) {
		asked = append(asked, m.heading(), squeezed(question.Label), squeezed(question.Context), squeezed(question.Body))
	} else if len(options) > 0 && !slices.ContainsFunc(question.Options, func(o form.Option) bool { return !saysNothing(o.Label) }) {
		// A plain yes or no means nothing without its context.
		asked = append(asked, squeezed(question.Context), squeezed(question.Body))
	}
	keys := []string{store.Key(slices.Concat(shape, asked)...)}
	if !saysNothing(question.ID) {
		keys = append(keys, store.Key(append(shape, "id", question.ID)...))
	}
	return keys
}
