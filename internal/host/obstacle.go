package host

import (
	"slices"

	"github.com/tidwall/gjson"
)

// obstacle names a setting of the user's that keeps an installation from working, or is "".
// Setup leaves such a setting alone, because someone chose it.
type obstacle func(Options) string

// jsonObstacle is a setting in some JSON files, if blocks says so of its value. what ends the sentence "FILE …".
func jsonObstacle(paths func(Options) []string, setting []string, blocks func(gjson.Result) bool, what string) obstacle {
	return func(opts Options) string {
		for _, path := range paths(opts) {
			// A file that cannot be read or parsed is reported by other checks.
			if blocks(readJSON(path).get(setting...)) {
				return path + " " + what
			}
		}
		return ""
	}
}

func isTrue(value gjson.Result) bool  { return value.Type == gjson.True }
func isFalse(value gjson.Result) bool { return value.Type == gjson.False }

// lists reports whether a list holds any of some names.
func lists(names ...string) func(gjson.Result) bool {
	return func(list gjson.Result) bool {
		return slices.ContainsFunc(list.Array(), func(item gjson.Result) bool { return slices.Contains(names, item.Str) })
	}
}

// obstacleTo says why the host would not use an installation, or is "".
func (h Host) obstacleTo(opts Options) string {
	for _, find := range h.obstacles {
		if why := find(opts); why != "" {
			return why
		}
	}
	return ""
}
