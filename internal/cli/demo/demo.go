// Package demo holds the built-in form, which has every type of question.
package demo

import _ "embed"

// Form is the demo's JSON.
//
//go:embed demo.json
var Form []byte
