package flat

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
)

// Reply is what the person entered in a dialog, by the keys of its fields.
type Reply map[string]any

// Hosts do not keep to a field's type: they send null or "" for one that was left alone, and a number for digits.

func (r Reply) ticked(key string) bool {
	return r[key] == true || r[key] == "true" || r[key] == yesEntry
}

// written is "" for a field that is absent or blank.
func (r Reply) written(key string) string {
	text, _ := r[key].(string)
	if number, isNumber := r[key].(float64); isNumber {
		text = strconv.FormatFloat(number, 'f', -1, 64)
	}
	if strings.TrimSpace(text) == "" {
		return ""
	}
	return text
}

// Empty reports whether nothing was ticked or written.
func (r Reply) Empty() bool {
	for key, value := range r {
		ticks, _ := value.([]any)
		if r.ticked(key) || r.written(key) != "" || len(ticks) > 0 {
			return false
		}
	}
	return true
}

// has reports whether a reply has something for a question.
func (r Reply) has(q int) bool {
	part := Reply{}
	for key, value := range r {
		if key == answerKey(q) || strings.HasPrefix(key, answerKey(q)+"_") {
			part[key] = value
		}
	}
	return !part.Empty()
}

// Submit enters a reply, and submits the sheet or sends it back. A field that is blank leaves the sheet as it
// was. After an error the sheet keeps all that could be entered, for another round. The error may be a [Further].
func Submit(s *sheet.Sheet, reply Reply, shown Showing) (answer.Result, error) {
	before := s.Visible()
	reply, messages := reply.takeMessages(s)
	entries, err := enterAll(s, reply, shown, messages == nil)
	err = errors.Join(append(enterMessages(s, messages), err)...)
	switch {
	case err != nil:
		return s.Pending(), err
	case messages != nil:
		return end(s, sheet.Action{Op: sheet.SendBack, Slot: messages[0].slot})
	case slices.ContainsFunc(entries, func(e *entering) bool { return e.lacksOther() && slices.Contains(shown.Others, e.question) }):
		// The person may have thought again about Other, and only the whole dialog has the options.
		return s.Pending(), errUnwritten
	}
	if further := furtherFor(s, before, entries); further != nil {
		return s.Pending(), further
	}
	if err := stillOpen(s); err != nil {
		return s.Pending(), err
	}
	return end(s, sheet.Action{Op: sheet.Submit})
}

// Keep enters what a host sent with a dialog that the person closed. It skips no question, and ends nothing.
func Keep(s *sheet.Sheet, reply Reply, shown Showing) {
	reply, messages := reply.takeMessages(s)
	_, _ = enterAll(s, reply, shown, false) // What is refused is set aside, and the next dialog shows it.
	enterMessages(s, messages)
}

// enterAll enters all but a reply's messages. It returns the parts for the questions that are asked afterwards, in form order.
func enterAll(s *sheet.Sheet, reply Reply, shown Showing, blankSkips bool) ([]*entering, error) {
	var problems []error
	changed := shown.Stamp != "" && shown.Stamp != Stamp(s)
	if changed {
		problems = append(problems, sheet.ErrChanged)
	}
	var entries []*entering
	for q := range s.Form.Questions {
		if reply.has(q) || slices.Contains(shown.asked(s), q) {
			e := &entering{sheet: s, question: q, reply: reply, changed: changed, blankSkips: blankSkips && !changed}
			e.wantsOther = slices.Contains(shown.Others, q)
			entries = append(entries, e)
		}
	}
	for _, e := range inEnteringOrder(s, entries) {
		e.enter()
	}
	entries = slices.DeleteFunc(entries, func(e *entering) bool { return !s.Shows(e.question) })
	for _, e := range entries {
		for _, problem := range e.problems {
			problems = append(problems, fmt.Errorf("in question %d: %w", e.page().Number, problem))
		}
	}
	if reply.ticked(dropNoteKey) {
		_, kept := s.Do(sheet.Action{Op: sheet.SetAside, Slot: formNote, Text: s.Read(formNote)})
		_, erased := s.Do(sheet.Action{Op: sheet.Write, Slot: formNote})
		problems = append(problems, kept, erased)
	}
	problems = append(problems, addTo(s, formNote, reply.written(formNoteKey)))
	return entries, errors.Join(problems...)
}

// inEnteringOrder puts a follow-up before the answer that may hide it, since a hidden question takes
// no choice. One that another surface has hidden comes after the answer that may bring it back.
func inEnteringOrder(s *sheet.Sheet, entries []*entering) []*entering {
	var visible, hidden []*entering
	for _, e := range entries {
		if s.Shows(e.question) {
			visible = append(visible, e)
		} else {
			hidden = append(hidden, e)
		}
	}
	slices.Reverse(visible)
	return append(visible, hidden...)
}

func end(s *sheet.Sheet, action sheet.Action) (answer.Result, error) {
	action.Via = answer.ViaDialog
	step, err := s.Do(action)
	if err != nil {
		return s.Pending(), err
	}
	return *step.Result, nil
}

// addTo puts a text after the note or the message that the dialog showed.
func addTo(s *sheet.Sheet, slot sheet.Slot, text string) error {
	if text == "" {
		return nil
	}
	note := strings.TrimPrefix(s.Read(slot)+"\n"+text, "\n")
	_, err := s.Do(sheet.Action{Op: sheet.Write, Slot: slot, Text: note})
	if err != nil {
		// The dialog is gone, and with it the only other copy.
		_, _ = s.Do(sheet.Action{Op: sheet.SetAside, Slot: slot, Text: text})
	}
	return err
}
