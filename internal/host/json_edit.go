package host

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"
)

// These edits splice JSON with comments, so that every other byte stays.
//
// Removing has to tell an object or list that setup made from an empty one that was
// there before. The layout says which: in one that setup made, each item is on a
// line of its own, and in one that was empty, the item follows the bracket directly.

// jsonDocument is a parsed config. Its root is nil if the file is blank.
type jsonDocument struct {
	source []byte
	root   *hujson.Value
}

func parseJSON(source []byte) (jsonDocument, error) {
	text := blankByteOrderMark(source)
	if isBlank(text) {
		return jsonDocument{source: source}, nil
	}
	// hujson's values point into the bytes that it is given, and can change them.
	root, err := hujson.Parse(slices.Clone(text))
	if err == nil && root.Value.Kind() != '{' {
		err = errors.New("the file must hold an object")
	}
	return jsonDocument{source: source, root: &root}, err
}

// readJSON is blank if the file is missing or cannot be parsed.
func readJSON(path string) jsonDocument {
	source, _ := readIfThere(path)
	document, err := parseJSON(source)
	if err != nil {
		return jsonDocument{}
	}
	return document
}

// at returns the value at a path of names and list indexes, or nil.
func (d jsonDocument) at(path ...string) *hujson.Value {
	if d.root == nil || len(path) == 0 {
		return d.root
	}
	return d.root.Find("/" + strings.Join(path, "/"))
}

// get reads the value at a path.
func (d jsonDocument) get(path ...string) gjson.Result {
	value := d.at(path...)
	if value == nil {
		return gjson.Result{}
	}
	plain := value.Clone()
	plain.Standardize()
	return gjson.ParseBytes(plain.Pack())
}

// replace puts JSON text in the place of the value at a path.
func (d jsonDocument) replace(text string, path ...string) []byte {
	value := d.at(path...)
	return splice(d.source, value.StartOffset, value.EndOffset, text)
}

// jsonAddition is a new member of an object, or a new element of a list.
type jsonAddition struct {
	path     []string // This leads to the object or list, which is made if it is missing.
	brackets string   // These are "{}" or "[]".
	text     string
	last     bool // The addition comes first unless this is set, since then no other line changes.
}

func (d jsonDocument) add(addition jsonAddition) ([]byte, error) {
	depth := len(addition.path)
	container := d.at(addition.path...)
	if container != nil && container.Value.Kind() != hujson.Kind(addition.brackets[0]) {
		kind := "an object"
		if addition.brackets == "[]" {
			kind = "a list"
		}
		return nil, fmt.Errorf("%q must be %s", strings.Join(addition.path, "."), kind)
	}
	if container != nil {
		return d.addTo(container, addition), nil
	}
	made := addition.brackets[:1] + d.newLine(depth+1) + addition.text + d.newLine(depth) + addition.brackets[1:]
	switch {
	case depth > 0:
		member := quote(addition.path[depth-1]) + ": " + made
		return d.add(jsonAddition{path: addition.path[:depth-1], brackets: "{}", text: member, last: addition.last})
	case d.source == nil:
		return []byte(made + "\n"), nil
	}
	// The missing line break at the end says that the file was there before.
	return insert(d.source, len(d.source), made), nil
}

// newLine is a line break, and the file's indentation for a depth.
func (d jsonDocument) newLine(depth int) string {
	unit := "  "
	if indented := regexp.MustCompile(`(?m)^([ \t]+)"`).FindSubmatch(d.source); indented != nil {
		unit = string(indented[1])
	}
	return lineEnding(d.source) + strings.Repeat(unit, depth)
}

func (d jsonDocument) addTo(container *hujson.Value, addition jsonAddition) []byte {
	items := itemsOf(container)
	if len(items) == 0 {
		return insert(d.source, container.StartOffset+1, addition.text)
	}
	lead := ""
	if first := items[0].first; slices.Contains(first.BeforeExtra, '\n') {
		lead = lineEnding(d.source) + indentation(d.source, first.StartOffset)
	}
	if addition.last {
		return insert(d.source, items[len(items)-1].value.EndOffset, ","+cmp.Or(lead, " ")+addition.text)
	}
	return insert(d.source, container.StartOffset+1, lead+addition.text+",")
}

// jsonItem is a member or an element. first is the member's name, or else the element itself.
type jsonItem struct{ first, value *hujson.Value }

func itemsOf(container *hujson.Value) []jsonItem {
	var items []jsonItem
	switch content := container.Value.(type) {
	case *hujson.Object:
		for i := range content.Members {
			items = append(items, jsonItem{&content.Members[i].Name, &content.Members[i].Value})
		}
	case *hujson.Array:
		for i := range content.Elements {
			items = append(items, jsonItem{&content.Elements[i], &content.Elements[i]})
		}
	}
	return items
}

// remove cuts out the value at a path, with the objects and lists that add made for it.
// It returns nil if add made the whole file.
func (d jsonDocument) remove(path ...string) []byte {
	if len(path) == 0 {
		return d.withoutRoot()
	}
	above := path[:len(path)-1]
	container := d.at(above...)
	if d.wasMade(container) && (len(above) > 0 || d.holdsOnlyRoot()) {
		return d.remove(above...)
	}
	return withoutItem(d.source, itemsOf(container), d.at(path...))
}

// wasMade reports whether an object or a list has one item, laid out as add does in one that it makes.
func (d jsonDocument) wasMade(container *hujson.Value) bool {
	items := itemsOf(container)
	if len(items) != 1 {
		return false
	}
	before := items[0].first.BeforeExtra
	after := d.source[items[0].value.EndOffset : container.EndOffset-1]
	return slices.Contains(before, '\n') && isBlank(before) && isBlank(after)
}

func (d jsonDocument) holdsOnlyRoot() bool {
	return isBlank(d.root.BeforeExtra) && isBlank(d.root.AfterExtra)
}

func (d jsonDocument) withoutRoot() []byte {
	if d.root.EndOffset == len(d.source) {
		return d.source[:d.root.StartOffset]
	}
	return nil
}

// withoutItem cuts out the item that has a value, and one comma. Comments stay.
func withoutItem(source []byte, items []jsonItem, value *hujson.Value) []byte {
	index := slices.IndexFunc(items, func(item jsonItem) bool { return item.value.StartOffset == value.StartOffset })
	first := items[index].first
	start := first.StartOffset
	if isBlank(first.BeforeExtra) {
		start -= len(first.BeforeExtra)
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
	comma := offsetAfter(items[index-1].value)
	return splice(source, comma, comma+1, "")
}

// offsetAfter is where a value's comma is, if it has one.
func offsetAfter(value *hujson.Value) int {
	return value.EndOffset + len(value.AfterExtra)
}

// inList is the path of an element of the list at a path.
func inList(path []string, index int) []string {
	return append(slices.Clone(path), strconv.Itoa(index))
}

// editJSON plans one edit of a JSON config.
func editJSON(planned *files, path string, edit func(jsonDocument) ([]byte, error)) error {
	source, err := planned.read(path)
	if err != nil {
		return err
	}
	document, err := parseJSON(source)
	if err != nil {
		return cannotParse(path, err)
	}
	edited, err := edit(document)
	if err != nil {
		return &Refusal{Message: "cannot edit " + path + ": " + err.Error(), Hint: "change that and run this again; nothing was changed"}
	}
	if edited != nil || source != nil {
		planned.edit(path, edited)
	}
	return nil
}
