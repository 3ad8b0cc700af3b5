package form

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// This file deals with a model's own "Other" option, for which the built-in row stands in.

// otherWords are labels that only mean "none of these, let me write".
var otherWords = phrases(`other, others, other option, other answer, another option, something else, something different,
	custom answer, custom response, custom input, type something, type your own, type your own answer, type my own, type my own answer,
	write your own, write my own, write in, write-in, let me specify, let me type, let me explain, i'll specify, i'll type my own, free text,
	其他, 其它, 其他选项, 其他方案, 其他選項, 自定义输入, 手动输入, その他, そのほか, 自由入力, 自由記述, 기타, 직접 입력,
	andere, anderes, sonstiges, sonstige, etwas anderes, autre, autres, autre chose, otro, otra, otros, otra cosa, otra opción,
	outro, outra, outros, outra opção, altro, anders, overig, annat, annet, andet, muu, inne, inny, inna, jiné, egyéb, altele, diğer,
	другое, другой, другой вариант, иное, свой вариант, інше, άλλο, khác, lainnya, อื่นๆ, อื่น ๆ, अन्य, أخرى, غير ذلك, אחר`)

// customWords may be real options, and mean Other only beside an invitation to write.
var customWords = phrases(`custom, none of these, none of the above, neither, 自定义, 自訂, カスタム`)

// invitation finds a request to write, as in "Other (please specify)".
var invitation = pattern(`specif|describ|explain|\btype\b|\bwrite\b|\benter\b|\btell\b|free.?(text|form)|custom|your own|` +
	`说明|說明|输入|輸入|填写|注明|描述|补充|指定|自定义|入力|記述|記入|具体的|입력|angeben|beschreib|eingeben|précis|especifi|indiq|toelicht|` +
	`укаж|указ|опиш|напиш|уточн|введ|вкаж|podaj|belirt`)

func phrases(list string) map[string]bool {
	set := map[string]bool{}
	for phrase := range strings.SplitSeq(list, ",") {
		set[strings.TrimSpace(phrase)] = true
	}
	return set
}

// isOtherLabel reports whether a label says Other, and at most invites the person to write.
func isOtherLabel(label string) bool {
	isDecoration := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) || r == '\ufe0f'
	}
	label = strings.TrimFunc(strings.ToLower(label), isDecoration)
	label = strings.ReplaceAll(strings.ReplaceAll(label, " - ", ":"), "’", "'")
	at := strings.IndexAny(label, "(（[:：,，/–—….")
	if at < 0 {
		return otherWords[label]
	}
	word := strings.TrimSpace(label[:at])
	rest := strings.TrimFunc(label[at:], isDecoration)
	return (otherWords[word] || customWords[word]) && (otherWords[rest] || invitation().MatchString(rest))
}

// setOwnOthersAside sets the question's options, without the last ones that only imitate the built-in row.
func (q *reading) setOwnOthersAside(sent []sentOption) {
	kept := len(sent)
	for q.AllowOther && kept > 1 && imitatesOther(sent[kept-1]) {
		kept--
	}
	q.Options = make([]Option, 0, len(sent))
	for i, o := range sent {
		if i < kept {
			q.Options = append(q.Options, o.Option)
		} else {
			q.ownOthers = append(q.ownOthers, o.Option)
		}
	}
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
		} else if o.Description != "" && o.Description != q.Placeholder {
			q.Extras = append(q.Extras, p.extrasOf(func() { p.keep(optionPart(o, "description"), o.Description) })...)
		}
		path := fmt.Sprintf("%s[%d]", q.optionsPath, len(q.Options)+i)
		p.warn(path, `replaced by the built-in Other row, whose answer comes back as "other"`)
	}
}

// imitatesOther reports whether an option stands for Other and holds nothing
// that the built-in row would lose.
func imitatesOther(o sentOption) bool {
	if o.Option != (Option{Value: o.Value, Label: o.Label, Description: o.Description}) {
		return false
	}
	return o.isOther || isOtherLabel(o.Label) && (o.Value == o.Label || isOtherLabel(strings.ReplaceAll(o.Value, "_", " ")))
}
