package inbox

import (
	"time"

	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/surface"
	"github.com/parley/parley/internal/tui/keys"
)

// Quitting and cancelling cannot be taken back. So a letter that does either waits for
// a moment, in which the next letter may show that it began a word, as in "quick".

// hesitation is a command that waits. Its act is nil if none does.
type hesitation struct {
	act func()
	due time.Time
}

// hesitate acts at once for a key that types nothing.
func (m *model) hesitate(event keys.Event, act func()) {
	if event.Text == "" {
		act()
		return
	}
	m.hesitation = hesitation{act, event.At.Add(surface.QuietTime)}
	time.AfterFunc(surface.QuietTime, func() { store.Signal(m.wake) })
}

// decideBy settles a command that waits, by the key that follows it.
func (m *model) decideBy(event keys.Event) {
	waiting := m.hesitation
	m.hesitation = hesitation{}
	switch {
	case waiting.act == nil:
	case isNoCommand(event) && event.At.Before(waiting.due):
		m.prose = true
	default:
		waiting.act()
	}
}

func (m *model) actIfDue() {
	if waiting := m.hesitation; waiting.act != nil && !osutil.Now().Before(waiting.due) {
		m.hesitation = hesitation{}
		waiting.act()
	}
}

// isNoCommand reports whether a key types something that means nothing in the list.
func isNoCommand(event keys.Event) bool {
	return event.Text != "" && config.Lookup(event.Name, config.InInbox) == config.NoCommand
}
