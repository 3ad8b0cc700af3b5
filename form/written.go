package form

import (
	"fmt"
	"strings"
	"time"

	"github.com/parley/parley/internal/text/typed"
)

// This file reads the questions whose answer is written: a text, a number or a date.

func (p *parser) writtenAnswer(q *Question, given fields, hasOptions bool) {
	if hasOptions {
		p.warn(given["options"].path, "dropped: a text question has no options")
	}
	if given["recommended"].Exists() {
		p.warn(given["recommended"].path, `ignored: a %s question has no options; use "recommendation" or "default"`, q.Type)
	}
	switch q.Type {
	case Number:
		p.numberAnswer(q, given)
	case Date:
		p.dateDefault(q, given["default"].single())
	default:
		p.textDefault(q, given["default"].value)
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

func (p *parser) numberAnswer(q *Question, given fields) {
	q.Unit = strings.TrimSpace(p.text(given["unit"].value))
	q.Integer = p.flag(given["integer"].value, q.Integer)
	q.Min = p.limit(given["min"].value, q.Unit)
	q.Max = p.limit(given["max"].value, q.Unit)
	p.checkRange(q.Min, q.Max, q.Integer, given["min"].path)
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
func (p *parser) dateDefault(q *Question, given value) {
	if given.absent() {
		return
	}
	date, err := typed.Date(given.spelled(), time.Time{})
	if err != nil {
		p.warn(given.path, "%s is not clearly a date and was dropped; write it as YYYY-MM-DD", quoted(given.spelled()))
		return
	}
	q.Default = []string{date}
}
