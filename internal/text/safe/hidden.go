package safe

import (
	"regexp"
	"unicode"
	"unicode/utf8"
)

const (
	vowelSeparator = '\u180e'
	zeroWidthSpace = '\u200b'
	nonJoiner      = '\u200c'
	joiner         = '\u200d'
	emojiSelector  = '\ufe0f'
	blackFlag      = '\U0001f3f4'
)

// neverShown holds the characters that are hidden wherever they stand.
var neverShown = &unicode.RangeTable{
	R16: []unicode.Range16{
		{0x00, 0x08, 1}, {0x0b, 0x1f, 1}, {0x7f, 0x9f, 1}, // These are the controls, without tab and line feed.
		{0x2028, 0x202e, 1},                                           // These are the line separators, and the bidi embeddings and overrides.
		{0x2060, 0x206f, 1},                                           // These are the invisible operators and the bidi isolates.
		{0x3164, 0x3164, 1}, {0xfeff, 0xfeff, 1}, {0xffa0, 0xffa0, 1}, // These are blanks that are no spaces.
	},
	R32: []unicode.Range32{{0xe0000, 0xe007f, 1}}, // These are the tags, which spell ASCII unseen.
}

// regionFlag is a black flag whose tags name a region, such as Scotland.
var regionFlag = regexp.MustCompile(`^\x{1f3f4}[\x{e0061}-\x{e007a}]{2}[\x{e0030}-\x{e0039}\x{e0061}-\x{e007a}]{1,3}\x{e007f}`)

// Hidden finds the first character in text[:end] that a reader would not see, or
// that would drive a terminal. It returns -1 if there is none. An invisible
// character that shapes an emoji or a word of its script does not count.
func Hidden(text string, end int) int {
	before := ' '
	for at := 0; at < end; {
		if text[at] >= ' ' && text[at] < 0x7f {
			before = rune(text[at])
			at++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		if r == blackFlag {
			size = max(size, len(regionFlag.FindString(text[at:])))
		}
		if isHidden(before, r, text[at+size:]) {
			return at
		}
		before = r
		at += size
	}
	return -1
}

func isHidden(before, r rune, rest string) bool {
	after, _ := utf8.DecodeRuneInString(rest)
	switch {
	case r == joiner:
		return !joins(before) && !joins(after) && (!isEmoji(before) || !isEmoji(after))
	case r == nonJoiner:
		return !joins(before) && !joins(after)
	case r == zeroWidthSpace:
		// These scripts mark the ends of words with it.
		return !unicode.In(after, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
	case r == vowelSeparator:
		return !unicode.IsLetter(after) || !unicode.Is(unicode.Mongolian, after)
	case r >= 0xe0100 && r <= 0xe01ef:
		// These select a form of a Han character.
		return !unicode.Is(unicode.Han, before)
	case r >= 0xfe00 && r <= emojiSelector:
		return before == ' ' || unicode.Is(unicode.Variation_Selector, before)
	}
	return unicode.Is(neverShown, r)
}

// joins reports whether r belongs to a script whose letters change shape beside a joiner.
func joins(r rune) bool {
	standsAlone := unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Han, unicode.Hiragana, unicode.Katakana,
		unicode.Hangul, unicode.Common, unicode.Variation_Selector)
	return !standsAlone && unicode.In(r, unicode.Letter, unicode.Mark)
}

// isEmoji also takes a code point that is newer than Go's tables, if it lies where emoji are added.
func isEmoji(r rune) bool {
	return r == emojiSelector || r >= 0x1f000 && r <= 0x1faff || r >= 0x2000 && r <= 0x2bff && unicode.IsSymbol(r)
}
