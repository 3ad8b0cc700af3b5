package host

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/parley/parley/internal/text/safe"
)

//go:generate go run ./generate ../..

const (
	launcherName = "launch.sh"
	// pluginRelease opens the plugin's version, which is not the binary's.
	pluginRelease     = "1.0.0"
	pluginDescription = "Lets the agent ask you several structured questions in one form."
	pluginAuthor      = "The parley authors"
)

type object = map[string]any

// pluginKit is what the manifests of all hosts share.
type pluginKit struct {
	version  string
	launcher string // This is the text of the launcher.
}

// manifest is a plugin's manifest with one server, which sh starts. start are the arguments by which sh runs the launcher.
func (k pluginKit) manifest(h Host, server object, start ...string) object {
	server["command"] = "sh"
	server["args"] = append(start, "mcp", "--plugin", h.Name)
	return object{"name": serverName, "version": k.version, "description": pluginDescription, "mcpServers": object{serverName: server}}
}

// Manifests are the generated files of the plugins, with paths relative to the repository.
// A host updates its copy only when the version changes, so the version ends in a hash of all that the plugins hold.
func Manifests(repository fs.FS) ([]Change, error) {
	launcher, err := fs.ReadFile(repository, "plugin/"+launcherName)
	if err != nil {
		return nil, err
	}
	skill, err := fs.ReadFile(repository, "plugin/skills/parley/SKILL.md")
	if err != nil {
		return nil, err
	}
	kit := pluginKit{launcher: string(launcher)}
	hash := sha256.Sum256(fmt.Append(nil, kit.manifests(), launcher, skill))
	kit.version = fmt.Sprintf("%s+%x", pluginRelease, hash[:4])
	manifests := kit.manifests()
	var written []Change
	for _, path := range slices.Sorted(maps.Keys(manifests)) {
		content, err := safe.JSON(manifests[path], "  ")
		if err != nil {
			return nil, err
		}
		written = append(written, Change{Path: path, Content: content})
	}
	return written, nil
}

func (k pluginKit) manifests() map[string]object {
	all := map[string]object{marketplaceFile: {
		"name":        serverName,
		"description": "The plugin of parley, for Claude Code and Codex.",
		"owner":       object{"name": pluginAuthor},
		"plugins":     []object{{"name": serverName, "description": pluginDescription, "source": "./plugin"}},
	}}
	for _, host := range Hosts() {
		if host.plugin.manifests != nil {
			maps.Copy(all, host.plugin.manifests(host, k))
		}
	}
	return all
}
