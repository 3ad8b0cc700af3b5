package host

import (
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/internal/osutil"
)

// claudeConfig is what Claude Code's lists of servers say for one directory.
type claudeConfig struct {
	entries  []ownEntry
	projects []gjson.Result // These are the records in .claude.json for the directory and for its repository.
}

func claudeUserConfig() location {
	return folderFrom("CLAUDE_CONFIG_DIR", inHome(".")).join(".claude.json")
}

// readClaudeConfig also finds the entries that setup does not write: the one that
// `claude mcp add` makes for one project, and those in the folders above the directory.
func readClaudeConfig(opts Options) claudeConfig {
	var config claudeConfig
	add := func(holder gjson.Result, isShared bool) {
		if settings := holder.Get("mcpServers." + serverName); settings.Exists() {
			config.entries = append(config.entries, ownEntry{jsonEntry(settings), isShared})
		}
	}
	user := readJSON(claudeUserConfig()(opts)).get()
	projects := user.Get("projects").Map()
	for _, folder := range slices.Compact([]string{opts.Directory, osutil.FindProject(opts.Directory).Root}) {
		project := projects[filepath.ToSlash(folder)]
		config.projects = append(config.projects, project)
		add(project, false)
	}
	add(user, false)
	for folder := opts.Directory; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		add(readJSON(filepath.Join(folder, ".mcp.json")).get(), true)
	}
	return config
}

func claudeEntries(opts Options) []ownEntry { return readClaudeConfig(opts).entries }

func (c claudeConfig) saysOfProject(setting string, holds func(gjson.Result) bool) bool {
	return slices.ContainsFunc(c.projects, func(project gjson.Result) bool { return holds(project.Get(setting)) })
}
