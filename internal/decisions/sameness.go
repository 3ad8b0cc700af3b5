package decisions

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/sheet"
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
	// branches holds what branchOf has worked out, by the index of the follow-up.
	branches map[int]string
	// grounds has the files on which each answer rests. It is nil for a form without any.
	grounds [][]form.Copy
}

// MatcherOf makes a form's matcher.
func MatcherOf(f *form.Form) Matcher {
	heading := sync.OnceValue(func() string { return squeezed(f.Title + "\x00" + f.Description) })
	return Matcher{form: f, heading: heading, branches: map[int]string{}, grounds: sheet.Grounds(f)}
}

// Keys are equal for two questions that are the same: one by prompt, and one by id if
// the id says something. Both need the same type, options, unit and files, and the same way to a follow-up.
func (m Matcher) Keys(q int) []string { return m.keysOf(&m.form.Questions[q], q) }

// keysOf needs the form's questions only for a follow-up, and if the form shows files.
func (m Matcher) keysOf(question *form.Question, q int) []string {
	options := optionNames(question.Options)
	slices.Sort(options)
	shape := []string{string(question.Type), strings.Join(options, "\x00")}
	// These parts are added only where they apply, so that the keys in an older index still match.
	if question.Unit != "" {
		shape = append(shape, "unit", question.Unit)
	}
	if branch := m.branchOf(q); branch != "" {
		shape = append(shape, "after", branch)
	}
	if shown := m.filesOf(q); shown != "" {
		shape = append(shape, "files", shown)
	}
	keys := []string{store.Key(slices.Concat(shape, m.wording(question))...)}
	if !saysNothing(question.ID) {
		keys = append(keys, store.Key(append(shape, "id", question.ID)...))
	}
	return keys
}

// filesOf stands for the content of the files on which an answer rests, and for the options that show them. It is "" if there are none.
func (m Matcher) filesOf(q int) string {
	if m.grounds == nil || len(m.grounds[q]) == 0 {
		return ""
	}
	options := m.form.Questions[q].Options
	nameOf := map[string]string{}
	for i, name := range optionNames(options) {
		nameOf[options[i].Value] = name
	}
	shown := slices.Clone(m.grounds[q])
	for index, file := range shown {
		shown[index].Option = cmp.Or(nameOf[file.Option], file.Option)
	}
	return store.Key(sheet.Fingerprint(shown))
}

// wording is the prompt, with as much around it as it takes to say what is asked.
func (m Matcher) wording(question *form.Question) []string {
	asked := []string{"prompt", squeezed(question.Prompt)}
	isTelling := func(o form.Option) bool { return !saysNothing(o.Label) }
	switch {
	case saysNothing(question.Prompt):
		return append(asked, m.heading(), squeezed(question.Label), squeezed(question.Context), squeezed(question.Body))
	case len(question.Options) > 0 && !slices.ContainsFunc(question.Options, isTelling):
		// A plain yes or no means nothing without its context.
		return append(asked, squeezed(question.Context), squeezed(question.Body))
	}
	return asked
}

// branchOf stands for the questions and options that lead to a follow-up. It is "" for any other question.
func (m Matcher) branchOf(q int) string {
	parent := parentIn(m.form, q)
	if parent == notAsked || m.branches[q] != "" {
		return m.branches[q]
	}
	question := &m.form.Questions[parent]
	var opening []string
	for option, name := range optionNames(question.Options) {
		if slices.Contains(m.form.Questions[q].ShowIf.Is, question.Options[option].Value) {
			opening = append(opening, name)
		}
	}
	slices.Sort(opening)
	if shown := m.filesOf(parent); shown != "" {
		opening = append(opening, "files", shown)
	}
	m.branches[q] = store.Key(slices.Concat([]string{m.branchOf(parent)}, m.wording(question), opening)...)
	return m.branches[q]
}
