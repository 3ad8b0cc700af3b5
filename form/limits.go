package form

import (
	"encoding/json"
	"math/big"
	"strconv"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/internal/text/typed"
)

// limit reads a bound. One that is no number is dropped with a warning.
func (p *parser) limit(v value, unit string) json.Number {
	v = v.single()
	if v.absent() {
		return ""
	}
	number, ok := readNumber(v, unit, false)
	if !ok {
		p.warn(v.path, "%s is not a number and was dropped", quoted(v.spelled()))
	}
	return number
}

// readNumber reads a JSON number, or a string as a person would type one. What
// it returns reads back as itself.
func readNumber(v value, unit string, whole bool) (number json.Number, ok bool) {
	// The point in a JSON number never marks thousands.
	mayBeGrouped := whole && v.Type == gjson.String
	number, err := typed.Number(v.spelled(), "", mayBeGrouped)
	if err != nil {
		number, err = typed.Number(v.spelled(), unit, mayBeGrouped)
	}
	if err != nil {
		return "", false
	}
	if whole && typed.IsWhole(number) {
		number = json.Number(floor(number).String())
	}
	if again, err := typed.Number(string(number), "", whole); err != nil || again != number {
		return "", false
	}
	return number, true
}

func floor(number json.Number) *big.Int {
	exact, _ := new(big.Rat).SetString(string(number))
	return new(big.Int).Div(exact.Num(), exact.Denom())
}

func ceiling(number json.Number) *big.Int {
	if typed.IsWhole(number) {
		return floor(number)
	}
	return new(big.Int).Add(floor(number), big.NewInt(1))
}

// checkRange refuses two bounds between which there is no answer.
func (p *parser) checkRange(least, most json.Number, whole bool, path string) bool {
	switch {
	case least == "" || most == "":
		return true
	case typed.Compare(least, most) > 0:
		p.refuse(path, "nothing can meet min "+string(least)+" and max "+string(most), "make min no more than max, or leave one out")
	case whole && ceiling(least).Cmp(floor(most)) > 0:
		p.refuse(path, "no whole number lies between min "+string(least)+" and max "+string(most), "widen the range")
	default:
		return true
	}
	return false
}

// tickLimits reads how many ticks a checkbox takes, out of so many rows. A
// bound that rules nothing out, such as a min of 0, is left out.
func (p *parser) tickLimits(q *Question, given fields, rows int) {
	least := p.limit(given["min"].value, "")
	most := p.limit(given["max"].value, "")
	if most != "" && typed.Compare(most, "0") < 0 {
		p.warn(given["max"].path, "a negative number was read as no limit")
		most = ""
	}
	if most != "" && typed.Compare(most, "1") < 0 {
		p.refuse(given["max"].path, "a max of "+string(most)+" allows no tick", "give 1 or more, or leave max out")
		return
	}
	if least != "" && typed.Compare(least, countAsNumber(rows)) > 0 {
		p.refuse(given["min"].path, "a min of "+string(least)+" is more ticks than the "+strconv.Itoa(rows)+" on offer", "lower min, or add options")
		return
	}
	if !p.checkRange(least, most, true, given["min"].path) {
		return
	}
	if least != "" && typed.Compare(least, "0") > 0 {
		q.Min = json.Number(ceiling(least).String())
	}
	if most != "" && typed.Compare(most, countAsNumber(MaxOptions)) <= 0 {
		q.Max = json.Number(floor(most).String())
	}
	if len(q.Default) > 0 && !withinLimits(q, countAsNumber(len(q.Default))) {
		p.warn(given["default"].path, "dropped: the number of its ticks is outside min and max")
		q.Default = nil
	}
}

func countAsNumber(count int) json.Number { return json.Number(strconv.Itoa(count)) }

func withinLimits(q *Question, number json.Number) bool {
	tooSmall := q.Min != "" && typed.Compare(number, q.Min) < 0
	tooLarge := q.Max != "" && typed.Compare(number, q.Max) > 0
	return !tooSmall && !tooLarge
}

// ignoreLimits warns of each of these fields that a question has, since its type has no use for them.
func (p *parser) ignoreLimits(q *Question, given fields, names ...string) {
	for _, name := range names {
		if given[name].Exists() {
			p.warn(given[name].path, "ignored: it has no meaning in a %s question", q.Type)
		}
	}
}
