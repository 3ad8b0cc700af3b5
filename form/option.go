package form

import (
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"
)

const optionHint = `give a string, or an object such as {"value": "pg", "label": "Postgres"}`

func (p *parser) options(list value) []Option {
	if p.optionCount > MaxOptions {
		return nil
	}
	count := list.count(MaxOptions)
	p.optionCount += count
	if p.optionCount > MaxOptions {
		p.refuse(list.path, "the form has more than the limit of 100,000 options", "offer fewer, or ask in several forms")
		return nil
	}
	if list.Type == gjson.String && strings.ContainsAny(list.Str, ",\n|") {
		p.warn(list.path, "one string was taken as one option; give an array for several")
	}
	options := make([]Option, 0, count)
	for item := range list.items() {
		options = append(options, p.option(item.single()))
	}
	return options
}

func (p *parser) option(v value) Option {
	v = p.unstringOption(v)
	problemsBefore := p.problemCount()
	var o Option
	if v.IsObject() {
		given := p.fields(v, optionFields)
		o = Option{
			Value:       p.text(given["value"].value),
			Label:       p.text(given["label"].value),
			Description: p.prose(given["description"].value, "- "),
			Details:     p.prose(given["details"].value, "- "),
			Preview:     p.prose(given["preview"].value, ""),
			Note:        p.prose(given["note"].value, ""),
			Recommended: p.flag(given["recommended"].value, false),
		}
	} else if !v.IsArray() {
		o.Label = p.text(v)
	}
	if o.Value == "" {
		o.Value = o.Label
	}
	if o.Label == "" {
		o.Label = o.Value
	}
	if o.Value == "" && problemsBefore == p.problemCount() {
		p.refuse(v.path, "the option has neither a label nor a value", optionHint)
	}
	if label, marked := cutRecommended(o.Label); marked {
		o.Label = label
		o.Recommended = true
	}
	return o
}

// unstringOption decodes an option that was sent as a string of JSON with a "label".
// Any other JSON in a string stays a label, since people do choose between snippets of it.
func (p *parser) unstringOption(v value) value {
	if !strings.HasPrefix(v.Str, "{") || !json.Valid([]byte(v.Str)) {
		return v
	}
	opened := value{parseJSON(v.Str), v.path}
	if !opened.Get("label").Exists() {
		return v
	}
	p.warn(v.path, "a string of JSON was read as an option; send the object itself")
	return opened
}

// cutRecommended removes every ending such as "(Recommended)" from a label, and
// reports whether there was one.
func cutRecommended(label string) (rest string, marked bool) {
	for {
		shorter, found := cutRecommendedOnce(label)
		if !found {
			return label, marked
		}
		label = shorter
		marked = true
	}
}

// cutRecommendedOnce removes one ending, unless that is the whole label.
func cutRecommendedOnce(label string) (rest string, found bool) {
	trimmed := strings.TrimSpace(label)
	for _, ending := range recommendedEndings {
		at := len(trimmed) - len(ending)
		if at > 0 && strings.EqualFold(trimmed[at:], ending) {
			return strings.TrimSpace(trimmed[:at]), true
		}
	}
	return label, false
}
