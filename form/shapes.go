package form

import (
	"strings"

	"github.com/tidwall/gjson"
)

// This file tells shapes of values apart, so that a guessed spelling is taken only where it fits.

func isAnything(value) bool { return true }

func isText(v value) bool { return v.Type == gjson.String && !v.absent() }

func isNumber(v value) bool { return v.Type == gjson.Number }

func isScalar(v value) bool { return v.Type != gjson.JSON && !v.absent() }

func isScalars(v value) bool { return every(v, isScalar) }

func isProse(v value) bool { return every(v, isText) }

func isFlag(v value) bool {
	_, ok := asFlag(v)
	return ok
}

func isTypeName(v value) bool { return isText(v) && typeNames.meaning(v.Str) != "" }

// isRange takes [1, 10] and {"min": 1, "max": 10}.
func isRange(v value) bool {
	return v.count(2) == 2 && isScalars(v) || v.IsObject() && (v.Get("min").Exists() || v.Get("max").Exists())
}

func isFormMode(v value) bool { return strings.EqualFold(v.Str, "form") }

func isBlock(v value) bool { return v.IsObject() && blockFields.has(v, "source") }

func isContent(v value) bool {
	return every(v, func(item value) bool { return isText(item) || isBlock(item) })
}

func isOptionList(v value) bool {
	v = byPosition(opened(v))
	return v.IsArray() && every(v, func(item value) bool {
		return isScalar(item) || isScalar(optionFields.in(item, "label").value) || isScalar(optionFields.in(item, "value").value)
	})
}

// isFieldList reports whether v is a list of objects that have names, or an object that holds objects by name.
func isFieldList(v value) bool {
	v = opened(v)
	if v.IsObject() {
		return everyMember(v, value.IsObject)
	}
	return v.IsArray() && every(v, func(item value) bool {
		return questionFields.has(item, "name", "id", "label", "prompt")
	})
}

func isSchema(v value) bool {
	v = opened(v)
	return v.IsObject() && (v.Get("properties").IsObject() || v.Get("type").Str == "object")
}

// isBareSchema is stricter than isSchema, since an event has "properties" too.
func isBareSchema(v value) bool {
	properties := value{Result: v.Get("properties")}
	return properties.IsObject() && everyMember(properties, func(property value) bool {
		for member := range property.members() {
			switch member.name {
			case "type", "title", "description", "enum", "oneOf", "anyOf", "allOf", "$ref":
				return true
			}
		}
		return false
	})
}

func isExtraList(v value) bool {
	return v.IsArray() && every(v, func(item value) bool {
		members := 0
		for range item.members() {
			members++
		}
		return members == 2 && item.Get("name").Type == gjson.String && item.Get("text").Type == gjson.String
	})
}

var formNames = spellings(
	named("form questions question prompt options choices fields requestedSchema elicitationId"),
	named("wrapper arguments input tool_input "+wrapperGuesses),
)

// holdsForm reports whether a form or a question is in v, or a few wrappers down.
func holdsForm(v value) bool { return holdsFormWithin(v, 3) }

func holdsFormWithin(v value, depth int) bool {
	v = opened(v)
	if v.IsArray() {
		v.Result = v.Get("0")
	}
	for member := range v.members() {
		meaning := formNames.meaning(member.name)
		if meaning == "form" || meaning == "wrapper" && depth > 1 && holdsFormWithin(member.value, depth-1) {
			return true
		}
	}
	return false
}

// every reports whether v has items, all of which fit.
func every(v value, fits func(value) bool) bool {
	for item := range v.items() {
		if !fits(item) {
			return false
		}
	}
	return v.count(0) > 0
}

// everyMember reports whether an object has members, all of which fit.
func everyMember(object value, fits func(value) bool) bool {
	for member := range object.members() {
		if !fits(member.value) {
			return false
		}
	}
	return !object.emptyContainer()
}
