package wizard

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/screen"
)

// This file lists a question's attachments under its answer, and on a screen of their own where they can be seen and removed.

const (
	// maxListedAttachments is how many get a row each under the answer.
	maxListedAttachments = 3
	// attachmentListRows is the height of the list on their own screen.
	attachmentListRows = 5
	// repeatTime is longer than a keyboard waits before it repeats a held key.
	repeatTime = 750 * time.Millisecond
)

var attachmentsKey = memoKey{pane: noPane, text: "attachments"}

func (w *Wizard) attachmentRemarks() []screen.Line {
	attached := w.page().Attachments
	if len(attached) == 0 {
		return nil
	}
	key := config.Name(config.Key(config.Anywhere, config.Attachments))
	if len(attached) > maxListedAttachments || len(attached) > 1 && !w.roomy() {
		var names []string
		for _, file := range attached {
			names = append(names, file.Name)
		}
		return []screen.Line{w.startOf(fmt.Sprintf("%d attached (%s)", len(attached), key), strings.Join(names, ", "))}
	}
	var rows []screen.Line
	for _, file := range attached {
		label := "Attached (" + key + ")"
		name := w.withoutMiddle(file.Name, w.innerWidth()-len(label+": "))
		rows = append(rows, screen.Join(w.startOf(label, name), screen.Text("  "+file.Facts(), screen.Dim)))
	}
	return rows
}

// removedRemark stays on the question for as long as something can be put back.
func (w *Wizard) removedRemark() []screen.Line {
	var names []string
	for _, file := range w.here().removed {
		names = append(names, file.Name)
	}
	if names == nil {
		return nil
	}
	open := config.Name(config.Key(config.Anywhere, config.Attachments))
	putBack := config.Name(config.Key(config.InAttachments, config.PutBack))
	return []screen.Line{w.startOf(fmt.Sprintf("%d removed (%s, %s puts back)", len(names), open, putBack), strings.Join(names, ", "))}
}

func (w *Wizard) openAttachments() {
	switch {
	case w.at.OnReview():
		w.notice = "Go to a question to see or remove its attachments."
	case len(w.page().Attachments) == 0 && len(w.here().removed) == 0:
		w.notice = "Nothing is attached to this question. " + config.Name(config.Key(config.Anywhere, config.Attach)) + " attaches a picture or a file."
	default:
		w.closeFilter()
		w.holding = false
		w.overlay = attachmentsOverlay
		w.detachFrom = w.glance.now.Add(repeatTime)
		w.showAttachment(len(w.page().Attachments) - 1)
	}
}

// showAttachment remembers the id, so that a change on another surface cannot put a different file in focus unnoticed.
func (w *Wizard) showAttachment(index int) {
	attached := w.page().Attachments
	w.attachmentInFocus = ""
	if len(attached) > 0 {
		w.attachmentInFocus = attached[max(min(index, len(attached)-1), 0)].ID
	}
	w.overlayTop = screen.Position{}
	delete(w.memo, attachmentsKey)
}

// focusedAttachment is -1 if there is none.
func (w *Wizard) focusedAttachment() int {
	return slices.IndexFunc(w.page().Attachments, func(file sheet.File) bool { return file.ID == w.attachmentInFocus })
}

// attachmentsCommand reports whether it has dealt with an event. Any other key closes the screen,
// and then acts, unless it erases.
func (w *Wizard) attachmentsCommand(event keys.Event) bool {
	command := config.Lookup(event.Name, config.InAttachments, config.Anywhere)
	if isMouse(event) || command == config.ScrollUp || command == config.ScrollDown {
		return false
	}
	w.notice = ""
	w.reading = noPane
	switch command {
	case config.Up, config.Down:
		w.detachFrom = time.Time{}
		w.showAttachment(moved(command, w.focusedAttachment(), len(w.page().Attachments)))
	case config.Detach:
		w.detach()
	case config.Attachments:
	case config.PutBack:
		w.attachAgain()
	default:
		if editsUnseen(event) {
			remove := config.Keys(config.InAttachments, config.Detach)
			w.notice = fmt.Sprintf("Nothing was changed. %s removes an attachment, and %s goes back.",
				config.Name(remove[len(remove)-1]), config.Name(config.Key(config.InAttachments, config.Close)))
			return true
		}
		w.overlay = noOverlay
		return command == config.Close
	}
	return true
}

// editsUnseen reports whether a key would take something from the text that the attachments cover.
func editsUnseen(event keys.Event) bool {
	switch config.Lookup(event.Name, config.Editing) {
	case config.CutWordRight, config.CutToEnd, config.Undo, config.Redo:
		return true
	}
	return erases(event)
}

func (w *Wizard) detach() {
	index := w.focusedAttachment()
	if index < 0 {
		return
	}
	isRepeated := w.glance.now.Before(w.detachFrom)
	w.detachFrom = w.glance.now.Add(repeatTime)
	if isRepeated {
		w.notice = "This one is not removed, as it had only just appeared. Pause, then press the key again."
		return
	}
	file := w.page().Attachments[index].Copy
	if err := w.changeAttachments(sheet.Detach, file); err != nil {
		w.showRefusal(err)
		return
	}
	w.here().removed = append(w.here().removed, file)
	w.notice += " " + config.Name(config.Key(config.InAttachments, config.PutBack)) + " puts it back."
	w.showAttachment(index)
}

func (w *Wizard) attachAgain() {
	removed := slices.Clone(w.here().removed)
	if len(removed) == 0 {
		w.notice = "You have removed nothing from this question."
		return
	}
	if err := w.changeAttachments(sheet.Attach, removed[len(removed)-1]); err != nil {
		w.showRefusal(err)
		return
	}
	w.showAttachment(form.MaxFiles)
}

// attachmentsScreen is the part of the list around the focus, and below it that file.
func (w *Wizard) attachmentsScreen(width int) []screen.Line {
	attached := w.page().Attachments
	focus := w.focusedAttachment()
	heading := fmt.Sprintf("Attached to question %d: %d of %d", w.page().Number, focus+1, len(attached))
	if focus < 0 {
		heading = fmt.Sprintf("That file was removed somewhere else. Question %d still has:", w.page().Number)
	}
	if len(attached) == 0 {
		heading = fmt.Sprintf("Nothing is attached to question %d.", w.page().Number)
	}
	list := screen.WrapText(heading, screen.Bold, width)
	first := max(min(focus-attachmentListRows/2, len(attached)-attachmentListRows), 0)
	for index := first; index < min(first+attachmentListRows, len(attached)); index++ {
		row := screen.Join(w.focusMark(index == focus), screen.Text(w.withoutMiddle(attached[index].Name, width-2), screen.Plain))
		list = append(list, row.Clip(width, w.glyphs.Ellipsis))
	}
	var d document
	d.add(list)
	if focus >= 0 {
		w.addFiles(&d, attached[focus:focus+1], width)
	}
	w.setFiles(&d, width, w.bodyRows())
	return w.join(&d, attachmentsKey, w.roomy())
}

func (w *Wizard) attachmentsHints(f *footer) {
	if w.focusedAttachment() >= 0 {
		f.add(config.InAttachments, config.Detach, "remove")
	}
	if len(w.here().removed) > 0 {
		f.add(config.InAttachments, config.PutBack, "put back")
	}
	if len(w.page().Attachments) > 1 || len(w.page().Attachments) == 1 && w.focusedAttachment() < 0 {
		w.addMove(f, "move")
	}
	f.add(config.InAttachments, config.Close, "go back")
}
