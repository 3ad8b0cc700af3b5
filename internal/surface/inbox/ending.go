package inbox

import (
	"errors"
	"fmt"
	"slices"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/store/live"
	"github.com/parley/parley/internal/surface/history"
	"github.com/parley/parley/internal/surface/listing"
)

// This file holds what the inbox does when a form ends.

func (m *model) closeIfDone() {
	if !m.open.Done() {
		return
	}
	form := m.form
	result, err := form.Finish(m.open.Result())
	if unsaved(result, err) {
		m.show(form.Reopen(err))
		return
	}
	m.form = nil
	m.open = nil
	if m.leaveAmendment() {
		m.unlist(form.Request.ID)
		m.notice = history.NotAmended
		return
	}
	if m.finished != nil {
		// An amendment has been made, and belongs in the list more than the form that it came from.
		m.finished.reader = nil
		m.followFinished()
	}
	if result.Status != answer.Pending {
		m.unlist(form.Request.ID)
	}
	m.sayHowItEnded(form, result, err)
}

// unlist takes a form off the list at once, ahead of the feed.
func (m *model) unlist(id string) {
	m.listed = slices.DeleteFunc(m.listed, func(listed store.Listed) bool { return listed.ID == id })
	m.moveFocus(m.focus)
}

// sayHowItEnded takes what Finish returned.
func (m *model) sayHowItEnded(form *live.Form, result answer.Result, err error) {
	m.notice = outcome(form, result, err)
	m.sendings.follow(form, result, err)
	unsent := form.Unsent(result)
	endedHere := isEndedHere(err)
	if !endedHere {
		// The form closed under the person's hands, so their next keys were meant for it.
		m.guard.Start(osutil.Now())
	}
	if unsent.Empty() && (endedHere || m.spot == "") {
		m.runOn = runOnFrom(form)
		m.next()
		return
	}
	m.farewell = &farewell{form: form, outcome: m.notice, unsent: unsent}
	// A pane gives the keyboard back by itself, unless it has text that the person may not expect to be left out.
	if m.spot != "" && (unsent.Empty() || endedHere && unsent.Kept) {
		m.farewell.closesAt = osutil.Now().Add(partingTime)
	}
}

func (m *model) closeFarewell() {
	m.sayIfNotKept(m.farewell.keep())
	m.runOn = runOnFrom(m.farewell.form)
	m.farewell = nil
	m.next()
}

// isEndedHere takes the error of a form's Finish.
func isEndedHere(err error) bool { return err == nil || errors.Is(err, store.ErrOnItsWay) }

// unsaved reports whether answers exist only on this screen, so that their form must stay open.
func unsaved(result answer.Result, err error) bool {
	return !isEndedHere(err) && !errors.Is(err, store.ErrEnded) && !errors.Is(err, store.ErrUnknown) && result.Status != answer.Cancelled
}

// outcome says how a form that was open has ended.
func outcome(form *live.Form, result answer.Result, err error) string {
	title := form.Request.Name()
	switch {
	case errors.Is(err, store.ErrOnItsWay):
		return title + ": " + listing.Sending(form.Request.Header)
	case isOnItsWay(form):
		return title + ": " + listing.SendingElsewhere(form.Request.Header)
	case errors.Is(err, store.ErrEnded):
		return title + ": " + listing.EndedElsewhere(form.Store(), form.Request.Header, result)
	case err != nil:
		return title + ": " + err.Error()
	}
	return sheet.Outcome(result) + ": " + title
}

// mentionUnsent tells of text in a form that has ended elsewhere while it was only listed here.
func (m *model) mentionUnsent(stillWaiting []store.Listed) {
	waits := map[string]bool{}
	for _, form := range stillWaiting {
		waits[form.ID] = true
	}
	for _, form := range m.listed {
		if waits[form.ID] || m.sendings.has(form.ID) || m.spot != "" || m.open != nil && form.ID == m.form.Request.ID {
			continue
		}
		request, err := m.store.Request(form.ID)
		if err != nil {
			continue
		}
		if unsent := live.UnsentOf(m.store, request); !unsent.Empty() {
			m.Notify(fmt.Sprintf(`"%s" has ended without some text that you wrote. %s`, form.Name(), unsent.Where))
		}
	}
}
