package form

import (
	"fmt"
	"hash/maphash"
	"math"
	"strconv"
	"strings"
	"unicode"
)

const maxIDLength = 80

// settleIDs makes the ids clean and unique. The ids that need no change are
// claimed first, so that a repaired id never takes the name of a later good one.
func (p *parser) settleIDs(questions []*reading) {
	names := newNamer(len(questions), maxIDLength)
	kept := make([]bool, len(questions))
	for i, q := range questions {
		if q.ID != "" && q.ID == cleanID(q.ID) {
			kept[i] = names.claim(q.ID)
		}
	}
	for i, q := range questions {
		if kept[i] {
			continue
		}
		given := q.ID
		base := cleanID(given)
		if base == "" {
			base = fmt.Sprintf("q%d", q.number)
		}
		q.ID = names.unique(base)
		if given != "" {
			q.GivenID = given
			p.warn(q.path+".id", "%s became %s", quoted(given), `"`+q.ID+`"`)
		}
	}
}

// settleValues makes the options' values unique by numbering the repeated ones.
func (p *parser) settleValues(options []Option, path string) {
	if !hasRepeats(options) {
		return
	}
	names := newNamer(len(options), math.MaxInt)
	var repeats []int
	for i, o := range options {
		free := names.claim(o.Value)
		if !free {
			repeats = append(repeats, i)
		}
	}
	for _, i := range repeats {
		given := options[i].Value
		options[i].Value = names.unique(given)
		p.warn(fmt.Sprintf("%s[%d].value", path, i), "%s is repeated and became %s", quoted(given), quoted(options[i].Value))
	}
}

// hasRepeats uses a small hash table of indexes, because a map of 100,000 strings takes four times as long to fill.
func hasRepeats(options []Option) bool {
	seed := maphash.MakeSeed()
	table := make([]int32, 2*len(options)) // A slot holds an option's index plus one, or 0 while it is free.
	size := uint64(len(table))
	for i := range options {
		slot := maphash.String(seed, options[i].Value) % size
		for ; table[slot] != 0; slot = (slot + 1) % size {
			if options[table[slot]-1].Value == options[i].Value {
				return true
			}
		}
		table[slot] = int32(i + 1)
	}
	return false
}

func cleanID(id string) string {
	words := strings.FieldsFunc(strings.ToLower(id), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsMark(r) && !unicode.IsDigit(r)
	})
	return shorten(strings.Join(words, "_"), maxIDLength)
}

func shorten(name string, limit int) string {
	if len(name) > limit {
		if runes := []rune(name); len(runes) > limit {
			return strings.TrimRight(string(runes[:limit]), "_")
		}
	}
	return name
}

// namer hands out unique names. It remembers the last suffix of each base, so
// that many equal names cost linear time.
type namer struct {
	taken      map[string]bool
	lastSuffix map[string]int
	limit      int
}

func newNamer(size, limit int) namer {
	return namer{taken: make(map[string]bool, size), lastSuffix: map[string]int{}, limit: limit}
}

// claim takes a name and reports whether it was free.
func (n namer) claim(name string) bool {
	free := !n.taken[name]
	n.taken[name] = true
	return free
}

// unique takes and returns base, or else the first free name of base_2, base_3 and so on.
func (n namer) unique(base string) string {
	name := base
	for n.taken[name] {
		n.lastSuffix[base] = max(n.lastSuffix[base], 1) + 1
		suffix := "_" + strconv.Itoa(n.lastSuffix[base])
		name = shorten(base, n.limit-len(suffix)) + suffix
	}
	n.taken[name] = true
	return name
}
