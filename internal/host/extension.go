package host

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/internal/osutil"
	piextension "github.com/parley/parley/internal/pi/extension"
	"github.com/parley/parley/internal/tool"
)

const (
	// extensionMark opens every version of the extension, and says that a file is ours.
	extensionMark = "// parley's extension for pi and Selesai."
	// settingsPrefix opens the statement of the extension that setup fills in.
	settingsPrefix = "const installed = "
)

// extension installs parley into a host that loads pi's extensions. A root is a
// folder that holds the host's settings.json and its extensions folder.
type extension struct {
	hostName    string
	ownTool     string // With --only, the extension turns off this tool of the host.
	userRoot    location
	projectRoot location
	otherRoots  []location // This host also loads the extensions under these roots of other hosts.
	// twinRoot is the user root of a host whose extensions are loaded together with this one's.
	// Selesai warns if both folders have a file of one name.
	twinRoot location
}

// LoadsExtension reports whether the host gets pi's extension, and so can have another name for the tool.
func (h Host) LoadsExtension() bool {
	_, loads := h.installer.(extension)
	return loads
}

// ExtensionHosts names the hosts that load the extension, for use in a sentence.
func ExtensionHosts() string {
	var names []string
	for _, host := range Hosts() {
		if host.LoadsExtension() {
			names = append(names, host.DisplayName)
		}
	}
	return strings.Join(names, " and ")
}

func toolName(opts Options) string {
	return cmp.Or(opts.ToolName, tool.Name)
}

func isOurExtension(source []byte) bool {
	return bytes.HasPrefix(source, []byte(extensionMark))
}

func (e extension) folder(opts Options) string {
	return byScope(e.userRoot, e.projectRoot).join("extensions")(opts)
}

func (e extension) paths(opts Options) []string {
	name := toolName(opts) + ".ts"
	twin := e.twinRoot.join("extensions")(opts)
	if !opts.Project && exists(filepath.Join(twin, name)) && !osutil.SameFile(twin, e.folder(opts)) {
		name = e.hostName + "-" + name
	}
	return []string{filepath.Join(e.folder(opts), name)}
}

func (e extension) footprint(opts Options) string {
	return e.userRoot(opts)
}

func (extension) nextStep(hostName string) string {
	return "Start " + hostName + ", or type /reload in it."
}

// copies finds the extension in its folder, under any tool name. It maps each path to its source.
func (e extension) copies(opts Options) map[string][]byte {
	found := map[string][]byte{}
	folder := e.folder(opts)
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if filepath.Ext(path) != ".ts" {
			continue
		}
		source, err := osutil.ReadFile(path)
		if err == nil && isOurExtension(source) {
			found[path] = source
		}
	}
	return found
}

// settingsOf is what setup filled in, in a copy of the extension.
func settingsOf(source []byte) gjson.Result {
	_, settings, _ := bytes.Cut(source, []byte(settingsPrefix))
	return gjson.ParseBytes(settings)
}

func (e extension) installed(opts Options) (installation, error) {
	for path, source := range e.copies(opts) {
		opts.Command = cmp.Or(settingsOf(source).Get("binary").Str, "parley")
		opts.ToolName = settingsOf(source).Get("toolName").Str
		found := installation{command: opts.Command, toolName: opts.ToolName}
		if !bytes.Equal(source, e.source(opts)) {
			found.gaps = append(found.gaps, "the extension is out of date")
		}
		if wanted := e.paths(opts)[0]; wanted != path && filepath.Base(path) == toolName(opts)+".ts" {
			found.gaps = append(found.gaps, "Selesai warns that pi has a file of the same name")
		}
		return found, nil
	}
	return installation{}, nil
}

func (e extension) plan(planned *files, opts Options) error {
	unwanted := e.copies(opts)
	if !opts.Remove {
		path := e.paths(opts)[0]
		_, pathIsOurs := unwanted[path]
		if err := e.checkFree(opts, pathIsOurs); err != nil {
			return err
		}
		planned.write(path, e.source(opts))
		delete(unwanted, path)
	}
	for path := range unwanted {
		planned.write(path, nil)
	}
	return nil
}

// source is the extension with this installation's settings filled in.
func (e extension) source(opts Options) []byte {
	settings := map[string]string{
		"binary":   opts.Command,
		"host":     e.hostName,
		"scope":    opts.scope(),
		"toolName": toolName(opts),
	}
	if ownTool := e.turnsOff(opts); ownTool != "" {
		settings["turnsOff"] = ownTool
	}
	return withSettings(piextension.Source, settings)
}

// withSettings fills in the statement of a script that holds its settings.
func withSettings(script string, settings map[string]string) []byte {
	encoded, _ := json.Marshal(settings)
	before, rest, _ := strings.Cut(script, settingsPrefix)
	_, after, _ := strings.Cut(rest, ";")
	return []byte(before + settingsPrefix + string(encoded) + ";" + after)
}

// turnsOff is the host's own tool if --only is given now or was given before, and else "".
func (e extension) turnsOff(opts Options) string {
	if opts.Only {
		return e.ownTool
	}
	for _, source := range e.copies(opts) {
		return settingsOf(source).Get("turnsOff").Str
	}
	return ""
}

// extensionOnly stands for what --only sets in the extension, which the installer itself writes and removes.
type extensionOnly struct{ extension }

func (o extensionOnly) add(planned *files, opts Options) error {
	opts.Only = true
	for _, source := range o.copies(opts) {
		if settingsOf(source).Get("turnsOff").Str != "" {
			return nil
		}
	}
	return o.plan(planned, opts)
}

func (extensionOnly) remove(*files, Options) error { return nil }

// checkFree refuses a tool name that is not valid, or whose file or tools belong to someone else.
func (e extension) checkFree(opts Options, pathIsOurs bool) error {
	const hint = "remove it, or pick another name with --tool-name"
	name := toolName(opts)
	if !regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9_-]{0,50}$`).MatchString(name) {
		return &Refusal{
			Message: fmt.Sprintf("%q cannot be a tool's name", name),
			Hint:    "use up to 51 letters, digits, _ and -, starting with a letter",
		}
	}
	path := e.paths(opts)[0]
	if _, err := os.Lstat(path); err == nil && !pathIsOurs {
		return &Refusal{Message: path + " exists and is not parley's", Hint: hint}
	}
	for _, wanted := range []string{name, tool.DecisionsName(name)} {
		if rival := e.rivalFor(opts, wanted); rival != "" {
			return &Refusal{
				Message: fmt.Sprintf("%s already registers a tool named %q, and %s does not start with two", rival, wanted, e.hostName),
				Hint:    hint,
			}
		}
	}
	return nil
}
