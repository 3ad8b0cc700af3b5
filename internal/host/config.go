package host

import (
	"path/filepath"
	"slices"
	"strings"
)

// serverName is parley's key in every host's list of MCP servers.
const serverName = "parley"

// format edits one kind of config file. It keeps every byte that is not parley's entry.
type format interface {
	// find returns parley's entry, or nil if there is none.
	find(source []byte) (*serverEntry, error)
	add(source []byte, command string) ([]byte, error)
	update(source []byte, command string) ([]byte, error)
	remove(source []byte) ([]byte, error)
}

// serverEntry is what a config file says under serverName.
type serverEntry struct {
	commandLine []string
	gaps        []string // These name what update would add, as in an installation.
}

// runsParley tells our entry from another program's that has the same name.
func (e *serverEntry) runsParley(opts Options) bool {
	if !slices.Contains(e.commandLine, "mcp") {
		return false
	}
	program := e.commandLine[0]
	return program == opts.Command || strings.Contains(program, "parley")
}

// configFile installs parley into a host that starts MCP servers from a config file.
type configFile struct {
	format  format
	user    location
	project location
}

func (c configFile) path(opts Options) string {
	if opts.Project {
		return c.project(opts)
	}
	return c.user(opts)
}

// footprint is the config's folder, or the file itself if it lies directly in the home folder.
func (c configFile) footprint(opts Options) string {
	path := c.user(opts)
	folder := filepath.Dir(path)
	if folder == opts.Home {
		return path
	}
	return folder
}

func (configFile) nextStep(hostName string) string {
	return "Restart " + hostName + ". To see every agent's forms in one place, keep `parley inbox` open."
}

func (c configFile) read(opts Options) ([]byte, *serverEntry, error) {
	path := c.path(opts)
	source, err := readIfThere(path)
	if err != nil {
		return nil, nil, err
	}
	entry, err := c.format.find(source)
	if err != nil {
		return nil, nil, &Refusal{
			Message: "cannot parse " + path + ": " + err.Error(),
			Hint:    "mend the file and run this again; nothing was changed",
		}
	}
	return source, entry, nil
}

func (c configFile) installed(opts Options) (installation, error) {
	_, entry, err := c.read(opts)
	if entry == nil || !entry.runsParley(opts) {
		return installation{}, err
	}
	return installation{command: entry.commandLine[0], gaps: entry.gaps}, nil
}

func (c configFile) plan(opts Options) ([]Change, error) {
	if opts.ToolName != "" {
		return nil, &Refusal{
			Message: "--tool-name is only for " + ExtensionHosts(),
			Hint:    "leave it out: an MCP host keeps its servers' tools apart",
		}
	}
	source, entry, err := c.read(opts)
	if err != nil {
		return nil, err
	}
	if entry == nil && opts.Remove {
		return nil, nil
	}
	path := c.path(opts)
	if entry != nil && !entry.runsParley(opts) {
		return nil, &Refusal{
			Message: path + ` has a server named "parley" that does not run parley`,
			Hint:    "rename or remove that entry",
		}
	}
	edited, err := c.edit(source, entry, opts)
	if err != nil || !c.isAsAsked(edited, opts) {
		return nil, cannotEdit(path, entry, opts)
	}
	// Nil content would remove the file, but one that is left empty has to stay.
	if edited == nil {
		edited = []byte{}
	}
	return []Change{{Path: path, Content: edited}}, nil
}

func cannotEdit(path string, entry *serverEntry, opts Options) *Refusal {
	hint := "edit it by hand: the server's command is `" + opts.Command + " mcp`"
	if entry != nil && !opts.Remove {
		for _, gap := range entry.gaps {
			hint += ", and " + gap
		}
	}
	return &Refusal{Message: "cannot edit " + path + " without changing more than parley's entry", Hint: hint}
}

func (c configFile) edit(source []byte, entry *serverEntry, opts Options) ([]byte, error) {
	switch {
	case opts.Remove:
		return c.format.remove(source)
	case entry == nil:
		return c.format.add(source, opts.Command)
	default:
		return c.format.update(source, opts.Command)
	}
}

// isAsAsked reads an edited file back, to prove that the edit worked.
func (c configFile) isAsAsked(edited []byte, opts Options) bool {
	entry, err := c.format.find(edited)
	if err != nil {
		return false
	}
	if opts.Remove {
		return entry == nil
	}
	return entry != nil && len(entry.gaps) == 0
}
