package form

import (
	"fmt"
	"iter"
	"slices"
)

// origin is the kind of list that a question came in.
type origin int

const (
	fromQuestions origin = iota
	fromFields           // A field needs only a name, and one of an unknown type is still asked.
	fromSchema           // A property is like a field, and its options are a closed set.
)

// entry is one question as it was sent.
type entry struct {
	value
	origin     origin
	key        string  // This is its name in an object that holds questions by name.
	translated []field // These stand in for the members of a schema's property.
	inherited  fields  // These come from around it, and hold unless it has its own.
	headsGroup bool    // Its fields follow it, and it only introduces them.
}

func (e entry) allMembers() iter.Seq[field] {
	if e.origin == fromSchema {
		return slices.Values(e.translated)
	}
	return func(yield func(field) bool) {
		for member := range e.members() {
			holdsGroup := e.headsGroup && slices.Contains([]string{"fields", "requestedSchema"}, formFields.meaning(member.name))
			if !holdsGroup && !yield(member) {
				return
			}
		}
	}
}

// listEntries lists questions or fields, but no further than one past the limit.
func (p *parser) listEntries(list value, from origin) []entry {
	list, ok := p.unstring(list)
	if !ok {
		return nil
	}
	list = byPosition(list)
	var entries []entry
	if list.IsObject() && everyMember(list, value.IsObject) && (from == fromFields || !isQuestion(list)) {
		for member := range list.members() {
			entries = append(entries, entry{value: member.value, origin: from, key: member.name})
			if len(entries) > MaxQuestions {
				break
			}
		}
		return entries
	}
	for item := range list.items() {
		if item, ok := p.unstring(item.single()); ok {
			entries = append(entries, p.withGroup(entry{value: item.single(), origin: from})...)
		}
		if len(entries) > MaxQuestions {
			break
		}
	}
	return entries
}

// withGroup returns an entry, followed by any fields or properties that it holds.
func (p *parser) withGroup(e entry) []entry {
	if !holdsFields(e.value) {
		return []entry{e}
	}
	var group []entry
	if schema := formFields.in(e.value, "requestedSchema"); schema.Exists() {
		group = p.schemaEntries(opened(schema.value))
	} else {
		group = p.listEntries(formFields.in(e.value, "fields").value, fromFields)
	}
	e.headsGroup = len(group) > 0
	for _, meaning := range conditionMeanings {
		if given := questionFields.in(e.value, meaning); given.Exists() {
			for i := range group {
				group[i].inherit(meaning, given)
			}
		}
	}
	return append([]entry{e}, group...)
}

func (e *entry) inherit(meaning string, given field) {
	if e.inherited == nil {
		e.inherited = fields{}
	}
	e.inherited[meaning] = given
}

// questions reads the entries, and then settles what depends on several of them.
func (p *parser) questions(entries []entry) []Question {
	switch {
	case len(entries) == 0 && p.problemCount() == 0:
		p.refuse("questions", "the form has no questions", "send at least one, as in "+exampleForm)
		return nil
	case len(entries) > MaxQuestions:
		p.refuse("questions", fmt.Sprintf("there are more than the limit of %d questions", MaxQuestions), "ask in several forms")
		return nil
	}
	var all, asked []*reading
	for i, e := range entries {
		q := p.question(e, i+1)
		all = append(all, q)
		if !q.isInfo {
			asked = append(asked, q)
		}
	}
	if len(asked) == 0 && len(all) > 0 && all[len(all)-1].mayBeAsked {
		asked = all[len(all)-1:]
		asked[0].isInfo = false
	}
	if len(asked) == 0 && len(all) > 0 {
		p.refuse("questions", "the form has only text to read, and no question", "add a question, or say it in chat")
		return nil
	}
	p.settleIDs(asked)
	for i, q := range all {
		q.Extras = append(q.Extras, p.extrasOf(func() { q.ShowIf = p.condition(q, all[:i]) })...)
	}
	tellPropertiesApart(asked)
	p.placeInfo(all)
	var questions []Question
	for i, q := range asked {
		if q.Label == "" {
			q.Label = fmt.Sprintf("Q%d", i+1)
		}
		p.dropOwnOthers(q)
		q.inferRecommended()
		p.noticeQuestionEscapes(q)
		questions = append(questions, q.Question)
	}
	return questions
}
