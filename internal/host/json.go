package host

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// workspaceArguments name the project to a server that an editor starts in the home folder.
const workspaceArguments = `"--directory", "${workspaceFolder}"`

// jsonFormat is a config in JSON with comments.
type jsonFormat struct {
	list  string // This member holds the servers.
	entry string // This is a new entry, in which COMMAND stands for parley's quoted path.
}

func (f jsonFormat) find(source []byte) (*serverEntry, error) {
	document, err := parseJSON(source)
	if err != nil {
		return nil, err
	}
	if list := document.get(f.list); list.Exists() && !list.IsObject() {
		return nil, fmt.Errorf("the file and its %q must be objects", f.list)
	}
	settings := document.get(f.list, serverName)
	if !settings.Exists() {
		return nil, nil
	}
	entry := jsonEntry(settings)
	namesProject := slices.ContainsFunc(entry.commandLine, func(word string) bool { return strings.HasPrefix(word, "--directory") })
	if strings.Contains(f.entry, workspaceArguments) && !namesProject {
		entry.gaps = []string{"args lacks --directory ${workspaceFolder}"}
	}
	return entry, nil
}

func jsonEntry(settings gjson.Result) *serverEntry {
	entry := &serverEntry{variables: map[string]string{}}
	// A command is either the program or the whole command line, so both shapes are flattened.
	for _, word := range settings.Get("[command,args]|@flatten").Array() {
		entry.commandLine = append(entry.commandLine, word.String())
	}
	for name, value := range settings.Get("[env,environment]|@join").ForEach {
		entry.variables[name.Str] = value.String()
	}
	return entry
}

func (f jsonFormat) add(source []byte, command string) ([]byte, error) {
	document, err := parseJSON(source)
	if err != nil {
		return nil, err
	}
	member := quote(serverName) + ": " + strings.Replace(f.entry, "COMMAND", quote(command), 1)
	return document.add(jsonAddition{path: []string{f.list}, brackets: "{}", text: member})
}

func (f jsonFormat) update(source []byte, command string) ([]byte, error) {
	source, err := f.withWorkspace(source)
	if err != nil {
		return nil, err
	}
	document, err := parseJSON(source)
	if err != nil {
		return nil, err
	}
	for _, program := range [][]string{{f.list, serverName, "command", "0"}, {f.list, serverName, "command"}} {
		if document.at(program...) != nil {
			return document.replace(quote(command), program...), nil
		}
	}
	return nil, errors.New("the entry has no command")
}

// withWorkspace adds the workspace to the entry's arguments, if they lack it.
func (f jsonFormat) withWorkspace(source []byte) ([]byte, error) {
	entry, err := f.find(source)
	if err != nil || len(entry.gaps) == 0 {
		return source, err
	}
	document, _ := parseJSON(source)
	return document.add(jsonAddition{path: []string{f.list, serverName, "args"}, brackets: "[]", text: workspaceArguments, last: true})
}

func (f jsonFormat) remove(source []byte) ([]byte, error) {
	document, err := parseJSON(source)
	if err != nil {
		return nil, err
	}
	return document.remove(f.list, serverName), nil
}
