package form

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/parley/parley/internal/text/lazy"
)

// This file reads what marks an entry in a list of options: as recommended, as disabled or as a mere separator.

// advisesAgainst lets "No setup is needed" pass as a reason for an option.
var advisesAgainst = lazy.Pattern(`^(not|never|avoid|don't|do not)\b|^(no|false|none|null|n/a|maybe)($|[,.:;!]| [(–—-])`)

// readRecommended takes a flag, or a reason, which goes into the description.
func (p *parser) readRecommended(o *Option, given value) {
	text := strings.TrimSpace(given.single().Str)
	word := strings.ToLower(text)
	switch {
	case text == "":
		o.Recommended = p.flag(given, false)
	case isYes(word) || isNo(word):
		o.Recommended = isYes(word)
	case advisesAgainst().MatchString(word):
		o.Description = paragraphs(o.Description, "Recommended? "+text)
		p.warn(given.path, "was added to the description, and marks nothing; use true or false")
	default:
		o.Recommended = true
		o.Description = paragraphs(o.Description, text)
		p.warn(given.path, "was read as true, and its text was added to the description")
	}
}

// readDisabled tells the person that an option is not meant to be chosen, and why.
func (p *parser) readDisabled(o *Option, given fields) {
	disabled := given["disabled"]
	word := strings.ToLower(strings.TrimSpace(disabled.spelled()))
	if !disabled.Exists() || isNo(word) {
		if reason := given["disabledReason"]; reason.Exists() {
			p.ignore(reason, "ignored: the option is not disabled")
		}
		return
	}
	reason := given["disabledReason"].Str
	if !isYes(word) {
		reason = paragraphs(disabled.spelled(), reason)
	}
	notice := "Not available."
	if reason != "" {
		notice = "Not available: " + reason
	}
	o.Description = paragraphs(notice, o.Description)
	p.warn(disabled.path, "the description says so, but the option can still be chosen; leave it out if it must not be")
}

// isSeparator reports whether an entry only divides the list. One with a label or a value is an option.
func isSeparator(v value) bool {
	if !v.IsObject() {
		return false
	}
	kind := foldName(cmp.Or(v.Get("type").Str, v.Get("kind").Str))
	divides := slices.Contains([]string{"separator", "divider"}, kind) || v.Get("separator").Exists() || v.Get("divider").Exists()
	return divides && optionFields.in(v, "label").absent() && optionFields.in(v, "value").absent()
}

// keepSeparatorText keeps a heading, but not a mere line.
func (p *parser) keepSeparatorText(separator value) {
	for member := range separator.members() {
		if member.name != "type" && member.name != "kind" && strings.ContainsFunc(member.Str, unicode.IsLetter) {
			member.name = "separator"
			p.ignore(member, "a separator is not shown in the list")
		}
	}
}
