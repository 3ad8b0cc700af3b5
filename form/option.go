package form

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/internal/text/lazy"
)

const optionHint = `give a string, or an object such as {"value": "pg", "label": "Postgres"}`

// optionFlags are sent with an option, but belong to its question in a checked form.
type optionFlags struct {
	ticked  bool
	isOther bool
}

// sentOption is an option as it was sent.
type sentOption struct {
	Option
	optionFlags
}

var suggestion = lazy.Pattern(`(?s)<suggest(?: [^<>]*)?>(.*?)</suggest>`)

// optionList brings the options into the shape of a list. If they are a string of broken JSON, it refuses the form and ok is false.
func (p *parser) optionList(v value) (list value, ok bool) {
	list, ok = p.unstring(v.single())
	if !ok {
		return listOf([]string{`"?"`}, v.path), false
	}
	var items []string
	if strings.Contains(list.Str, "</suggest>") && strings.TrimSpace(suggestion().ReplaceAllString(list.Str, "")) == "" {
		for _, found := range suggestion().FindAllStringSubmatch(list.Str, -1) {
			if label := strings.TrimSpace(found[1]); label != "" {
				items = append(items, asJSON(label))
			}
		}
		return listOf(items, v.path), true
	}
	list = byPosition(list)
	if !v.IsArray() && list.IsObject() && !optionFields.has(list, "label", "value", "description") {
		p.warn(v.path, "an object was read as options by their names; give an array")
		for member := range list.members() {
			items = append(items, keyedOption(member))
		}
		return listOf(items, v.path), true
	}
	return list, true
}

// keyedOption returns the JSON of an option that was sent under its value, as in
// {"pg": "Postgres"}, or under its label, as in {"Postgres": "Needs a server"}.
func keyedOption(member field) string {
	name := asJSON(member.name)
	switch {
	case member.IsObject() && !member.emptyContainer() && !optionFields.has(member.value, "value"):
		return `{"value":` + name + "," + member.Raw[1:]
	case member.IsObject() && !member.emptyContainer():
		return member.Raw
	case !isText(member.value):
		return name
	case member.name == cleanID(member.name) || len(member.name) == 1:
		return `{"value":` + name + `,"label":` + member.Raw + "}"
	}
	return `{"label":` + name + `,"description":` + member.Raw + "}"
}

// options returns the flags in a list of their own, so that a question can take a long list of options without copying it.
func (p *parser) options(list value) ([]Option, []optionFlags) {
	if p.optionCount > MaxOptions {
		return nil, nil
	}
	count := list.count(MaxOptions)
	p.optionCount += count
	if p.optionCount > MaxOptions {
		p.refuse(list.path, "the form has more than the limit of 100,000 options", "offer fewer, or ask in several forms")
		return nil, nil
	}
	if list.Type == gjson.String && strings.ContainsAny(list.Str, ",\n|") {
		p.warn(list.path, "one string was taken as one option; give an array for several")
	}
	options := make([]Option, 0, count)
	flags := make([]optionFlags, 0, count)
	for index, element := range list.elements() {
		if isSimpleLabel(element.Str) {
			options = append(options, Option{Value: element.Str, Label: element.Str})
			flags = append(flags, optionFlags{})
			continue
		}
		item := list.item(index, element).single()
		if isSeparator(item) {
			p.keepSeparatorText(item)
			continue
		}
		sent := p.option(item)
		options = append(options, sent.Option)
		flags = append(flags, sent.optionFlags)
	}
	if count > 0 && len(options) == 0 {
		p.refuse(list.path, "has only separators", optionHint)
	}
	return options, flags
}

// isSimpleLabel reports whether a string is an option just as it stands. Long lists are mostly of these, and are read twice as fast for it.
func isSimpleLabel(text string) bool {
	return strings.TrimSpace(text) != "" && text[0] != '{' && len(text) <= markBytes && !mayHoldMark(text)
}

func (p *parser) option(v value) sentOption {
	v = p.unstringOption(v)
	problemsBefore := p.problemCount()
	extrasBefore := len(p.extras)
	var o sentOption
	if v.IsObject() {
		o = p.optionObject(v)
	} else if !v.IsArray() {
		o.Label = p.text(v)
	}
	o.Value = cmp.Or(o.Value, o.Label)
	o.Label = cmp.Or(o.Label, o.Value)
	if o.Value == "" && problemsBefore == p.problemCount() {
		p.refuse(v.path, "the option has neither a label nor a value", optionHint)
	}
	label, marked := cutRecommended(o.Label)
	o.Label = label
	o.Recommended = o.Recommended || marked || hasRecommendedRemark(label)
	p.nameExtrasAfter(o.Option, extrasBefore)
	return o
}

func (p *parser) optionObject(v value) sentOption {
	given := p.fields(v.members(), optionFields)
	o := Option{
		Value:       p.text(given["value"].value),
		Label:       p.text(given["label"].value),
		Description: p.passages(given["description"].all()),
		Details:     p.prose(given["details"].value, "- "),
		Preview:     p.prose(given["preview"].value, ""),
		Note:        p.prose(given["note"].value, ""),
		File:        p.path(given["file"]),
	}
	p.readRecommended(&o, given["recommended"].value)
	p.readDisabled(&o, given)
	content := given["content"]
	if o.Label == "" && isText(content.value) && len(content.more) == 0 && !strings.Contains(content.Str, "\n") {
		o.Label = content.Str
		content = field{}
	}
	details, previews := []string{o.Details}, []string{o.Preview}
	for _, b := range p.blocks(content) {
		if b.isCode {
			previews = append(previews, b.text)
		} else {
			details = append(details, b.text)
		}
	}
	if content.Exists() {
		o.Details = paragraphs(details...)
		o.Preview = paragraphs(previews...)
	}
	flags := optionFlags{ticked: p.flag(given["selected"].value, false), isOther: p.flag(given["isOther"].value, false)}
	return sentOption{o, flags}
}

// unstringOption decodes an option that was sent as a string of JSON with a "label".
// Any other JSON in a string stays a label, since people do choose between snippets of it.
func (p *parser) unstringOption(v value) value {
	if !strings.HasPrefix(v.Str, "{") || !json.Valid([]byte(v.Str)) {
		return v
	}
	decoded := value{parseJSON(v.Str), v.path}
	if !decoded.Get("label").Exists() {
		return v
	}
	p.warn(v.path, "a string of JSON was read as an option; send the object itself")
	return decoded
}
