package wizard

import (
	"fmt"
	"slices"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/text/safe"
	"github.com/parley/parley/internal/tui/screen"
)

// A question's files stand below its prompt, where a low screen or a long text can hide them. A plan
// must not be approved by someone who does not know of it, so the first such Enter only says that it is there.

// noteFilesInView is called for each frame.
func (w *Wizard) noteFilesInView(l *layout) {
	text := &l.panes[textPane]
	w.notePicturesInView(l)
	if w.coversPage() || w.at.OnReview() || w.promptCoversText(l) {
		return
	}
	here := w.here()
	top := text.window.Top.Row
	for _, s := range w.spots[memoKey{pane: textPane}] {
		if s.start < top+text.height && s.end > top && !slices.Contains(here.knownFiles, s.file.ID) {
			here.knownFiles = append(here.knownFiles, s.file.ID)
		}
		if w.isHeightGuessed(s) {
			return // The files below it may be pushed off the screen before anyone can read their names.
		}
	}
}

// isHeightGuessed reports whether a spot is that of a text which has not been read yet.
func (w *Wizard) isHeightGuessed(s spot) bool {
	_, isKnown := w.shelf.heights[s.cut]
	return s.cut != cut{} && !s.cut.isPicture() && !isKnown
}

// overlooked lists the question's files that have never been on screen.
func (w *Wizard) overlooked() []sheet.File {
	isKnown := func(file sheet.File) bool { return slices.Contains(w.here().knownFiles, file.ID) }
	return slices.DeleteFunc(w.listedFiles(), isKnown)
}

// holdsForFiles reports whether an action is such an Enter, and has then said so.
func (w *Wizard) holdsForFiles(action sheet.Action) bool {
	answers := action.Op == sheet.Enter || action.Op == sheet.EnterField && action.Slot.Kind != sheet.Message
	if !answers || w.at.OnReview() || w.onHiddenPage() {
		return false
	}
	unknown := w.overlooked()
	if len(unknown) == 0 {
		return false
	}
	for _, file := range unknown {
		w.here().knownFiles = append(w.here().knownFiles, file.ID)
	}
	what := `"` + safe.Brief(unknown[0].Name, quotedRunes) + `"`
	if len(unknown) > 1 {
		what += fmt.Sprintf(" and %d more", len(unknown)-1)
	}
	w.notice = "Not answered yet: you have not seen " + what + ". " + nextFileKey() + " jumps to the next file. Or pause and press Enter again."
	// The keys that were typed ahead were meant for the next question.
	w.guard.Start(w.glance.now)
	w.guardNotice = w.notice
	return true
}

// guardUnseenText is called when Enter has led to a page. A doubled Enter must not approve a plan that has only just appeared.
func (w *Wizard) guardUnseenText(now time.Time) {
	if !w.at.OnReview() && w.page().State != answer.Answered && slices.ContainsFunc(w.page().Files, sheet.File.IsText) {
		w.guardEnter(now, "Enter was ignored, as this question and its file had only just appeared. Pause, then answer.")
	}
}

// filesReminder is a row for a low screen, which has no room to say how much is below.
func (w *Wizard) filesReminder() []screen.Line {
	shown := w.listedFiles()
	if len(shown) == 0 || w.roomy() || w.holding {
		return nil
	}
	what := shown[0].Name
	if len(shown) > 1 {
		what = fmt.Sprintf("%d files", len(shown))
	}
	return []screen.Line{screen.Text("Below the question: "+what, screen.Yellow)}
}
