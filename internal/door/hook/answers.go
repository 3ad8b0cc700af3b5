package hook

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/broker"
	"github.com/parley/parley/internal/text/safe"
)

// hostAnswer is one question's answer in the terms of a host's dialog.
type hostAnswer struct {
	items []string // These are the chosen labels as they were sent, and the person's own words.
	notes string
}

// forHost restates a submitted form for the host. All that its dialog has no field for goes into the notes.
func (q question) forHost(delivery broker.Delivery) []hostAnswer {
	isCut := delivery.IsCut()
	var answers []hostAnswer
	for index, a := range delivery.Result.Answers {
		var given hostAnswer
		labels := q.labels(index)
		for _, choice := range a.Selected {
			given.items = append(given.items, labels[choice.Index-1])
		}
		written := ownWords(a)
		switch {
		case written != "" && isCut:
			given.items = append(given.items, "(the user's own words, which follow the last question)")
		case written != "":
			given.items = append(given.items, safe.Text(written))
		case a.Type == form.Text && a.Status == answer.Answered && a.Attachments != nil:
			given.items = append(given.items, "(the user answered with an attachment, whose path follows)")
		}
		if !isCut && saysMoreThanItsItems(a, labels) {
			given.notes = itemsOf(a)
		}
		for _, choice := range a.Selected {
			if label := labels[choice.Index-1]; isShared(label, labels) {
				given.notes = strings.TrimSpace(fmt.Sprintf("%s\nSeveral options have the label %q. This is option %d.", given.notes, label, choice.Index))
			}
		}
		answers = append(answers, given)
	}
	last := &answers[len(answers)-1]
	last.notes = strings.TrimSpace(last.notes + "\n\n" + aboutTheForm(delivery))
	return answers
}

// ownWords is the part of an answer that is no option. A number or a date is in its plain spelling.
func ownWords(a answer.Answer) string { return a.Other + a.Text + string(a.Number) + a.Date }

// isShared reports whether several options have a label. A host names a choice only by that.
func isShared(label string, labels []string) bool {
	first := slices.Index(labels, label)
	return first >= 0 && slices.Contains(labels[first+1:], label)
}

// saysMoreThanItsItems is false only for the person's own plain choice or words.
func saysMoreThanItsItems(a answer.Answer, labels []string) bool {
	hasAside := slices.ContainsFunc(a.Summary(), func(line answer.Line) bool { return line.Aside })
	isNone := len(a.Selected) == 0 && ownWords(a) == ""
	readsAsAChoice := a.Other != "" && slices.ContainsFunc(labels, func(label string) bool { return strings.Contains(a.Other, label) })
	return hasAside || isNone || readsAsAChoice || a.Attachments != nil
}

// itemsOf is an answer's text without its first line, since the host repeats the question itself.
func itemsOf(a answer.Answer) string {
	a.Prompt = ""
	_, items, _ := strings.Cut(a.String(), "\n")
	return strings.TrimSpace(items)
}

// aboutTheForm is what a delivery says beyond its answers, or "" if that is nothing. For one that is cut, it is all of it.
func aboutTheForm(delivery broker.Delivery) string {
	result := delivery.Result
	switch {
	case delivery.IsCut():
		return delivery.Text()
	case result.Note == "" && len(result.Notices) == 0 && !result.ByScript():
		return ""
	}
	result.Answers = nil
	return result.Text()
}

// fromHost is the result for what the person gave in the host's dialog. An item that is no option's label is their own words.
func (q question) fromHost(given []hostAnswer) answer.Result {
	var result answer.Result
	for index, asked := range q.asking.Form.Questions {
		a := answer.Answer{Status: answer.Unanswered, Note: given[index].notes}
		labels := q.labels(index)
		items := given[index].items
		if slices.ContainsFunc(items, func(item string) bool { return isShared(item, labels) }) {
			items = nil // Nobody can tell which option was chosen, so none is recorded.
		}
		var written []string
		for _, item := range items {
			if option := slices.Index(labels, item); option >= 0 {
				a.Selected = append(a.Selected, answer.Choice{Index: option + 1})
			} else if strings.TrimSpace(item) != "" {
				written = append(written, item)
			}
		}
		slices.SortFunc(a.Selected, func(a, b answer.Choice) int { return a.Index - b.Index })
		a.Selected = slices.Compact(a.Selected)
		// The sheet reads a number or a date from these words, and records no answer if they hold none.
		switch words := strings.Join(written, ", "); asked.Type {
		case form.Text:
			a.Text = words
		case form.Number:
			a.Number = json.Number(words)
		case form.Date:
			a.Date = words
		default:
			a.Other = words
		}
		if len(a.Selected)+len(written) > 0 {
			a.Status = answer.Answered
			a.Source = answer.FromUser
		}
		result.Answers = append(result.Answers, a)
	}
	return result
}
