package sheet

import (
	"hash/fnv"
	"slices"
	"strings"
	"unicode"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/text/lazy"
)

// This file tells whether a form is an earlier one that is asked again, and which of their questions belong together.

// Outline is enough of a form to know it again. It holds none of the form's text but the ids. Its JSON is a stored format.
type Outline struct {
	Title     uint64  `json:"title,omitempty"` // Title is a hash, or 0 for a title that any form might have.
	Questions []Trace `json:"questions"`
}

// Trace is the outline of one question. A stock prompt, or stock options, are such as any form might have.
type Trace struct {
	ID           string `json:"id"`
	Prompt       uint64 `json:"prompt"`
	Options      uint64 `json:"options"` // Options is the same in any order.
	StockPrompt  bool   `json:"stockPrompt,omitempty"`
	StockOptions bool   `json:"stockOptions,omitempty"`
}

// stockWords make up questions such as "Shall I go ahead?", whose meaning lies wholly in what is around them.
var stockWords = setOf(strings.Fields(`
	abort accept additional agree ahead all an and any anything apply approach approval approve are as at be before cancel can
	change changes check choice choose clarification comment comments commit confirm confirmation continue correct decision deploy do does
	done else feedback fine for further go good have how i input is it keep know later let like look looks may me merge more n need needed
	next no not note notes now of ok okay on one option options or other pick plan please prefer proceed push question questions quick
	ready recommended reject remarks retry right run select shall ship should skip sound sounds start step stop sure that the there these
	this thoughts to wait want we what which with would y yes you your
	ja nein weiter fortfahren oui non continuer si sí sim não continuar да нет продолжить 是 否 继续 はい いいえ`))

func isStock(text string) bool {
	isNoLetter := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for word := range strings.FieldsFuncSeq(text, isNoLetter) {
		if !stockWords[strings.ToLower(word)] {
			return false
		}
	}
	return true
}

func hashOf(text string) uint64 {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(text)) // A hash takes any bytes.
	return hash.Sum64()
}

// OutlineOf makes a form's outline.
func OutlineOf(f form.Form) Outline {
	var outline Outline
	if !isStock(f.Title) {
		outline.Title = hashOf(f.Title)
	}
	for _, question := range f.Questions {
		trace := Trace{ID: question.ID, Prompt: hashOf(question.Prompt), StockPrompt: isStock(question.Prompt), StockOptions: true}
		for _, option := range question.Options {
			trace.Options += hashOf(option.Value + "\x00" + option.Label)
			trace.StockOptions = trace.StockOptions && isStock(option.Label)
		}
		outline.Questions = append(outline.Questions, trace)
	}
	return outline
}

// numberedID matches an id that only counts the questions, as those do that parley makes up.
var numberedID = lazy.Pattern(`^(q|question)?_?\d+(_\d+)?$`)

// sameID takes any two ids that only count as the same, since they shift when a question is added.
func sameID(a, b string) bool {
	return a == b || numberedID().MatchString(a) && numberedID().MatchString(b)
}

func (t Trace) sameName(other Trace) bool { return t.ID == other.ID && !numberedID().MatchString(t.ID) }

func (t Trace) sameOwnOptions(other Trace) bool { return t.Options == other.Options && !t.StockOptions }

// likenesses are the ways in which two questions can be the same one, the surest first.
var likenesses = []func(a, b Trace) bool{
	Trace.sameName,
	func(a, b Trace) bool { return a.Prompt == b.Prompt && a.Options == b.Options },
	func(a, b Trace) bool { return a.Prompt == b.Prompt && (!a.StockPrompt || a.ID == b.ID) },
	func(a, b Trace) bool { return a.ID == b.ID && a.sameOwnOptions(b) },
}

// none stands for a question that has no counterpart in the other form.
const none = -1

// counterparts gives, for each question, its index in an earlier form.
func (o Outline) counterparts(earlier Outline) []int {
	found := slices.Repeat([]int{none}, len(o.Questions))
	taken := make([]bool, len(earlier.Questions))
	for _, alike := range likenesses {
		for q, trace := range o.Questions {
			for old := 0; old < len(taken) && found[q] == none; old++ {
				if !taken[old] && alike(trace, earlier.Questions[old]) {
					found[q] = old
					taken[old] = true
				}
			}
		}
	}
	return found
}

// isRepeated reports whether another question has the same prompt and options, so that only an id could tell the two apart.
func (o Outline) isRepeated(q int) bool {
	count := 0
	for _, trace := range o.Questions {
		if trace.Prompt == o.Questions[q].Prompt && trace.Options == o.Questions[q].Options {
			count++
		}
	}
	return count > 1
}

// Link is what is known of two forms besides their outlines.
type Link struct {
	SentBack          bool // The earlier one was sent back, which invites another round.
	OtherConversation bool // They are known to come from different conversations.
}

// Continues reports whether a form is an earlier one that is asked again. In doubt it says no,
// because an answer that is carried into an unrelated form is worse than one that is given twice.
func (o Outline) Continues(earlier Outline, link Link) bool {
	shared, telling := o.overlap(earlier)
	bothTitled := o.Title != 0 && earlier.Title != 0
	sameTitle := bothTitled && o.Title == earlier.Title
	expected := link.SentBack && !link.OtherConversation
	halfOfOne := 2*shared >= min(len(o.Questions), len(earlier.Questions))
	mostOfBoth := 2*shared > max(len(o.Questions), len(earlier.Questions))
	switch {
	case shared == 0:
		return expected && (sameTitle || !bothTitled) && o.mayReword(earlier)
	case telling == 0 && link.OtherConversation:
		return false
	case sameTitle:
		return telling > 0 || expected || mostOfBoth
	case bothTitled:
		return telling > 0 && expected && halfOfOne || telling > 1 && mostOfBoth
	case telling == 0:
		return expected && mostOfBoth
	}
	return expected || halfOfOne
}

// mayReword reports whether a form's only question could be an earlier form's only one, in other words.
func (o Outline) mayReword(earlier Outline) bool {
	if len(o.Questions) != 1 || len(earlier.Questions) != 1 {
		return false
	}
	wasText := earlier.Questions[0].Options == 0
	return wasText || earlier.Questions[0].Options == o.Questions[0].Options
}

// overlap counts the questions that two forms share, and those of them that they would hardly share by chance.
func (o Outline) overlap(earlier Outline) (shared, telling int) {
	for q, old := range o.counterparts(earlier) {
		if old == none {
			continue
		}
		shared++
		now := o.Questions[q]
		then := earlier.Questions[old]
		samePrompt := now.Prompt == then.Prompt
		if samePrompt && !now.StockPrompt || now.sameOwnOptions(then) && (samePrompt || now.sameName(then)) {
			telling++
		}
	}
	return shared, telling
}
