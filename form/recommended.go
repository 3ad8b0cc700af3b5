package form

import (
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/parley/parley/internal/text/lazy"
)

// This file finds the word "recommended" where a model uses it as a mark.

// recommendedWords are in lower case, with a bar between them.
const recommendedWords = `recommended|recommendation|recommend|suggested|preferred|` +
	`推荐|推薦|建议|建議|推荐选项|推荐方案|推奨|おすすめ|オススメ|お勧め|추천|권장|` +
	`empfohlen|empfehlung|recommandé|recommandée|conseillé|recomendado|recomendada|consigliato|consigliata|raccomandato|aanbevolen|` +
	`rekommenderas|rekommenderad|anbefalt|anbefalet|suositeltu|zalecane|zalecany|zalecana|doporučeno|ajánlott|recomandat|önerilen|` +
	`рекомендуется|рекомендуемый|рекомендую|рекомендовано|рекомендуемое|` +
	`khuyến nghị|đề xuất|disarankan|direkomendasikan|แนะนำ|अनुशंसित|موصى به|מומלץ`

const (
	recommendedWord = `(?:highly |strongly |my )?(?:` + recommendedWords + `)`

	star    = `[⭐★☆✅✓✔👍🌟]\x{FE0F}?`
	opening = `[(\[（【［〔]`
	closing = `[)\]）】］〕]`
	// bracketed is the word in brackets, perhaps with a star or in bold.
	bracketed = `(?:` + star + `\s*)?(?:\*\*)?` + opening + `\s*(?:` + star + `\s*)?` + recommendedWord + `!?\s*` + closing + `(?:\*\*)?(?:\s*` + star + `)?`
)

var (
	leadingMark  = lazy.Pattern(`(?i)^(?:` + bracketed + `\s*[:：]?|(?:` + star + `\s*)?` + recommendedWord + `(?:\s*：|\s*:\s|\s+[-–—]\s))`)
	trailingMark = lazy.Pattern(`(?i)(?:` + bracketed + `|(?:\s[-–—]+\s|—|←\s*|` + star + `\s*)` + recommendedWord + `)$`)
	// remark is the word in brackets beside other words, which the label keeps: "(fast, recommended)".
	remark = lazy.Pattern(`(?i)` + opening + `(?:[^()（）]*[,，、;/]\s*)?` + recommendedWord + `(?:\s*[,，、:：;/–—-][^()（）]*)?` + closing)
	// The word may also be a description's first or last sentence.
	firstSentence = lazy.Pattern(`(?i)^(?:` + star + `\s*)?\**` + recommendedWord + `\**(?:[.!。！，]|,\s|$)`)
	lastSentence  = lazy.Pattern(`(?i)[.!。！]\s*\**` + recommendedWord + `[.!。！]?\**$`)
)

// markBytes is more than any mark takes. Only so much of either end of a text is searched.
const markBytes = 120

func head(text string) string { return text[:min(len(text), markBytes)] }

func tail(text string) string {
	start := max(len(text)-markBytes, 0)
	for start > 0 && !utf8.RuneStart(text[start]) {
		start--
	}
	return text[start:]
}

// wordsByFirstByte lets one pass over a text look for all the recommended words.
var wordsByFirstByte = sync.OnceValue(func() *[256][]string {
	var words [256][]string
	for word := range strings.SplitSeq(recommendedWords, "|") {
		words[word[0]] = append(words[word[0]], word)
	}
	return &words
})

// mayHoldMark spares most texts the patterns, which are slow.
func mayHoldMark(text string) bool {
	ends := strings.ToLower(head(text))
	if len(text) > markBytes {
		ends += strings.ToLower(tail(text))
	}
	words := wordsByFirstByte()
	for at := range len(ends) {
		for _, word := range words[ends[at]] {
			if strings.HasPrefix(ends[at:], word) {
				return true
			}
		}
	}
	return false
}

// cutRecommended removes every mark such as "(Recommended)" from the ends of a label, and
// reports whether there was one. A label with more marks than anyone would write stays whole.
func cutRecommended(label string) (rest string, marked bool) {
	const maxMarks = 10
	rest = label
	for marks := range maxMarks {
		shorter, found := cutRecommendedOnce(rest)
		if !found {
			return rest, marks > 0
		}
		rest = shorter
	}
	return label, false
}

// cutRecommendedOnce removes one mark, unless that is the whole label.
func cutRecommendedOnce(label string) (rest string, found bool) {
	trimmed := strings.TrimSpace(label)
	if !mayHoldMark(trimmed) {
		return label, false
	}
	if mark := trailingMark().FindString(tail(trimmed)); mark != "" {
		rest = strings.TrimSuffix(trimmed, mark)
	} else if mark := leadingMark().FindString(head(trimmed)); mark != "" {
		rest = strings.TrimPrefix(trimmed, mark)
	}
	rest = strings.TrimSpace(rest)
	return rest, rest != ""
}

// hasRecommendedRemark reports whether a label has a mark that cannot be cut out of it.
func hasRecommendedRemark(label string) bool {
	if !mayHoldMark(label) {
		return false
	}
	found := remark().FindString(tail(label))
	return found != "" && found != strings.TrimSpace(label)
}

// saysRecommended reports whether a description starts or ends with a mark.
func saysRecommended(description string) bool {
	text := strings.TrimSpace(description)
	if text == "" || !mayHoldMark(text) {
		return false
	}
	end := tail(strings.TrimRight(text, ".。"))
	return leadingMark().MatchString(head(text)) || firstSentence().MatchString(head(text)) ||
		trailingMark().MatchString(end) || lastSentence().MatchString(end)
}
