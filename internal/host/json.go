package host

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"
)

// jsonFormat is JSON with comments. hujson finds the places, and the bytes are spliced.
type jsonFormat struct {
	list  string // This member holds the servers.
	entry string // This is a new entry, in which COMMAND stands for parley's quoted path.
}

// jsonDocument is a parsed config. Its list and entry are nil if it has none.
type jsonDocument struct {
	root, list, entry *hujson.Value
}

func (f jsonFormat) parse(source []byte) (jsonDocument, error) {
	// hujson's values point into the bytes that it is given, and find changes them.
	root, err := hujson.Parse(slices.Clone(blankByteOrderMark(source)))
	if err != nil {
		return jsonDocument{}, err
	}
	list := root.Find("/" + f.list)
	if !isObject(&root) || list != nil && !isObject(list) {
		return jsonDocument{}, fmt.Errorf("the file and its %q must be objects", f.list)
	}
	return jsonDocument{root: &root, list: list, entry: root.Find("/" + f.list + "/" + serverName)}, nil
}

func isObject(value *hujson.Value) bool {
	return value.Value.Kind() == '{'
}

func asObject(value *hujson.Value) *hujson.Object {
	return value.Value.(*hujson.Object)
}

func (f jsonFormat) find(source []byte) (*serverEntry, error) {
	if isBlank(source) {
		return nil, nil
	}
	document, err := f.parse(source)
	if document.entry == nil {
		return nil, err
	}
	document.entry.Standardize()
	// A command is either the program or the whole command line, so both shapes are flattened.
	var entry serverEntry
	for _, word := range gjson.GetBytes(document.entry.Pack(), "[command,args]|@flatten").Array() {
		entry.commandLine = append(entry.commandLine, word.String())
	}
	return &entry, nil
}

func (f jsonFormat) add(source []byte, command string) ([]byte, error) {
	if isBlank(source) {
		source = []byte("{}\n")
	}
	document, err := f.parse(source)
	if err != nil {
		return nil, err
	}
	member := quote(serverName) + ": " + strings.Replace(f.entry, "COMMAND", quote(command), 1)
	newline := lineEnding(source)
	indent := indentUnit(source)
	listLine := newline + indent
	memberLine := listLine + indent + member
	list := document.list
	switch {
	case list == nil:
		newList := listLine + quote(f.list) + ": {" + memberLine + listLine + "}"
		return prependMember(source, document.root, newList, newline), nil
	case list.EndOffset-list.StartOffset == len("{}"):
		return prependMember(source, list, member, ""), nil
	default:
		return prependMember(source, list, memberLine, listLine), nil
	}
}

// indentUnit is one level of the file's indentation.
func indentUnit(source []byte) string {
	indented := regexp.MustCompile(`(?m)^([ \t]+)"`).FindSubmatch(source)
	if indented == nil {
		return "  "
	}
	return string(indented[1])
}

// prependMember makes text an object's first member, so that no other line has
// to change. If the object was "{}", beforeBrace is put before its closing brace.
func prependMember(source []byte, object *hujson.Value, text, beforeBrace string) []byte {
	content := asObject(object)
	if len(content.Members) > 0 {
		text += ","
	} else if len(content.AfterExtra) == 0 {
		text += beforeBrace
	}
	return insert(source, object.StartOffset+1, text)
}

func (f jsonFormat) update(source []byte, command string) ([]byte, error) {
	document, err := f.parse(source)
	if err != nil {
		return nil, err
	}
	for _, pointer := range []string{"/command/0", "/command"} {
		if program := document.entry.Find(pointer); program != nil {
			return splice(source, program.StartOffset, program.EndOffset, quote(command)), nil
		}
	}
	return nil, errors.New("the entry has no command")
}

func (f jsonFormat) remove(source []byte) ([]byte, error) {
	document, err := f.parse(source)
	if err != nil {
		return nil, err
	}
	if document.listWasAdded() {
		return withoutMember(source, document.root, document.list), nil
	}
	return withoutMember(source, document.list, document.entry), nil
}

// listWasAdded recognises a list that add made: it comes first in the file, and
// holds only parley's entry, on a line of its own.
func (d jsonDocument) listWasAdded() bool {
	servers := asObject(d.list)
	comesFirst := asObject(d.root).Members[0].Value.StartOffset == d.list.StartOffset
	spacing := slices.Concat(servers.Members[0].Name.BeforeExtra, servers.AfterExtra)
	return comesFirst && len(servers.Members) == 1 && len(spacing) > 0 && isBlank(spacing)
}

// withoutMember cuts out the member that has a value, and one comma. Comments stay.
func withoutMember(source []byte, object, value *hujson.Value) []byte {
	members := asObject(object).Members
	index := slices.IndexFunc(members, func(member hujson.ObjectMember) bool {
		return member.Value.StartOffset == value.StartOffset
	})
	name := members[index].Name
	start := name.StartOffset
	if isBlank(name.BeforeExtra) {
		start -= len(name.BeforeExtra)
	}
	// The later cut is always made first, so that it does not move the earlier one.
	if comma := offsetAfter(value); source[comma] == ',' {
		source = splice(source, comma, comma+1, "")
		return splice(source, start, value.EndOffset, "")
	}
	source = splice(source, start, value.EndOffset, "")
	if index == 0 {
		return source
	}
	comma := offsetAfter(&members[index-1].Value)
	return splice(source, comma, comma+1, "")
}

// offsetAfter is where a value's comma is, if it has one.
func offsetAfter(value *hujson.Value) int {
	return value.EndOffset + len(value.AfterExtra)
}
