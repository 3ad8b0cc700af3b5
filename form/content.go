package form

import (
	"slices"
	"strings"
)

// paragraphs joins the texts that are not blank, and leaves out any repeat.
func paragraphs(texts ...string) string {
	var kept []string
	seen := map[string]bool{}
	for _, text := range texts {
		if strings.TrimSpace(text) != "" && !seen[text] {
			seen[text] = true
			kept = append(kept, text)
		}
	}
	return strings.Join(kept, "\n\n")
}

// passages reads the text of several fields as one.
func (p *parser) passages(parts []field) string {
	var texts []string
	for _, part := range parts {
		texts = append(texts, p.prose(part.value, "- "))
	}
	return paragraphs(texts...)
}

// block is a piece of a "content" field, as Markdown.
type block struct {
	text   string
	isCode bool
}

// blocks reads fields that each hold a string, a block such as {"source": "...", "lang": "go"}, or a list of them.
func (p *parser) blocks(content field) []block {
	var blocks []block
	for _, part := range content.all() {
		for item := range part.items() {
			if item.IsObject() {
				blocks = append(blocks, p.block(item))
			} else {
				blocks = append(blocks, namedBlock(foldName(part.name), item.Str))
			}
		}
	}
	return blocks
}

// content reads such fields as one text.
func (p *parser) content(content field) string {
	var texts []string
	for _, b := range p.blocks(content) {
		texts = append(texts, b.text)
	}
	return paragraphs(texts...)
}

// namedBlock goes by its field's name to tell whether a string is code.
func namedBlock(name, text string) block {
	switch {
	case name == "content" || name == "markdown" || strings.HasPrefix(text, "```"):
		return block{text: text}
	case name == "diff":
		return block{fenced(text, "diff"), true}
	}
	return block{fenced(text, ""), true}
}

func (p *parser) block(v value) block {
	given := p.fields(v.members(), blockFields)
	source := given["source"]
	language := strings.ToLower(strings.TrimSpace(given["lang"].Str))
	isProse := slices.Contains([]string{"md", "markdown"}, language) || language == "" && !slices.Contains([]string{"source", "code"}, foldName(source.name))
	text := source.Str
	if !isProse {
		text = fenced(text, language)
	}
	place := given["file"].Str
	if place != "" && given["lines"].Exists() {
		place += ":" + given["lines"].spelled()
	}
	return block{paragraphs(given["title"].Str, place, text), !isProse}
}

// fenced makes a Markdown code block whose fence nothing in the code can close.
func fenced(code, language string) string {
	longest, run := 2, 0
	for _, r := range code {
		run++
		if r != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	if strings.ContainsAny(language, "`\r\n") {
		language = ""
	}
	fence := strings.Repeat("`", longest+1)
	return fence + language + "\n" + strings.TrimSuffix(code, "\n") + "\n" + fence
}
