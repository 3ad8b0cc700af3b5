package decisions

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// timeDigits is the width of the time that starts each line of the search index.
const timeDigits = 19

// hit is a line of a search index.
type hit struct {
	ledger *ledger
	line   []byte
}

// match reports false for a line that a crash cut short.
func (h hit) match() (match, bool) {
	id, q, whole := indexed(h.line)
	return match{h.ledger, place{id, q}}, whole
}

// matchingLines lists the index lines that hold every word, newest first.
func matchingLines(ledgers []*ledger, query string) []hit {
	if hits := referredTo(ledgers, query); hits != nil {
		return hits
	}
	var words [][]byte
	for word := range strings.FieldsSeq(fold(query)) {
		words = append(words, []byte(word))
	}
	formMark := fmt.Append(nil, " ", wholeForm)
	var hits []hit
	for _, l := range ledgers {
		var formHead []byte // This is the time and the id in the last line that stood for a whole form.
		var notInForm [][]byte
		for line := range bytes.SplitSeq(l.searchIndex(), []byte("\n")) {
			head, text, whole := bytes.Cut(line, []byte("\t"))
			isPresent := func(word []byte) bool { return bytes.Contains(text, word) }
			isAbsent := func(word []byte) bool { return !isPresent(word) }
			if start, isForm := bytes.CutSuffix(head, formMark); isForm {
				formHead = start
				notInForm = slices.DeleteFunc(slices.Clone(words), isPresent)
				continue
			}
			wanted := words
			if formHead != nil && bytes.HasPrefix(head, formHead) {
				wanted = notInForm
			}
			if whole && len(line) > timeDigits && !slices.ContainsFunc(wanted, isAbsent) {
				hits = append(hits, hit{l, line})
			}
		}
	}
	slices.Reverse(hits)
	if len(ledgers) > 1 {
		slices.SortStableFunc(hits, func(a, b hit) int { return bytes.Compare(b.line[:timeDigits], a.line[:timeDigits]) })
	}
	return hits
}

// referredTo finds the answer that a query such as "k3f6x2ab#2" names. It is nil for any other query.
func referredTo(ledgers []*ledger, query string) []hit {
	id, digits, _ := strings.Cut(fold(query), "#")
	number, err := strconv.Atoi(digits)
	if err != nil || number < 1 {
		return nil
	}
	for _, l := range ledgers {
		if !l.has(place{id, 0}) {
			continue
		}
		if q := l.form(id).Numbered(number); q != notAsked && l.exchange(place{id, q}) != nil {
			return []hit{{l, []byte(indexLine("", id, q, ""))}}
		}
	}
	return nil
}
