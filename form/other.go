package form

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/parley/parley/internal/text/lazy"
)

// This file deals with a model's own "Other" option, for which the built-in row stands in.

// otherWords are labels that only mean "none of these, let me write".
var otherWords = phrases(`other, other option, other answer, another option, something else, something different,
	custom answer, type something, type your own, type your own answer, type my own, type my own answer,
	write your own, write my own, write in, write-in, let me specify, let me type, let me explain, i'll specify, i'll type my own,
	其他, 其它, 其他选项, 其他方案, 其他選項, 自定义输入, その他, そのほか, 自由入力, 自由記述, 기타, 직접 입력,
	andere, anderes, sonstiges, sonstige, etwas anderes, autre, autres, autre chose, otro, otra, otros, otra cosa, otra opción,
	outra, outros, outra opção, altro, overig, annat, andet, muu, inne, inny, jiné, egyéb, altele, diğer,
	другое, другой, другой вариант, иное, свой вариант, інше, άλλο, khác, lainnya, อื่นๆ, อื่น ๆ, अन्य, أخرى, غير ذلك, אחר`)

// customWords may be real options, and mean Other only beside an invitation to write.
var customWords = phrases(`custom, custom response, custom input, free text, none of these, none of the above, neither,
	自定义, 自訂, 手动输入, カスタム`)

// doubtfulWords are also ordinary English words or names. Each maps to words that open a
// question in the language in which it means Other. A question about who is left out.
var doubtfulWords = map[string]map[string]bool{
	"others": nil,
	"outro":  phrases("qual, quais, onde, você, escolha, selecione, devo, devemos"),
	"anders": phrases("welke, welk, wat, hoe, waar, wanneer, kies"),
	"annet":  phrases("hvilken, hvilket, hvilke, hva, hvor, hvordan, velg"),
	"inna":   phrases("jaka, jaką, jakiej, która, którą, której, wybierz"),
}

// plainInvitation is stricter than invitation, which "Others: may write" would pass.
var plainInvitation = lazy.Pattern(`(?i)\bspecify\b|please (describe|explain|type|write|enter|tell|state)|(type|write|enter) (your|my) own|` +
	`especifi(que|car)|descreva|toelicht|namelijk|specificeer|spesifiser|podaj`)

// invitation finds a request to write, as in "Other (please specify)".
var invitation = lazy.Pattern(`specif|describ|explain|\btype\b|\bwrite\b|\benter\b|\btell\b|free.?(text|form)|custom|your own|` +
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
	word, rest := splitLabel(label)
	if rest == "" {
		return otherWords[word]
	}
	return (otherWords[word] || customWords[word]) && (otherWords[rest] || invitation().MatchString(rest))
}

// isDoubtfulOther reports whether a label such as "Outro" is shown to mean Other,
// by an invitation to write or by the language of the prompt.
func isDoubtfulOther(o Option, prompt string) bool {
	word, rest := splitLabel(o.Label)
	language, isDoubtful := doubtfulWords[word]
	switch {
	case !isDoubtful:
		return false
	case rest != "":
		return plainInvitation().MatchString(rest)
	case plainInvitation().MatchString(o.Description):
		return true
	}
	words := strings.Fields(strings.ToLower(prompt))
	return slices.ContainsFunc(words, func(word string) bool { return language[word] })
}

// splitLabel returns a label's first phrase and any remark after it, in lower case and without decoration.
func splitLabel(label string) (word, rest string) {
	isDecoration := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) || r == '\ufe0f'
	}
	label = strings.TrimFunc(strings.ToLower(label), isDecoration)
	label = strings.ReplaceAll(strings.ReplaceAll(label, " - ", ":"), "’", "'")
	at := strings.IndexAny(label, "(（[:：,，/–—….")
	if at < 0 {
		return label, ""
	}
	return strings.TrimSpace(label[:at]), strings.TrimFunc(label[at:], isDecoration)
}

// setOwnOthersAside takes the last options away if they only imitate the built-in row.
func (q *reading) setOwnOthersAside(flags []optionFlags) {
	kept := len(q.Options)
	for q.AllowOther && kept > 1 && imitatesOther(sentOption{q.Options[kept-1], flags[kept-1]}, q.Prompt) {
		kept--
	}
	q.ownOthers = append(q.ownOthers, q.Options[kept:]...)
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
		} else if o.Description != "" && o.Description != q.Placeholder {
			q.Extras = append(q.Extras, p.extrasOf(func() { p.keep(optionPart(o, "description"), o.Description) })...)
		}
		path := fmt.Sprintf("%s[%d]", q.optionsPath, len(q.Options)+i)
		p.warn(path, `replaced by the built-in Other row, whose answer comes back as "other"`)
	}
}

// imitatesOther reports whether an option stands for Other and holds nothing
// that the built-in row would lose.
func imitatesOther(o sentOption, prompt string) bool {
	if o.Option != (Option{Value: o.Value, Label: o.Label, Description: o.Description}) {
		return false
	}
	valueSaysNoMore := strings.EqualFold(o.Value, o.Label) || strings.EqualFold(o.Value, "others") || isOtherLabel(strings.ReplaceAll(o.Value, "_", " "))
	return o.isOther || valueSaysNoMore && (isOtherLabel(o.Label) || isDoubtfulOther(o.Option, prompt))
}
