package form

import (
	"cmp"
	"slices"
	"strings"

	"github.com/parley/parley/internal/text/lazy"
	"github.com/parley/parley/internal/text/typed"
)

const typeHint = `use "radio", "checkbox", "text", "rank", "number" or "date"`

// typeField returns the member that says most about the type. A general one
// gives way, as in {"type": "text", "inputType": "date"}.
func (p *parser) typeField(given fields) field {
	best := given["type"]
	for _, other := range given["type"].more {
		kind := typeNames.meaning(best.Str)
		otherKind := typeNames.meaning(other.Str)
		narrowsText := slices.Contains([]string{"text", "string"}, kind) && slices.Contains([]string{"number", "integer", "date"}, otherKind)
		narrowsChoice := slices.Contains([]string{"choice", "multiple_choice"}, kind) && slices.Contains([]string{"radio", "checkbox", "rank"}, otherKind)
		if kind == "" || narrowsText || narrowsChoice {
			best = other
		} else if kind != otherKind {
			p.warn(other.path, "ignored, because %s is given too", best.path)
		}
	}
	return best
}

// kind returns the name of a type, or "yesno", "integer" or "info". It returns "" if the type is refused.
func (p *parser) kind(given fields, from origin, options value, hasOptions bool) string {
	typeField := p.typeField(given)
	name := p.text(typeField.value)
	kind := typeNames.meaning(name)
	// Only a question's own "type" is held to the letter.
	lenient := typeField.guessed || from != fromQuestions
	switch {
	case kind == "password":
		return "" // refuseSecret has reported it.
	case kind == "" && name != "" && !lenient:
		p.refuse(typeField.path, quoted(name)+" is not a question type", typeHint)
		return ""
	case kind == "" && sliderNames.meaning(name) != "" && hasNumericLimit(given):
		kind = "number"
	case name == "" && !hasOptions && given["range"].Exists() && hasNumericLimit(given):
		kind = "number"
	case kind == "" && name != "":
		p.warn(typeField.path, "%s is not a question type and was ignored", quoted(name))
	}
	if hasOptions {
		return p.kindWithOptions(kind, typeField, given, from, options)
	}
	if p.flag(given["rank"].value, false) {
		p.warn(given["rank"].path, "ignored: the question has no options")
	}
	if p.flag(given["multiSelect"].value, false) && kind != "checkbox" {
		p.warn(given["multiSelect"].path, "ignored: the question has no options")
	}
	switch kind {
	case "", "string", "text":
		if given["format"].Str == "date" {
			return "date"
		}
		return "text"
	case "info":
		if typeField.guessed && strings.HasSuffix(given["prompt"].Str, "?") {
			return "text" // Here the word says what the question is about.
		}
	case "image":
		p.warn(typeField.path, "%s is asked as a text question, which the person can answer with an attachment", quoted(name))
		return "text"
	case "array":
		p.warn(typeField.path, "a list without options is asked as a text question")
		return "text"
	case "checkbox", "radio", "choice", "multiple_choice", "rank":
		return p.choiceWithoutOptions(kind, typeField, lenient)
	}
	return kind
}

func (p *parser) choiceWithoutOptions(kind string, typeField field, lenient bool) string {
	switch {
	case lenient && foldName(typeField.Str) == "checkbox":
		return "yesno" // As in HTML, it is one box to tick.
	case lenient:
		p.warn(typeField.path, "with no options this is a text question")
		return "text"
	case kind == "choice" || kind == "multiple_choice":
		return "radio"
	}
	return kind
}

func (p *parser) kindWithOptions(kind string, typeField field, given fields, from origin, options value) string {
	flag := given["multiSelect"]
	several := p.flag(flag.value, false)
	if p.flag(given["rank"].value, false) {
		if slices.Contains([]string{"", "string", "choice", "multiple_choice", "array", "rank"}, kind) {
			return "rank"
		}
		p.warn(given["rank"].path, "ignored, because the type is %s", quoted(typeField.single().spelled()))
	}
	optionsWin := slices.Contains([]string{"number", "integer", "date", "image"}, kind) || typeField.guessed && (kind == "text" || kind == "info")
	switch {
	case optionsWin:
		p.warn(typeField.path, "ignored, because options are given")
	case kind == "array":
		return "checkbox"
	case !slices.Contains([]string{"", "string", "choice", "multiple_choice"}, kind):
		if flag.Exists() && several != (kind == "checkbox") {
			p.warn(flag.path, "ignored, because the type is %s", quoted(typeField.single().spelled()))
		}
		return kind
	}
	switch {
	case several, !flag.Exists() && allowsSeveralTicks(given):
		return "checkbox"
	case !flag.Exists() && !optionsWin && from != fromSchema && limitsCountTicks(given, options):
		p.warn(cmp.Or(given["max"].path, given["min"].path), `was read as a number of ticks; give "type": "checkbox" or "radio"`)
		return "checkbox"
	case kind == "multiple_choice" && !flag.Exists():
		p.warn(typeField.path, `%s was read as one choice; use "checkbox" for several`, quoted(typeField.single().spelled()))
	}
	return "radio"
}

// allowsSeveralTicks reports whether a limit that can only count ticks, such as "maxSelections", is above one.
func allowsSeveralTicks(given fields) bool {
	for _, limit := range []field{given["min"], given["max"]} {
		countsTicks := !slices.Contains([]string{"min", "minimum", "minvalue", "max", "maximum", "maxvalue"}, foldName(limit.name))
		if number, ok := readNumber(limit.value, "", false); ok && countsTicks && typed.Compare(number, "1") > 0 {
			return true
		}
	}
	return false
}

func hasNumericLimit(given fields) bool {
	_, hasMin := readNumber(given["min"].value, "", false)
	_, hasMax := readNumber(given["max"].value, "", false)
	return hasMin || hasMax
}

// limitsCountTicks reports whether a plain min or max asks for several of the options.
// Limits that no ticks can meet, or that hold all the options as a scale does, mean something else.
func limitsCountTicks(given fields, options value) bool {
	if strings.HasSuffix(foldName(given["min"].name), "value") || strings.HasSuffix(foldName(given["max"].name), "value") {
		return false
	}
	least, hasMin := readNumber(given["min"].value, "", false)
	most, hasMax := readNumber(given["max"].value, "", false)
	least = cmp.Or(least, "0")
	canBeMet := typed.IsWhole(least) && typed.Compare(least, countAsNumber(options.count(MaxOptions))) <= 0
	if !hasMax {
		return hasMin && canBeMet && typed.Compare(least, "2") >= 0
	}
	scale := &Question{Min: least, Max: most}
	isScale := every(options, func(option value) bool { return liesOn(scale, option) })
	return canBeMet && !isScale && typed.Compare(least, most) <= 0 && typed.Compare(most, "2") >= 0
}

var leadingNumber = lazy.Pattern(`^-?\d+(\.\d+)?`)

// liesOn reports whether an option, such as 3 or "5 (best)", is a number within a scale's limits.
func liesOn(scale *Question, option value) bool {
	names := []value{option, optionFields.in(option, "value").value, optionFields.in(option, "label").value}
	return slices.ContainsFunc(names, func(name value) bool {
		number, err := typed.Number(leadingNumber().FindString(name.spelled()), "", false)
		return err == nil && withinLimits(scale, number)
	})
}
