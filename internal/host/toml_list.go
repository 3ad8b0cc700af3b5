package host

import "strings"

// tomlList is a list of names that parley's entry needs.
type tomlList struct {
	key   string
	names []string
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
