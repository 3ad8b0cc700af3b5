package doctor

import (
	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/store"
)

// places are what could show a form now.
type places struct {
	terminal, inbox, browser bool
	multiplexer              string // This is "" outside tmux and zellij.
	stores                   bool   // Without a store, no form reaches an inbox.
}

func lookAround(st *store.Store, onTerminal bool, notifying Notifying) places {
	multiplexer, _ := place.Multiplexer()
	_, noBrowser := place.BrowserOpeners()
	return places{terminal: onTerminal, inbox: st.InboxRunning(), browser: noBrowser == nil, multiplexer: multiplexer, stores: !notifying.NoStore}
}

// conclusion is the report's last line.
func conclusion(ui string, found places) string {
	const cure = "Keep `parley inbox` open, or start the agent inside tmux or zellij."
	where := found.forAgent(ui)
	switch {
	case where != "":
		return "A form from an agent started here would appear in " + where + "."
	case ui == place.Browser:
		return "No form from an agent can appear now: the settings ask for the browser, and none can be opened."
	case found.terminal:
		return "Only `parley ask` can show a form now, unless your agent has a place of its own for it. " + cure
	}
	return "No form can appear now, unless your agent has a place of its own for it. " + cure
}

// forAgent goes by the order in which [place.Presenter] tries them. It is "" if none would show a form.
func (p places) forAgent(ui string) string {
	inbox := p.inbox && p.stores
	switch {
	case ui == place.Browser && p.browser:
		return "the browser"
	case ui == place.Browser:
		return ""
	case ui == place.Inbox && p.stores && !inbox:
		return "`parley inbox`, which is not open now"
	case (ui == place.Pane || ui == place.Popup) && p.multiplexer != "":
		return "a " + p.multiplexer + " " + ui
	case inbox:
		return "`parley inbox`"
	case p.multiplexer != "":
		return "a " + p.multiplexer + " pane"
	case p.browser:
		return "the browser"
	}
	return ""
}
