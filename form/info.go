package form

import "slices"

// placeInfo gives what is only to be read to the next question as its context, or
// to the last one as its body if none follows. A follow-up may never be shown, so
// text that has no condition of its own goes to a question that is always asked.
func (p *parser) placeInfo(all []*reading) {
	before := map[*reading][]string{}
	after := map[*reading][]string{}
	for i, info := range all {
		if !info.isInfo {
			continue
		}
		canHold := func(q *reading) bool { return !q.isInfo && (q.ShowIf == nil || info.showIf.Exists()) }
		text := paragraphs(info.Label, info.Context, info.Prompt, info.Body, info.Recommendation, info.Caveats)
		var holder *reading
		if next := slices.IndexFunc(all[i:], canHold); next >= 0 {
			holder = all[i+next]
			before[holder] = append(before[holder], text)
		} else {
			for _, q := range all[:i] {
				if canHold(q) {
					holder = q
				}
			}
			after[holder] = append(after[holder], text)
		}
		// The first question that is asked has no condition, so there always is a holder.
		holder.Extras = append(holder.Extras, info.Extras...)
		p.warn(info.path, "takes no answer, and is always shown with %s", quoted(holder.ID))
	}
	for q, texts := range before {
		q.Context = paragraphs(append(texts, q.Context)...)
	}
	for q, texts := range after {
		q.Body = paragraphs(append([]string{q.Body}, texts...)...)
	}
}
