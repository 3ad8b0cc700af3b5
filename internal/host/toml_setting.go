package host

import (
	"bytes"
	"slices"

	"github.com/pelletier/go-toml/v2/unstable"
)

// tomlSetting is where one `key = value` stands in a TOML file, as byte offsets.
type tomlSetting struct {
	start      int
	nameStart  int // The last part of the key begins here, which is at start unless the key is dotted.
	valueStart int
	end        int
	inline     bool // An inline setting is inside braces.
}

// findTOMLSetting finds a setting by its full path, whether the file spells that
// with table headers, dotted keys or braces.
func findTOMLSetting(source []byte, path []string) (tomlSetting, bool) {
	var parser unstable.Parser
	parser.Reset(blankByteOrderMark(source))
	var table []string
	for parser.NextExpression() {
		expression := parser.Expression()
		if expression.Kind != unstable.KeyValue {
			table, _ = keyOf(expression)
			continue
		}
		if setting, found := searchPair(source, expression, table, path); found {
			return setting, true
		}
	}
	return tomlSetting{}, false
}

// searchPair looks for a path at or inside one key and value of a table.
func searchPair(source []byte, pair *unstable.Node, table, path []string) (tomlSetting, bool) {
	key, lastPart := keyOf(pair)
	pairPath := slices.Concat(table, key)
	if slices.Equal(pairPath, path) {
		keyEnd := int(lastPart.Offset + lastPart.Length)
		fromValue := bytes.TrimLeft(source[keyEnd:], " \t=")
		return tomlSetting{
			start:      int(pair.Raw.Offset),
			nameStart:  int(lastPart.Offset),
			valueStart: len(source) - len(fromValue),
			end:        int(pair.Raw.Offset + pair.Raw.Length),
		}, true
	}
	if pair.Value().Kind != unstable.InlineTable {
		return tomlSetting{}, false
	}
	members := pair.Value().Children()
	for members.Next() {
		if setting, found := searchPair(source, members.Node(), pairPath, path); found {
			setting.inline = true
			return setting, true
		}
	}
	return tomlSetting{}, false
}

// keyOf returns the parts of a header's or a setting's key, and where the last one is.
func keyOf(node *unstable.Node) (parts []string, lastPart unstable.Range) {
	key := node.Key()
	for key.Next() {
		parts = append(parts, string(key.Node().Data))
		lastPart = key.Node().Raw
	}
	return parts, lastPart
}

// insertBefore adds another `key = value` to the table that this setting is in.
func (s tomlSetting) insertBefore(source []byte, pair string) []byte {
	dottedPrefix := string(source[s.start:s.nameStart])
	separator := lineEnding(source) + indentation(source, s.start)
	if s.inline {
		separator = ", "
	}
	return insert(source, s.start, dottedPrefix+pair+separator)
}
