package safe

import (
	"slices"
	"strings"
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
	// These have a use in right-to-left text and in Braille, but none after a Latin letter.
	directionMarksAndBrailleBlank = "\u061c\u200e\u200f\u2800"
)

// neverShown holds the characters that are hidden wherever they stand.
var neverShown = &unicode.RangeTable{
	R16: []unicode.Range16{
		{0x00, 0x08, 1}, {0x0b, 0x1f, 1}, {0x7f, 0x9f, 1}, // These are the controls, without tab and line feed.
		{0xad, 0xad, 1}, {0x34f, 0x34f, 1}, // These are the soft hyphen and the grapheme joiner.
		{0x2028, 0x202e, 1},                                           // These are the line separators, and the bidi embeddings and overrides.
		{0x2060, 0x206f, 1},                                           // These are the invisible operators and the bidi isolates.
		{0x3164, 0x3164, 1}, {0xfeff, 0xfeff, 1}, {0xffa0, 0xffa0, 1}, // These are blanks that are no spaces.
	},
	R32: []unicode.Range32{{0xe0000, 0xe007f, 1}}, // These are the tags, which spell ASCII unseen.
}

// regionFlags are the only emoji that are spelled with tags: the flags of England, Scotland and Wales.
var regionFlags = []string{
	"🏴\U000e0067\U000e0062\U000e0065\U000e006e\U000e0067\U000e007f",
	"🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
	"🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
}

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
		if r == blackFlag && slices.ContainsFunc(regionFlags, func(flag string) bool { return strings.HasPrefix(text[at:], flag) }) {
			size = len(regionFlags[0])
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
	inASCIIWord := before < utf8.RuneSelf && unicode.IsLetter(before) && (after < utf8.RuneSelf || rest == "")
	switch {
	case strings.ContainsRune(directionMarksAndBrailleBlank, r):
		return inASCIIWord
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
		return before == ' ' || before < utf8.RuneSelf && unicode.IsLetter(before) || unicode.Is(unicode.Variation_Selector, before)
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
