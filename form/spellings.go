package form

import (
	"cmp"
	"strings"
	"sync"
	"unicode"
)

// This file is the table of accepted spellings. Each row is a meaning followed
// by its other names, best first. Names match whatever their case, _ or -.
//
// The names after "or" are guesses, which some tools use for something else. A
// guess holds only for a value of the right shape. With any other it is an unknown field.

var formFields = spellings(
	named("title").or(isText, "header heading confirmTitle"),
	named("description intro").or(isProse, `question prompt message text context background introduction preamble subtitle
		summary instructions body details explanation confirmDescription`).joined(),
	guessed(isContent, "content").joined(),
	named("questions"),
	guessed(isFieldList, "fields formFields inputs"),
	guessed(isSchema, "requestedSchema schema inputSchema responseSchema formSchema jsonSchema"),
	guessed(isOptionList, "options choices follow_up suggestions"),
	guessed(isFlag, "multiSelect "+multiSelectNames),
	guessed(isFormMode, "mode"),
	guessed(isExtraList, "extras"),
	guessed(isCopyList, "copies"),
)

// wrapperFields hold a whole form. "form" and "warnings" are what `parley check` prints.
var wrapperFields = spellings(
	named("wrapped arguments input tool_input form").or(holdsForm, wrapperGuesses),
	named("warnings"),
)

const (
	wrapperGuesses   = "args params parameters rawInput toolArgs properties payload data request function functionCall toolCall state"
	multiSelectNames = `isMultiSelect isMultiple isMulti allowMultiSelect allowMultipleSelection allowMultipleSelections
		allowMultipleAnswers multipleSelect multipleSelection selectMultiple selectMany canPickMany`
)

var questionFields = spellings(
	named("id").or(isScalar, "questionId"),
	guessed(isText, "name key"),
	named("givenId"),
	named("type").or(isTypeName, "kind questionType inputType fieldType answerType responseType selectionMode selectionType mode widget").joined(),
	named("label header title").joined(),
	named("prompt question message text").or(isText, "questionText").joined(),
	named("body description detail").or(isProse, "details explanation instructions subtitle helpText help").joined(),
	guessed(isContent, "content markdown codeBlock code snippet diff preview").joined(),
	named("context").or(isProse, "background").joined(),
	named("recommendation rationale").or(isProse, "recommendationReason recommendedReason").joined(),
	named("caveats").or(isProse, "caveat warning risks").joined(),
	named("options choices follow_up predefinedOptions").or(isOptionList, "suggestions suggestedAnswers enum oneOf items"),
	named("multiSelect multiple multi allowMultiple").or(isFlag, multiSelectNames),
	guessed(isFlag, "rank isRank ranked isRanked ranking isRanking reorder reorderable orderable"),
	named("allowOther allowFreeform allowFreeformInput custom isOther").or(isFlag, "allowCustom allowCustomInput allowCustomAnswer allowFreeText"),
	named("required").or(isFlag, "isRequired"),
	guessed(isFlag, "optional isOptional"),
	named("placeholder"),
	named("default").or(isScalars, "defaultValue defaultValues defaults defaultOption defaultAnswer initialValue initialValues preselected prefill"),
	guessed(isScalars, "defaultIndex"),
	named("recommended").or(isScalars, `recommendedOption recommendedOptions recommendedOptionId recommendedChoice recommendedValue
		recommendedAnswer recommendedOrder suggested`),
	guessed(isScalars, "recommendedIndex recommendedIndices"),
	named("isSecret secret"),
	guessed(isFlag, secretFlagNames).joined(),
	guessed(isScalar, "min minimum minValue minItems minSelections minSelect minSelected minChoices minDate formatMinimum"),
	guessed(isScalar, "max maximum maxValue maxItems maxSelections maxSelect maxSelected maxChoices maxDate formatMaximum"),
	guessed(isRange, "range"),
	guessed(value.IsObject, "validation validate validations constraints rules limits"),
	guessed(isScalar, "exclusiveMinimum"),
	guessed(isScalar, "exclusiveMaximum"),
	guessed(isFlag, "integer isInteger"),
	guessed(isScalar, "unit units"),
	guessed(isText, "format"),
	guessed(isNumber, "minLength"),
	guessed(isNumber, "maxLength"),
	named("showIf").or(isAnything, "showWhen visibleIf visibleWhen askIf onlyIf when if condition dependsOn"),
	guessed(isAnything, "hideIf hideWhen hiddenIf hiddenWhen skipIf skipWhen unless"),
	guessed(isScalars, "showIfValue showIfValues showIfEquals showIfIs showIfAnswer equals is whenValue dependsOnValue conditionValue hideIfValue skipIfValue"),
	guessed(isExtraList, "extras"),
	guessed(isPathList, "files"),
	guessed(isCopyList, "copies"),
)

var optionFields = spellings(
	named("value id key").or(isScalar, "const"),
	named("label title text name").or(isText, "displayName option choice answer"),
	named("description").or(isProse, "desc detail subtitle hint explanation").joined(),
	named("details"),
	named("preview markdown"),
	guessed(isContent, "content codeBlock").or(isBlock, "code").joined(),
	named("note"),
	named("recommended").or(isFlag, "isRecommended recommend suggested preferred"),
	guessed(isFlag, "selected checked default isDefault isSelected isChecked preselected picked defaultSelected defaultChecked"),
	guessed(isFlag, "isOther"),
	guessed(isScalar, "disabled isDisabled unavailable"),
	guessed(isText, "disabledReason"),
	guessed(isPath, "file").or(isFileName, "image"),
)

// pathFields are those of an object that names a file.
var pathFields = spellings(guessed(isText, "path file src"))

// blockFields are those of a block of code or Markdown.
var blockFields = spellings(
	guessed(isText, "source code text content markdown"),
	guessed(isText, "lang language"),
	guessed(isText, "title caption"),
	guessed(isText, "file path filename"),
	guessed(isScalar, "lines"),
	guessed(isText, "type"),
)

var conditionFields = spellings(
	named("question questionId id field key name"),
	named("is equals eq value values in oneOf anyOf includes contains answer answers option options selected"),
	named("isNot not notEquals ne neq notIn"),
	named("operator op"),
)

var operatorNames = spellings(
	named("is = == === equals equal eq in includes contains has :"),
	named("isNot != !== <> not notEquals notEqual ne neq notIn"),
	named("answered exists notEmpty"),
)

// typeNames has the kinds, from which kind.go works out a type.
var typeNames = spellings(
	named("radio single single_choice single_select preview select_one one_of radio_group"),
	named("checkbox multiselect multi multi_choice multiple checkboxes checklist select_many select_multiple multiple_select"),
	named("choice select list rawlist dropdown enum options"),
	named("multiple_choice"),
	named("array"),
	named("text free_text input textarea multiline long_text short_text freeform editor open open_ended text_input"),
	named("string str email url uri tel phone time datetime datetime_local path"),
	named("rank ranking ranked order ordering sort reorder prioritize rank_priorities"),
	named("number numeric float decimal"),
	named("integer int"),
	named("date"),
	named("yesno confirm boolean bool confirmation toggle switch"),
	named("password secret sensitive masked invisible"),
	named("image file upload attachment"),
	named("info notice statement"),
)

// sliderNames are types of a field that make it a number, if it has limits.
var sliderNames = spellings(named("range slider scale rating stepper spinner"))

const secretFlagNames = `sensitive isSensitive xSensitive xSecret password isPassword masked mask hideInput writeOnly confidential`

var secretFlags = spellings(named("isSecret secret " + secretFlagNames))

// machineFields are never meant for a person, so their text is not kept. Nor is that of a name that ends in Id.
var machineFields = spellings(named(`id uuid $id $schema $ref _meta jsonrpc method toolName hookEventName transcriptPath cwd
	permissionMode clarificationType timeout wait class className css icon color callback onChange onSubmit
	token accessToken apiKey password authorization`))

// envelopeFields say what kind of message holds a form, and are not for a person either.
var envelopeFields = spellings(named("type name tool role event status"))

// emptyPrompts match whatever their case.
var emptyPrompts = []string{
	"choose", "choose one", "choose any", "choose an option", "choose one option", "choose all that apply",
	"select", "select one", "select any", "select an option", "select one option", "select all that apply",
	"pick", "pick one", "pick any", "pick an option", "please choose", "please select", "your answer",
}

type spelling struct {
	meaning string
	rank    int              // The meaning's own name has rank 0.
	fits    func(value) bool // Only a guess has it.
	joins   bool             // Several names of the meaning may stand side by side.
}

func (s spelling) takes(v value) bool { return s.fits == nil || s.fits(v) }

// row holds the spellings of one meaning.
type row struct {
	groups []nameGroup
	joins  bool
}

// nameGroup is some names, with spaces between them, that hold for the same values.
type nameGroup struct {
	names string
	fits  func(value) bool
}

func named(names string) row { return row{}.or(nil, names) }

func guessed(fits func(value) bool, names string) row { return row{}.or(fits, names) }

func (r row) or(fits func(value) bool, names string) row {
	r.groups = append(r.groups, nameGroup{names, fits})
	return r
}

func (r row) joined() row {
	r.joins = true
	return r
}

// addTo enters the row's spellings under their folded names.
func (r row) addTo(index map[string]*spelling) {
	meaning := ""
	rank := 0
	for _, group := range r.groups {
		for name := range strings.FieldsSeq(group.names) {
			meaning = cmp.Or(meaning, name)
			index[foldName(name)] = &spelling{meaning: meaning, rank: rank, fits: group.fits, joins: r.joins}
			rank++
		}
	}
}

// spellingTable builds its index on first use, because most runs need few of the tables or none.
type spellingTable func() map[string]*spelling

func spellings(rows ...row) spellingTable {
	return sync.OnceValue(func() map[string]*spelling {
		index := map[string]*spelling{}
		for _, r := range rows {
			r.addTo(index)
		}
		return index
	})
}

func (t spellingTable) find(name string) (spelling, bool) {
	found := t()[foldName(name)]
	if found == nil {
		return spelling{}, false
	}
	return *found, true
}

// meaning returns "" for a name that the table lacks.
func (t spellingTable) meaning(name string) string {
	found, _ := t.find(name)
	return found.meaning
}

func foldName(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || unicode.IsSpace(r) {
			return -1
		}
		return r
	}, strings.ToLower(name))
}
