package typists

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// Plan is a random form, and one way of answering it, as keys and as lines for plain mode.
type Plan struct {
	Form  string
	Keys  string
	Lines string
	Want  string // Want is the result, as Brief gives it.

	random *rand.Rand
}

// NewPlan gives the same plan for the same seed.
func NewPlan(seed uint64) *Plan {
	p := &Plan{Want: "submitted", random: rand.New(rand.NewPCG(seed, 0))}
	var questions []string
	for range 2 + p.random.IntN(4) {
		questions = append(questions, p.addQuestion())
	}
	p.Form = "[" + strings.Join(questions, ",") + "]"
	p.add("⏎", "submit")
	return p
}

func (p *Plan) add(keys string, lines ...string) {
	p.Keys += keys
	for _, line := range lines {
		p.Lines += line + "\n"
	}
}

func (p *Plan) oneIn(count int) bool { return p.random.IntN(count) == 0 }

// text is full of letters that are commands outside a field.
func (p *Plan) text() string {
	texts := []string{"alice", "berlin 12", "friday?", "Rust / jq", "8081", "pick up", "ジョブ"}
	return texts[p.random.IntN(len(texts))]
}

// addQuestion answers a new question, and returns its JSON.
func (p *Plan) addQuestion() string {
	kinds := []string{"text", "radio", "checkbox"}
	kind := kinds[p.random.IntN(len(kinds))]
	// 60 options are more than the page has at once.
	counts := []int{3, 14, 60}
	count := counts[p.random.IntN(len(counts))]
	skips := p.oneIn(5)
	switch {
	case skips && kind == "text":
		p.add("⏎", "")
		p.Want += "; skipped"
	case skips:
		p.add("s", "skip")
		p.Want += "; skipped"
	case kind == "text":
		text := p.text()
		p.add(text+"⏎", text)
		p.Want += "; answered user " + text
	case kind == "radio":
		p.answerRadio(count)
	default:
		p.answerCheckbox(count)
	}
	if kind == "text" {
		return fmt.Sprintf(`{"prompt":"Why?","required":%t}`, !skips)
	}
	return fmt.Sprintf(`{"prompt":"Which?","type":%q,"required":%t,"options":[%s]}`, kind, !skips, Numbered(count))
}

func (p *Plan) answerRadio(count int) {
	note := ""
	if p.oneIn(3) {
		note = p.text()
		p.add("c"+note+"⏎", "note", "question", note)
	}
	option := 1 + p.random.IntN(count)
	ways := []string{fmt.Sprint(option), "/item " + fmt.Sprint(option), strings.Repeat("j", option-1)}
	if p.oneIn(4) {
		text := p.text()
		p.add("<end>"+text+"⏎", "other", text)
		p.Want += strings.TrimSpace("; answered user " + text + " " + note)
		return
	}
	p.add(ways[p.random.IntN(len(ways))]+"⏎", fmt.Sprint(option))
	p.Want += strings.TrimSpace(fmt.Sprintf("; answered user +item %d %s", option, note))
}

func (p *Plan) answerCheckbox(count int) {
	ticks := p.random.Perm(count)[:1+p.random.IntN(3)]
	var numbers []string
	for _, tick := range ticks {
		number := fmt.Sprint(tick + 1)
		numbers = append(numbers, number)
		if p.oneIn(2) {
			p.add("/item " + number + "⏎")
		} else {
			p.add(number + " ")
		}
	}
	p.Want += "; answered user"
	for _, tick := range slices.Sorted(slices.Values(ticks)) {
		p.Want += fmt.Sprint(" +item ", tick+1)
	}
	if p.oneIn(3) {
		text := p.text()
		p.add("<end>"+text+"⏎", strings.Join(numbers, " ")+" other", text)
		p.Want += " " + text
		return
	}
	p.add("⏎", strings.Join(numbers, " "))
}
