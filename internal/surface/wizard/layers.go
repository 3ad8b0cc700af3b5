package wizard

import (
	"strings"
	"time"

	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/tui/keys"
)

// An Enter that closes something in front of the question is often doubled. The second must not answer that question.

const enterAfterLayer = "The second Enter was ignored."

func isEnter(event keys.Event) bool {
	return config.Lookup(event.Name, config.OnQuestion) == config.Enter
}

// guardAfterLayer is called after each event, with what was in front before it.
func (w *Wizard) guardAfterLayer(before overlay, event keys.Event) {
	if before != noOverlay && w.overlay == noOverlay && isEnter(event) {
		w.guardSecondEnter(event.At)
	}
}

func (w *Wizard) guardSecondEnter(now time.Time) {
	w.guardEnter(now, strings.TrimSpace(w.notice+" "+enterAfterLayer))
}

// dismissesLink reports whether an event is an Enter on the notice with the form's link, and has then taken that away.
func (w *Wizard) dismissesLink(event keys.Event) bool {
	link := w.browsing.link
	if link == "" || !isEnter(event) || !strings.HasSuffix(w.notice, link) {
		return false
	}
	w.browsing.link = ""
	w.notice = ""
	w.guardSecondEnter(event.At)
	return true
}
