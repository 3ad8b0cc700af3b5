package host

import (
	"regexp"
	"slices"
	"strings"
)

// tomlList is a list of names that parley's entry needs. Its owner may add others.
type tomlList struct {
	key      string
	names    []string
	optional []string // Setup writes these names like the others, but an entry works without them.
}

// line is the list as a new entry has it.
func (l tomlList) line() string {
	return l.key + " = [" + quoteAll(l.names) + "]"
}

func quoteAll(names []string) string {
	var quoted []string
	for _, name := range names {
		quoted = append(quoted, quote(name))
	}
	return strings.Join(quoted, ", ")
}

// missingFrom lists the names that an entry's list does not have.
func (l tomlList) missingFrom(settings map[string]any) []string {
	present := map[string]bool{}
	items, _ := settings[l.key].([]any)
	for _, item := range items {
		// An item is either a name, or a table with a name and further settings.
		if table, isTable := item.(map[string]any); isTable {
			item = table["name"]
		}
		name, _ := item.(string)
		present[name] = true
	}
	var missing []string
	for _, name := range l.names {
		if !present[name] {
			missing = append(missing, name)
		}
	}
	return missing
}

// neededBy lists the names that an entry's list does not have, and cannot do without.
func (l tomlList) neededBy(settings map[string]any) []string {
	return slices.DeleteFunc(l.missingFrom(settings), func(name string) bool { return slices.Contains(l.optional, name) })
}

// appendToList adds names at the end of a list, in the layout that it has. It only inserts bytes.
func appendToList(source []byte, list tomlSetting, names []string) []byte {
	closingBracket := list.end - 1
	contentEnd := endOfContent(source, list)
	// What comes before the new names depends on how the old ones end.
	comma := ","
	space := " "
	switch source[contentEnd-1] {
	case '[':
		comma = ""
		space = ""
	case ',':
		comma = ""
	}

	closingLine := lineStart(source, closingBracket)
	if contentEnd > closingLine {
		return insert(source, contentEnd, comma+space+quoteAll(names))
	}

	// The closing bracket has a line to itself, so each new name gets one too.
	indent := indentation(source, contentEnd)
	if lineStart(source, contentEnd) <= list.start {
		indent += "  "
	}
	var lines strings.Builder
	for _, name := range names {
		lines.WriteString(indent + quote(name) + "," + lineEnding(source))
	}
	source = insert(source, closingLine, lines.String())
	return insert(source, contentEnd, comma)
}

// endOfContent is the offset just after a list's last item, comma or opening
// bracket. Only spaces and comments lie between it and the closing bracket.
func endOfContent(source []byte, list tomlSetting) int {
	// A token is a comment, a string in either kind of quotes, or any other character.
	token := regexp.MustCompile(`#.*|"(\\.|[^"\\])*"|'[^']*'|\S`)
	inside := source[list.valueStart : list.end-1]
	end := 0
	for _, span := range token.FindAllIndex(inside, -1) {
		if inside[span[0]] != '#' {
			end = span[1]
		}
	}
	return list.valueStart + end
}
