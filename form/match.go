package form

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

const (
	noMatch        = -1
	severalMatches = -2
)

// matcher finds an option by value, then label, then either ignoring case.
type matcher struct {
	options []Option
	yesNo   bool // true and false stand for yes and no
	indexes [4]map[string]int
}

func (m *matcher) find(name string) int {
	for step := range m.indexes {
		if m.indexes[step] == nil {
			m.indexes[step] = m.index(step)
		}
		if found, ok := m.indexes[step][matchKey(step, name)]; ok {
			return found
		}
	}
	if label, marked := cutRecommended(name); marked {
		return m.find(label)
	}
	if word := map[string]string{"true": "yes", "false": "no"}[strings.ToLower(name)]; m.yesNo && word != "" {
		return m.find(word)
	}
	return noMatch
}

func matchKey(step int, name string) string {
	if step < 2 {
		return name
	}
	return strings.ToLower(strings.TrimSpace(name))
}

func (m *matcher) index(step int) map[string]int {
	index := make(map[string]int, len(m.options))
	for i, o := range m.options {
		key := matchKey(step, [2]string{o.Value, o.Label}[step%2])
		if _, taken := index[key]; taken {
			i = severalMatches
		}
		index[key] = i
	}
	return index
}

// matches resolves a name, or a list of names, to option indexes in order.
// With byPosition, a number that names no option counts from 0.
func (p *parser) matches(names value, m *matcher, byPosition bool) []int {
	if holdsJSON(names) && m.find(names.Str) == noMatch {
		names, _ = p.unstring(names)
	}
	hit := map[int]bool{}
	for item := range names.items() {
		item.path = names.path
		name := p.text(item)
		if name == "" {
			continue
		}
		found := m.find(name)
		if at, err := strconv.Atoi(name); found == noMatch && byPosition && item.Type == gjson.Number && err == nil && at >= 0 && at < len(m.options) {
			found = at
			p.warn(names.path, "%d was read as a position counted from 0: %s", at, quoted(m.options[at].Label))
		}
		switch found {
		case noMatch:
			p.warn(names.path, "%s matches no option and was dropped", quoted(name))
		case severalMatches:
			p.warn(names.path, "%s matches several options and was dropped; use the option's value", quoted(name))
		default:
			hit[found] = true
		}
	}
	found := make([]int, 0, len(hit))
	for i := range hit {
		found = append(found, i)
	}
	slices.Sort(found)
	return found
}

func (p *parser) defaults(q *Question, given value, m *matcher) {
	found := p.matches(given, m, false)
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
