package host

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	piextension "github.com/parley/parley/internal/pi/extension"
	"github.com/parley/parley/internal/tool"
)

const (
	// extensionMark opens every version of the extension, and says that a file is ours.
	extensionMark  = "// parley's extension for pi and Selesai."
	settingsPrefix = "const installed = "
)

type extension struct{ host string }

func extensionHost(name string) Host {
	e := extension{name}
	return Host{
		Name: name, Program: name, Path: e.path, plan: e.plan, Installed: e.installed,
		Next: "Start " + name + ", or type /reload in it.",
	}
}

func userRoot(host string, opts Options) string {
	return cmp.Or(os.Getenv(strings.ToUpper(host)+"_CODING_AGENT_DIR"), filepath.Join(opts.Home, "."+host, "agent"))
}

func (e extension) folder(opts Options) string {
	if opts.Project {
		return filepath.Join(opts.Directory, "."+e.host, "extensions")
	}
	return filepath.Join(userRoot(e.host, opts), "extensions")
}

func (e extension) path(opts Options) string {
	return filepath.Join(e.folder(opts), cmp.Or(opts.ToolName, tool.Name)+".ts")
}

// copies finds the extension in its folder, under any tool name.
func (e extension) copies(opts Options) map[string][]byte {
	found := map[string][]byte{}
	entries, _ := os.ReadDir(e.folder(opts))
	for _, entry := range entries {
		path := filepath.Join(e.folder(opts), entry.Name())
		if source, err := os.ReadFile(path); err == nil && bytes.HasPrefix(source, []byte(extensionMark)) && filepath.Ext(path) == ".ts" {
			found[path] = source
		}
	}
	return found
}

func (e extension) installed(opts Options) (string, error) {
	for _, source := range e.copies(opts) {
		_, settings, _ := bytes.Cut(source, []byte(settingsPrefix))
		return cmp.Or(gjson.GetBytes(settings, "binary").Str, "parley"), nil
	}
	return "", nil
}

func (e extension) plan(opts Options) ([]Change, error) {
	name, path, copies := cmp.Or(opts.ToolName, tool.Name), e.path(opts), e.copies(opts)
	var changes []Change
	if !opts.Remove {
		if err := e.checkFree(opts, name, copies[path] != nil); err != nil {
			return nil, err
		}
		changes = append(changes, Change{path, e.source(opts, name)})
		delete(copies, path)
	}
	for stale := range copies {
		changes = append(changes, Change{Path: stale})
	}
	return changes, nil
}

func (e extension) source(opts Options, name string) []byte {
	scope := "user"
	if opts.Project {
		scope = "project"
	}
	settings, _ := json.Marshal(map[string]string{"binary": opts.Command, "host": e.host, "scope": scope, "toolName": name})
	before, rest, _ := strings.Cut(piextension.Source, settingsPrefix)
	_, after, _ := strings.Cut(rest, ";")
	return []byte(before + settingsPrefix + string(settings) + ";" + after)
}

func (e extension) checkFree(opts Options, name string, ours bool) error {
	const hint = "remove it, or pick another name with --tool-name"
	if !regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9_-]{0,50}$`).MatchString(name) {
		return &Refusal{fmt.Sprintf("%q cannot be a tool's name", name), "use up to 51 letters, digits, _ and -, starting with a letter"}
	}
	if _, err := os.Lstat(e.path(opts)); err == nil && !ours {
		return &Refusal{e.path(opts) + " exists and is not parley's", hint}
	}
	for _, name := range []string{name, tool.DecisionsName(name)} {
		if rival := e.registrar(opts, name); rival != "" {
			return &Refusal{fmt.Sprintf("%s already registers a tool named %q, and %s does not start with two", rival, name, e.host), hint}
		}
	}
	return nil
}

// registrar finds another's extension that registers a tool of a name, among
// those that the host loads. It reads source, so a computed name escapes it.
func (e extension) registrar(opts Options, name string) (found string) {
	roots := []string{userRoot(e.host, opts), filepath.Join(opts.Directory, "."+e.host)}
	if e.host != "pi" {
		roots = append(roots, userRoot("pi", opts))
	}
	names := regexp.MustCompile(`(?i)name["']?\s*[:=]\s*["'` + "`]" + regexp.QuoteMeta(name) + "[\"'`]")
	for _, root := range roots {
		for _, place := range extensionPlaces(root, opts.Home) {
			place, _ = filepath.EvalSymlinks(place)
			_ = filepath.WalkDir(place, func(path string, entry fs.DirEntry, err error) error {
				if err != nil || entry.IsDir() && (entry.Name() == "node_modules" || entry.Name() == ".git") {
					return fs.SkipDir
				}
				if ext := filepath.Ext(path); ext == ".ts" || ext == ".js" {
					source, _ := os.ReadFile(path)
					if bytes.Contains(source, []byte("registerTool")) && names.Match(source) && !bytes.HasPrefix(source, []byte(extensionMark)) {
						found = path
					}
				}
				return nil
			})
		}
	}
	return found
}

// extensionPlaces lists a root's extensions, and the packages its settings name.
func extensionPlaces(root, home string) []string {
	entries, _ := os.ReadDir(filepath.Join(root, "extensions"))
	places := []string{filepath.Join(root, "git")}
	for _, entry := range entries {
		places = append(places, filepath.Join(root, "extensions", entry.Name()))
	}
	settings, _ := readIfThere(filepath.Join(root, "settings.json"))
	for _, listed := range append(gjson.GetBytes(settings, "extensions").Array(), gjson.GetBytes(settings, "packages").Array()...) {
		place := cmp.Or(listed.Str, listed.Get("source").Str)
		if name, ok := strings.CutPrefix(place, "npm:"); ok {
			if at := strings.LastIndex(name, "@"); at > 0 {
				name = name[:at]
			}
			place = filepath.Join("npm", "node_modules", name)
		} else if rest, ok := strings.CutPrefix(place, "~/"); ok {
			place = filepath.Join(home, rest)
		}
		if !filepath.IsAbs(place) {
			place = filepath.Join(root, place)
		}
		places = append(places, place)
	}
	return places
}
