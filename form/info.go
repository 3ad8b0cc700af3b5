package form

import (
	"slices"
	"strings"
)

// placeInfo gives what is only to be read to the next question as its context, or to the last
// one as its body if none follows. A follow-up may never be shown, so it gets only text that has
// the same condition. Text whose condition no later question shares says when it applies.
func (p *parser) placeInfo(all []*reading) {
	before := map[*reading][]string{}
	after := map[*reading][]string{}
	isAlwaysAsked := func(q *reading) bool { return !q.isInfo && q.ShowIf == nil }
	for i, info := range all {
		if !info.isInfo {
			continue
		}
		text := paragraphs(info.Label, info.Context, info.Prompt, info.Body, info.Recommendation, info.Caveats)
		message := "takes no answer, and is shown with %s"
		next := slices.IndexFunc(all[i:], func(q *reading) bool { return !q.isInfo && sameCondition(q.ShowIf, info.ShowIf) })
		if next < 0 && info.ShowIf != nil {
			text = conditionInWords(info.ShowIf, all[:i]) + "\n" + text
			message = "no later question has the same showIf, so the text is always shown with %s, and says when it applies"
			next = slices.IndexFunc(all[i:], isAlwaysAsked)
		}
		var holder *reading
		if next >= 0 {
			holder = all[i+next]
			before[holder] = append(before[holder], text)
		} else {
			for _, q := range all[:i] {
				if isAlwaysAsked(q) {
					holder = q
				}
			}
			after[holder] = append(after[holder], text)
		}
		// The first question that is asked has no condition, so there always is a holder.
		holder.Extras = append(holder.Extras, info.Extras...)
		holder.Files = withoutRepeats(append(holder.Files, info.Files...))
		p.warn(info.path, message, quoted(holder.ID))
	}
	for q, texts := range before {
		q.Context = paragraphs(append(texts, q.Context)...)
	}
	for q, texts := range after {
		q.Body = paragraphs(append([]string{q.Body}, texts...)...)
	}
}

func sameCondition(a, b *Condition) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Question == b.Question && len(a.Is) == len(b.Is) && slices.Equal(slices.Sorted(slices.Values(a.Is)), slices.Sorted(slices.Values(b.Is)))
}

func conditionInWords(condition *Condition, earlier []*reading) string {
	at := slices.IndexFunc(earlier, func(q *reading) bool { return !q.isInfo && q.ID == condition.Question })
	parent := earlier[at]
	if len(condition.Is) == 0 {
		return "Only if you answer " + quoted(parent.Prompt) + ":"
	}
	var labels []string
	for _, value := range condition.Is {
		labels = append(labels, quoted(parent.Options[parent.match.find(value)].Label))
	}
	return "Only if you choose " + strings.Join(labels, " or ") + " for " + quoted(parent.Prompt) + ":"
}
