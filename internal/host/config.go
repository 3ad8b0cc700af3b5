package host

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// serverName is parley's key in every host's list of MCP servers.
const serverName = "parley"

// format edits one kind of config file. It keeps every byte that is not parley's entry.
type format interface {
	// find returns the entry's command line, or nil if there is no entry.
	find(source []byte) (commandLine []string, err error)
	add(source []byte, command string) ([]byte, error)
	update(source []byte, command string) ([]byte, error)
	remove(source []byte) ([]byte, error)
}

// config is a host that starts MCP servers from a config file.
type config struct {
	format
	user    func(home string) string
	project string
}

func configHosts() []Host {
	under := func(variable, fallback, name string) func(string) string {
		return func(home string) string {
			return filepath.Join(cmp.Or(os.Getenv(variable), filepath.Join(home, fallback)), name)
		}
	}
	vscode := func(string) string {
		dir, _ := os.UserConfigDir()
		return filepath.Join(dir, "Code", "User", "mcp.json")
	}
	return []Host{
		config{jsonFormat{"mcpServers", "stdio"}, under("CLAUDE_CONFIG_DIR", "", ".claude.json"), ".mcp.json"}.host("claude", "claude"),
		config{tomlFormat{}, under("CODEX_HOME", ".codex", "config.toml"), ".codex/config.toml"}.host("codex", "codex"),
		config{jsonFormat{"mcpServers", ""}, under("GEMINI_CLI_HOME", "", ".gemini/settings.json"), ".gemini/settings.json"}.host("gemini", "gemini"),
		config{jsonFormat{"mcp", "local"}, under("XDG_CONFIG_HOME", ".config", "opencode/opencode.json"), "opencode.json"}.host("opencode", "opencode"),
		config{jsonFormat{"mcpServers", "stdio"}, under("", "", ".cursor/mcp.json"), ".cursor/mcp.json"}.host("cursor", "cursor"),
		config{jsonFormat{"servers", "stdio"}, vscode, ".vscode/mcp.json"}.host("vscode", "code"),
	}
}

func (c config) host(name, program string) Host {
	return Host{
		Name: name, Program: program, Path: c.path, plan: c.plan, Installed: c.installed,
		Next: "Restart " + name + ". To see every agent's forms in one place, keep `parley inbox` open.",
	}
}

func (c config) path(opts Options) string {
	path := c.user(opts.Home)
	if opts.Project {
		path = filepath.Join(opts.Directory, c.project)
	}
	if _, err := os.Stat(path + "c"); err == nil && filepath.Base(path) == "opencode.json" {
		return path + "c"
	}
	return path
}

func (c config) read(opts Options) (source []byte, commandLine []string, err error) {
	if source, err = readIfThere(c.path(opts)); err != nil {
		return nil, nil, err
	}
	if commandLine, err = c.find(source); err != nil {
		return nil, nil, &Refusal{"cannot parse " + c.path(opts) + ": " + err.Error(), "mend the file and run this again; nothing was changed"}
	}
	return source, commandLine, nil
}

func isOurs(commandLine []string, opts Options) bool {
	return slices.Contains(commandLine, "mcp") && (commandLine[0] == opts.Command || strings.Contains(commandLine[0], "parley"))
}

func (c config) installed(opts Options) (string, error) {
	_, commandLine, err := c.read(opts)
	if !isOurs(commandLine, opts) {
		return "", err
	}
	return commandLine[0], nil
}

func (c config) plan(opts Options) ([]Change, error) {
	if opts.ToolName != "" {
		return nil, &Refusal{"--tool-name is only for pi and Selesai", "leave it out: an MCP host keeps its servers' tools apart"}
	}
	source, commandLine, err := c.read(opts)
	switch {
	case err != nil, commandLine == nil && opts.Remove:
		return nil, err
	case commandLine == nil:
		source, err = c.add(source, opts.Command)
	case !isOurs(commandLine, opts):
		return nil, &Refusal{c.path(opts) + ` has a server named "parley" that does not run parley`, "rename or remove that entry"}
	case opts.Remove:
		source, err = c.remove(source)
	default:
		source, err = c.update(source, opts.Command)
	}
	if err == nil {
		commandLine, err = c.find(source)
	}
	if err != nil || (commandLine == nil) != opts.Remove {
		return nil, &Refusal{"cannot edit " + c.path(opts) + " without changing more than parley's entry",
			"edit it by hand: the server's command is `" + opts.Command + " mcp`"}
	}
	return []Change{{c.path(opts), append([]byte{}, source...)}}, nil
}

func splice(source []byte, from, to int, text string) []byte {
	return slices.Concat(source[:from], []byte(text), source[to:])
}

func lineEnding(source []byte) string {
	if strings.Contains(string(source), "\r\n") {
		return "\r\n"
	}
	return "\n"
}
