package form

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// This file finds the word "recommended" where a model uses it as a mark.

const (
	recommendedWord = `(?:(?:highly |strongly |my )?recommend(?:ed|ation)?|suggested|preferred|` +
		`推荐|推薦|建议|建議|推荐选项|推荐方案|推奨|おすすめ|オススメ|お勧め|추천|권장|` +
		`empfohlen|empfehlung|recommandée?|conseillée?|recomendad[oa]|consigliat[oa]|raccomandat[oa]|aanbevolen|` +
		`rekommenderas|rekommenderad|anbefalt|anbefalet|suositeltu|zalecan[eya]|doporučeno|ajánlott|recomandat|önerilen|` +
		`рекомендуется|рекомендуемый|рекомендую|рекомендовано|рекомендуемое|` +
		`khuyến nghị|đề xuất|disarankan|direkomendasikan|แนะนำ|अनुशंसित|موصى به|מומלץ)`
	star    = `[⭐★☆✅✓✔👍🌟]\x{FE0F}?`
	opening = `[(\[（【［〔]`
	closing = `[)\]）】］〕]`
	// bracketed is the word in brackets, perhaps with a star or in bold.
	bracketed = `(?:` + star + `\s*)?(?:\*\*)?` + opening + `\s*(?:` + star + `\s*)?` + recommendedWord + `!?\s*` + closing + `(?:\*\*)?(?:\s*` + star + `)?`
)

var (
	leadingMark  = regexp.MustCompile(`(?i)^(?:` + bracketed + `\s*[:：]?|(?:` + star + `\s*)?` + recommendedWord + `(?:\s*：|\s*:\s|\s+[-–—]\s))`)
	trailingMark = regexp.MustCompile(`(?i)(?:` + bracketed + `|(?:\s[-–—]+\s|—|←\s*|` + star + `\s*)` + recommendedWord + `)$`)
	// remark is the word in brackets beside other words, which the label keeps: "(fast, recommended)".
	remark = regexp.MustCompile(`(?i)` + opening + `(?:[^()（）]*[,，、;/]\s*)?` + recommendedWord + `(?:\s*[,，、:：;/–—-][^()（）]*)?` + closing)
	// The word may also be a description's first or last sentence.
	firstSentence = regexp.MustCompile(`(?i)^(?:` + star + `\s*)?\**` + recommendedWord + `\**(?:[.!。！，]|,\s|$)`)
	lastSentence  = regexp.MustCompile(`(?i)[.!。！]\s*\**` + recommendedWord + `[.!。！]?\**$`)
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

// mayHoldMark spares most labels the patterns, which are slow.
func mayHoldMark(label string) bool {
	return strings.ContainsAny(label, "([（【［〔:：–—←⭐★☆✅✓✔👍🌟") || strings.Contains(label, "- ") || strings.Contains(label, "-\t")
}

// cutRecommended removes every mark such as "(Recommended)" from the ends of a label, and
// reports whether there was one.
func cutRecommended(label string) (rest string, marked bool) {
	for {
		shorter, found := cutRecommendedOnce(label)
		if !found {
			return label, marked
		}
		label = shorter
		marked = true
	}
}

// cutRecommendedOnce removes one mark, unless that is the whole label.
func cutRecommendedOnce(label string) (rest string, found bool) {
	trimmed := strings.TrimSpace(label)
	if !mayHoldMark(head(trimmed)) && !mayHoldMark(tail(trimmed)) {
		return label, false
	}
	if mark := trailingMark.FindString(tail(trimmed)); mark != "" {
		rest = strings.TrimSuffix(trimmed, mark)
	} else if mark := leadingMark.FindString(head(trimmed)); mark != "" {
		rest = strings.TrimPrefix(trimmed, mark)
	}
	rest = strings.TrimSpace(rest)
	return rest, rest != ""
}

// hasRecommendedRemark reports whether a label has a mark that cannot be cut out of it.
func hasRecommendedRemark(label string) bool {
	end := tail(label)
	found := ""
	if mayHoldMark(end) {
		found = remark.FindString(end)
	}
	return found != "" && found != strings.TrimSpace(label)
}

// saysRecommended reports whether a description starts or ends with a mark.
func saysRecommended(description string) bool {
	text := strings.TrimSpace(description)
	if text == "" {
		return false
	}
	end := tail(strings.TrimRight(text, ".。"))
	return leadingMark.MatchString(head(text)) || firstSentence.MatchString(head(text)) ||
		trailingMark.MatchString(end) || lastSentence.MatchString(end)
}
