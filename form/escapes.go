package form

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/internal/text/lazy"
)

// This file notices text that a model escaped twice. It is never mended in
// place, because a backslash may be meant. The person gets the other reading as an extra.

var (
	codeSpan = lazy.Pattern("(?s)```.*?```|`[^`]*`")
	// strayEscape leaves alone what could be a Windows path, such as C:\new.
	strayEscape = lazy.Pattern(`\\n(\\n|[-*] |\d+\. )|[.:?!。：]\\n[^a-z]|\\u[0-9a-fA-F]{4}`)
	escapes     = lazy.Pattern(`(\\[nt"\\]|\\u[0-9a-fA-F]{4})+`)
)

func escapedTwice(text string) bool {
	return strings.Contains(text, `\`) && strayEscape().MatchString(codeSpan().ReplaceAllString(text, " "))
}

func (p *parser) noticeEscapes(path, name, text string) {
	if !escapedTwice(text) {
		return
	}
	p.warn(path, `the %s seems to be escaped twice, and shows \n or \u as typed; escape it once`, name)
	p.keep(name+", with its escapes read", escapes().ReplaceAllStringFunc(text, func(run string) string {
		return gjson.Parse(`"` + run + `"`).Str
	}))
}

func (p *parser) noticeQuestionEscapes(q *reading) {
	readings := p.extrasOf(func() {
		p.noticeEscapes(q.path, "context", q.Context)
		p.noticeEscapes(q.path, "prompt", q.Prompt)
		p.noticeEscapes(q.path, "body", q.Body)
		p.noticeEscapes(q.path, "recommendation", q.Recommendation)
		p.noticeEscapes(q.path, "caveats", q.Caveats)
		for _, o := range q.Options {
			if escapedTwice(o.Label) || escapedTwice(o.Description) {
				p.noticeEscapes(q.path, optionPart(o, "label"), o.Label)
				p.noticeEscapes(q.path, optionPart(o, "description"), o.Description)
			}
		}
	})
	if !q.checkedBefore {
		q.Extras = append(q.Extras, readings...)
	}
}
