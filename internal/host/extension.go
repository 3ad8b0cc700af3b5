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
	userRoot    location
	projectRoot location
	otherRoots  []location // This host also loads the extensions under these roots of other hosts.
}

// ExtensionHosts names the hosts that load the extension, for use in a sentence.
func ExtensionHosts() string {
	var names []string
	for _, host := range Hosts() {
		if _, loadsExtension := host.installer.(extension); loadsExtension {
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
	if opts.Project {
		return filepath.Join(e.projectRoot(opts), "extensions")
	}
	return filepath.Join(e.userRoot(opts), "extensions")
}

func (e extension) path(opts Options) string {
	return filepath.Join(e.folder(opts), toolName(opts)+".ts")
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
		source, err := os.ReadFile(path)
		if err == nil && isOurExtension(source) {
			found[path] = source
		}
	}
	return found
}

func (e extension) installed(opts Options) (installation, error) {
	for _, source := range e.copies(opts) {
		_, settings, _ := bytes.Cut(source, []byte(settingsPrefix))
		binary := gjson.GetBytes(settings, "binary").Str
		return installation{command: cmp.Or(binary, "parley")}, nil
	}
	return installation{}, nil
}

func (e extension) plan(opts Options) ([]Change, error) {
	unwanted := e.copies(opts)
	var changes []Change
	if !opts.Remove {
		path := e.path(opts)
		_, pathIsOurs := unwanted[path]
		if err := e.checkFree(opts, pathIsOurs); err != nil {
			return nil, err
		}
		changes = append(changes, Change{Path: path, Content: e.source(opts)})
		delete(unwanted, path)
	}
	for path := range unwanted {
		changes = append(changes, Change{Path: path})
	}
	return changes, nil
}

// source is the extension with this installation's settings filled in.
func (e extension) source(opts Options) []byte {
	settings, _ := json.Marshal(map[string]string{
		"binary":   opts.Command,
		"host":     e.hostName,
		"scope":    opts.scope(),
		"toolName": toolName(opts),
	})
	before, rest, _ := strings.Cut(piextension.Source, settingsPrefix)
	_, after, _ := strings.Cut(rest, ";")
	return []byte(before + settingsPrefix + string(settings) + ";" + after)
}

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
	path := e.path(opts)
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
