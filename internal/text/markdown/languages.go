package markdown

import (
	"slices"
	"strings"
)

type syntax int

const (
	codeSyntax   syntax = iota // a name before "(" is a call
	dataSyntax                 // a name before ":" or "=" is a key
	markupSyntax               // data, and a name after "<" is a tag
	diffSyntax
)

// language is a row of the table. Its lists are separated by spaces; a block
// comment is its two marks joined by "…".
type language struct {
	names, comments, quotes string
	syntax                  syntax
	keywords                string
}

const (
	slashComments = "// /*…*/"
	cKeywords     = "break case catch class const continue default do else enum false finally for if new null private protected public return static switch this throw true try void while "
)

var languages = []language{
	{"go golang", slashComments, "\"'`", codeSyntax,
		"break case chan const continue default defer else fallthrough false for func go goto if import interface map nil package range return select struct switch true type var"},
	{"js javascript jsx mjs ts typescript tsx", slashComments, "\"'`", codeSyntax,
		cKeywords + "as async await delete export extends from function implements import in instanceof interface let of readonly type typeof undefined var yield"},
	{"c h cpp c++ cc hpp objc zig", slashComments, `"'`, codeSyntax,
		cKeywords + "auto bool char constexpr define double extern float fn include int long namespace nullptr pub sizeof struct template typedef typename union unsigned using var virtual"},
	{"java kotlin kt scala groovy cs csharp c# swift dart php", slashComments, `"'`, codeSyntax,
		cKeywords + "abstract async await bool boolean def extends extension final foreach fun func function guard implements import in int interface let namespace nil object override package protocol record sealed self struct use using val var when"},
	{"rust rs", slashComments, `"`, codeSyntax,
		"as async await break const continue crate dyn else enum false fn for if impl in let loop match mod move mut pub ref return self Self static struct trait true type unsafe use where while"},
	{"py python python3", "#", `"'`, codeSyntax,
		"and as assert async await break case class continue def del elif else except False finally for from global if import in is lambda match None not or pass raise return True try while with yield"},
	{"rb ruby ex exs elixir perl r", "#", `"'`, codeSyntax,
		"and begin case class def defmodule defp do else elsif end ensure false fn for function if in module my nil not or require rescue return self sub true unless until use when while yield"},
	{"lua hs haskell", "--", `"`, codeSyntax,
		"and case class data do else elseif end false for function if import in instance let local module nil not of or return then true type where while"},
	{"sh bash zsh fish shell console powershell ps1 make makefile", "#", `"'`, codeSyntax,
		"case cd do done echo elif else esac exit export fi for function if in local return set then until while"},
	{"dockerfile docker", "#", `"'`, codeSyntax, "ADD ARG AS CMD COPY ENTRYPOINT ENV EXPOSE FROM HEALTHCHECK LABEL RUN USER VOLUME WORKDIR"},
	{"sql psql postgresql mysql sqlite", "-- /*…*/", `'`, codeSyntax,
		"add all alter and as begin by case column commit constraint create default delete desc distinct drop else end exists foreign from group having if in index inner insert into is join key left like limit not null on or order primary references returning select set table then union unique update values view when where with"},
	{"proto protobuf graphql gql prisma", "# " + slashComments, `"`, codeSyntax,
		"enum fragment import input interface message model mutation oneof optional package query repeated returns rpc service syntax type"},
	{"json jsonc json5 jsonl", slashComments, `"`, dataSyntax, "false null true"},
	{"yaml yml toml ini conf env properties hcl tf terraform", "#", `"'`, dataSyntax, "false module null output provider resource true variable"},
	{"css scss less", "/*…*/", `"'`, dataSyntax, "import important media"},
	{"html xml svg vue svelte", "<!--…-->", `"`, markupSyntax, ""},
	{"diff patch", "", "", diffSyntax, ""},
}

// plainLanguages are known, so their names are not shown, but have no colours.
const plainLanguages = "text txt plain plaintext md markdown"

func hasWord(list, word string) bool {
	for listed := range strings.FieldsSeq(list) {
		if listed == word {
			return true
		}
	}
	return false
}

// languageNamed returns nil for a language without colours.
func languageNamed(name string) (lang *language, known bool) {
	if at := slices.IndexFunc(languages, func(l language) bool { return hasWord(l.names, name) }); at >= 0 {
		return &languages[at], true
	}
	return nil, hasWord(plainLanguages, name)
}

func (l language) isKeyword(word string) bool {
	if strings.HasPrefix(l.names, "sql") {
		word = strings.ToLower(word)
	}
	return strings.Contains(l.keywords, word) && hasWord(l.keywords, word)
}
