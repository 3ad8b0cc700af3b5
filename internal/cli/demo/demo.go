// Package demo holds the built-in form that shows every feature.
package demo

import _ "embed"

// Form is the demo's JSON.
//
//go:embed demo.json
var Form []byte
