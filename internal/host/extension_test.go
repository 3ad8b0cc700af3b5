package host

import (
	"path/filepath"
	"testing"

	. "github.com/parley/parley/internal/testkit"
)

const rivalExtension = `export default (pi) => pi.registerTool({ name: "questionnaire" });`

func TestARivalIsFoundWhereverPiLoadsIt(t *testing.T) {
	for _, test := range []struct{ script, settings string }{
		{".pi/agent/extensions/theirs/index.js", `{}`},
		{"project/.pi/extensions/theirs.ts", `{}`},
		{".pi/agent/git/theirs/index.ts", `{}`},
		{".pi/agent/npm/node_modules/@them/theirs/index.ts", `{"packages": ["npm:@them/theirs@1.2"]}`},
		{".pi/agent/npm/node_modules/@them/theirs/index.ts", `{"packages": [{"source": "npm:@them/theirs"}]}`},
		{"code/theirs.ts", `{"extensions": ["~/code/theirs.ts"]}`},
	} {
		opts := scratchOptions(t)
		writeFile(t, filepath.Join(opts.Home, test.script), rivalExtension)
		writeFile(t, filepath.Join(opts.Home, ".pi/agent/settings.json"), test.settings)
		Contains(t, refusal(t, named(t, "pi"), opts), test.script+" already registers")
	}
}

func TestSelesaiLoadsPisExtensionsButPiNotSelesais(t *testing.T) {
	opts := scratchOptions(t)
	writeFile(t, filepath.Join(opts.Home, ".pi/agent/extensions/theirs.ts"), rivalExtension)
	Contains(t, refusal(t, named(t, "selesai"), opts), "selesai does not start with two")

	opts = scratchOptions(t)
	writeFile(t, filepath.Join(opts.Home, ".selesai/agent/extensions/theirs.ts"), rivalExtension)
	equal(t, setUp(t, named(t, "pi"), opts), 1)
}
