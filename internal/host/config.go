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
	// remove returns nil if the file held nothing but what add made.
	remove(source []byte) ([]byte, error)
}

// serverEntry is what a config file says under serverName.
type serverEntry struct {
	commandLine []string
	variables   map[string]string
	gaps        []string // These name what update would add, as in an installation.
}

// runsParley tells our entry from another program's that has the same name.
func (e *serverEntry) runsParley(opts Options) bool {
	if !slices.Contains(e.commandLine, "mcp") {
		return false
	}
	return isParley(e.commandLine[0], opts)
}

func isParley(program string, opts Options) bool {
	return program == opts.Command || strings.Contains(program, "parley")
}

// configFile installs parley into a host that starts MCP servers from a config file.
type configFile struct {
	format format
	files  func(Options) []string // Most hosts have one.
	// projectFormat takes the place of format in a project, if the entry differs there.
	projectFormat format
}

func (c configFile) paths(opts Options) []string {
	return c.files(opts)
}

func (c configFile) formatFor(opts Options) format {
	if opts.Project && c.projectFormat != nil {
		return c.projectFormat
	}
	return c.format
}

// footprint is the config's folder, or the file itself if it lies directly in the home folder.
func (c configFile) footprint(opts Options) string {
	opts.Project = false
	path := c.paths(opts)[0]
	folder := filepath.Dir(path)
	if folder == opts.Home {
		return path
	}
	return folder
}

func (configFile) nextStep(hostName string) string {
	return "Restart " + hostName + ", and tell it: ask me with the questionnaire tool. To see every agent's forms in one place, keep `parley inbox` open."
}

// readEntry returns a config file, and parley's entry in it if there is one.
func readEntry(planned *files, path string, f format) ([]byte, *serverEntry, error) {
	source, err := planned.read(path)
	if err != nil {
		return nil, nil, err
	}
	entry, err := f.find(source)
	if err != nil {
		return nil, nil, cannotParse(path, err)
	}
	return source, entry, nil
}

func (c configFile) installed(opts Options) (installation, error) {
	var found installation
	var without []string
	for _, path := range c.paths(opts) {
		_, entry, err := readEntry(&files{}, path, c.formatFor(opts))
		switch {
		case err != nil:
			return installation{}, err
		case entry == nil || !entry.runsParley(opts):
			without = append(without, path+" has no entry")
		case found.command == "" || len(entry.gaps) > 0:
			found = installation{command: entry.commandLine[0], gaps: entry.gaps}
		}
	}
	if found.command != "" {
		found.gaps = append(found.gaps, without...)
	}
	return found, nil
}

func (c configFile) plan(planned *files, opts Options) error {
	if opts.ToolName != "" {
		return &Refusal{
			Message: "--tool-name is only for " + ExtensionHosts(),
			Hint:    "leave it out: this agent already keeps the tools of its MCP servers apart",
		}
	}
	for _, path := range c.paths(opts) {
		if err := planEntry(planned, path, c.formatFor(opts), opts); err != nil {
			return err
		}
	}
	return nil
}

func planEntry(planned *files, path string, f format, opts Options) error {
	source, entry, err := readEntry(planned, path, f)
	if err != nil || entry == nil && opts.Remove {
		return err
	}
	if entry != nil && !entry.runsParley(opts) {
		return &Refusal{
			Message: path + ` has a server named "parley" that does not run parley`,
			Hint:    "rename or remove that entry",
		}
	}
	edited, err := editEntry(f, source, entry, opts)
	if err != nil || !isAsAsked(f, edited, opts) {
		return cannotEdit(path, entry, opts)
	}
	planned.edit(path, edited)
	return nil
}

func cannotParse(path string, cause error) *Refusal {
	where := strings.TrimPrefix(cause.Error(), "hujson: ")
	return &Refusal{Message: "cannot parse " + path + ": " + where, Hint: "fix the file and run this again; nothing was changed"}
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

func editEntry(f format, source []byte, entry *serverEntry, opts Options) ([]byte, error) {
	switch {
	case opts.Remove:
		return f.remove(source)
	case entry == nil:
		return f.add(source, opts.Command)
	default:
		return f.update(source, opts.Command)
	}
}

// isAsAsked reads an edited file back, to prove that the edit worked.
func isAsAsked(f format, edited []byte, opts Options) bool {
	entry, err := f.find(edited)
	if err != nil {
		return false
	}
	if opts.Remove {
		return entry == nil
	}
	return entry != nil && len(entry.gaps) == 0
}
