package form

import (
	"strings"
	"unicode"
)

// This file is the table of accepted spellings. Each row is a meaning followed
// by its other names, best first. Names match whatever their case, _ or -.

var formFields = spellings(
	"title",
	"description intro",
	"questions",
	"extras",
)

// wrapperFields hold a whole form. "form" and "warnings" are what `parley check` prints.
var wrapperFields = spellings(
	"wrapped arguments input tool_input form",
	"warnings",
)

var questionFields = spellings(
	"id",
	"givenId",
	"type",
	"label header title",
	"prompt question message text",
	"body description detail",
	"context",
	"recommendation rationale",
	"caveats",
	"options choices follow_up predefinedOptions",
	"multiSelect multiple multi allowMultiple",
	"allowOther allowFreeform allowFreeformInput custom isOther",
	"required",
	"placeholder",
	"default",
	"recommended",
	"isSecret secret",
	"min minimum minItems",
	"max maximum maxItems",
	"integer",
	"unit",
	"showIf",
	"extras",
)

var conditionFields = spellings(
	"question",
	"is",
)

var optionFields = spellings(
	"value id key",
	"label title text name",
	"description",
	"details",
	"preview markdown",
	"note",
	"recommended",
)

var typeNames = spellings(
	"radio select single single_choice single_select preview",
	"checkbox multiselect multi multi_choice",
	"choice",
	"text free_text input",
	"rank",
	"number",
	"integer",
	"date",
	"yesno confirm boolean",
	"password secret",
	"image info",
)

// These phrases match whatever their case.
var (
	recommendedEndings = []string{"(recommended)", "（推荐）"}
	otherLabels        = []string{"other", "other (please specify)"}
	emptyPrompts       = []string{
		"choose", "choose one", "choose any", "choose an option", "choose one option", "choose all that apply",
		"select", "select one", "select any", "select an option", "select one option", "select all that apply",
		"pick", "pick one", "pick any", "pick an option", "please choose", "please select", "your answer",
	}
)

type spelling struct {
	meaning string
	rank    int // 0 for the meaning's own name
}

type spellingTable map[string]spelling

func spellings(rows ...string) spellingTable {
	table := spellingTable{}
	for _, row := range rows {
		names := strings.Fields(row)
		for rank, name := range names {
			table[foldName(name)] = spelling{names[0], rank}
		}
	}
	return table
}

func (t spellingTable) find(name string) (spelling, bool) {
	found, ok := t[foldName(name)]
	return found, ok
}

func foldName(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || unicode.IsSpace(r) {
			return -1
		}
		return r
	}, strings.ToLower(name))
}
