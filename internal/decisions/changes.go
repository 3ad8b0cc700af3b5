package decisions

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/text/safe"
)

// briefBytes is the room for one answer in a list of changes. The answer itself may take more.
const briefBytes = 1500

// Differs reports whether [Changes] has anything to tell.
func Differs(earlier, now answer.Result) bool { return Changes(form.Form{}, &earlier, now) != "" }

// Changes tells a model how a result differs from an earlier one of the same
// form. With no earlier one it lists every answer. It is empty if nothing differs.
//
// A new answer that is long, or has long notes, is given whole after the list, so that a reader who cuts the end loses no other answer.
func Changes(asked form.Form, earlier *answer.Result, now answer.Result) string {
	var list, inFull strings.Builder
	for q, a := range now.Answers {
		var before answer.State
		attached := ""
		if earlier != nil && q < len(earlier.Answers) {
			before = earlier.Answers[q].Status
			attached = attachmentChanges(earlier.Answers[q], a)
			if attached == "" && reflect.DeepEqual(withoutAttachments(earlier.Answers[q]), withoutAttachments(a)) {
				continue
			}
			was, isCut := brief(*earlier, q)
			list.WriteString("Was: " + was)
			if isCut {
				fmt.Fprintf(&list, "   Shortened: `parley show %s` has all of it.\n", safe.Line(earlier.ID))
			}
		}
		is, isCut := brief(now, q)
		if draftAnswer(a, now.ID).isTooLong {
			is = questionLine(a)
		}
		list.WriteString("Now: " + is)
		if isCut {
			list.WriteString("   See below for all of it.\n")
			inFull.WriteString("Now, in full: " + a.String())
		}
		if a.Status != answer.Hidden && !isForgotten(now, q) {
			list.WriteString(attached)
		}
		if a.Status != answer.Hidden {
			list.WriteString(item(followUpRemark(openersIn(&asked, now, q))))
		}
		list.WriteString(item(visibilityRemark(before, a.Status)))
	}
	if earlier != nil && earlier.Note != now.Note {
		fmt.Fprintf(&list, "The note on the form is now: %q\n", now.Note)
	}
	return strings.TrimSuffix(list.String()+inFull.String(), "\n")
}

// visibilityRemark says that other answers have hidden or opened a question. The state before is "" if it is not known.
func visibilityRemark(before, now answer.State) string {
	switch {
	case now == answer.Hidden:
		return "No longer asked: any earlier answer to it does not stand."
	case before == answer.Hidden:
		return "Newly asked: the changed answers have opened it."
	}
	return ""
}

// brief words one answer of a result. It tells a forgotten answer from one that was never given.
func brief(result answer.Result, q int) (text string, isCut bool) {
	drafted := draftAnswer(result.Answers[q], result.ID)
	limit := briefBytes
	if !drafted.isTooLong {
		limit += drafted.size()
	}
	text = roomiest(limit, func(share int) string { return drafted.within(share, &clipper{}) })
	if isForgotten(result, q) {
		return questionLine(result.Answers[q]) + "   Forgotten: the user has deleted this answer; assume nothing.\n", false
	}
	return text, text != result.Answers[q].String()
}
