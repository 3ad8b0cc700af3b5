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
		Contains(t, refusal(t, named(t, "pi"), opts), filepath.FromSlash(test.script)+" already registers")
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

func TestPiAndSelesaiNeverShareAFileName(t *testing.T) {
	opts := scratchOptions(t)
	pi, selesai := named(t, "pi"), named(t, "selesai")
	older := selesai.Path(opts)
	setUp(t, pi, opts)
	writeFile(t, older, readFile(t, pi.Path(opts)))
	Contains(t, selesai.status(opts).String(), "out of date", "Selesai warns")

	equal(t, setUp(t, selesai, opts), 2)
	equal(t, filepath.Base(selesai.Path(opts)), "selesai-questionnaire.ts")
	equal(t, setUp(t, pi, opts)+setUp(t, selesai, opts), 0)
	equal(t, pi.status(opts).Working() && selesai.status(opts).Working(), true)
}

func TestDoctorKeepsAnOutdatedExtensionsToolName(t *testing.T) {
	opts := scratchOptions(t)
	pi := named(t, "pi")
	opts.ToolName = "ask"
	setUp(t, pi, opts)
	writeFile(t, pi.Path(opts), readFile(t, pi.Path(opts))+"// An older release had this line.\n")
	opts.ToolName = ""
	Contains(t, pi.status(opts).String(), "the extension is out of date; run `parley setup pi --tool-name ask`")
}
