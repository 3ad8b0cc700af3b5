package form

import (
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// A matcher returns these in place of an option's index.
const (
	noMatch        = -1
	severalMatches = -2
)

// comparison is one way to compare a name with an option.
type comparison int

// A matcher tries the comparisons in this order. The loose ones ignore case and
// surrounding spaces.
const (
	exactValue comparison = iota
	exactLabel
	looseValue
	looseLabel
	comparisonCount
)

// key returns a name in the shape in which it is compared.
func (c comparison) key(name string) string {
	if c == exactValue || c == exactLabel {
		return name
	}
	return strings.ToLower(strings.TrimSpace(name))
}

// nameOf returns the part of an option that is compared.
func (c comparison) nameOf(o Option) string {
	if c == exactValue || c == looseValue {
		return o.Value
	}
	return o.Label
}

// matcher finds the option that a default or a recommendation names.
type matcher struct {
	options []Option
	yesNo   bool                            // With yesNo, true and false stand for yes and no.
	indexes [comparisonCount]map[string]int // Each index is built when it is first needed.
}

// find returns the index of the option with a name, or noMatch or severalMatches.
func (m *matcher) find(name string) int {
	for by := range comparisonCount {
		if m.indexes[by] == nil {
			m.indexes[by] = m.index(by)
		}
		if found, ok := m.indexes[by][by.key(name)]; ok {
			return found
		}
	}
	if label, marked := cutRecommended(name); marked {
		return m.find(label)
	}
	if m.yesNo {
		switch strings.ToLower(name) {
		case "true":
			return m.find("yes")
		case "false":
			return m.find("no")
		}
	}
	return noMatch
}

func (m *matcher) index(by comparison) map[string]int {
	index := make(map[string]int, len(m.options))
	for i, o := range m.options {
		key := by.key(by.nameOf(o))
		if _, taken := index[key]; taken {
			i = severalMatches
		}
		index[key] = i
	}
	return index
}

// matches resolves a name, or a list of names, to option indexes in the order of the names.
// With orPosition, a number that names no option is read as a position, counted from 0.
func (p *parser) matches(given field, m *matcher, orPosition bool) []int {
	names := given.value
	if holdsJSON(names) && m.find(names.Str) == noMatch && !given.guessed {
		names, _ = p.unstring(names)
	}
	var indexes []int
	for item := range names.items() {
		item.path = names.path
		name := p.text(item)
		if name == "" {
			continue
		}
		found := m.find(name)
		if at, isPosition := positionIn(m.options, name); isPosition && orPosition && item.Type == gjson.Number {
			found = p.nameOrPosition(found, at, m.options, names.path)
		}
		switch {
		case found == noMatch && orPosition:
			// A model may have put its advice here, in a sentence.
			p.ignore(field{value: item, name: given.name}, "%s matches no option and was dropped", quoted(name))
		case found == noMatch:
			p.warn(names.path, "%s matches no option and was dropped", quoted(name))
		case found == severalMatches:
			p.warn(names.path, "%s matches several options and was dropped; use the option's value", quoted(name))
		default:
			indexes = append(indexes, found)
		}
	}
	return indexes
}

// nameOrPosition settles a number that is a position, and may also be the name of the option found.
func (p *parser) nameOrPosition(found, at int, options []Option, path string) int {
	switch {
	case found == noMatch:
		p.warn(path, "%d was read as a position counted from 0: %s", at, quoted(options[at].Label))
		return at
	case found >= 0 && found != at:
		p.warn(path, "%d was read as the option %s, not as the position of %s; name the option in a string",
			at, quoted(options[found].Label), quoted(options[at].Label))
	}
	return found
}

// positions reads a field, such as "defaultIndex", that can only hold positions.
func (p *parser) positions(given field, q *reading) []int {
	var indexes []int
	for item := range given.items() {
		at, isPosition := positionIn(q.Options, item.spelled())
		if !isPosition {
			p.warn(given.path, "%s is the position of no option and was dropped", quoted(item.spelled()))
			continue
		}
		indexes = append(indexes, p.nameOrPosition(noMatch, at, q.Options, given.path))
	}
	return indexes
}

func positionIn(options []Option, number string) (at int, ok bool) {
	at, err := strconv.Atoi(number)
	return at, err == nil && at >= 0 && at < len(options)
}
