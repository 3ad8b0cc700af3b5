package host

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// tomlFormat is a TOML config. Its bytes are spliced, and the outcome is parsed
// to prove that nothing but parley's entry changed.
type tomlFormat struct {
	table    string       // This table holds the servers.
	lists    []tomlList   // The entry needs these lists.
	numbers  []tomlNumber // The entry needs these settings, whose values its owner may change.
	defaults []string     // A new entry also gets these lines, which its owner may change or delete.
}

// tomlNumber is a setting of parley's entry, with the value that setup gives it.
type tomlNumber struct {
	key   string // The key may be dotted.
	value int
}

func (n tomlNumber) path() []string { return strings.Split(n.key, ".") }

func parseTOML(source []byte) (map[string]any, error) {
	document := map[string]any{}
	if err := toml.Unmarshal(blankByteOrderMark(source), &document); err != nil {
		return nil, withLineNumber(err)
	}
	return document, nil
}

// lookUp follows a path through tables. It is nil if nothing is there.
func lookUp(value any, path ...string) any {
	for _, key := range path {
		table, _ := value.(map[string]any)
		value = table[key]
	}
	return value
}

// split returns parley's entry, and a print of all the rest.
func (f tomlFormat) split(source []byte) (entry map[string]any, rest string, err error) {
	document, err := parseTOML(source)
	if err != nil {
		return nil, "", err
	}
	servers, _ := document[f.table].(map[string]any)
	entry, _ = servers[serverName].(map[string]any)
	delete(servers, serverName)
	if len(servers) == 0 {
		delete(document, f.table)
	}
	return entry, fmt.Sprint(document), nil
}

func withLineNumber(err error) error {
	located, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return err
	}
	line, _ := located.Position()
	return fmt.Errorf("line %d: %w", line, err)
}

// checked returns the edited file, unless the edit reached beyond parley's entry.
func (f tomlFormat) checked(source, edited []byte) ([]byte, error) {
	_, restBefore, _ := f.split(source)
	_, restAfter, err := f.split(edited)
	if err != nil || restAfter != restBefore {
		return nil, errors.New("the edit would change other settings")
	}
	return edited, nil
}

func (f tomlFormat) find(source []byte) (*serverEntry, error) {
	settings, _, err := f.split(source)
	if settings == nil {
		return nil, err
	}
	entry := serverEntry{commandLine: []string{fmt.Sprint(settings["command"])}, variables: map[string]string{}}
	args, _ := settings["args"].([]any)
	for _, arg := range args {
		entry.commandLine = append(entry.commandLine, fmt.Sprint(arg))
	}
	variables, _ := settings["env"].(map[string]any)
	for name, value := range variables {
		entry.variables[name] = fmt.Sprint(value)
	}
	for _, list := range f.lists {
		if missing := list.neededBy(settings); len(missing) > 0 {
			entry.gaps = append(entry.gaps, list.key+" lacks "+strings.Join(missing, ", "))
		}
	}
	for _, number := range f.numbers {
		if lookUp(settings, number.path()...) == nil {
			entry.gaps = append(entry.gaps, number.key+" is not set")
		}
	}
	return &entry, nil
}

func (f tomlFormat) add(source []byte, command string) ([]byte, error) {
	lines := []string{"[" + f.table + "." + serverName + "]", "command = " + quote(command), `args = ["mcp"]`}
	for _, list := range f.lists {
		lines = append(lines, list.line())
	}
	for _, number := range f.numbers {
		lines = append(lines, fmt.Sprintf("%s = %d", number.key, number.value))
	}
	lines = append(lines, f.defaults...)
	return f.checked(source, appendLines(source, lines))
}

func (f tomlFormat) update(source []byte, command string) ([]byte, error) {
	program, found := f.locate(source, "command")
	if !found {
		return nil, errors.New("the entry has no command")
	}
	edited := splice(source, program.valueStart, program.end, quote(command))
	for _, list := range f.lists {
		edited = f.withList(edited, list)
	}
	for _, number := range f.numbers {
		edited = f.withNumber(edited, number)
	}
	return f.checked(source, edited)
}

// withList gives the entry a list, or adds the missing names to the one it has.
func (f tomlFormat) withList(source []byte, list tomlList) []byte {
	settings, _, _ := f.split(source)
	if settings[list.key] == nil {
		program, _ := f.locate(source, "command")
		return program.insertBefore(source, list.line())
	}
	missing := list.missingFrom(settings)
	setting, found := f.locate(source, list.key)
	if len(missing) == 0 || !found || source[setting.valueStart] != '[' {
		return source
	}
	return appendToList(source, setting, missing)
}

// withNumber gives the entry a setting that it lacks. TOML lets a table be opened
// only once, so the setting is tried beside each of those that share a part of its path.
func (f tomlFormat) withNumber(source []byte, number tomlNumber) []byte {
	settings, _, _ := f.split(source)
	if lookUp(settings, number.path()...) != nil {
		return source
	}
	entryPath := []string{f.table, serverName}
	wanted := slices.Concat(entryPath, number.path())
	for _, neighbour := range tomlSettings(source) {
		depth := len(neighbour.path) - 1
		if depth < len(entryPath) || depth >= len(wanted) || !slices.Equal(neighbour.path[:depth], wanted[:depth]) {
			continue
		}
		edited := neighbour.insertBefore(source, fmt.Sprintf("%s = %d", strings.Join(wanted[depth:], "."), number.value))
		if _, err := parseTOML(edited); err == nil {
			return edited
		}
	}
	return source
}

// locate finds one setting of parley's entry.
func (f tomlFormat) locate(source []byte, key string) (tomlSetting, bool) {
	for _, setting := range tomlSettings(source) {
		if slices.Equal(setting.path, []string{f.table, serverName, key}) {
			return setting, true
		}
	}
	return tomlSetting{}, false
}

// remove drops the lines of parley's table and of the tables under it. Comments and blank lines stay.
func (f tomlFormat) remove(source []byte) ([]byte, error) {
	anyHeader := regexp.MustCompile(`^\s*\[\[?[\w"'. -]`)
	ourHeader := regexp.MustCompile(`^\s*\[\s*"?` + regexp.QuoteMeta(f.table) + `"?\s*\.\s*["']?` + serverName + `["']?\s*[.\]]`)
	newline := lineEnding(source)
	var kept []byte
	inOurTable := false
	for line := range strings.Lines(string(source)) {
		if anyHeader.MatchString(line) {
			inOurTable = ourHeader.MatchString(line)
		}
		text := strings.TrimSpace(line)
		switch {
		case !inOurTable, text == "", strings.HasPrefix(text, "#"):
			kept = append(kept, line...)
		case ourHeader.MatchString(line):
			kept = withoutBlankLine(kept, newline)
		case !strings.HasSuffix(line, "\n"):
			// The file had no line break at its end, and so it has none now.
			kept = bytes.TrimSuffix(kept, []byte(newline))
		}
	}
	return f.checked(source, kept)
}
