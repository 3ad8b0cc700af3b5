package wizard

import (
	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/screen"
	"github.com/parley/parley/internal/tui/textfield"
)

// field is the text field that has the keyboard. Every change goes straight
// to the sheet, so leaving it loses nothing.
type field struct {
	slot      sheet.Slot
	editor    *textfield.Field
	sendsBack bool // Enter returns the form, with this text as the message
}

func (w *Wizard) openField(kind sheet.Kind) {
	slot := sheet.Slot{Kind: kind}
	if kind != sheet.FormNote {
		slot.Question = w.page
	}
	if kind == sheet.OptionNote {
		slot.Option = w.here().focus
	}
	w.field = &field{slot: slot, editor: w.editorFor(slot)}
}

// editorFor keeps each slot's editor, and with it the caret and the undo history.
func (w *Wizard) editorFor(slot sheet.Slot) *textfield.Field {
	if w.editors[slot] == nil {
		w.editors[slot] = textfield.New(w.sheet.Read(slot), func(text string) error { return w.sheet.Write(slot, text) })
	}
	w.editors[slot].Adopt(w.sheet.Read(slot))
	return w.editors[slot]
}

func (w *Wizard) fieldKey(event keys.Event) {
	switch event.Name {
	case "esc":
		w.field = nil
	case "enter":
		w.commitField()
	case "ctrl+g":
		w.wantsEdit = w.opts.Editor
	default:
		w.ok(w.field.editor.Update(event))
	}
}

func (w *Wizard) commitField() {
	switch {
	case w.field.sendsBack:
		w.finish(w.sheet.Return(answer.ViaTerminal))
	case w.field.slot.Kind == sheet.TextAnswer:
		w.commit()
	case w.field.slot.Kind != sheet.OtherAnswer:
		w.field = nil
	case w.sheet.OtherChosen(w.page) || w.ok(w.sheet.PickOther(w.page)):
		w.commit()
	}
}

func (w *Wizard) pasteOutsideField(paste keys.Event) {
	switch {
	case w.onReview():
	case w.sheet.IsText(w.page):
		w.openField(sheet.TextAnswer)
	case w.isOther(w.here().focus):
		w.openField(sheet.OtherAnswer)
	}
	if w.field == nil {
		w.notice = "Nothing was pasted: no text field is open."
		return
	}
	w.fieldKey(paste)
}

// EditRequest returns, once, the text that the person wants in their editor.
func (w *Wizard) EditRequest() (text string, wanted bool) {
	if wanted, w.wantsEdit = w.wantsEdit && w.field != nil, false; wanted {
		text = w.field.editor.Text()
	}
	return text, wanted
}

// Edited takes the text back. Call it before any further event.
func (w *Wizard) Edited(text string) error { return w.field.editor.Replace(text) }

// shownField is the field on screen: the open one, or a text question's answer.
func (w *Wizard) shownField() *field {
	if w.field != nil || w.onReview() || !w.sheet.IsText(w.page) {
		return w.field
	}
	slot := sheet.Slot{Kind: sheet.TextAnswer, Question: w.page}
	return &field{slot: slot, editor: w.editorFor(slot)}
}

// caption names the field; a text answer needs no name.
func (w *Wizard) caption(f *field) screen.Line {
	const style = screen.Accent | screen.Bold
	switch {
	case f.sendsBack:
		return screen.Text("Send the form back with a message", style)
	case f.slot.Kind == sheet.FormNote:
		return screen.Text("Note on the form", style)
	case f.slot.Kind == sheet.QuestionNote:
		return screen.Text("Note on this question", style)
	case f.slot.Kind == sheet.OptionNote:
		return markdown.Label("Note on "+w.sheet.Question(w.page).Options[f.slot.Option].Label, style)
	case f.slot.Kind == sheet.OtherAnswer:
		return screen.Text("Your own answer", style)
	}
	return nil
}

// placeholder is the form's hint for a field that is still empty.
func (w *Wizard) placeholder(f *field, width int) []screen.Line {
	if f.editor.Text() != "" || f.slot.Kind != sheet.TextAnswer && f.slot.Kind != sheet.OtherAnswer {
		return nil
	}
	text := w.sheet.Question(w.page).Placeholder
	return w.remember(memoKey{pane: fieldPane}, func() []screen.Line { return screen.WrapText(text, screen.Dim, width) })
}
