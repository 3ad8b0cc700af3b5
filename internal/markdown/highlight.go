package markdown

import (
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// Lexing is slow enough to feel, so longer code, or code with longer lines, stays plain.
const (
	maxHighlightedBytes = 32 << 10
	maxHighlightedLine  = 500
)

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
	language, _, _ := strings.Cut(info, " ")
	var lexer chroma.Lexer
	if language != "" && len(language) < 32 {
		lexer = lexers.Get(language)
	}
	var tokens []token
	if info != language || lexer == nil && info != "" {
		tokens = append(tokens, token{info + "\n", roleComment})
	}
	if lexer != nil && worthHighlighting(code) {
		if stream, err := lexer.Tokenise(nil, code+"\n"); err == nil {
			for t := stream(); t != chroma.EOF && code != ""; t = stream() {
				text := t.Value[:min(len(t.Value), len(code))]
				if !strings.HasPrefix(code, text) {
					break
				}
				tokens, code = append(tokens, token{text, roleOf(t.Type)}), code[len(text):]
			}
		}
	}
	return append(tokens, token{code, rolePlain})
}

func worthHighlighting(code string) bool {
	for line := range strings.Lines(code) {
		if len(line) > maxHighlightedLine {
			return false
		}
	}
	return len(code) <= maxHighlightedBytes
}

func roleOf(t chroma.TokenType) role {
	switch {
	case t.InCategory(chroma.Keyword):
		return roleKeyword
	case t.InCategory(chroma.Comment), t == chroma.GenericSubheading:
		return roleComment
	case t.InSubCategory(chroma.LiteralNumber):
		return roleNumber
	case t.InSubCategory(chroma.LiteralString):
		return roleString
	case t == chroma.GenericInserted:
		return roleAdded
	case t == chroma.GenericDeleted:
		return roleRemoved
	case t == chroma.NameFunction, t == chroma.NameTag, t == chroma.NameClass, t == chroma.NameBuiltin, t == chroma.NameAttribute:
		return roleName
	}
	return rolePlain
}
