package form

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

const maxIDLength = 80

// settleIDs makes the ids clean and unique. One that needs no change keeps its
// name, whatever comes before it.
func (p *parser) settleIDs(questions []Question) {
	names := newNamer(len(questions), maxIDLength)
	kept := make([]bool, len(questions))
	for i, q := range questions {
		kept[i] = q.ID != "" && q.ID == cleanID(q.ID) && names.claim(q.ID)
	}
	for i := range questions {
		if kept[i] {
			continue
		}
		q := &questions[i]
		given, base := q.ID, cleanID(q.ID)
		if base == "" {
			base = fmt.Sprintf("q%d", i+1)
		}
		if q.ID = names.unique(base); given != "" {
			q.GivenID = given
			p.warn(fmt.Sprintf("questions[%d].id", i), "%s became %s", quoted(given), `"`+q.ID+`"`)
		}
	}
}

func (p *parser) settleValues(options []Option, path string) {
	names := newNamer(len(options), math.MaxInt)
	var repeats []int
	for i, o := range options {
		if !names.claim(o.Value) {
			repeats = append(repeats, i)
		}
	}
	for _, i := range repeats {
		given := options[i].Value
		options[i].Value = names.unique(given)
		p.warn(fmt.Sprintf("%s[%d].value", path, i), "%s is repeated and became %s", quoted(given), quoted(options[i].Value))
	}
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
	return namer{make(map[string]bool, size), map[string]int{}, limit}
}

func (n namer) claim(name string) bool {
	free := !n.taken[name]
	n.taken[name] = true
	return free
}

func (n namer) unique(base string) string {
	name := base
	for !n.claim(name) {
		n.lastSuffix[base] = max(n.lastSuffix[base], 1) + 1
		suffix := "_" + strconv.Itoa(n.lastSuffix[base])
		name = shorten(base, n.limit-len(suffix)) + suffix
	}
	return name
}
