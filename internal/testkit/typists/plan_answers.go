package typists

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parley/parley/form"
)

// answerers add the keys and the lines that answer a question, and what the result then holds.
var answerers = map[form.Type]func(*Plan, *planned){
	form.Radio:    (*Plan).answerRadio,
	form.Checkbox: (*Plan).answerCheckbox,
	form.Text:     (*Plan).answerText,
	form.Rank:     (*Plan).answerRank,
	form.Number:   (*Plan).answerNumber,
	form.Date:     (*Plan).answerDate,
}

// text is full of letters that are commands outside a field.
func (p *Plan) text() string {
	return oneOf(p, "alice", "berlin 12", "friday?", "Rust / jq", "8081", "pick up", "ジョブ")
}

func (p *Plan) answerText(*planned) {
	text := p.text()
	p.add(text+"⏎", text)
	p.Want += " " + text
}

func (p *Plan) answerRadio(q *planned) {
	note := ""
	if p.oneIn(3) {
		note = p.text()
		p.add("c"+note+"⏎", "note", "question", note)
		note = " " + note
	}
	if p.oneIn(4) {
		text := p.text()
		p.add("<end>"+text+"⏎", "other", text)
		p.Want += " " + text + note
		return
	}
	option := p.random.IntN(len(q.Options))
	number := fmt.Sprint(option + 1)
	p.add(oneOf(p, number, "/"+item(option), strings.Repeat("j", option))+"⏎", number)
	q.chosen = []string{item(option)}
	p.Want += " +" + item(option) + note
}

func (p *Plan) answerCheckbox(q *planned) {
	ticks := p.random.Perm(len(q.Options))[:1+p.random.IntN(3)]
	var numbers []string
	for _, tick := range ticks {
		number := fmt.Sprint(tick + 1)
		numbers = append(numbers, number)
		p.add(oneOf(p, "/"+item(tick)+"⏎", number+" "))
	}
	for _, tick := range slices.Sorted(slices.Values(ticks)) {
		q.chosen = append(q.chosen, item(tick))
		p.Want += " +" + item(tick)
	}
	count := len(ticks)
	if p.oneIn(3) {
		text := p.text()
		p.add("<end>"+text+"⏎", strings.Join(numbers, " ")+" other", text)
		p.Want += " " + text
		count++
	} else {
		p.add("⏎", strings.Join(numbers, " "))
	}
	q.Min = oneOf(p, 0, count)
	q.Max = oneOf(p, 0, count)
}

// answerRank makes a few moves, each from the top of the list, or confirms the order as it is.
func (p *Plan) answerRank(q *planned) {
	order := make([]int, len(q.Options))
	for place := range order {
		order[place] = place
	}
	p.add("<home>") // As the first key, an Enter that was typed ahead would not confirm the order.
	for range p.random.IntN(3) {
		from := p.random.IntN(len(order))
		to := p.random.IntN(len(order))
		arrows := strings.Repeat("<down>", max(to-from, 0)) + strings.Repeat("<up>", max(from-to, 0))
		p.add("<home>" + strings.Repeat("<down>", from) + oneOf(p, " "+arrows+" ", fmt.Sprint(to+1)))
		moved := order[from]
		order = slices.Insert(slices.Delete(order, from, from+1), to, moved)
	}
	var numbers []string
	for _, option := range order {
		numbers = append(numbers, fmt.Sprint(option+1))
		p.Want += " >" + item(option)
	}
	p.add("⏎", strings.Join(numbers, oneOf(p, " ", ", ")))
}

// spelling is a value as it is typed, and as the result has it.
type spelling struct{ typed, plain string }

func (p *Plan) answerNumber(q *planned) {
	q.Unit = "GB"
	q.Max = oneOf(p, 0, 1000)
	p.typeValue("1,000", spelling{"12", "12"}, spelling{"1 000", "1000"}, spelling{"1,50 GB", "1.50"}, spelling{"４２", "42"})
}

func (p *Plan) answerDate(*planned) {
	const day = "2027-03-04"
	p.typeValue("03/04/2027", spelling{day, day}, spelling{"2027-3-4", day}, spelling{"Mar 4, 2027", day})
}

// typeValue sometimes first tries a text that is refused, and erases it. It does so only
// by keys, because plain mode sets aside the lines that were typed ahead of a refusal.
func (p *Plan) typeValue(refused string, spellings ...spelling) {
	if p.oneIn(3) {
		p.add(refused + "⏎" + strings.Repeat("<backspace>", len(refused)))
	}
	value := oneOf(p, spellings...)
	p.add(value.typed+"⏎", value.typed)
	p.Want += " " + value.plain
}
