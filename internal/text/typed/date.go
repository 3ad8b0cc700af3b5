package typed

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/parley/parley/internal/text/lazy"
)

// The problems of a date that need no details.
const (
	ErrNoDate      Problem = "That is not a date."
	ErrUnknownWord Problem = "That is not a date that parley can read. It knows the months by their English names."
	ErrNoYear      Problem = "The date needs its year, with four digits."
	ErrNoSuchDay   Problem = "The calendar has no such day."
)

const longLayout = "2 January 2006"

var daysAhead = map[string]int{"yesterday": -1, "today": 0, "tomorrow": 1, "day after tomorrow": 2, "the day after tomorrow": 2}

var (
	inSomeDays = lazy.Pattern(`^in (\d{1,4}) (day|week)s?$`)
	compact    = lazy.Pattern(`^((?:19|20)\d\d)(\d\d)(\d\d)$`)
	ordinal    = lazy.Pattern(`(\d)(st|nd|rd|th)\b`)
	token      = lazy.Pattern(`\d+|[^\d ,./\-年月日년월일]+`)
)

// Date reads one calendar day, and returns it as YYYY-MM-DD. Words such as "tomorrow" count
// from today. If today is zero, they are not understood.
func Date(text string, today time.Time) (string, error) {
	if len(strings.TrimSpace(text)) > maxBytes {
		return "", ErrNoDate
	}
	text = strings.TrimSuffix(strings.ToLower(tidy(text)), ".")
	if days, found := relative(text); found && !today.IsZero() {
		return today.AddDate(0, 0, days).Format(time.DateOnly), nil
	}
	parts, understood := partsOf(text)
	if !understood && strings.ContainsAny(text, "0123456789") {
		return "", ErrUnknownWord
	}
	if !understood {
		return "", ErrNoDate
	}
	day, err := parts.day()
	switch {
	case err != nil:
		return "", err
	case parts.weekday != "" && parts.weekday != day.Weekday().String():
		return "", Problem(fmt.Sprintf("%s is a %s, not a %s.", day.Format(longLayout), day.Weekday(), parts.weekday))
	}
	return day.Format(time.DateOnly), nil
}

// InWords spells out a date that is written as YYYY-MM-DD, so that nobody can take the month for the day.
func InWords(date string) string {
	day, err := time.Parse(time.DateOnly, date)
	if err != nil {
		return date
	}
	return day.Format("Monday, " + longLayout)
}

func relative(text string) (days int, found bool) {
	match := inSomeDays().FindStringSubmatch(strings.Replace(text, "in a ", "in 1 ", 1))
	switch {
	case match == nil:
		days, found = daysAhead[text]
		return days, found
	case match[2] == "week":
		return 7 * toInt(match[1]), true
	}
	return toInt(match[1]), true
}

// dateParts is a date taken apart.
type dateParts struct {
	numbers []string
	month   time.Month // month is 0 unless it was given by name.
	weekday string
}

func partsOf(text string) (parts dateParts, understood bool) {
	text = compact().ReplaceAllString(text, "$1-$2-$3")
	text = ordinal().ReplaceAllString(text, "$1")
	for _, word := range token().FindAllString(text, -1) {
		switch {
		case digits().MatchString(word):
			parts.numbers = append(parts.numbers, word)
		case monthNamed(word) != 0 && parts.month == 0:
			parts.month = monthNamed(word)
		case weekdayNamed(word) != "" && parts.weekday == "":
			parts.weekday = weekdayNamed(word)
		case word != "of" && word != "the" && word != "on":
			return parts, false
		}
	}
	return parts, true
}

func abbreviates(word, name string) bool {
	return len(word) >= 3 && strings.HasPrefix(strings.ToLower(name), word)
}

func monthNamed(word string) time.Month {
	for month := time.January; month <= time.December; month++ {
		if abbreviates(word, month.String()) {
			return month
		}
	}
	return 0
}

func weekdayNamed(word string) string {
	for weekday := time.Sunday; weekday <= time.Saturday; weekday++ {
		if abbreviates(word, weekday.String()) {
			return weekday.String()
		}
	}
	return ""
}

func (p dateParts) day() (time.Time, error) {
	wanted := 3
	if p.month != 0 {
		wanted = 2
	}
	if len(p.numbers) < wanted-1 || len(p.numbers) > wanted {
		return time.Time{}, ErrNoDate
	}
	first := p.numbers[0]
	last := p.numbers[len(p.numbers)-1]
	switch {
	case len(first) != 4 && len(last) != 4:
		return time.Time{}, ErrNoYear
	case len(p.numbers) < wanted:
		return time.Time{}, ErrNoDate
	case p.month != 0 && len(first) == 4:
		return calendarDay(first, int(p.month), toInt(last))
	case p.month != 0:
		return calendarDay(last, int(p.month), toInt(first))
	case len(first) == 4:
		return calendarDay(first, toInt(p.numbers[1]), toInt(last))
	}
	return eitherOrder(last, toInt(first), toInt(p.numbers[1]))
}

// eitherOrder reads a day and a month, of which some countries write the one first and some the other.
func eitherOrder(year string, first, second int) (time.Time, error) {
	dayFirst, dayFirstErr := calendarDay(year, second, first)
	monthFirst, monthFirstErr := calendarDay(year, first, second)
	switch {
	case dayFirstErr != nil:
		return monthFirst, monthFirstErr
	case monthFirstErr != nil, first == second:
		return dayFirst, nil
	}
	both := dayFirst.Format(longLayout) + " or " + monthFirst.Format(longLayout)
	return time.Time{}, Problem("That could mean " + both + ". Type the one that you mean.")
}

func calendarDay(year string, month, day int) (time.Time, error) {
	date, err := time.Parse(time.DateOnly, fmt.Sprintf("%s-%02d-%02d", year, month, day))
	if err != nil || date.Year() == 0 {
		return time.Time{}, ErrNoSuchDay
	}
	return date, nil
}

// toInt needs digits. Too many of them give the largest int, which no calendar has.
func toInt(text string) int {
	number, _ := strconv.Atoi(text)
	return number
}
