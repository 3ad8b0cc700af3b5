package form

import (
	"encoding/json"
	"math/big"
	"slices"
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
func (p *parser) tickLimits(q *Question, given fields, rows int, defaultsPath string) {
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
		p.warn(defaultsPath, "the default was dropped: the number of its ticks is outside min and max")
		q.Default = nil
	}
}

func countAsNumber(count int) json.Number { return json.Number(strconv.Itoa(count)) }

func withinLimits(q *Question, number json.Number) bool {
	tooSmall := q.Min != "" && typed.Compare(number, q.Min) < 0
	tooLarge := q.Max != "" && typed.Compare(number, q.Max) > 0
	return !tooSmall && !tooLarge
}

// limitUse says which types have a use for a field that narrows an answer.
type limitUse struct {
	meaning string
	types   []Type
}

var limitUses = []limitUse{
	{"min", []Type{Number, Checkbox, Date}},
	{"max", []Type{Number, Checkbox, Date}},
	{"exclusiveMinimum", []Type{Number}},
	{"exclusiveMaximum", []Type{Number}},
	{"integer", []Type{Number}},
	{"unit", []Type{Number}},
	{"minLength", []Type{Text}},
	{"maxLength", []Type{Text}},
	{"format", []Type{Text, Date}},
}

// liftLimits moves the limits in a "range" or a "validation" up to the question, unless that has its own.
func (p *parser) liftLimits(given fields) {
	members := slices.Concat(slices.Collect(given["range"].members()), slices.Collect(given["validation"].members()))
	if ends := slices.Collect(given["range"].items()); len(ends) == 2 {
		members = append(members, field{value: ends[0], name: "minValue"}, field{value: ends[1], name: "maxValue"})
	}
	for _, member := range members {
		spelling, _ := questionFields.find(member.name)
		isLimit := slices.ContainsFunc(limitUses, func(use limitUse) bool { return use.meaning == spelling.meaning })
		switch {
		case member.absent():
		case !isLimit || !spelling.takes(member.value):
			p.ignore(member, "unknown field, ignored")
		case given[spelling.meaning].Exists():
			p.ignore(member, "ignored, because %s is given too", given[spelling.meaning].path)
		default:
			given[spelling.meaning] = member
		}
	}
}

// ignoreUnusedLimits passes over 0 and false in silence, since some models send every field.
func (p *parser) ignoreUnusedLimits(of Type, given fields) {
	for _, use := range limitUses {
		limit := given[use.meaning]
		if limit.Exists() && !slices.Contains(use.types, of) && limit.Raw != "0" && limit.Raw != "false" {
			p.ignore(limit, "ignored: it has no meaning in a %s question", of)
		}
	}
}

// bound reads a number's min or max, or else the exclusive limit that stands for it. step is 1 for a min, and -1 for a max.
func (p *parser) bound(q *Question, inclusive, exclusive field, step int64) json.Number {
	limit := p.limit(inclusive.value, q.Unit)
	if exclusive.Type == gjson.False {
		return limit
	}
	outside := limit // An old draft of JSON Schema has a flag that makes the plain limit exclusive.
	if exclusive.Type != gjson.True {
		outside = p.limit(exclusive.value, q.Unit)
	}
	if outside == "" || limit != "" && typed.Compare(limit, outside) == int(step) {
		return limit
	}
	nearest := floor(outside)
	if step < 0 {
		nearest = ceiling(outside)
	}
	next := nearest.Add(nearest, big.NewInt(step))
	if q.Integer && next.IsInt64() {
		return json.Number(next.String())
	}
	p.warn(exclusive.path, "%s itself is allowed too, since a limit is never exclusive", outside)
	return outside
}
