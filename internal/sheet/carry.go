package sheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/text/safe"
)

// This file carries what was entered in one round of a form into the next.

// beforeRunes is how much of an earlier choice is quoted.
const beforeRunes = 300

// carrier moves a draft from an earlier sheet to a blank one.
type carrier struct {
	from, to *Sheet
	entered  Draft
	places   []int // For each earlier question, this has its index now, or none.
	round    Round
	// These are the [Grounds] of the two forms.
	groundsThen, groundsNow [][]form.Copy
	filesChanged            bool // Some question shows other files than before.
}

// CarryOver fills a blank sheet from an earlier round of its form, which ended with a result, and
// returns what the form then says of that. An answer keeps its source. A text that
// has no field any more becomes a spare. It is nil if there is nothing to carry or to say.
func (s *Sheet) CarryOver(earlier *Sheet, result answer.Result) *Round {
	c := carrier{from: earlier, to: s, entered: earlier.WithoutMessageOf(result)}
	c.places = slices.Repeat([]int{none}, len(earlier.entries))
	c.groundsThen = Grounds(&earlier.Form)
	c.groundsNow = Grounds(&s.Form)
	c.filesChanged = !sameFiles(copiesOfQuestions(&earlier.Form), copiesOfQuestions(&s.Form))
	now := OutlineOf(s.Form)
	then := OutlineOf(earlier.Form)
	counterparts := now.counterparts(then)
	if len(counterparts) == 1 && len(earlier.entries) == 1 {
		counterparts[0] = 0 // However it is worded, the only question takes the place of the only one.
	}
	for q, old := range counterparts {
		// Among questions that are all alike, a shifted number could lead an answer to the wrong one.
		if old != none && !c.isSurelyTheSame(old, q) && (now.isRepeated(q) || then.isRepeated(old)) {
			old = none
		}
		c.carryQuestion(old, q)
	}
	s.updateVisible()
	s.note = c.entered.Note
	c.carryLeftovers()
	c.noteLeftFiles(result)
	c.noteForm()
	c.noteMessage(result)
	if result.Status != answer.Returned {
		c.inheritMarks()
	}
	if c.entered.Equal(earlier.initial) && !earlier.Revised() && c.round.Message == "" {
		return nil
	}
	s.revision++
	s.round = c.round
	return &c.round
}

// isSurelyTheSame needs no change, or else that neither question has only moved, and an id or a place that has stayed.
func (c *carrier) isSurelyTheSame(old, q int) bool {
	then := c.from.Form.Questions[old]
	now := c.to.Form.Questions[q]
	isLike := func(one form.Question) func(form.Question) bool {
		return func(other form.Question) bool {
			other.ID = one.ID // A question that has moved may have got another id.
			return one.Prompt == other.Prompt && compare(&one, &other).Parts == nil
		}
	}
	if isLike(then)(now) {
		return true
	}
	hasMoved := slices.ContainsFunc(c.to.Form.Questions, isLike(then)) || slices.ContainsFunc(c.from.Form.Questions, isLike(now))
	// An id such as table_2 may only count, too.
	hasOwnName := then.ID == now.ID && strings.TrimRight(now.ID, "0123456789") == now.ID
	hasStayed := old == q && len(c.from.entries) == len(c.to.entries)
	return !hasMoved && (hasOwnName || hasStayed)
}

func (c *carrier) carryQuestion(old, q int) {
	if old == none {
		c.round.Changes = append(c.round.Changes, Change{Question: q, New: true})
		return
	}
	c.places[old] = q
	change := compare(&c.from.Form.Questions[old], &c.to.Form.Questions[q])
	change.Question = q
	if !sameFiles(groundsOf(c.groundsThen, old), groundsOf(c.groundsNow, q)) && !change.has(filesPart) {
		change.Parts = append(change.Parts, otherFilesPart)
	}
	whole := false
	if change.asksTheSame() {
		c.to.entries[q], whole = c.entryFor(old, q)
	}
	switch source := c.from.source(old); {
	case source == "", source == answer.FromDefault:
	case whole:
		change.Fate = Kept
		if c.filesChanged && len(c.to.Form.Questions[q].Copies) == 0 {
			change.Parts = append(change.Parts, farFilesPart)
		}
	default:
		change.Fate = Dropped
		change.Before = c.chosenBefore(old)
	}
	if change.Parts != nil {
		c.round.Changes = append(c.round.Changes, change)
	}
}

// entryFor fits an entry to a question that asks the same. whole is false if some of its answer had to go.
func (c *carrier) entryFor(old, q int) (entry Entry, whole bool) {
	then := &c.from.Form.Questions[old]
	now := &c.to.Form.Questions[q]
	entry = renumbered(c.entered.Entries[old], then.Options, now.Options)
	if now.Type != form.Rank {
		slices.Sort(entry.Picked)
	}
	blank := c.to.initial.Entries[q]
	losesOther := entry.otherChosen() && !now.AllowOther
	if !now.AllowOther {
		entry.Other = ""
		entry.OtherOn = false
	}
	advised := blank
	_, _ = c.to.kinds[q].apply(&advised, Action{Op: AcceptRecommended}) // Without advice it stays blank.
	isPreset := entry.Source == "" || entry.Source == answer.FromDefault
	switch {
	case !c.to.fits(q, entry), losesOther && now.Type == form.Radio:
		// A choice that stood behind the skip or behind Other did not show, so it must not come back.
		return entry.withAnswerOf(blank), false
	case entry.Source == answer.FromRecommended && !entry.otherChosen() && !slices.Equal(entry.Picked, advised.Picked):
		return entry.withAnswerOf(blank), false
	case isPreset && entry.otherChosen() && now.Type == form.Checkbox:
		// These ticks were part of the person's answer, so a new default does not replace them.
		if !slices.Equal(entry.Picked, blank.Picked) {
			entry.Source = answer.FromUser
		}
	case isPreset:
		entry.Picked = blank.Picked
		entry.Text = blank.Text
		entry.Source = blank.Source
	}
	return entry, !losesOther
}

// withAnswerOf keeps only an entry's notes, its message and its attachments.
func (e Entry) withAnswerOf(other Entry) Entry {
	other.Note = e.Note
	other.OptionNotes = e.OptionNotes
	other.Message = e.Message
	other.Attachments = e.Attachments
	return other
}

// renumbered needs two lists with the same values.
func renumbered(entry Entry, then, now []form.Option) Entry {
	places := placesOf(now)
	moved := entry
	moved.Picked = nil
	moved.OptionNotes = nil
	for _, option := range entry.Picked {
		moved.Picked = append(moved.Picked, places[then[option].Value])
	}
	for option, note := range entry.OptionNotes {
		moved.OptionNotes = withNote(moved.OptionNotes, places[then[option].Value], note)
	}
	return moved
}

// chosenBefore is empty unless the person chose the options themselves.
func (c *carrier) chosenBefore(old int) string {
	a := c.from.answer(old)
	if a.Source != answer.FromUser {
		return ""
	}
	var labels []string
	for _, choice := range slices.Concat(a.Selected, a.Ranked) {
		labels = append(labels, markdown.PlainLabel(choice.Label))
	}
	return safe.Brief(strings.Join(labels, ", "), beforeRunes)
}

// carryLeftovers makes a spare of each text that is in no field now.
func (c *carrier) carryLeftovers() {
	for _, w := range Without(c.entered.fields(), c.from.initial.fields()) {
		if slot := c.slotFor(w.Slot); c.to.Read(slot) != w.Text {
			c.keep(Spare{Writing{slot, w.Text}, true}, c.origin(w.Slot))
		}
	}
	for _, spare := range c.entered.Spares {
		slot := c.slotFor(spare.Slot)
		origin := c.from.round.originOf(spare.Writing)
		if origin == "" && (slot.Kind != spare.Kind || c.isReplaced(spare.Slot)) {
			origin = c.origin(spare.Slot)
		}
		spare.Slot = slot
		c.keep(spare, origin)
	}
}

// keep takes "" for the origin of a spare that stays with its field.
func (c *carrier) keep(spare Spare, origin string) {
	c.to.spares = withSpare(c.to.spares, spare)
	if origin != "" {
		c.round.Origins = append(c.round.Origins, Origin{spare.Slot, hashOf(spare.Text), origin})
	}
}

// isReplaced reports whether a slot's question is gone, or asks something else now.
func (c *carrier) isReplaced(old Slot) bool {
	if !old.OnQuestion() {
		return false
	}
	q := c.places[old.Question]
	return q == none || !c.round.changeOf(q).asksTheSame()
}

// slotFor is the field that is most like an earlier one. Every question has a note, and so has the form.
func (c *carrier) slotFor(old Slot) Slot {
	if !old.OnQuestion() || c.places[old.Question] == none {
		return Slot{Kind: FormNote}
	}
	q := c.places[old.Question]
	var candidates []Slot
	switch old.Kind {
	case Message:
		return MessageAbout(q)
	case TextAnswer, OtherAnswer:
		candidates = []Slot{{Kind: TextAnswer, Question: q}, {Kind: OtherAnswer, Question: q}}
	case OptionNote:
		value := c.from.Form.Questions[old.Question].Options[old.Option].Value
		option := slices.IndexFunc(c.to.Form.Questions[q].Options, func(o form.Option) bool { return o.Value == value })
		candidates = []Slot{{Kind: OptionNote, Question: q, Option: option}}
	}
	if index := slices.IndexFunc(candidates, c.to.Has); index >= 0 {
		return candidates[index]
	}
	return Slot{Kind: QuestionNote, Question: q, Refused: old.Refused}
}

// origin says where a text was written, for a person who no longer sees that field.
func (c *carrier) origin(old Slot) string {
	caption := strings.TrimSuffix(markdown.PlainLabel(c.from.Caption(old)), " on this question")
	if old.Kind == Message {
		caption = MessageLabel
	}
	return fmt.Sprintf(`%s, from the earlier "%s"`, safe.Brief(caption, headingRunes), c.earlierPrompt(old.Question))
}

func (c *carrier) earlierPrompt(old int) string {
	return safe.Brief(markdown.Plain(c.from.Form.Questions[old].Prompt), headingRunes)
}

// noteForm notes the changes that belong to no one question.
func (c *carrier) noteForm() {
	remaining := slices.DeleteFunc(slices.Clone(c.places), func(q int) bool { return q == none })
	c.round.Removed = len(c.places) - len(remaining)
	c.round.Reordered = !slices.IsSorted(remaining)
	c.round.Retitled = c.from.Form.Title != c.to.Form.Title
	c.round.Redescribed = c.from.Form.Description != c.to.Form.Description || !sameFiles(c.from.Form.Copies, c.to.Form.Copies)
}

// noteMessage takes the message with which the earlier round was sent back, or else the one that it showed.
func (c *carrier) noteMessage(result answer.Result) {
	about := c.from.round.About - 1
	switch {
	case result.Status != answer.Returned:
		c.round.Message = c.from.round.Message
		c.round.AboutGone = c.from.round.AboutGone
	case result.ByScript():
		return
	default:
		c.round.Message = result.Note
		about = c.from.questionWithID(result.About)
	}
	switch {
	case !c.from.hasQuestion(about):
	case c.places[about] == none:
		c.round.AboutGone = c.earlierPrompt(about)
	default:
		c.round.About = c.places[about] + 1
	}
}

// inheritMarks keeps the marks of a round that the person may never have seen, such as one that was withdrawn at once.
func (c *carrier) inheritMarks() {
	before := c.from.round
	c.round.Removed += before.Removed
	c.round.Reordered = c.round.Reordered || before.Reordered
	c.round.Retitled = c.round.Retitled || before.Retitled
	c.round.Redescribed = c.round.Redescribed || before.Redescribed
	for _, old := range before.Changes {
		answeredSince := (old.New || old.Fate == Dropped) && c.from.source(old.Question) == answer.FromUser
		if c.places[old.Question] != none && !answeredSince {
			old.Question = c.places[old.Question]
			c.round.addEarlier(old)
		}
	}
}

// TakeBack fills the questions that a carry-over has left without an answer from a draft of this very form.
// That is for a form that was changed and then changed back.
func (s *Sheet) TakeBack(same *Sheet) *Round {
	for index, change := range s.round.Changes {
		if change.New || !change.asksTheSame() {
			s.entries[change.Question] = same.entries[change.Question]
			s.round.Changes[index].Fate = ""
			s.round.Changes[index].Before = ""
		}
	}
	s.updateVisible()
	inFields := TextsOf(append(s.view().fields(), s.view().attached()...))
	s.spares = slices.DeleteFunc(slices.Clone(s.spares), func(spare Spare) bool { return inFields[spare.Text] })
	s.round = s.round.WithoutFiles(func(id string) bool { return inFields[id] })
	return &s.round
}
