package form

import (
	"fmt"
	"slices"
	"strings"
)

// This file deals with a model's own "Other" option, for which the built-in row stands in.

// setOwnOthersAside takes the last option away for as long as it only imitates the built-in row.
func (q *reading) setOwnOthersAside() {
	kept := len(q.Options)
	for q.AllowOther && kept > 1 && imitatesOther(q.Options[kept-1]) {
		kept--
	}
	q.ownOthers = slices.Clone(q.Options[kept:])
	q.Options = q.Options[:kept]
}

// restoreOwnOther gives a question its own Other back if that has the name, because a
// condition can only name an option. The built-in row goes, as it would not open the follow-up.
func (p *parser) restoreOwnOther(q *reading, name string) bool {
	aside := matcher{options: q.ownOthers}
	if aside.find(name) == noMatch {
		return false
	}
	q.Options = append(q.Options, q.ownOthers...)
	q.ownOthers = nil
	q.AllowOther = false
	p.settleValues(q.Options, q.optionsPath)
	q.match = &matcher{options: q.Options, yesNo: q.match.yesNo}
	p.warn(q.optionsPath, "%s stands in place of the built-in Other row, because a showIf names it", quoted(name))
	return true
}

// dropOwnOthers gives up what is still aside. Its description becomes the built-in row's placeholder.
func (p *parser) dropOwnOthers(q *reading) {
	for i, o := range slices.Backward(q.ownOthers) {
		if q.Placeholder == "" {
			q.Placeholder = o.Description
		}
		path := fmt.Sprintf("%s[%d]", q.optionsPath, len(q.Options)+i)
		p.warn(path, `replaced by the built-in Other row, whose answer comes back as "other"`)
	}
}

// imitatesOther reports whether an option is labelled "Other" and holds nothing
// that the built-in row would lose.
func imitatesOther(o Option) bool {
	holdsMore := o != Option{Value: o.Value, Label: o.Label, Description: o.Description}
	hasOwnValue := o.Value != o.Label && !strings.EqualFold(o.Value, "other")
	return !holdsMore && !hasOwnValue && slices.Contains(otherLabels, strings.ToLower(strings.TrimSpace(o.Label)))
}
