package flat

import (
	"maps"
	"strconv"

	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/text/lazy"
)

// A dialog can only be accepted or closed, and a further field would cost every form a further
// step. So a text that starts with a command is a message, and accepting then sends the form back.

const howToSendBack = "To send back instead: /return MESSAGE, or /return2 MESSAGE for question 2."

// sendBackCommand has no space before a question's number, since a message may start with a number too.
var sendBackCommand = lazy.Pattern(`(?is)^\s*/return(\d*)(?:[\s:,]+(.*))?$`)

// message is a text with which a reply sends the form back.
type message struct {
	slot sheet.Slot
	text string
	err  error // This is set if the command names no question.
}

// takeMessages returns a reply without its messages, and those in form order. One in
// the field of a question is about that question, unless it names another.
func (r Reply) takeMessages(s *sheet.Sheet) (rest Reply, messages []message) {
	rest = maps.Clone(r)
	take := func(key string, slot sheet.Slot) {
		if parts := sendBackCommand().FindStringSubmatch(r.written(key)); parts != nil {
			messages = append(messages, newMessage(s, slot, parts[1], parts[2]))
			delete(rest, key)
		}
	}
	for q := range s.Form.Questions {
		take(answerKey(q), sheet.MessageAbout(q))
		take(otherKey(q), sheet.MessageAbout(q))
	}
	take(formNoteKey, formNote)
	return rest, messages
}

func newMessage(s *sheet.Sheet, slot sheet.Slot, digits, text string) message {
	number, _ := strconv.Atoi(digits)
	switch {
	case digits == "":
		return message{slot, text, nil}
	case number < 1 || number > len(s.Visible()):
		return message{slot, text, sheet.Refusal("There is no question " + digits + ".")}
	}
	return message{sheet.MessageAbout(s.Visible()[number-1]), text, nil}
}

// enterMessages puts each message into its slot. A result has room for one, so several are refused.
func enterMessages(s *sheet.Sheet, messages []message) (problems []error) {
	for _, m := range messages {
		problems = append(problems, m.err, addTo(s, m.slot, m.text))
	}
	if len(messages) > 1 {
		problems = append(problems, sheet.Refusal("Only one message can go back. Name it with /return and its question's number."))
	}
	return problems
}
