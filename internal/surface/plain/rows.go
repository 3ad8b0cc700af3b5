package plain

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface/dialog"
	"github.com/parley/parley/internal/text/safe"
)

// This file reads the rows that a reply names. Scripts rely on numbers and on the words of actions, so those come before labels.

func isComma(r rune) bool { return r == ',' || r == '、' }

// pickRows reads rows by number, an action by its word, or an option by its label.
func pickRows(p dialog.Prompt, reply string) (keys []string, err error) {
	named := namesOfRows(p, reply)
	startsWithAll := p.Kind == dialog.Multiselect && len(named) > 0 && (named[0] == "*" || strings.EqualFold(named[0], wordForAll(p)))
	// No number goes with that word, since "* 3" may as well be an item of a list.
	if startsWithAll && !strings.ContainsFunc(reply, unicode.IsDigit) {
		keys = optionKeys(p)
		named = named[1:]
	}
	for _, name := range named {
		row := rowNamed(p, name)
		if row < 0 {
			return nil, sheet.Refusal(fmt.Sprintf("%q is not in the list.", safe.Brief(name, 40)))
		}
		if key := p.Rows[row].Key; !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	switch {
	case len(keys) == 0:
		return nil, sheet.Refusal("Nothing was typed.")
	case len(keys) > 1 && p.Kind == dialog.Select:
		return nil, sheet.Refusal("Only one can be chosen.")
	}
	return keys, nil
}

// namesOfRows cuts a reply at commas and spaces, but leaves a label whole.
func namesOfRows(p dialog.Prompt, reply string) []string {
	if isLabel(p, reply) {
		return []string{reply}
	}
	var names []string
	for part := range strings.FieldsFuncSeq(reply, isComma) {
		if part := strings.TrimSpace(part); isLabel(p, part) {
			names = append(names, part)
		} else {
			names = append(names, strings.Fields(part)...)
		}
	}
	return names
}

// isLabel is false for a label that also reads as numbers and actions, such as "1, 2".
func isLabel(p dialog.Prompt, text string) bool {
	words := strings.FieldsFunc(text, func(r rune) bool { return isComma(r) || unicode.IsSpace(r) })
	isPlainWord := func(word string) bool { return !isNumber(word) && actionNamed(p, word) < 0 }
	return slices.ContainsFunc(words, isPlainWord) && namesIn(p).Labelled(text) >= 0
}

func isNumber(word string) bool {
	_, err := strconv.Atoi(word)
	return err == nil
}

func actionNamed(p dialog.Prompt, word string) int {
	return slices.IndexFunc(p.Rows, func(row dialog.Row) bool { return strings.EqualFold(row.Key, strings.TrimPrefix(word, "/")) })
}

// rowNamed is -1 for a name that no row has. A number is never a label.
func rowNamed(p dialog.Prompt, name string) int {
	number, err := strconv.Atoi(name)
	switch {
	case err == nil && number >= 1 && number <= len(p.Rows):
		return number - 1
	case err == nil:
		return -1
	case actionNamed(p, name) >= 0:
		return actionNamed(p, name)
	}
	return namesIn(p).Labelled(name)
}
