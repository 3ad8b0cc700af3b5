package host

import (
	"bytes"
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/internal/osutil"
)

// rivalFor finds someone else's extension that registers a tool of a name, among
// those that the host loads. It reads source, so a computed name escapes it.
func (e extension) rivalFor(opts Options, name string) (rival string) {
	const anyQuote = "[\"'`]"
	namesTool := regexp.MustCompile(`(?i)name["']?\s*[:=]\s*` + anyQuote + regexp.QuoteMeta(name) + anyQuote)
	for _, script := range e.loadedScripts(opts) {
		source, _ := osutil.ReadFile(script)
		if bytes.Contains(source, []byte("registerTool")) && namesTool.Match(source) && !isOurExtension(source) {
			rival = script
		}
	}
	return rival
}

// loadedScripts lists the source files of every extension that the host loads.
func (e extension) loadedScripts(opts Options) []string {
	var scripts []string
	for _, root := range slices.Concat([]location{e.userRoot, e.projectRoot}, e.otherRoots) {
		for _, place := range extensionPlaces(root(opts), opts.Home) {
			scripts = append(scripts, scriptsIn(place)...)
		}
	}
	return scripts
}

// scriptsIn lists the TypeScript and JavaScript at a file or under a folder, without its dependencies.
func scriptsIn(place string) []string {
	target, err := filepath.EvalSymlinks(place)
	if err != nil {
		return nil
	}
	var scripts []string
	_ = filepath.WalkDir(target, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fs.SkipDir
		}
		if entry.IsDir() && (entry.Name() == "node_modules" || entry.Name() == ".git") {
			return fs.SkipDir
		}
		if suffix := filepath.Ext(path); suffix == ".ts" || suffix == ".js" {
			scripts = append(scripts, path)
		}
		return nil
	})
	return scripts
}

// extensionPlaces lists a root's extensions, and the packages its settings name.
func extensionPlaces(root, home string) []string {
	places := []string{filepath.Join(root, "git")}
	entries, _ := os.ReadDir(filepath.Join(root, "extensions"))
	for _, entry := range entries {
		places = append(places, filepath.Join(root, "extensions", entry.Name()))
	}
	settings, _ := readIfThere(filepath.Join(root, "settings.json"))
	for _, key := range []string{"extensions", "packages"} {
		for _, listed := range gjson.GetBytes(settings, key).Array() {
			source := cmp.Or(listed.Str, listed.Get("source").Str)
			places = append(places, packagePlace(source, root, home))
		}
	}
	return places
}

// packagePlace is where a package that a root's settings name is on disk.
func packagePlace(source, root, home string) string {
	place := osutil.WithoutTilde(source, home)
	if name, fromNPM := strings.CutPrefix(source, "npm:"); fromNPM {
		place = filepath.Join("npm", "node_modules", withoutVersion(name))
	}
	if filepath.IsAbs(place) {
		return place
	}
	return filepath.Join(root, place)
}

// withoutVersion cuts "@1.2" off a package's name. An "@" at the start opens a scope instead.
func withoutVersion(name string) string {
	if at := strings.LastIndex(name, "@"); at > 0 {
		return name[:at]
	}
	return name
}
