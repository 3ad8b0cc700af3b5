package sheet

import (
	"fmt"
	"slices"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/text/typed"
)

func init() {
	kinds[form.Date] = func(question *form.Question) kind { return value{text{question}, date{}} }
}

const dateExample = "2027-03-04, 4 March 2027 or tomorrow"

// date reads one calendar day.
type date struct{}

func (date) read(e Entry) (string, error) {
	writtenOn, _ := time.Parse(time.DateOnly, e.WrittenOn) // Without that day, no word such as "tomorrow" is understood.
	day, err := typed.Date(e.Text, writtenOn)
	switch {
	case slices.Contains([]error{typed.ErrNoDate, typed.ErrUnknownWord, typed.ErrNoYear, typed.ErrNoSuchDay}, err):
		return "", Refusal(fmt.Sprintf("%s Type one like %s.", err, dateExample))
	case err != nil:
		return "", Refusal(err.Error())
	}
	return day, nil
}

func (d date) isValue(e Entry) bool {
	_, err := d.read(e)
	return err == nil
}

func (date) describe() Value { return Value{Type: form.Date, Wanted: "a date", Example: dateExample} }

func (date) inWords(plain string) string { return typed.InWords(plain) }

func (date) isDoubtful(string) bool { return false }

func (date) put(a *answer.Answer, plain string) { a.Date = plain }

func (date) take(a answer.Answer) string { return a.Date }

func (date) dayFor(text string) string {
	today := time.Now()
	_, withDay := typed.Date(text, today)
	_, withoutDay := typed.Date(text, time.Time{})
	if withDay != nil || withoutDay == nil {
		return ""
	}
	return today.Format(time.DateOnly)
}
