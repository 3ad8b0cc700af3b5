package host

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"

	"github.com/parley/parley/internal/text/safe"
)

// jsonFormat is JSON with comments. hujson finds the places, and the bytes are spliced.
type jsonFormat struct {
	list string // the member that holds the servers
	kind string // the entry's "type"; "local" has the whole command line in "command"
}

func quote(text string) string {
	data, _ := safe.JSON(text, "")
	return strings.TrimSpace(string(data))
}

// parse returns the root, the list and parley's entry; the last two may be nil.
func (f jsonFormat) parse(source []byte) (root, list, entry *hujson.Value, err error) {
	parsed, err := hujson.Parse(bytes.Replace(source, []byte("\ufeff"), []byte("   "), 1))
	if err != nil {
		return nil, nil, nil, err
	}
	root, list = &parsed, parsed.Find("/"+f.list)
	if root.Value.Kind() != '{' || list != nil && list.Value.Kind() != '{' {
		return nil, nil, nil, fmt.Errorf("the file and its %q must be objects", f.list)
	}
	return root, list, root.Find("/" + f.list + "/" + serverName), nil
}

func (f jsonFormat) find(source []byte) ([]string, error) {
	if len(bytes.TrimSpace(source)) == 0 {
		return nil, nil
	}
	_, _, entry, err := f.parse(source)
	if entry == nil {
		return nil, err
	}
	entry.Standardize()
	commandLine := []string{}
	for _, word := range gjson.GetBytes(entry.Pack(), "[command,args]|@flatten").Array() {
		commandLine = append(commandLine, word.String())
	}
	return commandLine, nil
}

func (f jsonFormat) add(source []byte, command string) ([]byte, error) {
	if len(bytes.TrimSpace(source)) == 0 {
		source = []byte("{}\n")
	}
	root, list, _, err := f.parse(source)
	if err != nil {
		return nil, err
	}
	fields := `"command": ` + quote(command) + `, "args": ["mcp"]`
	if f.kind == "local" {
		fields = `"command": [` + quote(command) + `, "mcp"]`
	}
	if f.kind != "" {
		fields = `"type": "` + f.kind + `", ` + fields
	}
	member, unit, newline := `"`+serverName+`": {`+fields+`}`, "  ", lineEnding(source)
	if indented := regexp.MustCompile(`(?m)^([ \t]+)"`).FindSubmatch(source); indented != nil {
		unit = string(indented[1])
	}
	if list != nil && list.EndOffset-list.StartOffset == len("{}") {
		return prepend(source, list, member, ""), nil
	}
	if list != nil {
		return prepend(source, list, newline+unit+unit+member, newline+unit), nil
	}
	return prepend(source, root, newline+unit+`"`+f.list+`": {`+newline+unit+unit+member+newline+unit+"}", newline), nil
}

// prepend makes text an object's first member, so that no other line has to change.
func prepend(source []byte, object *hujson.Value, text, beforeBrace string) []byte {
	if members := object.Value.(*hujson.Object); len(members.Members) > 0 {
		text += ","
	} else if len(members.AfterExtra) == 0 {
		text += beforeBrace
	}
	return splice(source, object.StartOffset+1, object.StartOffset+1, text)
}

func (f jsonFormat) update(source []byte, command string) ([]byte, error) {
	_, _, entry, err := f.parse(source)
	if err != nil {
		return nil, err
	}
	for _, pointer := range []string{"/command/0", "/command"} {
		if old := entry.Find(pointer); old != nil {
			return splice(source, old.StartOffset, old.EndOffset, quote(command)), nil
		}
	}
	return nil, errors.New("the entry has no command")
}

func (f jsonFormat) remove(source []byte) ([]byte, error) {
	root, list, entry, err := f.parse(source)
	if err != nil {
		return nil, err
	}
	// A list that add made goes too: it comes first, and holds only the entry, on a line of its own.
	servers := list.Value.(*hujson.Object)
	spacing := string(servers.Members[0].Name.BeforeExtra) + string(servers.AfterExtra)
	if first := root.Value.(*hujson.Object).Members[0]; first.Value.StartOffset == list.StartOffset &&
		len(servers.Members) == 1 && spacing != "" && strings.TrimSpace(spacing) == "" {
		return withoutMember(source, root, list), nil
	}
	return withoutMember(source, list, entry), nil
}

func withoutMember(source []byte, object, value *hujson.Value) []byte {
	members := object.Value.(*hujson.Object).Members
	at := slices.IndexFunc(members, func(m hujson.ObjectMember) bool { return m.Value.StartOffset == value.StartOffset })
	from, comma := members[at].Name.StartOffset, value.EndOffset+len(value.AfterExtra)
	if len(bytes.TrimSpace(members[at].Name.BeforeExtra)) == 0 {
		from -= len(members[at].Name.BeforeExtra)
	}
	if source[comma] == ',' {
		return splice(splice(source, comma, comma+1, ""), from, value.EndOffset, "")
	}
	if source = splice(source, from, value.EndOffset, ""); at > 0 {
		comma = members[at-1].Value.EndOffset + len(members[at-1].Value.AfterExtra)
		source = splice(source, comma, comma+1, "")
	}
	return source
}
