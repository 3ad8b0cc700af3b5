package form

import (
	"slices"
	"strings"
)

// This file reads the questions that have options: a radio, a checkbox or a rank.

func (p *parser) chosenAnswer(q *reading, yesNo bool, given fields, list value) {
	q.optionsPath = list.path
	var flags []optionFlags
	switch {
	case list.count(0) > 0:
		if yesNo {
			p.warn(given["type"].path, "the options given stand in place of yes and no")
		}
		q.Options, flags = p.options(list)
		q.setOwnOthersAside(flags)
		p.settleValues(q.Options, list.path)
	case yesNo:
		q.Options = []Option{{Value: "yes", Label: "Yes"}, {Value: "no", Label: "No"}}
	default:
		p.refuse(q.path+".options", "a "+string(q.Type)+" question has no options", `add "options": ["First", "Second"], or use "type": "text"`)
		return
	}
	q.match = &matcher{options: q.Options, yesNo: yesNo}
	if q.Type == Rank {
		q.RecommendedOrder = p.order(q, given["recommended"], given["recommendedIndex"], true)
		q.Default = p.order(q, given["default"], given["defaultIndex"], false)
		return
	}
	recommended := slices.Concat(p.matches(given["recommended"], q.match, true), p.positions(given["recommendedIndex"], q))
	defaults := slices.Concat(p.matches(given["default"], q.match, false), p.positions(given["defaultIndex"], q))
	p.markRecommended(q, recommended)
	defaultsPath := given["default"].path
	if len(defaults) == 0 {
		defaultsPath = list.path
		defaults = ticked(flags[:min(len(flags), len(q.Options))])
	}
	p.setDefaults(q, defaults, defaultsPath)
	if q.Type == Checkbox {
		rows := len(q.Options)
		// A form that did not ask for Other cannot have meant to force a written answer.
		if q.AllowOther && (given["allowOther"].Exists() || len(q.ownOthers) > 0) {
			rows++
		}
		p.tickLimits(&q.Question, given, rows, defaultsPath)
	}
}

func ticked(flags []optionFlags) []int {
	var indexes []int
	for i, o := range flags {
		if o.ticked {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func (p *parser) setDefaults(q *reading, indexes []int, path string) {
	slices.Sort(indexes)
	indexes = slices.Compact(indexes)
	if q.Type == Radio && len(indexes) > 1 {
		p.warn(path, "dropped: a radio question takes one default")
		return
	}
	for _, i := range indexes {
		q.Default = append(q.Default, q.Options[i].Value)
	}
}

func (p *parser) markRecommended(q *reading, indexes []int) {
	for _, i := range indexes {
		q.Options[i].Recommended = true
	}
	marked := 0
	for _, o := range q.Options {
		if o.Recommended {
			marked++
		}
	}
	if q.Type == Radio && marked > 1 {
		p.warn(q.path+".options", "%d options are recommended but only one can be chosen; recommend one", marked)
	}
}

// inferRecommended marks an option of a question that has no mark, if its words leave no doubt:
// the recommendation is just that option's name, or some descriptions say "Recommended".
func (q *reading) inferRecommended() {
	if q.match == nil || q.Type == Rank || slices.ContainsFunc(q.Options, func(o Option) bool { return o.Recommended }) {
		return
	}
	if strings.TrimSpace(q.Recommendation) != "" {
		exact := matcher{options: q.Options}
		if found := exact.find(q.Recommendation); found >= 0 {
			q.Options[found].Recommended = true
			return
		}
	}
	var marked []int
	for i, o := range q.Options {
		if saysRecommended(o.Description) {
			marked = append(marked, i)
		}
	}
	if len(marked) == 1 || q.Type == Checkbox {
		for _, i := range marked {
			q.Options[i].Recommended = true
		}
	}
}
