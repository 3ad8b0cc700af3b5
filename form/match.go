package form

import (
	"slices"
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
// With byPosition, a number that names no option is read as a position, counted from 0.
func (p *parser) matches(names value, m *matcher, byPosition bool) []int {
	if holdsJSON(names) && m.find(names.Str) == noMatch {
		names, _ = p.unstring(names)
	}
	var indexes []int
	hit := map[int]bool{}
	for item := range names.items() {
		item.path = names.path
		name := p.text(item)
		if name == "" {
			continue
		}
		found := m.find(name)
		if found == noMatch && byPosition && item.Type == gjson.Number {
			at, err := strconv.Atoi(name)
			if err == nil && at >= 0 && at < len(m.options) {
				found = at
				p.warn(names.path, "%d was read as a position counted from 0: %s", at, quoted(m.options[at].Label))
			}
		}
		switch found {
		case noMatch:
			p.warn(names.path, "%s matches no option and was dropped", quoted(name))
		case severalMatches:
			p.warn(names.path, "%s matches several options and was dropped; use the option's value", quoted(name))
		default:
			if !hit[found] {
				indexes = append(indexes, found)
			}
			hit[found] = true
		}
	}
	return indexes
}

// order resolves names to an order of all the options' values. Those that are not named come last.
func (p *parser) order(names value, m *matcher, byPosition bool) []string {
	var values []string
	placed := make([]bool, len(m.options))
	for _, i := range p.matches(names, m, byPosition) {
		values = append(values, m.options[i].Value)
		placed[i] = true
	}
	if len(values) == 0 || len(values) == len(m.options) {
		return values
	}
	p.warn(names.path, "names %d of the %d options; the others were put after them", len(values), len(m.options))
	for i, o := range m.options {
		if !placed[i] {
			values = append(values, o.Value)
		}
	}
	return values
}

func (p *parser) defaults(q *Question, given value, m *matcher) {
	found := p.matches(given, m, false)
	slices.Sort(found)
	if q.Type == Radio && len(found) > 1 {
		p.warn(given.path, "dropped: a radio question takes one default")
		return
	}
	for _, i := range found {
		q.Default = append(q.Default, q.Options[i].Value)
	}
}

func (p *parser) markRecommended(q *Question, given value, m *matcher, optionsPath string) {
	for _, i := range p.matches(given, m, true) {
		q.Options[i].Recommended = true
	}
	marked := 0
	for _, o := range q.Options {
		if o.Recommended {
			marked++
		}
	}
	if q.Type == Radio && marked > 1 {
		p.warn(optionsPath, "%d options are recommended but only one can be chosen; recommend one", marked)
	}
}
