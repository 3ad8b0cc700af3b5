package host

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// jsonName is a name in a list of a JSON config, such as a tool among those that are allowed.
type jsonName struct {
	file location
	list []string
	name string
}

func (n jsonName) indexIn(document jsonDocument) int {
	list := document.get(n.list...)
	if !list.IsArray() {
		return -1
	}
	return slices.IndexFunc(list.Array(), func(item gjson.Result) bool { return item.Str == n.name })
}

func (n jsonName) add(planned *files, opts Options) error {
	return editJSON(planned, n.file(opts), func(document jsonDocument) ([]byte, error) {
		if n.indexIn(document) >= 0 {
			return document.source, nil
		}
		return document.add(jsonAddition{path: n.list, brackets: "[]", text: quote(n.name)})
	})
}

func (n jsonName) remove(planned *files, opts Options) error {
	return editJSON(planned, n.file(opts), func(document jsonDocument) ([]byte, error) {
		index := n.indexIn(document)
		if index < 0 {
			return document.source, nil
		}
		return document.remove(inList(n.list, index)...), nil
	})
}

// jsonSetting is a member of a JSON config. It goes last in its object, because
// among opencode's permissions the last rule that matches wins.
type jsonSetting struct {
	files func(Options) []string
	path  []string
	value string // The value is JSON text.
}

func (s jsonSetting) add(planned *files, opts Options) error {
	return s.editEach(planned, opts, func(document jsonDocument) ([]byte, error) {
		switch current := document.get(s.path...); {
		case current.Raw == s.value:
			return document.source, nil
		case current.Exists():
			return nil, fmt.Errorf("%q is already set, to %s", strings.Join(s.path, "."), current.Raw)
		}
		last := len(s.path) - 1
		return document.add(jsonAddition{path: s.path[:last], brackets: "{}", text: quote(s.path[last]) + ": " + s.value, last: true})
	})
}

func (s jsonSetting) remove(planned *files, opts Options) error {
	return s.editEach(planned, opts, func(document jsonDocument) ([]byte, error) {
		if document.get(s.path...).Raw != s.value {
			return document.source, nil
		}
		return document.remove(s.path...), nil
	})
}

func (s jsonSetting) editEach(planned *files, opts Options, edit func(jsonDocument) ([]byte, error)) error {
	for _, path := range s.files(opts) {
		if err := editJSON(planned, path, edit); err != nil {
			return err
		}
	}
	return nil
}
