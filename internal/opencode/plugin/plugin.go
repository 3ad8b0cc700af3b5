// Package plugin holds the plugin through which opencode's own questions reach parley.
package plugin

import _ "embed"

// Source is the plugin's TypeScript.
//
//go:embed parley.ts
var Source string
