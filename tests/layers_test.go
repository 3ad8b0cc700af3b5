//go:build unix

package tests

import (
	"go/ast"
	"go/token"
	"path"
	"strings"
	"testing"
)

const module = "github.com/parley/parley/"

func within(pkg, folder string) bool { return strings.HasPrefix(pkg+"/", "internal/"+folder+"/") }

// layerFault says why one package may not import another, or is "" if it may.
func layerFault(from, to string) string {
	isGoAPI := from == "."
	switch {
	case within(from, "door") && within(to, "door") && from != to:
		return "a door imports another door"
	case (within(from, "door") || isGoAPI) && within(to, "store"):
		return "a door imports the store; go through the broker"
	case within(from, "surface") && (within(to, "door") || within(to, "broker") && !within(to, "broker/place")):
		return "a surface imports a door or the broker"
	case within(to, "door") && !within(from, "cli") && !within(from, "door") && !isGoAPI:
		return "only the command line and the Go API wire up a door"
	case within(from, "sheet") && strings.HasPrefix(to, "internal/") && !within(to, "text"):
		return "the sheet imports more than text helpers"
	}
	return ""
}

func TestImportsKeepToTheLayers(t *testing.T) {
	t.Parallel()
	doorImports := 0
	eachGoFile(t, func(file string, syntax *ast.File, _ *token.FileSet) {
		if strings.HasSuffix(file, "_test.go") {
			return
		}
		for _, imported := range syntax.Imports {
			to, ours := strings.CutPrefix(strings.Trim(imported.Path.Value, `"`), module)
			if fault := layerFault(path.Dir(file), to); ours && fault != "" {
				t.Errorf("%s imports %s: %s", file, to, fault)
			}
			if ours && within(to, "door") {
				doorImports++
			}
		}
	})
	if doorImports == 0 {
		t.Error("found no import of a door, so the layout is not the one that this test knows")
	}
}

func TestTheLayerRulesRefuse(t *testing.T) {
	t.Parallel()
	for _, pair := range []string{"door/pi door/mcp", "door/pi store", "door/mcp store/live", "surface/web door/direct", "host door/pi", "sheet store"} {
		from, to, _ := strings.Cut(pair, " ")
		if layerFault("internal/"+from, "internal/"+to) == "" {
			t.Errorf("%s may import %s", from, to)
		}
	}
}
