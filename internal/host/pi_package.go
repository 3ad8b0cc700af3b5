package host

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/internal/host/lasting"
)

// piSource is how pi's commands and settings name the npm package.
const piSource = "npm:" + lasting.Package

func piPackage() pluginPackage {
	return pluginPackage{noun: "package", state: piPackageState, uninstall: "pi remove " + piSource, holdsBinary: true}
}

// piPackageState goes by the project's settings before the user's, as pi does.
func piPackageState(opts Options) pluginState {
	for _, root := range []location{inProject(".pi"), piUserRoot()} {
		for _, listed := range readJSON(root.join("settings.json")(opts)).get("packages").Array() {
			source := cmp.Or(listed.Str, listed.Get("source").Str)
			if source != piSource && !strings.HasPrefix(source, piSource+"@") {
				continue
			}
			filters := listed.Get("extensions")
			if filters.Exists() && !slices.ContainsFunc(filters.Array(), piFilterIncludes) {
				return pluginOff
			}
			return pluginOn
		}
	}
	return pluginAbsent
}

func piFilterIncludes(filter gjson.Result) bool {
	return !strings.HasPrefix(filter.Str, "-") && !strings.HasPrefix(filter.Str, "!")
}
