package dialog

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/text/safe"
)

// This file reads and writes a rank's order as one line. An option keeps
// its number wherever it stands, so a line that is typed ahead keeps its meaning.

const (
	// oneDigitOptions is how many options can be named without anything between their numbers.
	oneDigitOptions = 9
	// namedOptions is how many of the options that an order lacks are given with their labels.
	namedOptions = 5
	nameRunes    = 40
)

// Names are the labels of a rank's options, in the form's order.
type Names []string

// NamesOf lists the labels of some choices' options.
func NamesOf(choices *sheet.Choices) Names {
	var names Names
	for _, option := range choices.Options {
		names = append(names, option.Label)
	}
	return names
}

// Spelled is an order as a person would type it.
func Spelled(order []int) string {
	var numbers []string
	for _, option := range order {
		numbers = append(numbers, strconv.Itoa(option+1))
	}
	return strings.Join(numbers, " ")
}

// HowToOrder says how an order is typed.
func (n Names) HowToOrder() string {
	if len(n) == 1 {
		return "Type 1, as there is only one option."
	}
	return fmt.Sprintf("Type all %d numbers, first to last.", len(n))
}

// ReadOrder takes every option once, by its number or its label. Its error is a [sheet.Refusal].
func (n Names) ReadOrder(typed string) ([]int, error) {
	var order []int
	for _, word := range n.words(typed) {
		option := n.optionNamed(word)
		if option < 0 {
			return nil, sheet.Refusal(fmt.Sprintf("%q is not one of the options.", safe.Brief(word, nameRunes)))
		}
		order = append(order, option)
	}
	if faults := n.faultsOf(order); faults != "" {
		return nil, sheet.Refusal(faults)
	}
	return order, nil
}

// ReadSureOrder is ReadOrder for a person, whose numbers must leave no [Names.Doubt].
func (n Names) ReadSureOrder(typed string) ([]int, error) {
	order, err := n.ReadOrder(typed)
	return order, cmp.Or(err, n.Doubt(typed))
}

// Doubt refuses a valid order whose numbers give another one if they are taken as the starts of labels.
func (n Names) Doubt(typed string) error {
	var byLabel []int
	for _, word := range n.words(typed) {
		option := slices.IndexFunc(n, func(name string) bool { return sheet.StartsWithWord(plainName(name), word) })
		if option < 0 {
			return nil
		}
		byLabel = append(byLabel, option)
	}
	byNumber, _ := n.ReadOrder(typed)
	if n.faultsOf(byLabel) != "" || slices.Equal(byLabel, byNumber) {
		return nil
	}
	bracketed := func(order []int) string { return "[" + strings.ReplaceAll(Spelled(order), " ", "] [") + "]" }
	return sheet.Refusal(fmt.Sprintf("Those numbers are also in the labels. Type %s if you mean the rows, or %s if you mean the labels.",
		bracketed(byNumber), bracketed(byLabel)))
}

func plainName(label string) string { return norm.NFKC.String(markdown.PlainLabel(label)) }

// words cuts a line into the names of options. A label may hold spaces, so only a mark ends one.
func (n Names) words(typed string) []string {
	typed = strings.ReplaceAll(norm.NFKC.String(typed), "->", ">")
	isMark := func(r rune) bool { return strings.ContainsRune(",;、>→\n", r) }
	var words []string
	for part := range strings.FieldsFuncSeq(typed, isMark) {
		if part := strings.TrimSpace(part); n.optionNamed(part) >= 0 {
			words = append(words, part)
		} else {
			words = append(words, strings.Fields(part)...)
		}
	}
	if len(words) == 1 && len(n) <= oneDigitOptions && !strings.ContainsFunc(words[0], isNoDigit) {
		return strings.Split(words[0], "")
	}
	return words
}

func isNoDigit(r rune) bool { return !unicode.IsDigit(r) }

// optionNamed is -1 for a word that is no option's number, nor the label of exactly one.
func (n Names) optionNamed(word string) int {
	number, _ := strconv.Atoi(strings.Trim(strings.TrimSuffix(word, "."), "[]"))
	if number >= 1 && number <= len(n) {
		return number - 1
	}
	return n.Labelled(word)
}

// Labelled is the one option that has a text as its label, in any case, or else -1.
func (n Names) Labelled(text string) int {
	text = norm.NFKC.String(text)
	isLabel := func(name string) bool { return strings.EqualFold(plainName(name), text) }
	option := slices.IndexFunc(n, isLabel)
	if slices.ContainsFunc(n[option+1:], isLabel) {
		return -1
	}
	return option
}

// faultsOf says what an order repeats and what it lacks. It is "" for a whole one.
func (n Names) faultsOf(order []int) string {
	counts := make([]int, len(n))
	for _, option := range order {
		counts[option]++
	}
	var repeated, lacking []int
	for option, count := range counts {
		if count > 1 {
			repeated = append(repeated, option)
		} else if count == 0 {
			lacking = append(lacking, option)
		}
	}
	var faults []string
	if repeated != nil {
		faults = append(faults, "repeats "+n.listed(repeated))
	}
	if lacking != nil {
		faults = append(faults, "lacks "+n.listed(lacking))
	}
	if faults == nil {
		return ""
	}
	return "The order " + strings.Join(faults, " and ") + "."
}

func (n Names) listed(options []int) string {
	if len(options) > namedOptions {
		return Spelled(options)
	}
	var named []string
	for _, option := range options {
		named = append(named, fmt.Sprintf("%d (%s)", option+1, safe.Brief(markdown.PlainLabel(n[option]), nameRunes)))
	}
	return strings.Join(named, ", ")
}
