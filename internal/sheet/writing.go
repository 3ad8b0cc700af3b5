package sheet

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/text/safe"
)

// This file says what a person has written, and which of it a result leaves out.

const (
	// headingRunes is how much of a prompt a heading quotes.
	headingRunes = 120
	// MinLooseBytes is the shortest text typed outside a field that is kept. Less is a slipped key or two.
	MinLooseBytes = 3
	// MinPhraseBytes is about two short words. Less may be a search, or commands that were typed ahead.
	MinPhraseBytes = 8
)

// Writing is a text and the place where it was written. Its JSON is a stored format.
type Writing struct {
	Slot
	Text string `json:"text"`
}

// Writings lists every text of a draft that is not blank: those in its fields, its attachments, and then the spare ones.
func (d Draft) Writings() []Writing {
	all := append(d.fields(), d.attached()...)
	for _, spare := range d.Spares {
		all = append(all, spare.Writing)
	}
	return all
}

// fields lists the texts that stand in fields, in form order.
func (d Draft) fields() []Writing {
	var all []Writing
	for q, entry := range d.Entries {
		all = append(all, entry.fields(q)...)
	}
	if !blank(d.Note) {
		all = append(all, Writing{Slot{Kind: FormNote}, d.Note})
	}
	return all
}

// fields lists the texts of the entry of a question.
func (e Entry) fields(q int) []Writing {
	var all []Writing
	add := func(slot Slot, text string) {
		if !blank(text) {
			all = append(all, Writing{slot, text})
		}
	}
	add(Slot{Kind: TextAnswer, Question: q}, e.Text)
	add(Slot{Kind: OtherAnswer, Question: q}, e.Other)
	for _, option := range slices.Sorted(maps.Keys(e.OptionNotes)) {
		add(Slot{Kind: OptionNote, Question: q, Option: option}, e.OptionNotes[option])
	}
	add(Slot{Kind: QuestionNote, Question: q}, e.Note)
	add(MessageAbout(q), e.Message)
	return all
}

// Since lists the texts of a draft that an earlier one did not have.
func (d Draft) Since(earlier Draft) []Writing { return Without(d.Writings(), earlier.Writings()) }

// Without leaves out each text that is known in the same place, whatever space stands around it.
func Without(writings, known []Writing) []Writing {
	trimmed := func(w Writing) Writing { return Writing{w.Slot, strings.TrimSpace(w.Text)} }
	isKnown := make(map[Writing]bool, len(known))
	for _, w := range known {
		isKnown[trimmed(w)] = true
	}
	return slices.DeleteFunc(slices.Clone(writings), func(w Writing) bool { return isKnown[trimmed(w)] })
}

// Written lists the texts that were entered, as opposed to those that came with the form.
func (s *Sheet) Written() []Writing { return s.view().Since(s.initial) }

// Unsent lists those of some texts that a result of this form does not hold, in form
// order. Of a text that was saved more than once while it grew, only the longest is listed.
func (s *Sheet) Unsent(writings []Writing, result answer.Result) []Writing {
	held := Draft{Note: result.Note}
	if len(result.Answers) == len(s.entries) {
		held = s.draftOf(result)
	}
	bySlot := map[Slot][]string{}
	sent := held.Writings()
	inFields := slices.Concat(sent, writings)
	for _, w := range Without(writings, slices.Concat(sent, s.initial.Writings())) {
		if w.Kind == Loose && !isWorthKeeping(w.Text, inFields) || s.isSentAsValue(w, result) {
			continue
		}
		texts := bySlot[w.Slot]
		if !blank(w.Text) && !slices.ContainsFunc(texts, func(text string) bool { return strings.HasPrefix(text, w.Text) }) {
			texts = slices.DeleteFunc(texts, func(text string) bool { return strings.HasPrefix(w.Text, text) })
			bySlot[w.Slot] = append(texts, w.Text)
		}
	}
	var unsent []Writing
	for _, slot := range slices.SortedFunc(maps.Keys(bySlot), inFormOrder) {
		for _, text := range bySlot[slot] {
			unsent = append(unsent, Writing{slot, text})
		}
	}
	return unsent
}

// isWorthKeeping is false for loose text that is only a slip of the hand, or that has since been put into a field.
func isWorthKeeping(loose string, others []Writing) bool {
	loose = strings.TrimSpace(loose)
	// A sentence that began by opening the filter is often written again without that key.
	words := strings.TrimPrefix(loose, "/")
	holdsIt := func(w Writing) bool { return w.IsField() && strings.Contains(w.Text, words) }
	return len(loose) >= MinLooseBytes && !slices.ContainsFunc(others, holdsIt)
}

var slotOrder = []SlotKind{TextAnswer, OtherAnswer, OptionNote, QuestionNote, Message, FormNote, Loose, Afterwards, Attached}

func inFormOrder(a, b Slot) int {
	byKind := cmp.Compare(slices.Index(slotOrder, a.Kind), slices.Index(slotOrder, b.Kind))
	if !a.OnQuestion() || !b.OnQuestion() {
		return cmp.Or(byKind, cmp.Compare(a.Question, b.Question), cmp.Compare(a.File, b.File))
	}
	return cmp.Or(cmp.Compare(a.Question, b.Question), byKind, cmp.Compare(a.Option, b.Option))
}

// Heading names the question and the field of a slot, in one safe line. It gives no number that depends on the answers.
func (s *Sheet) Heading(slot Slot) string {
	caption := safe.Line(markdown.PlainLabel(s.Caption(slot)))
	if !slot.OnQuestion() {
		return caption
	}
	page := s.Page(slot.Question)
	name := safe.Brief(markdown.Plain(page.Prompt), headingRunes)
	if page.HasOwnLabel() && page.Label != page.Prompt {
		name = safe.Line(markdown.PlainLabel(page.Label)) + ": " + name
	}
	if s.keepsNumber(slot.Question) {
		name = fmt.Sprintf("%d. %s", page.Number, name)
	}
	if slot.Kind == TextAnswer {
		return name
	}
	return fmt.Sprintf("%s (%s)", name, caption)
}

// HeadingOf names the place where a text was written, which may be in an earlier round.
func (s *Sheet) HeadingOf(w Writing) string {
	return cmp.Or(safe.Line(s.round.originOf(w)), s.Heading(w.Slot))
}

// Lines puts each text under its heading.
func (s *Sheet) Lines(writings []Writing) []answer.Line {
	lines := []answer.Line{}
	for _, w := range writings {
		lines = append(lines, answer.Line{Label: s.HeadingOf(w), Text: s.TextOf(w)})
	}
	return lines
}
