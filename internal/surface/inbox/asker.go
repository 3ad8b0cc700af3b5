package inbox

import (
	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/tui/screen"
)

// This file holds the key that goes to the asker's pane.

const popupMustStay = "The asker's pane is behind this popup, which stays because the form could not be opened again as it is."

func canGoTo(h store.Header) bool { return place.InTmux() && place.HasPane(h) }

// askerScope is "" where the key would go nowhere.
func askerScope(h store.Header) config.Scope {
	if !canGoTo(h) {
		return ""
	}
	return config.InboxWide
}

func withAskerHint(hints []screen.Hint, h store.Header) []screen.Hint {
	if !canGoTo(h) {
		return hints
	}
	return append(hints, hint(config.InboxWide, config.GoToAsker, "asker's pane"))
}

// inHand is the form that is open, is being read or has the focus.
func (m *model) inHand() (h store.Header, found bool) {
	switch {
	case m.open != nil:
		return m.form.Request.Header, true
	case m.finished == nil && len(m.listed) > 0:
		return m.listed[m.focus].Header, true
	case m.finished != nil && m.finished.inHand() != nil:
		return m.finished.inHand().Header, true
	}
	return h, false
}

func (m *model) goToAsker() {
	// Like any other key, this one is a no to a question.
	m.cancelling = ""
	if m.finished != nil {
		m.finished.forgetting = nil
	}
	m.prose = false
	m.notice = ""
	h, found := m.inHand()
	if !found {
		return
	}
	m.chores.start(func() func() {
		err := place.GoToAsker(h)
		return func() {
			if err != nil {
				m.Notify(err.Error())
			} else if place.InTmuxPopup() || m.spot == store.Popup {
				m.leavePopup()
			}
		}
	})
}

// leavePopup gives the keyboard to the pane behind. An open form is left for later.
func (m *model) leavePopup() {
	if m.open == nil {
		m.done = m.done || m.farewell == nil
		return
	}
	m.open.SaveNow()
	if !m.offersLater || m.form.Warning() != "" || m.form.Ended() {
		m.Notify(popupMustStay)
		return
	}
	m.store.MarkSeen(m.form.Request.ID, place.Later)
	m.done = true
}
