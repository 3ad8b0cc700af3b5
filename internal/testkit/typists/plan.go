package typists

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/parley/parley/form"
)

// Plan is a random form, and one way of answering it, as keys and as lines for plain mode.
type Plan struct {
	Form  string
	Keys  string
	Lines string
	Want  string // Want is the result, as Brief gives it.

	random    *rand.Rand
	questions []*planned
}

// planned is a question, and what the plan makes of it. The plan works out by itself
// which follow-ups are asked, so that it is a check on the sheet too.
type planned struct {
	ID       string          `json:"id"`
	Prompt   string          `json:"prompt"`
	Type     form.Type       `json:"type"`
	Required bool            `json:"required"`
	Options  []string        `json:"options,omitempty"`
	Min      int             `json:"min,omitempty"`
	Max      int             `json:"max,omitempty"`
	Unit     string          `json:"unit,omitempty"`
	ShowIf   *form.Condition `json:"showIf,omitempty"`

	answered bool
	chosen   []string
}

// NewPlan gives the same plan for the same seed.
func NewPlan(seed uint64) *Plan {
	p := &Plan{Want: "submitted", random: rand.New(rand.NewPCG(seed, 0))}
	for range 3 + p.random.IntN(5) {
		p.addQuestion()
	}
	data, _ := json.Marshal(p.questions) // Strings and numbers always have a JSON.
	p.Form = string(data)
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

func oneOf[T any](p *Plan, all ...T) T { return all[p.random.IntN(len(all))] }

func item(index int) string { return fmt.Sprint("item ", index+1) }

// addQuestion adds a question and answers it, if it is asked.
func (p *Plan) addQuestion() {
	q := p.newQuestion()
	isAsked := p.addCondition(q)
	p.questions = append(p.questions, q)
	skips := !q.Required
	switch {
	case !isAsked:
		p.Want += "; hidden"
	case skips && q.Options == nil:
		p.add("⏎", "")
		p.Want += "; skipped"
	case skips:
		p.add("s", "skip")
		p.Want += "; skipped"
	default:
		q.answered = true
		p.Want += "; answered user"
		answerers[q.Type](p, q)
	}
}

func (p *Plan) newQuestion() *planned {
	q := &planned{ID: fmt.Sprint("q", len(p.questions)+1), Prompt: "Which?", Required: !p.oneIn(6)}
	q.Type = oneOf(p, form.Radio, form.Radio, form.Checkbox, form.Checkbox, form.Text, form.Rank, form.Number, form.Date)
	count := 0
	switch q.Type {
	case form.Radio, form.Checkbox:
		count = oneOf(p, 3, 14, 60) // 60 options are more than the page has at once.
	case form.Rank:
		count = oneOf(p, 3, 6)
	}
	for index := range count {
		q.Options = append(q.Options, item(index))
	}
	return q
}

// addCondition makes every other question a follow-up, often of the one before it, so that chains arise.
func (p *Plan) addCondition(q *planned) (isAsked bool) {
	if p.questions == nil || p.oneIn(2) {
		return true
	}
	parent := oneOf(p, p.questions[len(p.questions)-1], oneOf(p, p.questions...))
	q.ShowIf = &form.Condition{Question: parent.ID}
	if parent.Type != form.Radio && parent.Type != form.Checkbox || p.oneIn(4) {
		return parent.answered
	}
	opener := oneOf(p, parent.Options...)
	if parent.chosen != nil && p.oneIn(2) {
		opener = oneOf(p, parent.chosen...)
	}
	q.ShowIf.Is = []string{opener}
	return slices.Contains(parent.chosen, opener)
}
