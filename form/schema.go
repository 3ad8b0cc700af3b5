package form

import _ "embed"

//go:embed schema.json
var schema string

// Schema returns the JSON Schema of a form in its first-class spelling.
// [Parse] accepts more than it describes.
func Schema() []byte { return []byte(schema) }
