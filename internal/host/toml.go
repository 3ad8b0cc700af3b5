package host

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// tomlFormat is a TOML config. Its bytes are spliced, and the outcome is parsed
// to prove that nothing but parley's entry changed.
type tomlFormat struct {
	table    string     // This table holds the servers.
	lists    []tomlList // The entry needs these lists.
	defaults []string   // A new entry also gets these lines, which its owner may change or delete.
}

// split returns parley's entry, and a print of all the rest.
func (f tomlFormat) split(source []byte) (entry map[string]any, rest string, err error) {
	document := map[string]any{}
	if err := toml.Unmarshal(blankByteOrderMark(source), &document); err != nil {
		return nil, "", withLineNumber(err)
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
	entry := serverEntry{commandLine: []string{fmt.Sprint(settings["command"])}}
	args, _ := settings["args"].([]any)
	for _, arg := range args {
		entry.commandLine = append(entry.commandLine, fmt.Sprint(arg))
	}
	for _, list := range f.lists {
		if missing := list.missingFrom(settings); len(missing) > 0 {
			entry.gaps = append(entry.gaps, list.key+" lacks "+strings.Join(missing, ", "))
		}
	}
	return &entry, nil
}

func (f tomlFormat) add(source []byte, command string) ([]byte, error) {
	var lines []string
	if len(source) > 0 {
		lines = append(lines, "")
	}
	lines = append(lines, "["+f.table+"."+serverName+"]", "command = "+quote(command), `args = ["mcp"]`)
	for _, list := range f.lists {
		lines = append(lines, list.line())
	}
	lines = append(lines, f.defaults...)
	newline := lineEnding(source)
	return f.checked(source, insert(source, len(source), strings.Join(lines, newline)+newline))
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

// locate finds one setting of parley's entry.
func (f tomlFormat) locate(source []byte, key string) (tomlSetting, bool) {
	return findTOMLSetting(source, []string{f.table, serverName, key})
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
		case ourHeader.MatchString(line) && bytes.HasSuffix(kept, []byte(newline+newline)):
			// This is the blank line that add put before the table.
			kept = bytes.TrimSuffix(kept, []byte(newline))
		}
	}
	return f.checked(source, kept)
}
