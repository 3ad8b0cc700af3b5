package host

import (
	"bytes"
	"slices"

	"github.com/pelletier/go-toml/v2/unstable"
)

// tomlSetting is where one `key = value` stands in a TOML file, as byte offsets.
type tomlSetting struct {
	path       []string
	start      int
	nameStart  int // The last part of the key begins here, which is at start unless the key is dotted.
	valueStart int
	end        int
	inline     bool // An inline setting is inside braces.
}

// tomlSettings lists every setting with its full path, whether the file spells that
// with table headers, dotted keys or braces.
func tomlSettings(source []byte) []tomlSetting {
	var parser unstable.Parser
	parser.Reset(blankByteOrderMark(source))
	var settings []tomlSetting
	var table []string
	for parser.NextExpression() {
		expression := parser.Expression()
		if expression.Kind != unstable.KeyValue {
			table, _ = keyOf(expression)
			continue
		}
		settings = append(settings, settingsOfPair(source, expression, table, false)...)
	}
	return settings
}

// settingsOfPair lists one key and value of a table, and the settings inside that value.
func settingsOfPair(source []byte, pair *unstable.Node, table []string, inline bool) []tomlSetting {
	key, lastPart := keyOf(pair)
	keyEnd := int(lastPart.Offset + lastPart.Length)
	fromValue := bytes.TrimLeft(source[keyEnd:], " \t=")
	own := tomlSetting{
		path:       slices.Concat(table, key),
		start:      int(pair.Raw.Offset),
		nameStart:  int(lastPart.Offset),
		valueStart: len(source) - len(fromValue),
		end:        int(pair.Raw.Offset + pair.Raw.Length),
		inline:     inline,
	}
	settings := []tomlSetting{own}
	if pair.Value().Kind != unstable.InlineTable {
		return settings
	}
	members := pair.Value().Children()
	for members.Next() {
		settings = append(settings, settingsOfPair(source, members.Node(), own.path, true)...)
	}
	return settings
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
