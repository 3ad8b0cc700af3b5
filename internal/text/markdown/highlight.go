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
			tokens, plainFrom = append(tokens, token{code[plainFrom:at], rolePlain}, token{code[at : at+size], found}), at+size
		}
		at += size
	}
	return append(tokens, token{code[plainFrom:], rolePlain})
}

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
		return lineLength(rest), map[byte]role{'+': roleAdded, '-': roleRemoved, '@': roleComment}[rest[0]]
	}
	for marks := range strings.FieldsSeq(l.comments) {
		open, end, isBlock := strings.Cut(marks, "…")
		switch {
		case !strings.HasPrefix(rest, open):
		case isBlock:
			return through(rest, len(open), end), roleComment
		case at == 0 || unicode.IsSpace(before) || open != "#":
			return lineLength(rest), roleComment
		}
	}
	first, size := utf8.DecodeRuneInString(rest)
	switch {
	case strings.ContainsRune(l.quotes, first) && (first != '\'' || !inWord(before)):
		size = stringLength(rest)
		return size, l.unlessKey(rest[size:], roleString)
	case !inWord(first):
		return size, rolePlain
	}
	size = len(rest) - len(strings.TrimLeftFunc(rest, func(r rune) bool { return inWord(r) || r == '-' && l.syntax != codeSyntax }))
	word := rest[:size]
	switch {
	case unicode.IsDigit(first):
		return size, roleNumber
	case l.syntax == markupSyntax && (before == '<' || strings.HasSuffix(code[:at], "</")):
		return size, roleKeyword
	case l.unlessKey(rest[size:], rolePlain) == roleName:
		return size, roleName
	case before != '.' && l.isKeyword(word):
		return size, roleKeyword
	case l.syntax == codeSyntax && strings.HasPrefix(rest[size:], "("):
		return size, roleName
	}
	return size, rolePlain
}

// unlessKey makes a name of what a colon or an equals sign follows, in data and markup.
func (l language) unlessKey(after string, otherwise role) role {
	after = strings.TrimPrefix(after, " ")
	if l.syntax != codeSyntax && (strings.HasPrefix(after, "=") || strings.HasPrefix(after, ":") && !strings.HasPrefix(after, "://")) {
		return roleName
	}
	return otherwise
}

// through is the length of text up to and with the first end after an offset, or all of it.
func through(text string, from int, end string) int {
	if at := strings.Index(text[from:], end); at >= 0 {
		return from + at + len(end)
	}
	return len(text)
}

// stringLength ends a string with its line, unless it is of a kind that spans lines.
func stringLength(text string) int {
	quote := text[:1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(text, triple) {
		return through(text, 3, triple)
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
