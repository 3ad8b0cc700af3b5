// Package extension holds the extension for pi and Selesai. Its folder is also
// a pi package, which `pi install ./internal/pi/extension` loads.
package extension

import _ "embed"

// Source is the extension's TypeScript.
//
//go:embed questionnaire.ts
var Source string
