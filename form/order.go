package form

import (
	"slices"
	"strconv"
	"strings"
)

// This file reads the orders that a rank starts with or recommends.

// order reads a field that holds names or positions, or failing that one that holds only positions.
func (p *parser) order(q *reading, names, positions field, isAdvice bool) []string {
	if !names.Exists() {
		return p.wholeOrder(p.permutation(positions.value, q.Options), q.Options, positions.path)
	}
	if positions.Exists() {
		p.ignore(positions, "ignored, because %s is given too", names.path)
	}
	list := opened(names.value)
	for item := range list.items() {
		if _, err := strconv.Atoi(item.spelled()); err == nil && q.match.find(item.spelled()) == noMatch {
			return p.wholeOrder(p.permutation(list, q.Options), q.Options, names.path)
		}
	}
	named := p.matches(names, q.match, isAdvice)
	if isAdvice && len(named) > 0 && len(named) < len(q.Options)-1 {
		p.partialAdvice(q, named, names.path)
		return nil
	}
	return p.wholeOrder(named, q.Options, names.path)
}

// partialAdvice puts the start of an order into words. Filling it up would recommend places that the asker never gave.
func (p *parser) partialAdvice(q *reading, named []int, path string) {
	var labels []string
	for _, option := range named {
		labels = append(labels, q.Options[option].Label)
	}
	q.Recommendation = paragraphs("First: "+strings.Join(labels, ", then "), q.Recommendation)
	p.warn(path, "names %d of the %d options, so it is shown as text; list them all to recommend an order", len(named), len(q.Options))
}

// permutation reads positions as indexes. Only a list of them all shows whether it counts from 0 or from 1.
func (p *parser) permutation(list value, options []Option) []int {
	if list.absent() {
		return nil
	}
	var positions []int
	isWhole := list.count(len(options)) == len(options)
	for item := range list.items() {
		at, err := strconv.Atoi(item.spelled())
		isWhole = isWhole && err == nil
		positions = append(positions, at)
	}
	first := 1
	if slices.Contains(positions, 0) {
		first = 0
	}
	for i, at := range slices.Sorted(slices.Values(positions)) {
		isWhole = isWhole && at == first+i
	}
	if !isWhole || len(positions) == 0 {
		p.warn(list.path, "dropped: positions must name each of the %d options once; give the options' values", len(options))
		return nil
	}
	for i := range positions {
		positions[i] -= first
	}
	p.warn(list.path, "was read as positions counted from %d, so %s comes first", first, quoted(options[positions[0]].Label))
	return positions
}

// wholeOrder makes an order of all the options' values. Those that have no index given come last.
func (p *parser) wholeOrder(indexes []int, options []Option, path string) []string {
	var values []string
	placed := make([]bool, len(options))
	for _, i := range indexes {
		if !placed[i] {
			values = append(values, options[i].Value)
		}
		placed[i] = true
	}
	if len(values) == 0 || len(values) == len(options) {
		return values
	}
	p.warn(path, "names %d of the %d options; the others were put after them", len(values), len(options))
	for i, o := range options {
		if !placed[i] {
			values = append(values, o.Value)
		}
	}
	return values
}
