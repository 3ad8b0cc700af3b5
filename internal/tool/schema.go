package tool

import (
	"encoding/json"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/tidwall/gjson"

	"github.com/parley/parley/form"
)

// Schema is the form's schema in the flat shape that every host takes: one
// type to a field, allowed values in descriptions, and nothing for a host to
// refuse before parley has read the call.
func Schema() *jsonschema.Schema {
	var full jsonschema.Schema
	if err := json.Unmarshal(form.Schema(), &full); err != nil {
		panic(err) // The schema is compiled in, so only a broken build gets here.
	}
	return flatten(&full, gjson.ParseBytes(form.Schema()))
}

// TicketSchema is Schema with the arguments by which a caller leaves a form waiting and comes back to it.
func TicketSchema() *jsonschema.Schema {
	schema := Schema()
	add := func(name, kind, description string) {
		schema.Properties[name] = &jsonschema.Schema{Type: kind, Description: description}
		schema.PropertyOrder = append(schema.PropertyOrder, name)
	}
	add("wait", "boolean", "Default true. False returns a ticket at once.")
	add("ticket", "string", "From an earlier result or a notice. Send it without questions to get that form's result.")
	add("withdraw", "boolean", "With ticket: take that form back.")
	return schema
}

// flatten takes the order of properties from source, the JSON that full was
// decoded from, because a model tends to write fields in that order.
func flatten(full *jsonschema.Schema, source gjson.Result) *jsonschema.Schema {
	flat := &jsonschema.Schema{Type: full.Type, Description: full.Description}
	if len(full.Types) > 0 {
		flat.Type = full.Types[len(full.Types)-1]
	}
	if full.Items != nil {
		flat.Items = flatten(full.Items, source.Get("items"))
	}
	if full.Properties == nil {
		return flat
	}
	flat.Properties = map[string]*jsonschema.Schema{}
	for name, property := range source.Get("properties").ForEach {
		flat.Properties[name.Str] = flatten(full.Properties[name.Str], property)
		flat.PropertyOrder = append(flat.PropertyOrder, name.Str)
	}
	return flat
}
