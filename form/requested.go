package form

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// This file reads a form that is a JSON Schema, as in MCP's elicitation. It
// translates each property into the members of a question.

const (
	// maxSchemaDepth bounds how far references and objects within objects are followed.
	maxSchemaDepth = 6
	// leastReferenceCost is charged against MaxBytes for a reference to something smaller.
	leastReferenceCost = 1 << 10
)

// structuralKeywords say nothing that the person or the agent needs to hear of.
var structuralKeywords = []string{"$schema", "$id", "$defs", "definitions", "additionalProperties", "uniqueItems", "nullable", "discriminator"}

// schemaKeywords are those of a schema that is a whole form, apart from its wording.
var schemaKeywords = append([]string{"type", "properties", "required"}, structuralKeywords...)

type schemaReader struct {
	*parser
	definitions map[string]value  // The key is a reference, such as "#/$defs/Color".
	typeNames   map[string]string // The key is the path of a definition's title.
	entries     []entry
}

// schemaEntries lists a schema's properties in their order.
func (p *parser) schemaEntries(schema value) []entry {
	r := schemaReader{parser: p, definitions: map[string]value{}, typeNames: map[string]string{}}
	for member := range schema.members() {
		if member.name == "$defs" || member.name == "definitions" {
			for definition := range member.members() {
				r.definitions["#/"+member.name+"/"+definition.name] = definition.value
				r.typeNames[definition.child("title")] = definition.name
			}
		}
	}
	r.addProperties(slices.Collect(schema.members()), parent{required: true})
	return r.entries
}

// schemaForm is schemaEntries for a schema that is the whole form, and so lends it a title and a description.
func (p *parser) schemaForm(f *Form, schema value) []entry {
	for member := range schema.members() {
		switch {
		case member.absent(), slices.Contains(schemaKeywords, member.name):
		case member.name == "title" && isText(member.value) && f.Title == "":
			f.Title = member.Str
		case member.name == "description" && isText(member.value):
			f.Description = paragraphs(f.Description, member.Str)
		default:
			p.ignore(member, "unknown field, ignored")
		}
	}
	entries := p.schemaEntries(schema)
	if len(entries) > 0 || f.Description == "" {
		return entries
	}
	// In MCP, a schema without properties asks the person only to accept or decline.
	p.warn(schema.path, "has no properties, so the message is asked as a yes-or-no question")
	confirm := parseJSON(`{"type":"yesno","prompt":` + asJSON(f.Description) + "}")
	f.Description = ""
	return []entry{{value: value{confirm, schema.path}}}
}

// keyword returns the first member with one of the names.
func keyword(members []field, names ...string) field {
	for _, member := range members {
		if slices.Contains(names, member.name) && member.Type != gjson.Null {
			return member
		}
	}
	return field{}
}

func madeField(name, raw, path string) field {
	return field{value: value{parseJSON(raw), path}, name: name}
}

// parent is the object that some properties are in.
type parent struct {
	prefix   string
	context  string
	required bool
	depth    int
}

func (r *schemaReader) addProperties(object []field, in parent) {
	required := map[string]bool{}
	for name := range keyword(object, "required").items() {
		required[name.Str] = in.required
	}
	for property := range keyword(object, "properties").members() {
		if len(r.entries) > MaxQuestions {
			return
		}
		members := r.withOwnTitle(r.resolve(property.value, 0), property.name)
		key := in.prefix + property.name
		inner := keyword(members, "properties")
		if inner.IsObject() && !inner.emptyContainer() && in.depth < maxSchemaDepth {
			r.refuseSecret(slices.Values(members))
			title := cmp.Or(keyword(members, "title").Str, property.name)
			context := paragraphs(in.context, title, keyword(members, "subtitle").Str, keyword(members, "description").Str)
			r.addProperties(members, parent{prefix: key + "_", context: context, required: required[property.name], depth: in.depth + 1})
			continue
		}
		e := entry{value: property.value, origin: fromSchema, key: cmp.Or(strings.TrimSpace(key), "value"), translated: r.translate(members)}
		if required[property.name] {
			e.inherit("required", madeField("required", "true", e.path))
		}
		if in.depth > 0 && !r.spend(len(in.prefix)+len(in.context), e.path) {
			return
		}
		if in.context != "" {
			e.inherit("context", madeField("context", asJSON(in.context), e.path))
		}
		r.entries = append(r.entries, e)
	}
}

// withOwnTitle puts a property's name in place of a title that belongs to its type, which others
// may share. That title is kept as a subtitle if it says more than the type's name.
func (r *schemaReader) withOwnTitle(members []field, name string) []field {
	title := keyword(members, "title")
	typeName, isBorrowed := r.typeNames[title.path]
	if !isBorrowed {
		return members
	}
	members = slices.Insert(members, 0, madeField("title", asJSON(name), title.path))
	if !slices.Contains([]string{foldName(typeName), foldName(name)}, foldName(title.Str)) {
		title.name = "subtitle"
		members = append(members, title)
	}
	return members
}

// tellPropertiesApart adds its id to each label or prompt that several properties of a schema share.
func tellPropertiesApart(questions []*reading) {
	properties := slices.DeleteFunc(slices.Clone(questions), func(q *reading) bool { return !q.fromSchema })
	labels, prompts := map[string]int{}, map[string]int{}
	for _, q := range properties {
		labels[q.Label]++
		prompts[q.Prompt]++
	}
	for _, q := range properties {
		if labels[q.Label] > 1 {
			q.Label += " (" + q.ID + ")"
		}
		if prompts[q.Prompt] > 1 {
			q.Prompt += " (" + q.ID + ")"
		}
	}
}

// spend counts text that is used once more, so that a small schema cannot grow into a huge form.
func (r *schemaReader) spend(bytes int, path string) bool {
	wasWithin := r.repeatedBytes <= MaxBytes
	r.repeatedBytes += max(bytes, leastReferenceCost)
	if wasWithin && r.repeatedBytes > MaxBytes {
		r.refuse(path, "the schema repeats its parts too often", "send a flat schema, without $ref")
	}
	return r.repeatedBytes <= MaxBytes
}

// resolve returns a schema's members, followed by those of any schema that it
// only stands for: through $ref, allOf, or a choice between one schema and null.
func (r *schemaReader) resolve(schema value, depth int) []field {
	var own, included []field
	for member := range schema.members() {
		parts := r.standsFor(member)
		if len(parts) == 0 || depth == maxSchemaDepth {
			own = append(own, member)
			continue
		}
		for _, part := range parts {
			included = append(included, r.resolve(part, depth+1)...)
		}
	}
	return append(own, included...)
}

func (r *schemaReader) standsFor(member field) []value {
	switch member.name {
	case "$ref":
		if target, found := r.definitions[member.Str]; found && r.spend(len(target.Raw), member.path) {
			return []value{target}
		}
	case "allOf":
		return slices.Collect(member.items())
	case "anyOf", "oneOf":
		if parts := alternatives(member); len(parts) == 1 && parts[0].IsObject() && !parts[0].Get("const").Exists() {
			return parts
		}
	}
	return nil
}

// alternatives leaves out null, which only makes a property optional.
func alternatives(list field) []value {
	return slices.DeleteFunc(slices.Collect(list.items()), func(v value) bool { return v.Get("type").Str == "null" })
}

// translate returns the members of the question that a property stands for.
func (r *schemaReader) translate(members []field) []field {
	kind := schemaType(members)
	choices := members
	if items := keyword(members, "items"); items.Exists() {
		kind = "array"
		choices = r.resolve(items.value, 0)
		if !r.refuseSecret(slices.Values(choices)) && !keyword(choices, "enum", "oneOf", "anyOf").Exists() {
			r.refuseSign(findSign(slices.Values(choices), marksWrittenSecret, 2))
		}
	}
	options, open := r.schemaOptions(choices, 0)
	path := keyword(choices, "enum", "oneOf", "anyOf", "const").path
	var translated []field
	switch {
	case len(options) == 0:
	case kind == "boolean" && !keyword(choices, "oneOf", "anyOf", "enumNames").Exists():
		options = nil
	default:
		translated = append(translated, field{value: listOf(options, path), name: "options"})
		if kind != "array" {
			kind = "choice"
		}
		if open {
			translated = append(translated, madeField("allowOther", "true", path))
		}
	}
	translated = append(translated, madeField("type", asJSON(kind), cmp.Or(keyword(members, "type").path, path)))
	seen := map[string]bool{"type": true, "options": len(options) > 0, "allowOther": open}
	for _, member := range members {
		givesOptions := slices.Contains([]string{"enum", "enumNames", "enumTitles", "enumDescriptions", "oneOf", "anyOf", "const", "items"}, member.name)
		switch {
		case seen[member.name], slices.Contains(structuralKeywords, member.name):
		case givesOptions && (len(options) > 0 || kind == "boolean" || !describesMore(member)):
		case member.name == "required" && !isFlag(member.value):
		case givesOptions, member.name == "default" && !isScalars(member.value):
			// Under this name it is an unknown field, whose text the person can still read.
			member.name += " in the schema"
			translated = append(translated, member)
		default:
			translated = append(translated, member)
		}
		seen[member.name] = true
	}
	return translated
}

// describesMore reports whether a part of a schema says more than which types it takes.
func describesMore(part field) bool {
	return !every(part.value, func(item value) bool { return len(item.Get("@keys").Array()) == 1 && item.Get("type").Exists() })
}

// schemaType takes the first of several types that is not null.
func schemaType(members []field) string {
	for name := range keyword(members, "type").items() {
		if name.Str != "null" {
			return name.Str
		}
	}
	return ""
}

// schemaOptions returns the JSON of each option that a schema lists, and whether it takes other values too.
func (r *schemaReader) schemaOptions(members []field, depth int) (options []string, open bool) {
	values := keyword(members, "enum", "const")
	labels := keyword(members, "enumNames", "enumTitles").Array()
	descriptions := keyword(members, "enumDescriptions").Array()
	if depth > 0 && values.count(1) == 1 {
		labels = []gjson.Result{keyword(members, "title").Result}
		descriptions = []gjson.Result{keyword(members, "description").Result}
	}
	for i, given := range values.Array() {
		option := `{"value":` + asJSON(value{Result: given}.spelled()) + `,"label":` + textAt(labels, i) + `,"description":` + textAt(descriptions, i) + "}"
		if !(value{Result: given}).absent() {
			options = append(options, option)
		}
	}
	titled := keyword(members, "oneOf", "anyOf")
	if !titled.Exists() || depth == maxSchemaDepth {
		return options, !values.Exists()
	}
	var titledOptions []string
	for _, part := range alternatives(titled) {
		more, takesOthers := r.schemaOptions(r.resolve(part, 0), depth+1)
		titledOptions = append(titledOptions, more...)
		open = open || takesOthers
	}
	if len(titledOptions) == 0 {
		return options, !values.Exists()
	}
	return titledOptions, open
}

func textAt(texts []gjson.Result, index int) string {
	if index >= len(texts) {
		return `""`
	}
	return asJSON(texts[index].String())
}
