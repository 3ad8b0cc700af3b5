// Package fuzzy ranks a question's options against a query, with fzf's matcher.
package fuzzy

import (
	"runtime"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/junegunn/fzf/src/algo"
	"github.com/junegunn/fzf/src/util"

	"github.com/parley/parley/form"
)

// optionsPerWorker is the least work that is worth a goroutine.
const optionsPerWorker = 4096

var initMatcher = sync.OnceFunc(func() { algo.Init("default") })

// Index searches the labels and descriptions of options. It is not safe for
// concurrent use.
type Index struct {
	options []form.Option
	scores  []int32 // Each option has its score for the last query.
	query   string
	found   []int // These match the last query, and are in option order.
}

// New returns an index of the options. It does not copy them.
func New(options []form.Option) *Index {
	initMatcher()
	return &Index{options: options, scores: make([]int32, len(options))}
}

// Find lists the options that match every word of the query, ignoring case:
// a label that is the query first, then the best, then in option order.
func (x *Index) Find(query string) []int {
	typed := strings.TrimSpace(query)
	query = strings.ToLower(query)
	// A query that extends the last one can only match options that the last one matched.
	if x.found == nil || !strings.HasPrefix(query, x.query) {
		x.found = make([]int, len(x.options))
		for i := range x.found {
			x.found[i] = i
		}
	}
	x.query = query
	var words [][]rune
	for word := range strings.FieldsSeq(query) {
		words = append(words, algo.NormalizeRunes([]rune(word)))
	}
	if len(words) == 0 {
		return x.found
	}
	var scoring sync.WaitGroup
	share := max(len(x.found)/runtime.GOMAXPROCS(0)+1, optionsPerWorker)
	for from := 0; from < len(x.found); from += share {
		scoring.Go(func() {
			for _, i := range x.found[from:min(from+share, len(x.found))] {
				x.scores[i] = score(&x.options[i], words)
				if x.scores[i] > 0 {
					x.scores[i] += exactness(x.options[i].Label, typed)
				}
			}
		})
	}
	scoring.Wait()
	return x.rank()
}

// IsGuess reports whether the best of so many matches may not be what a query meant. It is
// certain only if its label is the query, or if it is the one match and its label holds every word.
// So a match by a description, or by scattered letters, is a guess. The label is plain text.
func IsGuess(label, query string, matches int) bool {
	label = strings.ToLower(label)
	query = strings.ToLower(strings.TrimSpace(query))
	if matches > 1 {
		return label != query
	}
	isMissing := func(word string) bool { return !strings.Contains(label, word) }
	return slices.ContainsFunc(strings.Fields(query), isMissing)
}

// HasGuess reports whether any of some options matches a query only by its description, or by scattered letters.
func HasGuess(options []form.Option, matches []int, query string) bool {
	return slices.ContainsFunc(matches, func(match int) bool { return IsGuess(options[match].Label, query, 1) })
}

// score rates an option against the words, or returns 0 if one of them does not
// match. A word in the label counts double.
func score(o *form.Option, words [][]rune) int32 {
	total := 0
	for _, word := range words {
		points := 2 * match(o.Label, word)
		if points == 0 {
			points = match(o.Description, word)
		}
		if points == 0 {
			return 0
		}
		total += points
	}
	return int32(total)
}

// exactness is the bonus of a label that is the query, which the matcher rates no higher than one that starts with it.
func exactness(label, query string) int32 {
	const bonus = 1000
	label = strings.Trim(label, "`*")
	switch {
	case label == query:
		return 2 * bonus
	case strings.EqualFold(label, query):
		return bonus
	}
	return 0
}

// match returns fzf's score for a word in text, or 0 if it does not match.
func match(text string, word []rune) int {
	if len(text) < len(word) {
		return 0
	}
	// The matcher only reads the bytes, so they need no copy.
	chars := util.ToChars(unsafe.Slice(unsafe.StringData(text), len(text)))
	const (
		caseSensitive = false
		normalize     = true
		forward       = true
		withPositions = false
	)
	result, _ := algo.FuzzyMatchV1(caseSensitive, normalize, forward, &chars, word, withPositions, nil)
	if result.Start < 0 {
		return 0
	}
	return max(result.Score, 1)
}

// rank narrows x.found to the options that scored, and returns them best first.
// Scores are small numbers, so a counting sort does this in linear time.
func (x *Index) rank() []int {
	matches := make([]int, 0, len(x.found))
	var best int32
	for _, i := range x.found {
		if x.scores[i] > 0 {
			matches = append(matches, i)
			best = max(best, x.scores[i])
		}
	}
	x.found = matches
	// starts[best-score] becomes the place in the ranking of the next option with that score.
	starts := make([]int, best+1)
	for _, i := range matches {
		starts[best-x.scores[i]+1]++
	}
	for place := 1; place < len(starts); place++ {
		starts[place] += starts[place-1]
	}
	ranked := make([]int, len(matches))
	for _, i := range matches {
		place := &starts[best-x.scores[i]]
		ranked[*place] = i
		*place++
	}
	return ranked
}
