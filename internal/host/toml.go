package host

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// codexEnv is what parley needs to reach the person; Codex passes a server almost nothing else.
const codexEnv = `env_vars = ["TMUX", "TMUX_PANE", "ZELLIJ", "ZELLIJ_SESSION_NAME", "DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", ` +
	`"XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS", "BROWSER", "SSH_CONNECTION", "WSL_DISTRO_NAME", "WSL_INTEROP", ` +
	`"VISUAL", "EDITOR", "NO_COLOR", "ACCESSIBLE", "PARLEY_STATE_DIR"]`

// codexTimeout is today's default, which older releases need to be told.
const codexTimeout = "tool_timeout_sec = 300"

var (
	tableHeader = regexp.MustCompile(`^\s*\[\[?[\w"'. -]`)
	ourHeader   = regexp.MustCompile(`^\s*\[\s*"?mcp_servers"?\s*\.\s*["']?` + serverName + `["']?\s*[.\]]`)
	commandKey  = regexp.MustCompile(`^(\s*command\s*=\s*)("(\\.|[^"\\])*"|'[^']*')`)
)

// tomlFormat is Codex's config. Lines are edited, and the outcome is parsed to
// prove that nothing else changed.
type tomlFormat struct{}

// splitTOML returns parley's entry, and a print of all the rest.
func splitTOML(source []byte) (entry map[string]any, rest string, err error) {
	document := map[string]any{}
	if err := toml.Unmarshal(bytes.TrimPrefix(source, []byte("\ufeff")), &document); err != nil {
		if located, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := located.Position()
			err = fmt.Errorf("line %d: %w", line, err)
		}
		return nil, "", err
	}
	servers, _ := document["mcp_servers"].(map[string]any)
	entry, _ = servers[serverName].(map[string]any)
	if delete(servers, serverName); len(servers) == 0 {
		delete(document, "mcp_servers")
	}
	return entry, fmt.Sprint(document), nil
}

func onlyOursChanged(before, after []byte) ([]byte, error) {
	_, old, _ := splitTOML(before)
	if _, now, err := splitTOML(after); err != nil || now != old {
		return nil, errors.New("the edit would change other settings")
	}
	return after, nil
}

func (tomlFormat) find(source []byte) ([]string, error) {
	entry, _, err := splitTOML(source)
	if entry == nil {
		return nil, err
	}
	commandLine := []string{fmt.Sprint(entry["command"])}
	args, _ := entry["args"].([]any)
	for _, arg := range args {
		commandLine = append(commandLine, fmt.Sprint(arg))
	}
	return commandLine, nil
}

func (tomlFormat) add(source []byte, command string) ([]byte, error) {
	lines := []string{"[mcp_servers." + serverName + "]", "command = " + quote(command), `args = ["mcp"]`, codexEnv, codexTimeout, ""}
	if len(source) > 0 {
		lines = append([]string{""}, lines...)
	}
	return onlyOursChanged(source, splice(source, len(source), len(source), strings.Join(lines, lineEnding(source))))
}

// editOurLines passes each line of parley's tables through edit, with the output so far.
func editOurLines(source []byte, edit func(out []byte, line string) []byte) ([]byte, error) {
	var out []byte
	ours := false
	for line := range strings.Lines(string(source)) {
		if tableHeader.MatchString(line) {
			ours = ourHeader.MatchString(line)
		}
		if ours {
			out = edit(out, line)
		} else {
			out = append(out, line...)
		}
	}
	return onlyOursChanged(source, out)
}

func (tomlFormat) update(source []byte, command string) ([]byte, error) {
	entry, _, _ := splitTOML(source)
	return editOurLines(source, func(out []byte, line string) []byte {
		if found := commandKey.FindStringSubmatch(line); found != nil {
			if line = found[1] + quote(command) + line[len(found[0]):]; entry["env_vars"] == nil {
				line = codexEnv + lineEnding(source) + line
			}
		}
		return append(out, line...)
	})
}

func (tomlFormat) remove(source []byte) ([]byte, error) {
	newline := []byte(lineEnding(source))
	return editOurLines(source, func(out []byte, line string) []byte {
		if trimmed := strings.TrimSpace(line); trimmed == "" || strings.HasPrefix(trimmed, "#") {
			return append(out, line...)
		}
		if ourHeader.MatchString(line) && bytes.HasSuffix(out, append(newline, newline...)) {
			return bytes.TrimSuffix(out, newline) // the blank line that add put before the table
		}
		return out
	})
}
