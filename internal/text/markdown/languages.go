package markdown

import (
	"slices"
	"strings"
)

type syntax int

const (
	codeSyntax   syntax = iota // A name before "(" is a call.
	dataSyntax                 // A name before ":" or "=" is a key.
	markupSyntax               // This is dataSyntax in which a name after "<" is a tag.
	diffSyntax
)

// language says how to highlight a family of languages. Its lists are strings
// separated by spaces, so that the table costs nothing at start-up.
type language struct {
	names    string // These are the names that a code fence may give it.
	comments string // These marks open a comment. A block comment's two marks are joined by "…".
	quotes   string // Each of these characters opens a string.
	syntax   syntax
	keywords string
}

const (
	slashComments = "// /*…*/"
	cKeywords     = "break case catch class const continue default do else enum false finally for if new null private protected public return static switch this throw true try void while "
)

var languages = []language{
	{
		names:    "go golang",
		comments: slashComments,
		quotes:   "\"'`",
		syntax:   codeSyntax,
		keywords: "break case chan const continue default defer else fallthrough false for func go goto if import interface map nil package range return select struct switch true type var",
	},
	{
		names:    "js javascript jsx mjs ts typescript tsx",
		comments: slashComments,
		quotes:   "\"'`",
		syntax:   codeSyntax,
		keywords: cKeywords + "as async await delete export extends from function implements import in instanceof interface let of readonly type typeof undefined var yield",
	},
	{
		names:    "c h cpp c++ cc hpp objc zig",
		comments: slashComments,
		quotes:   `"'`,
		syntax:   codeSyntax,
		keywords: cKeywords + "auto bool char constexpr define double extern float fn include int long namespace nullptr pub sizeof struct template typedef typename union unsigned using var virtual",
	},
	{
		names:    "java kotlin kt scala groovy cs csharp c# swift dart php",
		comments: slashComments,
		quotes:   `"'`,
		syntax:   codeSyntax,
		keywords: cKeywords + "abstract async await bool boolean def extends extension final foreach fun func function guard implements import in int interface let namespace nil object override package protocol record sealed self struct use using val var when",
	},
	{
		names:    "rust rs",
		comments: slashComments,
		quotes:   `"`,
		syntax:   codeSyntax,
		keywords: "as async await break const continue crate dyn else enum false fn for if impl in let loop match mod move mut pub ref return self Self static struct trait true type unsafe use where while",
	},
	{
		names:    "py python python3",
		comments: "#",
		quotes:   `"'`,
		syntax:   codeSyntax,
		keywords: "and as assert async await break case class continue def del elif else except False finally for from global if import in is lambda match None not or pass raise return True try while with yield",
	},
	{
		names:    "rb ruby ex exs elixir perl r",
		comments: "#",
		quotes:   `"'`,
		syntax:   codeSyntax,
		keywords: "and begin case class def defmodule defp do else elsif end ensure false fn for function if in module my nil not or require rescue return self sub true unless until use when while yield",
	},
	{
		names:    "lua hs haskell",
		comments: "--",
		quotes:   `"`,
		syntax:   codeSyntax,
		keywords: "and case class data do else elseif end false for function if import in instance let local module nil not of or return then true type where while",
	},
	{
		names:    "sh bash zsh fish shell console powershell ps1 make makefile",
		comments: "#",
		quotes:   `"'`,
		syntax:   codeSyntax,
		keywords: "case cd do done echo elif else esac exit export fi for function if in local return set then until while",
	},
	{
		names:    "dockerfile docker",
		comments: "#",
		quotes:   `"'`,
		syntax:   codeSyntax,
		keywords: "ADD ARG AS CMD COPY ENTRYPOINT ENV EXPOSE FROM HEALTHCHECK LABEL RUN USER VOLUME WORKDIR",
	},
	{
		names:    "sql psql postgresql mysql sqlite",
		comments: "-- /*…*/",
		quotes:   `'`,
		syntax:   codeSyntax,
		keywords: "add all alter and as begin by case column commit constraint create default delete desc distinct drop else end exists foreign from group having if in index inner insert into is join key left like limit not null on or order primary references returning select set table then union unique update values view when where with",
	},
	{
		names:    "proto protobuf graphql gql prisma",
		comments: "# " + slashComments,
		quotes:   `"`,
		syntax:   codeSyntax,
		keywords: "enum fragment import input interface message model mutation oneof optional package query repeated returns rpc service syntax type",
	},
	{
		names:    "json jsonc json5 jsonl",
		comments: slashComments,
		quotes:   `"`,
		syntax:   dataSyntax,
		keywords: "false null true",
	},
	{
		names:    "yaml yml toml ini conf env properties hcl tf terraform",
		comments: "#",
		quotes:   `"'`,
		syntax:   dataSyntax,
		keywords: "false module null output provider resource true variable",
	},
	{
		names:    "css scss less",
		comments: "/*…*/",
		quotes:   `"'`,
		syntax:   dataSyntax,
		keywords: "import important media",
	},
	{
		names:    "html xml svg vue svelte",
		comments: "<!--…-->",
		quotes:   `"`,
		syntax:   markupSyntax,
	},
	{
		names:  "diff patch",
		syntax: diffSyntax,
	},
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

// languageNamed looks a language up. lang is nil if it is unknown or has no colours.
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
