package form

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/parley/parley/internal/text/typed"
)

// This file reads the questions whose answer is written: a text, a number or a date.

func (p *parser) writtenAnswer(q *Question, given fields, hasOptions bool) {
	if hasOptions {
		p.ignore(given["options"], "dropped: a text question has no options")
	}
	if given["recommended"].Exists() {
		p.ignore(given["recommended"], `ignored: a %s question has no options; use "recommendation" or "default"`, q.Type)
	}
	switch q.Type {
	case Number:
		p.numberAnswer(q, given)
	case Date:
		p.dateDefault(q, given["default"])
		p.describeDateLimits(q, given)
	default:
		p.textDefault(q, given["default"].value)
		p.describeText(q, given)
	}
}

func (p *parser) textDefault(q *Question, given value) {
	text := p.prose(given, "")
	if len(text) > MaxAnswerBytes {
		p.refuse(given.path, fmt.Sprintf("is longer than the limit of %d MiB for an answer", MaxAnswerBytes>>20), "shorten it")
	}
	if text != "" {
		q.Default = []string{text}
	}
}

// formatHints tell the person what a text of some format looks like. The keys are folded.
var formatHints = map[string]string{
	"email":         "an email address",
	"uri":           "an address such as https://example.com",
	"url":           "an address such as https://example.com",
	"tel":           "a phone number",
	"phone":         "a phone number",
	"time":          "a time such as 14:30",
	"datetime":      "a date and time such as 2027-03-04T14:30:00Z",
	"datetimelocal": "a date and time such as 2027-03-04T14:30",
	"array":         "a list, with one entry on each line",
}

// describeText puts a text's format and length in its placeholder. Nothing checks them, and the agent is told so.
func (p *parser) describeText(q *Question, given fields) {
	var hints []string
	add := func(from field, hint string) {
		hints = append(hints, hint)
		p.warn(from.path, "the person is told of it, but the answer is not checked")
	}
	if hint := formatHints[foldName(given["format"].Str)]; hint != "" {
		add(given["format"], hint)
	} else if given["format"].Exists() {
		p.ignore(given["format"], "unknown format, ignored")
	} else if hint := formatHints[foldName(given["type"].Str)]; hint != "" {
		add(given["type"], hint)
	}
	if least := given["minLength"]; least.Num > 1 {
		add(least, "at least "+least.Raw+" characters")
	}
	if most := given["maxLength"]; most.Num > 0 {
		add(most, "at most "+most.Raw+" characters")
	}
	hint := strings.Join(hints, ", ")
	switch {
	case hint == "":
	case q.Placeholder == "":
		q.Placeholder = strings.ToUpper(hint[:1]) + hint[1:]
	default:
		q.Placeholder += " (" + hint + ")"
	}
}

func (p *parser) numberAnswer(q *Question, given fields) {
	q.Unit = strings.TrimSpace(p.text(given["unit"].value))
	q.Integer = p.flag(given["integer"].value, q.Integer)
	q.Min = p.bound(q, given["min"], given["exclusiveMinimum"], 1)
	q.Max = p.bound(q, given["max"], given["exclusiveMaximum"], -1)
	p.checkRange(q.Min, q.Max, q.Integer, cmp.Or(given["min"].path, given["exclusiveMinimum"].path))
	if q.Min != "" && q.Min == q.Max {
		p.warn(given["max"].path, "min and max leave only the answer %s; leave out a limit that is not needed", q.Min)
	}
	p.numberDefault(q, given["default"].single())
}

func (p *parser) numberDefault(q *Question, given value) {
	if given.absent() {
		return
	}
	number, ok := readNumber(given, q.Unit, q.Integer)
	switch {
	case !ok:
		p.warn(given.path, "%s is not clearly a number and was dropped", quoted(given.spelled()))
	case q.Integer && !typed.IsWhole(number):
		p.warn(given.path, "%s is not a whole number and was dropped", number)
	case !withinLimits(q, number):
		p.warn(given.path, "%s is outside min and max and was dropped", number)
	default:
		q.Default = []string{string(number)}
	}
}

// dateDefault takes no word such as "tomorrow", since a form must mean the same on any day.
func (p *parser) dateDefault(q *Question, given field) {
	if given.single().absent() {
		return
	}
	text := given.single().spelled()
	date, err := readDate(text)
	if err != nil {
		p.ignore(given, "%s is not clearly a date and was dropped; write it as YYYY-MM-DD", quoted(text))
		return
	}
	q.Default = []string{date}
}

func readDate(text string) (string, error) {
	if moment, err := time.Parse(time.RFC3339, text); err == nil {
		text = moment.Format(time.DateOnly)
	}
	return typed.Date(text, time.Time{})
}

// describeDateLimits puts a date's min and max in its body, where a default cannot cover them as it would a placeholder.
func (p *parser) describeDateLimits(q *Question, given fields) {
	var sentences []string
	add := func(name string, limit field) {
		if !limit.Exists() || limit.Raw == "0" || limit.Raw == "false" {
			return
		}
		date, err := readDate(limit.spelled())
		if err != nil {
			date = limit.spelled()
		}
		sentences = append(sentences, name+" date: "+date+".")
		p.warn(limit.path, "the person is told of it, but the answer is not checked")
	}
	add("Earliest", given["min"])
	add("Latest", given["max"])
	q.Body = paragraphs(q.Body, strings.Join(sentences, " "))
}
