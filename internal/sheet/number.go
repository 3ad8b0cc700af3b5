package sheet

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/text/safe"
	"github.com/parley/parley/internal/text/typed"
)

func init() {
	kinds[form.Number] = func(question *form.Question) kind { return value{text{question}, number{question}} }
}

// number reads one number within the question's limits.
type number struct{ question *form.Question }

func (n number) read(e Entry) (string, error) {
	q := n.question
	read, err := typed.Number(e.Text, q.Unit, q.Integer)
	switch {
	case errors.Is(err, typed.ErrNoNumber) && q.Unit != "" && strings.ContainsAny(e.Text, "0123456789"):
		return "", Refusal(fmt.Sprintf("That is not a number, or has another unit. Type %s.", n.wanted()))
	case errors.Is(err, typed.ErrNoNumber):
		return "", Refusal(fmt.Sprintf("%s Use digits to type %s.", err, n.wanted()))
	case err != nil:
		return "", Refusal(err.Error())
	case q.Integer && !typed.IsWhole(read):
		return "", n.refuse(read, "not a whole number")
	case q.Min != "" && typed.Compare(read, q.Min) < 0:
		return "", n.refuse(read, "too small")
	case q.Max != "" && typed.Compare(read, q.Max) > 0:
		return "", n.refuse(read, "too large")
	}
	return string(read), nil
}

func (n number) isValue(e Entry) bool {
	_, err := typed.Number(e.Text, n.question.Unit, n.question.Integer)
	return !errors.Is(err, typed.ErrNoNumber)
}

func (n number) refuse(read json.Number, why string) Refusal {
	return Refusal(fmt.Sprintf("%s is %s. Type %s.", read, why, n.wanted()))
}

func (n number) wanted() string {
	q := n.question
	wanted := "a number"
	if q.Integer {
		wanted = "a whole number"
	}
	switch {
	case q.Min != "" && q.Max != "":
		wanted += fmt.Sprintf(" from %s to %s", q.Min, q.Max)
	case q.Min != "":
		wanted += " of at least " + string(q.Min)
	case q.Max != "":
		wanted += " of at most " + string(q.Max)
	}
	if q.Unit != "" {
		wanted += ", in " + q.Unit
	}
	return safe.Line(wanted)
}

func (n number) describe() Value { return Value{Type: form.Number, Wanted: n.wanted()} }

func (n number) inWords(plain string) string {
	words := safe.Line(strings.TrimSpace(plain + " " + n.question.Unit))
	if n.isDoubtful(plain) {
		words += " (with decimals, not " + strings.ReplaceAll(plain, ".", "") + ")"
	}
	return words
}

func (number) isDoubtful(plain string) bool { return typed.LooksGrouped(json.Number(plain)) }

func (n number) put(a *answer.Answer, plain string) {
	a.Number = json.Number(plain)
	a.Unit = n.question.Unit
}

func (number) take(a answer.Answer) string { return string(a.Number) }

func (number) dayFor(string) string { return "" }
