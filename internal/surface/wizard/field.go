package wizard

import (
	"strings"

	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/screen"
	"github.com/parley/parley/internal/tui/textfield"
)

// field is a text field on screen. Every change goes straight to the sheet, so leaving it loses nothing.
type field struct {
	slot   sheet.Slot
	editor *textfield.Field
	// isUntouched says that no key has reached a number or a date since it was to be selected.
	isUntouched bool
}

func (w *Wizard) openField(slot sheet.Slot) {
	w.holding = false
	w.field = w.fieldFor(slot)
	w.field.editor.Offer(w.stray)
	w.selectValue()
}

// selectValue lets typing replace a number or a date, so that a 5 does not make 35 of a 3. It is called when the
// person arrives at the field, and after a refused Enter.
func (w *Wizard) selectValue() {
	if !w.inValue() {
		return
	}
	w.field.isUntouched = true
	if w.page().Input.Value.Replaceable {
		w.field.editor.Select()
	}
}

// openMessage opens the field in which Enter sends the form back.
func (w *Wizard) openMessage() {
	w.closeFilter()
	if !w.at.OnReview() {
		w.openField(sheet.MessageAbout(w.at.Page))
		return
	}
	w.isMessage = true
	w.here().focus = submitRow
	w.openField(sheet.Slot{Kind: sheet.Message})
}

func (w *Wizard) inMessage() bool { return w.field != nil && w.field.slot.Kind == sheet.Message }

// fieldFor keeps each slot's editor, and with it the caret and the undo history.
func (w *Wizard) fieldFor(slot sheet.Slot) *field {
	home := slot.Home()
	write := func(text string) error {
		w.current = nil
		w.midway = true
		if home.Kind == sheet.TextAnswer {
			w.noteChange()
		}
		_, err := w.sheet.Do(sheet.Action{Op: sheet.Write, Slot: home, Text: text})
		return err
	}
	if w.editors[home] == nil {
		w.editors[home] = textfield.New(w.sheet.Read(home), write)
	}
	w.editors[home].Adopt(w.sheet.Read(home))
	return &field{slot: slot, editor: w.editors[home]}
}

func (w *Wizard) fieldCommand(command config.Command, event keys.Event) {
	switch {
	case command == config.Close, command == config.Enter && w.field.slot.IsNote():
		w.field = nil
		if w.at.OnReview() && w.here().focus < 0 {
			w.focus(w.buttons()[0])
		}
	case command == config.Enter:
		w.do(sheet.Action{Op: sheet.EnterField, Slot: w.field.slot})
	case command == config.OpenEditor:
		w.wantsEdit = w.opts.OwnsTerminal
	case command == config.NewLine && w.inValue():
		// A number or a date is one line.
	default:
		event.Text = w.fitToField(event.Text)
		w.showRefusal(w.field.editor.Update(event))
		w.field.isUntouched = false
	}
}

// inValue reports whether the keyboard is in the field of a number or a date.
func (w *Wizard) inValue() bool { return w.field != nil && w.isValue(w.field) }

func (w *Wizard) isValue(f *field) bool { return w.isInput(f) && w.page().Input.Value != nil }

// fitToField drops the line ends around a number or a date, which come along when one is copied.
func (w *Wizard) fitToField(text string) string {
	if w.inValue() {
		return strings.Trim(text, "\n")
	}
	return text
}

// EditRequest returns, once, the text that the person wants in their editor.
func (w *Wizard) EditRequest() (text string, wanted bool) {
	wanted = w.wantsEdit && w.field != nil
	w.wantsEdit = false
	if wanted {
		text = w.field.editor.Text()
	}
	return text, wanted
}

// Edited takes the text back. Call it before any further event.
func (w *Wizard) Edited(text string) error { return w.field.editor.Replace(w.fitToField(text)) }

// shownField is the field on screen: the open one, or else the page's input.
func (w *Wizard) shownField() *field {
	if w.path != nil {
		return w.path
	}
	if w.field != nil || w.at.OnReview() || w.page().Input == nil {
		return w.field
	}
	return w.fieldFor(w.page().Input.Slot)
}

// isInput reports whether a field is the page's own control, as opposed to Other or a note.
func (w *Wizard) isInput(f *field) bool {
	return !w.at.OnReview() && w.page().Input != nil && w.page().Input.Slot == f.slot
}

// caption names a field. The page's input needs no name, since it stands under the prompt.
func (w *Wizard) caption(f *field) screen.Line {
	if w.isInput(f) {
		return nil
	}
	if f == w.path {
		return screen.Text(pathCaption, screen.Accent|screen.Bold)
	}
	return markdown.Label(w.sheet.Caption(f.slot), screen.Accent|screen.Bold)
}

// placeholder is the form's hint for an answer that is still empty.
func (w *Wizard) placeholder(f *field, width int) []screen.Line {
	if f.editor.Text() != "" || f == w.path || f.slot.IsNote() || f.slot.Kind == sheet.Message {
		return nil
	}
	return w.remember(memoKey{pane: fieldPane}, func() []screen.Line {
		return screen.WrapText(w.page().Placeholder, screen.Dim, width)
	})
}
