package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// The highlighter is a small one of our own because a lexer library's start-up
// doubled the time to the first frame. It only colours, so a wrong guess costs no text.

// role is what a token of code is, as far as colour goes.
type role string

const (
	rolePlain   role = ""
	roleKeyword role = "keyword"
	roleString  role = "string"
	roleNumber  role = "number"
	roleComment role = "comment"
	roleName    role = "name"
	roleAdded   role = "added"
	roleRemoved role = "removed"
)

type token struct {
	text string
	role role
}

// highlight splits code into tokens that join to exactly the code. An info
// string that is more than a known language comes first, as a comment line.
func highlight(code, info string) []token {
	name, _, _ := strings.Cut(info, " ")
	lang, known := languageNamed(strings.ToLower(name))
	var tokens []token
	if info != name || !known && info != "" {
		tokens = append(tokens, token{info + "\n", roleComment})
	}
	plainFrom := 0
	for at := 0; lang != nil && at < len(code); {
		size, found := lang.next(code, at)
		if found != rolePlain {
			tokens = append(tokens, token{code[plainFrom:at], rolePlain}, token{code[at : at+size], found})
			plainFrom = at + size
		}
		at += size
	}
	return append(tokens, token{code[plainFrom:], rolePlain})
}

// lineLength returns the length of the first line without its break, but at least 1.
func lineLength(text string) int {
	line, _, _ := strings.Cut(text, "\n")
	return max(len(line), 1)
}

func inWord(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// next returns the length and role of the token at an offset. The length is never 0.
func (l language) next(code string, at int) (int, role) {
	rest := code[at:]
	before, _ := utf8.DecodeLastRuneInString(code[:at])
	if l.syntax == diffSyntax {
		if size := fileHeaderLength(rest, at == 0); size > 0 {
			return size, roleName
		}
		return lineLength(rest), diffRole(rest[0])
	}
	for marks := range strings.FieldsSeq(l.comments) {
		open, end, isBlock := strings.Cut(marks, "…")
		if !strings.HasPrefix(rest, open) {
			continue
		}
		if isBlock {
			return lengthThrough(rest, len(open), end), roleComment
		}
		// A # directly after other text, as in the shell's $#, starts no comment.
		if at == 0 || unicode.IsSpace(before) || open != "#" {
			return lineLength(rest), roleComment
		}
	}
	first, size := utf8.DecodeRuneInString(rest)
	isApostrophe := first == '\'' && inWord(before)
	if strings.ContainsRune(l.quotes, first) && !isApostrophe {
		size = stringLength(rest)
		if l.followsKey(rest[size:]) {
			return size, roleName
		}
		return size, roleString
	}
	if !inWord(first) {
		return size, rolePlain
	}
	size = l.wordLength(rest)
	word := rest[:size]
	switch {
	case unicode.IsDigit(first):
		return size, roleNumber
	case l.syntax == markupSyntax && (before == '<' || strings.HasSuffix(code[:at], "</")):
		return size, roleKeyword
	case l.followsKey(rest[size:]):
		return size, roleName
	case before != '.' && l.isKeyword(word):
		return size, roleKeyword
	case l.syntax == codeSyntax && strings.HasPrefix(rest[size:], "("):
		return size, roleName
	}
	return size, rolePlain
}

// fileHeaderLength returns the length of the two lines that name a diff's files, or 0 if text does not start with them.
// Changed lines can look the same, so the two count only at the very start or before a hunk.
func fileHeaderLength(text string, isStart bool) int {
	if !strings.HasPrefix(text, "--- ") {
		return 0
	}
	before, rest, _ := strings.Cut(text, "\n")
	after, rest, _ := strings.Cut(rest, "\n")
	if !strings.HasPrefix(after, "+++ ") || !isStart && !strings.HasPrefix(rest, "@@") {
		return 0
	}
	return len(before) + len("\n") + len(after)
}

// diffRole returns the role of a diff's line from its first byte.
func diffRole(first byte) role {
	switch first {
	case '+':
		return roleAdded
	case '-':
		return roleRemoved
	case '@':
		return roleComment
	}
	return rolePlain
}

// wordLength returns the length of the word that text starts with. In data and
// markup, a word may hold hyphens.
func (l language) wordLength(text string) int {
	rest := strings.TrimLeftFunc(text, func(r rune) bool {
		return inWord(r) || r == '-' && l.syntax != codeSyntax
	})
	return len(text) - len(rest)
}

// followsKey reports whether the text after a token makes that token a key. In data
// and markup, an equals sign does, and so does a colon that is not part of a URL.
func (l language) followsKey(after string) bool {
	if l.syntax == codeSyntax {
		return false
	}
	after = strings.TrimPrefix(after, " ")
	return strings.HasPrefix(after, "=") || strings.HasPrefix(after, ":") && !strings.HasPrefix(after, "://")
}

// lengthThrough looks for end from an offset on, and returns the length of text up to
// and including it. If end never comes, it returns the whole length.
func lengthThrough(text string, from int, end string) int {
	if at := strings.Index(text[from:], end); at >= 0 {
		return from + at + len(end)
	}
	return len(text)
}

// stringLength returns the length of the string literal that text starts with. An
// unclosed string ends with its line, unless it is in backticks or triple quotes.
func stringLength(text string) int {
	quote := text[:1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(text, triple) {
		return lengthThrough(text, 3, triple)
	}
	for at := 1; at < len(text); at++ {
		switch {
		case text[at] == '\\' && quote != "`":
			at++
		case text[at] == '\n' && quote != "`":
			return at
		case text[at] == quote[0]:
			return at + 1
		}
	}
	return len(text)
}
