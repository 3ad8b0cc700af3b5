package pi

import (
	"encoding/json"

	"github.com/parley/parley/form"
)

// digits has the numbers of one question as strings. JavaScript rounds a JSON number
// on its way through pi's session, and a redo would then fill in one that nobody typed.
type digits struct {
	Min    string `json:"min,omitempty"`
	Max    string `json:"max,omitempty"`
	Answer string `json:"answer,omitempty"`
}

func (d *details) keepDigits() {
	d.Digits = map[int]digits{}
	for q, question := range d.Form.Questions {
		if question.Type == form.Number && q < len(d.Result.Answers) {
			d.Digits[q] = digits{string(question.Min), string(question.Max), string(d.Result.Answers[q].Number)}
		}
	}
}

func (d *details) restoreDigits() {
	for q := range min(len(d.Form.Questions), len(d.Result.Answers)) {
		if kept, found := d.Digits[q]; found {
			d.Form.Questions[q].Min = json.Number(kept.Min)
			d.Form.Questions[q].Max = json.Number(kept.Max)
			d.Result.Answers[q].Number = json.Number(kept.Answer)
		}
	}
}
