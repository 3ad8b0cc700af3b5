package form

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// reading is a question with what is needed to finish it once all the questions are read.
type reading struct {
	Question
	path          string
	number        int // It counts from 1, over all that was sent.
	sentID        string
	fromSchema    bool
	showIf        field
	hideIf        field
	showIfValue   field // It stands beside a condition that only names a question.
	isYesNo       bool  // It was sent with that type.
	isInfo        bool  // It is only to be read, and joins another question.
	mayBeAsked    bool  // Only a guess made it info.
	checkedBefore bool  // It came with its extras.
	refused       bool  // A refused question may lack its options.
	match         *matcher
	optionsPath   string
	ownOthers     []Option
}

// question reads one entry. Its id stays as sent until settleIDs has seen them all.
func (p *parser) question(e entry, number int) *reading {
	q := &reading{Question: Question{Type: Text}, path: e.path, number: number, fromSchema: e.origin == fromSchema}
	problemsBefore := p.problemCount()
	q.Extras = p.extrasOf(func() { p.readEntry(q, e) })
	q.refused = p.problemCount() > problemsBefore
	return q
}

func (p *parser) readEntry(q *reading, e entry) {
	isBareString := e.Type == gjson.String && !e.absent()
	if !isBareString && !e.IsObject() && e.origin != fromSchema {
		p.refuse(e.path, "is not a question", `give an object with a "prompt", such as {"prompt": "What worries you?"}`)
		return
	}
	isSecret := p.refuseSecret(e.allMembers())
	given := p.fields(e.allMembers(), questionFields)
	if isBareString && e.origin != fromSchema {
		given["prompt"] = field{value: e.value, rank: 1}
	}
	hasOwnCondition := given["showIf"].Exists() || given["hideIf"].Exists()
	for meaning, inherited := range e.inherited {
		isOverruled := given[meaning].Exists() || hasOwnCondition && slices.Contains(conditionMeanings, meaning)
		if !isOverruled {
			given[meaning] = inherited
		}
	}
	p.liftLimits(given)
	p.keepGiven(given["extras"])
	q.checkedBefore = given["extras"].Exists()
	q.showIf = given["showIf"]
	q.hideIf = given["hideIf"]
	q.showIfValue = given["showIfValue"]
	p.flag(given["isSecret"].value, false) // This refuses a flag that could hide a secret.
	list, opened := p.optionList(given["options"].value)
	hasOptions := !opened || list.count(0) > 0
	isWritten := !hasOptions && !e.headsGroup && !slices.Contains([]string{"yesno", "checkbox", "info"}, typeNames.meaning(given["type"].Str))
	var kind string
	switch {
	case isSecret, isWritten && p.refuseWrittenSecret(e, given):
		// Nothing more is said of its type, since another type would not make it right.
	case e.headsGroup:
		kind = "info"
	default:
		kind = p.kind(given, e.origin, list, hasOptions)
	}
	q.isInfo = kind == "info" || e.headsGroup
	q.isYesNo = kind == "yesno"
	p.wording(q, e, given)
	q.mayBeAsked = given["type"].guessed && q.Prompt != ""
	p.answers(q, e, kind, given, list)
}

// wording reads the question's id and texts, and whether it is required.
func (p *parser) wording(q *reading, e entry, given fields) {
	problemsBefore := p.problemCount()
	q.Label = p.text(given["label"].value)
	q.Prompt = p.prose(given["prompt"].value, "")
	// A question is required by default only if it spells its text as "prompt".
	spelledAsPrompt := q.Prompt != "" && given["prompt"].rank == 0
	q.Required = p.flag(given["required"].value, !p.flag(given["optional"].value, !spelledAsPrompt))
	titles := given["label"].more
	if q.Prompt == "" && len(titles) > 0 {
		q.Prompt = p.prose(titles[0].value, "")
		titles = titles[1:]
	}
	for _, title := range titles {
		p.ignore(title, "ignored, because %s is given too", given["label"].path)
	}
	q.Body = paragraphs(p.passages(p.besidePrompt(given["prompt"])), p.passages(given["body"].all()), p.content(given["content"]))
	q.Context = p.passages(given["context"].all())
	q.Recommendation = p.passages(given["recommendation"].all())
	q.Caveats = p.passages(given["caveats"].all())
	q.Placeholder = p.text(given["placeholder"].value)
	q.Files = p.paths(given["files"])
	p.names(q, e, given)
	if q.isInfo {
		return
	}
	q.Prompt = cmp.Or(q.Prompt, q.Label)
	if q.Prompt == "" && problemsBefore == p.problemCount() {
		p.refuse(e.child("prompt"), "the question has no text", `put the question in "prompt"`)
	}
	if len(strings.Fields(q.Label)) >= 4 && saysNothing(q.Prompt) {
		p.warn(given["label"].path, `the label holds the question and the prompt says nothing; put the question in "prompt" and a word or two in "label"`)
	}
}

// besidePrompt returns the fields that explain a prompt, such as a "message" beside a "question".
func (p *parser) besidePrompt(prompt field) []field {
	var beside []field
	for _, other := range prompt.more {
		if foldName(other.name) == "question" {
			p.ignore(other, "ignored, because %s is given too", prompt.path)
		} else {
			beside = append(beside, other)
		}
	}
	return beside
}

// names reads the id. A field's name stands in for its id, and for its label if it has none.
func (p *parser) names(q *reading, e entry, given fields) {
	name := given["name"]
	q.GivenID = p.text(given["givenId"].value)
	q.ID = cmp.Or(e.key, p.text(given["id"].value), name.Str)
	q.sentID = q.ID
	if q.Label == "" && !q.isInfo && (e.origin != fromQuestions || q.Prompt == "" && name.Exists()) {
		q.Label = strings.TrimSpace(cmp.Or(name.Str, q.ID))
		if q.Prompt == "" {
			q.Prompt, q.Body = q.Body, ""
		}
		return
	}
	if e.origin == fromQuestions && e.key == "" && !given["id"].Exists() {
		// Programs count on an id such as q1 here, so the name only comes back beside it.
		q.ID = ""
		q.GivenID = cmp.Or(q.GivenID, name.Str)
	}
	if strings.Contains(name.Str, " ") && name.Str != q.Label {
		p.keep(name.name, name.Str)
	}
}

// saysNothing reports whether a prompt is only a stock phrase such as "Choose one".
func saysNothing(prompt string) bool {
	return slices.Contains(emptyPrompts, strings.ToLower(strings.Trim(prompt, " \n.:?!")))
}

// answers reads all that depends on the question's kind.
func (p *parser) answers(q *reading, e entry, kind string, given fields, list value) {
	switch kind {
	case "":
		// The type was refused. The options are read only to report their problems too.
		p.options(list)
		return
	case "info":
		q.Type = Text
	case "integer":
		q.Type = Number
		q.Integer = true
	case "yesno":
		q.Type = Radio
	default:
		q.Type = Type(kind)
	}
	p.ignoreUnusedLimits(q.Type, given)
	if q.Type == Text || q.Type == Number || q.Type == Date {
		p.writtenAnswer(&q.Question, given, list.count(0) > 0)
		return
	}
	q.AllowOther = p.flag(given["allowOther"].value, e.origin != fromSchema) && q.Type != Rank
	p.chosenAnswer(q, kind == "yesno", given, list)
}
