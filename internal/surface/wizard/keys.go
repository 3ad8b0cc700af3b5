package wizard

import (
	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/screen"
)

// Update applies one event.
func (w *Wizard) Update(event keys.Event) {
	if w.Done() || w.waitsForFile(event) || w.followsRefusal(event) || w.ignores(event) || w.ignoresEnter(event) {
		return
	}
	w.glance.now = event.At
	w.jumpedTo = nil
	defer w.noticeDrop(event)
	defer w.guardAfterLayer(w.overlay, event)
	if w.dismissesLink(event) {
		return
	}
	if w.overlay == pathOverlay && w.pathCommand(event) || w.overlay == attachmentsOverlay && w.attachmentsCommand(event) {
		return
	}
	command := config.Lookup(event.Name, w.scopes()...)
	w.interruptBrowser(command)
	w.takeDropBack(command)
	if w.typesOrder(event) || w.erasesDigit(event) {
		return
	}
	w.trackDigits(command)
	before := w.place()
	wasHidden := w.onHiddenPage()
	answers := w.picksOrWrites(command, event)
	mayBeAReply := w.mayBeAReply(event)
	w.dispatch(command, event)
	w.endPaging(command, event)
	if !w.inProse() && !mayBeAReply && (answers || w.place() != before) {
		w.unnoticed = false
	}
	if wasHidden && w.at != before.at {
		w.guardNextPage(event.At)
	}
	if w.at != before.at {
		w.guardUnseenRank(event.At)
	}
	if w.at != before.at && !before.at.OnReview() && command == config.Enter {
		w.guardUnseenText(event.At)
	}
	w.movedByLetter = printable(event) && (command == config.Up || command == config.Down)
	if !isNumbering(command) {
		w.number = ""
	}
}

func (w *Wizard) dispatch(command config.Command, event keys.Event) {
	switch {
	case w.confirming():
		w.confirmCommand(command)
		w.typeInsteadOfConfirming(command, event)
	case w.endsSpelledWord(event), w.holdsEnter(command, event), w.takesAsTyping(command, event):
	case isMouse(event):
		w.mouse(event)
	case command == config.ScrollUp:
		w.scrollPage(up)
	case command == config.ScrollDown:
		w.scrollPage(down)
	default:
		w.notice = ""
		w.reading = noPane
		w.perform(command, event)
	}
}

// scopes lists where a key is looked up now, the most particular first.
func (w *Wizard) scopes() []config.Scope {
	switch {
	case w.confirming():
		return []config.Scope{config.Confirming, config.Anywhere}
	case w.overlay == helpOverlay:
		return []config.Scope{config.InHelp, config.Anywhere, config.OnPage}
	case w.field != nil:
		return []config.Scope{config.Anywhere, config.InField}
	case w.filter != nil:
		return []config.Scope{config.Anywhere, config.InFilter, config.InField}
	case w.at.OnReview():
		return []config.Scope{config.Anywhere, config.OnReview, config.OnPage}
	case w.holding:
		return []config.Scope{config.Anywhere, config.Holding, config.InRank, config.OnQuestion, config.OnPage, config.InField}
	case w.inRank():
		return []config.Scope{config.Anywhere, config.InRank, config.OnQuestion, config.OnPage, config.InField}
	}
	return []config.Scope{config.Anywhere, config.OnQuestion, config.OnPage, config.InField}
}

func (w *Wizard) perform(command config.Command, event keys.Event) {
	switch {
	case command == config.CancelNow:
		w.cancelNow()
	case w.overlay == helpOverlay:
		w.helpCommand(command)
	case command == config.Swap:
		w.swapSpare()
	case command == config.Copy:
		w.copyPage()
	case command == config.Attach:
		w.attach(event)
	case command == config.NextFile:
		w.jumpToFile(down)
	case command == config.PreviousFile:
		w.jumpToFile(up)
	case command == config.Attachments:
		w.openAttachments()
	case command == config.OpenInBrowser:
		w.askForBrowser(event)
	case command == config.Extras:
		w.toggleExtras()
	case command == config.NextPage:
		w.goTo(w.sheet.Turn(w.at, 1))
	case command == config.PreviousPage:
		w.goTo(w.sheet.Turn(w.at, -1))
	case command == config.TakeEarlier && !w.at.OnReview():
		w.takeOffer()
	case command == config.SendBack:
		w.openMessage()
	case w.field != nil:
		w.fieldCommand(command, event)
	case w.filter != nil:
		w.filterCommand(command, event)
	case command == config.Help:
		w.overlay = helpOverlay
		w.overlayTop = screen.Position{}
	case command == config.AcceptAll:
		w.acceptRecommended()
	case command == config.Cancel:
		w.askToCancel()
	case w.at.OnReview():
		w.reviewCommand(command, event)
	default:
		w.questionCommand(command, event)
	}
}

// moved is where a command takes the focus among count rows. Any command but a movement leaves it.
func moved(command config.Command, focus, count int) int {
	last := max(count-1, 0)
	switch command {
	case config.Up:
		return max(focus-1, 0)
	case config.Down:
		return min(focus+1, last)
	case config.First:
		return 0
	case config.Last:
		return last
	}
	return focus
}
