package wizard

import (
	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/sheet"
)

// This file asks before the person cancels a form, or leaves one whose draft cannot be saved.

const (
	leaveQuestion = "Leave it anyway? What you entered since the last save will be lost."
	endedWarning  = "This form has ended somewhere else. What you type is not sent, and is shown when you stop."
	unsavedRemark = "What you entered is not saved."
)

// confirming reports whether the next key answers one of those questions.
func (w *Wizard) confirming() bool { return w.overlay == cancelOverlay || w.overlay == leaveOverlay }

// askToCancel does not ask where there is nothing to lose and nothing else to offer.
func (w *Wizard) askToCancel() {
	if w.sheet.Touched() || w.stray != "" || w.opts.Later {
		w.overlay = cancelOverlay
	} else {
		w.do(sheet.Action{Op: sheet.Cancel})
	}
}

func (w *Wizard) cancelNow() {
	if w.wouldLose() {
		w.overlay = cancelOverlay
	} else {
		w.do(sheet.Action{Op: sheet.Cancel})
	}
}

// wouldLose saves, and reports whether something that was entered is still not on the disk.
func (w *Wizard) wouldLose() bool {
	if w.keeper == nil || w.keeper.Ended() || !w.sheet.Touched() {
		return false
	}
	w.keeper.SaveNow()
	return w.warning() != ""
}

func (w *Wizard) warning() string {
	switch {
	case w.keeper == nil:
		return ""
	case w.keeper.Ended():
		return endedWarning
	}
	return w.keeper.Warning()
}

func (w *Wizard) confirmCommand(command config.Command) {
	leaving := w.overlay == leaveOverlay
	w.overlay = noOverlay
	w.notice = ""
	switch {
	case leaving && command == config.Cancel:
		w.do(sheet.Action{Op: sheet.Later})
	case leaving:
	case command == config.Cancel, command == config.CancelNow:
		w.do(sheet.Action{Op: sheet.Cancel})
	case command != config.Later || !w.opts.Later:
	case w.wouldLose():
		w.overlay = leaveOverlay
	default:
		w.do(sheet.Action{Op: sheet.Later})
	}
}

func (w *Wizard) confirmQuestion() string {
	switch {
	case w.overlay == leaveOverlay:
		return leaveQuestion
	case w.warning() != "" && w.sheet.Touched():
		return sheet.CancelQuestion + " " + sheet.CancelWarning + " " + unsavedRemark
	}
	return sheet.CancelQuestion + " " + sheet.CancelWarning
}

func (w *Wizard) confirmHints(f *footer) {
	if w.overlay == leaveOverlay {
		f.add(config.Confirming, config.Cancel, "leave")
	} else {
		f.add(config.Confirming, config.Cancel, "cancel it")
	}
	if w.opts.Later && w.overlay != leaveOverlay {
		f.add(config.Confirming, config.Later, "later")
	}
	f.add(config.Confirming, config.Close, "go back")
}
