package fit_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/broker/fit"

	. "github.com/parley/parley/internal/testkit"
)

// withValues has a hidden answer, then a rank, a number and a date, and then some more.
func withValues(number json.Number, more ...answer.Answer) answer.Result {
	options := ticked(3, 1).Selected
	options[0].ResponseNote = strings.Repeat("why ", 100)
	return submitted(append([]answer.Answer{
		{Prompt: strings.Repeat("long ", 100), Status: answer.Hidden},
		{Status: answer.Answered, Ranked: []answer.Choice{options[2], options[0], options[1]}},
		{Status: answer.Answered, Number: number, Unit: "MB"},
		{Status: answer.Answered, Date: "2027-03-04"},
	}, more...)...)
}

func TestAShortenedResultKeepsItsValuesAndItsNumbering(t *testing.T) {
	const number = "123456789012345678901234567890.50"
	text, _ := shorten(t, withValues(number, written(strings.Repeat("x", 40_000))), usual)
	Contains(t, text, "-  [q1]", "1. [q2]", "Rank 1: Part 3", "Number: "+number+" MB", "Date: 2027-03-04", "4. [q5]",
		"Hidden question [q1], prompt:", "Question 1, option 1, response note:", "Question 4, text:")

	huge := withValues(number, slices.Repeat([]answer.Answer{ticked(1, 1)}, 490)...)
	text, _ = shorten(t, huge, fit.Limit{Bytes: 4000})
	Contains(t, text, "Hidden questions", "1. [q2] first to last: options 3, 1-2\n", "2. [q3] number "+number+` in "MB"`,
		"3. [q4] date 2027-03-04\n", "to 493 are missing", "Question 1, option 1, response note:")
}

func TestANumberIsGivenWholeOrNotAtAll(t *testing.T) {
	number := strings.Repeat("7", 1000)
	outcomes := map[bool]int{}
	for limit := 1200; limit < 6000; limit += 100 {
		text, _ := shorten(t, withValues(json.Number(number), written(strings.Repeat("x", 40_000))), fit.Limit{Bytes: limit})
		Lacks(t, strings.ReplaceAll(text, number, ""), "| 77", ": 77", "number 77")
		outcomes[strings.Contains(text, number)]++
	}
	Equal(t, len(outcomes), 2)
}
